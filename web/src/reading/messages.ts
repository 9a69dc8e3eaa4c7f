// What the page and the worker that reads its input say to each other.

import type { Audit, AuditStatus, Color, Language, Rule } from "omok-referee";
import type { Entry, Remark, Source } from "../model/document.js";

export const MAX_MEBIBYTES = 128;
export const MAX_ROWS = 200_000;

export interface NamedFile {
  /** With its folders, if it came in one. */
  path: string;
  blob: Blob;
}

export type BoardStatus = Color | "nobody" | "both";

/** One row of the list. */
export type Row = { file: string; warnings: Remark[] } & (
  | { kind: "board"; status: BoardStatus; size: number; answer: string }
  | {
      kind: "record";
      status: AuditStatus;
      black: string | null;
      white: string | null;
      rule: Rule;
      /** Why the rule may be wrong, if nobody stated it. */
      doubt: "assumed" | "inferred" | null;
      /** Whether the recorded result is not understood. */
      isUnclear: boolean;
      moves: number;
      /** The result on the board, and the one that the record claims. */
      result: Audit["recorded"];
      recorded: Audit["recorded"];
      /** The date, the round, the event and the game's own name, as far as the record has them. */
      about: Partial<Record<"date" | "round" | "event" | "title", string>>;
    }
  | {
      kind: "unreadable";
      /** An audit is of games, so a board that cannot be read is none of its findings. */
      status: "unreadable" | "badBoard";
      error: Remark;
      /** Whether the rest of its file was not read. */
      isLast: boolean;
    }
);

/** Each belongs to one reading of a source. */
export type Order =
  /** Without `files`, a source's files are on the shelf. */
  | { kind: "read"; source: Source; files: NamedFile[] | null; rule: Rule | null }
  /** Judges every row again: under this rule, or as given. */
  | { kind: "judge"; rule: Rule | null }
  | { kind: "ask"; ticket: number; question: Question }
  | { kind: "stop" };

export type Question =
  | { wanted: "entry" | "sgf"; index: number }
  | { wanted: "table"; indices: readonly number[]; lang: Language };

export interface Answers {
  entry: Entry;
  /** A record with its variations. */
  sgf: string;
  /** The audit of some rows, as CSV. */
  table: string;
}

/** Why a reading ended without rows. */
export type Failure =
  | { cause: "refused"; file: string; error: Remark }
  | { cause: "gone" | "notLoaded" | "noFiles" | "noGames" | "tooLarge" | "badStones" }
  /** It is fatal if the WebAssembly cannot go on, as when it runs out of memory. */
  | { cause: "broke"; detail: string; isFatal?: boolean };

export type Report =
  | { kind: "rows"; from: number; rows: Row[]; skipped: string[]; done: boolean; truncated: boolean }
  | { kind: "answer"; ticket: number; answer: Answers[keyof Answers] | null }
  /** The browser would not store the files. */
  | { kind: "unkept" }
  | { kind: "failed"; failure: Failure };

export type Addressed<T> = T & { reading: number };
