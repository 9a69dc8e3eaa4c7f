// One of the workers that run a program side by side.

import type { Program, Run, Setting, WorkerName } from "./protocol.js";
import { type Runtimes, SETUP_LIMIT_MS } from "./runtimes.js";
import { type Sandbox, Unanswered } from "./sandbox.js";

/** A worker stops a run by itself. One that has not done so this much later is ended. */
const GRACE_MS = 3000;

export class Lane {
  readonly #start: () => Promise<Sandbox>;
  readonly #signal: AbortSignal;
  readonly #program: Program;
  #worker: Sandbox | undefined;

  constructor(runtimes: Runtimes, name: WorkerName, index: number, program: Program, signal: AbortSignal) {
    this.#start = () => runtimes.worker(name, index, signal);
    this.#signal = signal;
    this.#program = program;
  }

  /** Gives the program's syntax error, if it has one. */
  async load(): Promise<string | null> {
    this.#worker = await this.#start();
    return this.#worker.call({ signal: this.#signal, limitMs: SETUP_LIMIT_MS }, "load", this.#program);
  }

  /** Runs the first of the inputs, and as many more as fit a moment. */
  async runSome(inputs: string[], setting: Setting): Promise<Run[]> {
    const worker = this.#worker;
    if (!worker || worker.isEnded) return this.load().then(() => this.runSome(inputs, setting));
    const { limitMs } = setting;
    try {
      return await worker.call({ signal: this.#signal, limitMs: limitMs + GRACE_MS }, "run", inputs, setting);
    } catch (error) {
      if (!(error instanceof Unanswered)) throw error;
      // Which of several inputs it was is not known.
      if (inputs.length > 1) return this.runSome(inputs.slice(0, 1), setting);
      return [{ ending: "timed-out", exitCode: null, stdout: "", stderr: "", milliseconds: limitMs }];
    }
  }
}
