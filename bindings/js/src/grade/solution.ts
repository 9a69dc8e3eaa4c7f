// A solution that has been built, and runs on any input.

import { Pace } from "../wasm-grade/omok.js";
import { Lane } from "./lane.js";
import type {
  Compilation,
  Lack,
  Program,
  Recipe,
  Run,
  RuntimeName,
  Setting,
  Sources,
  WorkerName,
} from "./protocol.js";
import { type Job, type Runtimes, SETUP_LIMIT_MS } from "./runtimes.js";
import type { RunnableLanguage } from "./types.js";

/** The download, the worker that compiles if there is one, and the worker that runs. */
export const TOOLS: Record<
  RunnableLanguage,
  { runtime: RuntimeName; compiler?: WorkerName; runner: WorkerName }
> = {
  python: { runtime: "python", runner: "python" },
  c: { runtime: "clang", compiler: "clang", runner: "wasi" },
  cpp: { runtime: "clang", compiler: "clang", runner: "wasi" },
  javascript: { runtime: "javascript", runner: "javascript" },
  java: { runtime: "java", compiler: "javac", runner: "java" },
};

export interface Build {
  /** The compiler's errors and warnings. */
  messages: string;
  /** `null` if the source does not compile. */
  solution: Solution | null;
  recipe?: Recipe;
}

/** The solution uses something that the runtime has not. */
export class Lacking extends Error {
  constructor(readonly lack: Lack) {
    super(lack.name);
  }
}

/** One for each core, but few enough that a runaway in each leaves the device most of its memory. */
export function allLanes(): number[] {
  const { hardwareConcurrency = 1, deviceMemory: gigabytes = 4 } = navigator as Navigator & {
    deviceMemory?: number;
  };
  return [...Array(Math.max(1, Math.min(4, hardwareConcurrency, Math.floor(gigabytes / 2)))).keys()];
}

/** Like `Promise.all`, but a failure leaves nothing under way. */
export async function together<T>(promises: Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(promises);
  return Promise.all(promises);
}

export class Solution {
  readonly pace = new Pace();
  readonly #lanes: Lane[];
  readonly #locate: (frames: number[]) => Promise<string | null>;
  readonly #places = new Map<string, string | null>();

  private constructor(lanes: Lane[], locate: (frames: number[]) => Promise<string | null>) {
    this.#lanes = lanes;
    this.#locate = locate;
  }

  /** `lanes` are the numbers of the workers that run it side by side. Its runtime has been fetched. */
  static async build(
    runtimes: Runtimes,
    { signal, report }: Job,
    sources: Sources,
    lanes: number[],
  ): Promise<Build> {
    const { compiler, runner } = TOOLS[sources.language];
    const [first = 0, patience] = [lanes[0], { signal, limitMs: SETUP_LIMIT_MS }];
    let compilation: Compilation = { messages: "", program: sources };
    if (compiler) {
      const worker = await runtimes.worker(compiler, first, signal);
      report({ stage: "build" });
      compilation = await worker.call(patience, "compile", sources);
    }
    const { messages, program, lack, recipe } = compilation;
    if (lack) throw new Lacking(lack);
    if (!program) return { messages, solution: null };

    const locate = async (frames: number[]): Promise<string | null> =>
      (await runtimes.worker("clang", first, signal)).call(
        patience,
        "locate",
        program,
        frames,
        sources.entry,
      );
    const runners = lanes.map(
      (index) => new Lane(runtimes, runner, index, program satisfies Program, signal),
    );
    const [error] = await together(runners.map((lane) => lane.load()));
    return error
      ? { messages: error, solution: null }
      : { messages, recipe, solution: new Solution(runners, locate) };
  }

  /** Gives the runs in order. `onRuns` hears how many more have ended. */
  async run(inputs: string[], setting: Setting, onRuns: (count: number) => void = () => {}): Promise<Run[]> {
    const share = Math.ceil(inputs.length / this.#lanes.length);
    const shares = this.#lanes.map(async (lane, index) => {
      const own = inputs.slice(index * share, (index + 1) * share);
      const runs: Run[] = [];
      while (runs.length < own.length) {
        const limitMs = setting.pristine ? setting.limitMs : this.pace.hurry(setting.limitMs);
        const more = await lane.runSome(own.slice(runs.length), { ...setting, limitMs });
        for (const run of more) {
          if (run.lack)
            throw new Lacking({
              line: Number((await this.#placeOf(run))?.split(":")[1]) || undefined,
              ...run.lack,
            });
          this.pace.note(run.ending === "timed-out" ? undefined : run.milliseconds);
        }
        runs.push(...more);
        onRuns(more.length);
      }
      return runs;
    });
    return (await together(shares)).flat();
  }

  /** Adds a trap to the run's standard error, with its line, in the form that the sanitizers use. */
  async addTrap(run: Run): Promise<void> {
    if (!run.trap) return;
    const where = await this.#placeOf(run);
    if (/.$/.test(run.stderr)) run.stderr += "\n";
    run.stderr += `${where ? `${where}: ` : ""}runtime error: ${run.trap.message}\n`;
  }

  async #placeOf({ trap }: Run): Promise<string | null> {
    const place = trap?.place ?? [];
    if (typeof place === "string") return place;
    const key = place.join();
    if (key && !this.#places.has(key)) this.#places.set(key, await this.#locate(place));
    return this.#places.get(key) ?? null;
  }
}
