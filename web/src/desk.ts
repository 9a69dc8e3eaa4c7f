import type { Doc } from "./model/document.js";
import type { History } from "./model/history.js";
import { Scene } from "./model/scene.js";
import type { Study } from "./model/study.js";

/** Holds the one document. Every view changes it here, and is told here when to draw itself again. */
export class Desk {
  readonly history: History;
  #scene: Scene;
  #study: { of: Scene; study: Study | null } | null = null;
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

  /** Takes a step that can be undone. */
  show(doc: Doc): void {
    this.#scene = Scene.of(doc);
    this.history.push(doc);
    this.render();
  }

  /** Looks at the document another way, which is no step to undo. */
  adjust(change: Partial<Pick<Doc, "move" | "labels">>): void {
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
