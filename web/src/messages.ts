// What the page and the worker that reads its input say to each other.

import type { AuditStatus, Color, Language, Rule } from "omok-referee";

export const MAX_MEBIBYTES = 128;
export const MAX_GAMES = 200_000;

/** One row of the list of games. */
export interface Summary {
  status: AuditStatus;
  black?: string;
  white?: string;
  rule?: Rule;
  ruleAssumed?: boolean;
  moves?: number;
  winner?: Color | null;
  /** Why the game is unreadable. */
  error?: string;
}

export interface Source {
  data: File | string;
  /** For games that do not state them. */
  size?: number;
  rule?: Rule;
  lang: Language;
}

export type Request =
  | { kind: "read"; source: Source }
  /** Audits every game again: under this rule, or as recorded. */
  | { kind: "audit"; rule: Rule | null }
  | { kind: "open"; index: number };

export type Reply =
  | { kind: "ready" }
  | { kind: "mistake"; message: string }
  | { kind: "board"; cells: Int8Array; count: number }
  | { kind: "games"; from: number; games: Summary[]; done: boolean; truncated: boolean }
  /** The main line of a game. */
  | { kind: "game"; index: number; sgf: string; rule: Rule };
