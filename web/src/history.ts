import type { Scene } from "./scene.js";

/** The scenes so far, for undo and redo. */
export class History {
  #scenes: Scene[] = [];
  #at = -1;

  constructor(first: Scene) {
    this.open(first);
  }

  get scene(): Scene {
    return this.#scenes[this.#at] as Scene;
  }

  can(step: -1 | 1): boolean {
    return this.#at + step in this.#scenes;
  }

  go(step: -1 | 1): void {
    if (this.can(step)) this.#at += step;
  }

  push(scene: Scene): void {
    this.#scenes.splice(++this.#at, Infinity, scene);
  }

  /** Adds a game move by move, so that undo takes back one move at a time. */
  open(scene: Scene): void {
    if (scene.kind === "game") {
      for (const count of scene.moves.keys()) this.push({ ...scene, moves: scene.moves.slice(0, count) });
    }
    this.push(scene);
  }

  /** Changes the scene without a step to undo. */
  replace(scene: Scene): void {
    this.#scenes[this.#at] = scene;
  }
}
