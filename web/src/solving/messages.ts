// What the page and the worker that searches say to each other.

import type { Coordinates, Explanation, GameJSON, Labels, Language, Move } from "omok-referee";

export interface Question {
  /** A forced win for the side to move, or its defences against the opponent's. */
  kind: "win" | "defences";
  game: GameJSON;
  coordinates: Coordinates | Labels;
  /** Without it, the solver's own budget. */
  nodes?: number;
}

export type Frame = Record<Language, Pick<Explanation, "summary" | "notes" | "svg">>;

export interface Answer {
  kind: Question["kind"];
  /** The winning line, or the opponent's threat. */
  line: readonly Move[];
  /** What to show before the line, and after each of its moves. */
  frames: Frame[];
  /** As SGF, for a win. */
  proof: string | null;
  /** The nodes that were spent, if they ran out. */
  exhausted: number | null;
}

/** A search can only break by running out of memory. */
export type Failure = "notLoaded" | "broke" | "unsolved";

export type Reply = { answer: Answer } | { failure: Failure };
