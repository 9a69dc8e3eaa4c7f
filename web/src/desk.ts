import type { Doc } from "./model/document.js";
import type { History } from "./model/history.js";
import { isMove, stepsOf } from "./model/position.js";
import { Scene } from "./model/scene.js";
import type { Study } from "./model/study.js";

/** What a step left behind, which Undo brings back: a branch, an opening rule, or so many later moves. */
export type Loss = "branchLeft" | "openingLeft" | { moves: number };

/** Holds the one document. Every view changes it here, and is told here when to draw itself again. */
export class Desk {
  readonly history: History;
  #scene: Scene;
  #study: { of: Scene; study: Study | null } | null = null;
  #loss: { of: Scene; loss: Loss | null } | null = null;
  #views: ((scene: Scene) => void)[] = [];

  constructor(history: History) {
    this.history = history;
    this.#scene = Scene.of(history.doc);
  }

  get scene(): Scene {
    return this.#scene;
  }

  get doc(): Doc {
    return this.#scene.doc;
  }

  /** The answer of a search that is on show. It goes when the scene does. */
  get study(): Study | null {
    return this.#study?.of === this.#scene ? this.#study.study : null;
  }

  present(study: Study | null): void {
    this.#study = { of: this.#scene, study };
    this.render();
  }

  watch(view: (scene: Scene) => void): void {
    this.#views.push(view);
  }

  /** What the step to this scene left behind. */
  get loss(): Loss | null {
    return this.#loss?.of === this.#scene ? this.#loss.loss : null;
  }

  /** Takes a step that can be undone. */
  show(doc: Doc, loss: Loss | null = null): void {
    this.#scene = Scene.of(doc);
    this.#loss = { of: this.#scene, loss };
    this.history.push(doc);
    this.render();
  }

  /** Shows an edit of the stones on show. One that repeats what was played next only steps forward. */
  edit(doc: Doc): void {
    const { position, laterSteps, steps } = this.#scene;
    const isSameStart = position && doc.position?.cells === position.cells;
    const added = isSameStart ? stepsOf(doc.position).slice(steps.at) : [];
    if (added.length > 0 && added.every((step, index) => step === laterSteps[index])) {
      this.seek(steps.at + added.length);
    } else if (this.doc.position?.opening && !doc.position?.opening) {
      this.show(doc, "openingLeft");
    } else {
      this.show(doc, laterSteps.length > 0 ? { moves: laterSteps.filter(isMove).length } : null);
    }
  }

  seek(step: number): void {
    this.adjust(this.#scene.atStep(step));
  }

  /** Looks at the document another way, which is no step to undo. */
  adjust(change: Partial<Pick<Doc, "move" | "decided" | "labels">>): void {
    this.#scene = Scene.of({ ...this.doc, ...change });
    this.history.replace(this.doc);
    this.render();
  }

  go(step: -1 | 1): void {
    if (!this.history.can(step)) return;
    this.history.go(step);
    this.#scene = Scene.of(this.history.doc);
    this.render();
  }

  render(): void {
    for (const view of this.#views) view(this.#scene);
  }
}
