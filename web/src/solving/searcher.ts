// The page's side of the worker that searches.

import type { Question, Reply } from "./messages.js";

/** Answers one question at a time. An idle worker is kept, so that it needs the network once. */
export class Searcher {
  #worker: Worker | null = null;
  #isBusy = false;

  get isBusy(): boolean {
    return this.#isBusy;
  }

  /** `hear` is not called if the search is stopped, or gives way to another. */
  ask(question: Question, hear: (reply: Reply) => void): void {
    this.stop();
    this.#worker ??= new Worker(new URL("solver.js", import.meta.url), { type: "module" });
    const worker = this.#worker;
    const finish = (reply: Reply): void => {
      if (worker !== this.#worker) return;
      if ("failure" in reply) this.stop();
      this.#isBusy = false;
      hear(reply);
    };
    worker.onmessage = ({ data }: MessageEvent<Reply>) => finish(data);
    worker.onerror = () => finish({ failure: "notLoaded" });
    this.#isBusy = true;
    worker.postMessage(question);
  }

  /** A search hears no message while it runs, so its worker is ended. */
  stop(): void {
    if (!this.#isBusy) return;
    this.#worker?.terminate();
    [this.#worker, this.#isBusy] = [null, false];
  }
}
