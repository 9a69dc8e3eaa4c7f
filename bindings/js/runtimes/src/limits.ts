// The limits of one run, which are the same in each language.

import type { Run } from "../../src/grade/protocol.js";

/** For all that a run prints or writes to files. */
const OUTPUT_BYTES = 1 << 20;
/** How many characters of each stream are kept. The grader remembers every run. */
const KEPT = 1 << 15;
export const MEMORY_BYTES = 512 << 20;
/** Of C and C++. It grows down from this address. */
export const STACK_BYTES = 8 << 20;
export const PAGE_BYTES = 1 << 16;

export class Limits {
  /** Set by the first limit that the run meets. */
  stopped: Exclude<Run["ending"], "finished" | "crashed"> | null = null;
  readonly #start = performance.now();
  readonly #limitMs: number;
  #written = 0;

  constructor(limitMs: number) {
    this.#limitMs = limitMs;
  }

  /** Whether the run has to stop. */
  isOver(): boolean {
    if (performance.now() - this.#start > this.#limitMs) this.stopped ??= "timed-out";
    return this.stopped !== null;
  }

  /** Counts output, and says whether there is room for it. */
  allows(bytes: number): boolean {
    this.#written += bytes;
    if (this.#written > OUTPUT_BYTES) this.stopped ??= "flooded";
    return this.#written <= OUTPUT_BYTES;
  }

  result(exitCode: number | null, stdout: string, stderr: string): Run {
    const ending = this.stopped ?? (exitCode === 0 ? "finished" : "crashed");
    const milliseconds = performance.now() - this.#start;
    // Output that is cut must not pass for the answer that it starts with.
    const kept = stdout.length > KEPT ? stdout.trim().split(/\s+/).join("\n").slice(0, KEPT) : stdout;
    return { ending, exitCode, stdout: kept, stderr: stderr.slice(-KEPT), milliseconds };
  }
}

/** Keeps an interpreter's memory within the limit. Emscripten grows it through this method alone. */
export function limitMemory(onRefusal: () => void): void {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (this: WebAssembly.Memory, pages: number): number {
    if (this.buffer.byteLength + pages * PAGE_BYTES <= MEMORY_BYTES) return grow.call(this, pages);
    onRefusal();
    throw new RangeError("out of memory");
  } as typeof grow;
}
