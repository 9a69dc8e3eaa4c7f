import type { Doc } from "./document.js";

const MAX_STEPS = 500;

/** The documents so far, for undo and redo. */
export class History {
  #docs: Doc[];
  #at: number;

  constructor(docs: readonly Doc[], at = docs.length - 1) {
    if (!(at in docs)) throw new RangeError(`a history of ${docs.length} steps has no step ${at}`);
    [this.#docs, this.#at] = [[...docs], at];
  }

  /** A first document comes move by move, so that undo takes back one move at a time. */
  static of(doc: Doc): History {
    const { position } = doc;
    const earlier = position?.moves?.map((_, count, moves) => ({
      ...doc,
      position: { ...position, moves: moves.slice(0, count) },
    }));
    return new History([...(earlier ?? []), doc].slice(-MAX_STEPS));
  }

  get docs(): readonly Doc[] {
    return this.#docs;
  }

  get at(): number {
    return this.#at;
  }

  get doc(): Doc {
    return this.#docs[this.#at] as Doc;
  }

  can(step: -1 | 1): boolean {
    return this.#at + step in this.#docs;
  }

  go(step: -1 | 1): void {
    if (this.can(step)) this.#at += step;
  }

  push(doc: Doc): void {
    this.#docs.splice(++this.#at, Infinity, doc);
    if (this.#docs.length > MAX_STEPS) this.shorten();
  }

  /** Changes the document without a step to undo. */
  replace(doc: Doc): void {
    this.#docs[this.#at] = doc;
  }

  /** Forgets one other step, if there is any. Browsing a long list must not push out what was played. */
  shorten(): boolean {
    const others = [...this.#docs.keys()].filter((index) => index !== this.#at);
    const isBrowsing = (index: number): boolean => {
      const [doc, next] = [this.#docs[index], this.#docs[index + 1]];
      return Boolean(doc?.source && !doc.position && doc.source === next?.source);
    };
    const index = others.find(isBrowsing) ?? others[0];
    if (index === undefined) return false;
    this.#docs.splice(index, 1);
    if (index < this.#at) this.#at--;
    return true;
  }
}
