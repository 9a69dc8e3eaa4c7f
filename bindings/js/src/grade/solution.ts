// A solution that has been built, and runs on any input.

import { Lane } from "./lane.js";
import { Pace } from "./pace.js";
import type { Program, Run, RuntimeName, Setting } from "./protocol.js";
import { type Job, type Runtimes, SETUP_LIMIT_MS } from "./runtimes.js";
import type { RunnableLanguage } from "./types.js";

export const RUNTIME_OF: Record<RunnableLanguage, RuntimeName> = {
  python: "python",
  c: "clang",
  cpp: "clang",
  javascript: "javascript",
};

export interface Build {
  /** The compiler's errors and warnings. */
  messages: string;
  /** `null` if the source does not compile. */
  solution: Solution | null;
}

/** One for each core, but few enough that a runaway in each leaves the device most of its memory. */
export function laneCount(): number {
  const { hardwareConcurrency = 1, deviceMemory: gigabytes = 4 } = navigator as Navigator & {
    deviceMemory?: number;
  };
  return Math.max(1, Math.min(4, hardwareConcurrency, Math.floor(gigabytes / 2)));
}

/** Like `Promise.all`, but a failure leaves nothing under way. */
async function together<T>(promises: Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(promises);
  return Promise.all(promises);
}

export class Solution {
  readonly #runtimes: Runtimes;
  readonly #signal: AbortSignal;
  readonly #program: Program;
  readonly #lanes: Lane[];
  readonly #pace = new Pace();
  readonly #places = new Map<string, string | null>();

  private constructor(
    runtimes: Runtimes,
    signal: AbortSignal,
    runtime: RuntimeName,
    program: Program,
    lanes: number,
  ) {
    this.#runtimes = runtimes;
    this.#signal = signal;
    this.#program = program;
    const name = runtime === "clang" ? "wasi" : runtime;
    this.#lanes = Array.from(
      { length: lanes },
      (_, index) => new Lane(runtimes, name, index, program, signal),
    );
  }

  /** `lanes` is how many workers run it side by side. */
  static async build(
    runtimes: Runtimes,
    job: Job,
    language: RunnableLanguage,
    source: string,
    lanes: number,
  ): Promise<Build> {
    const { signal } = job;
    await runtimes.fetch(RUNTIME_OF[language], job);
    if (language === "python" || language === "javascript") {
      const solution = new Solution(runtimes, signal, language, source, lanes);
      const [error] = await together(solution.#lanes.map((lane) => lane.load()));
      return error ? { messages: error, solution: null } : { messages: "", solution };
    }
    const clang = await runtimes.worker("clang", 0, signal);
    job.report({ stage: "build" });
    const { messages, binary } = await clang.call(
      { signal, limitMs: SETUP_LIMIT_MS },
      "compile",
      source,
      language,
    );
    return { messages, solution: binary && new Solution(runtimes, signal, "clang", binary, lanes) };
  }

  /** Gives the runs in order. `onRuns` hears how many more have ended. */
  async run(inputs: string[], setting: Setting, onRuns: (count: number) => void): Promise<Run[]> {
    const share = Math.ceil(inputs.length / this.#lanes.length);
    const shares = this.#lanes.map(async (lane, index) => {
      const own = inputs.slice(index * share, (index + 1) * share);
      const runs: Run[] = [];
      while (runs.length < own.length) {
        const limitMs = setting.pristine ? setting.limitMs : this.#pace.hurry(setting.limitMs);
        const more = await lane.runSome(own.slice(runs.length), { ...setting, limitMs });
        for (const run of more) this.#pace.note(run);
        runs.push(...more);
        onRuns(more.length);
      }
      return runs;
    });
    const runs = (await together(shares)).flat();
    for (const run of runs) await this.#explain(run);
    return runs;
  }

  /** Adds a trap to the run's standard error, with its line, in the form that the sanitizers use. */
  async #explain(run: Run): Promise<void> {
    if (!run.trap) return;
    const { message, place } = run.trap;
    const where = typeof place === "string" ? place : await this.#locate(place);
    if (/.$/.test(run.stderr)) run.stderr += "\n";
    run.stderr += `${where ? `${where}: ` : ""}runtime error: ${message}\n`;
  }

  async #locate(frames: number[]): Promise<string | null> {
    const [binary, signal] = [this.#program, this.#signal];
    if (frames.length === 0 || typeof binary === "string") return null;
    const key = frames.join();
    if (!this.#places.has(key)) {
      const clang = await this.#runtimes.worker("clang", 0, signal);
      this.#places.set(key, await clang.call({ signal, limitMs: SETUP_LIMIT_MS }, "locate", binary, frames));
    }
    return this.#places.get(key) ?? null;
  }
}
