// How long runs take, so that a solution with an endless loop need not use the whole limit each time.

import type { Run } from "./protocol.js";

/** Once a run has timed out, the next ones get this many times the average of those that ended... */
const SLACK = 6;
/** ... and this much more for a busy machine. */
const MARGIN_MS = 200;

export class Pace {
  #ended = 0;
  #totalMs = 0;
  #hasTimedOut = false;

  note({ ending, milliseconds }: Run): void {
    if (ending === "timed-out") this.#hasTimedOut = true;
    else {
      this.#ended += 1;
      this.#totalMs += milliseconds;
    }
  }

  /** How long a run may well take. */
  get usualMs(): number {
    return (this.#totalMs / Math.max(1, this.#ended)) * SLACK;
  }

  hurry(limitMs: number): number {
    if (!this.#hasTimedOut || this.#ended === 0) return limitMs;
    return Math.min(limitMs, this.usualMs + MARGIN_MS);
  }
}
