// What the page and the worker that reads its input say to each other.

import type { AuditStatus, Color, Rule } from "omok-referee";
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
      winner: Color | null;
    }
  | { kind: "unreadable"; status: "unreadable"; error: Remark }
);

/** Each belongs to one reading of a source. */
export type Order =
  /** Without `files`, a source's files are on the shelf. */
  | { kind: "read"; source: Source; files: NamedFile[] | null; rule: Rule | null }
  /** Judges every row again: under this rule, or as given. */
  | { kind: "judge"; rule: Rule | null }
  | { kind: "ask"; ticket: number; index: number; wanted: keyof Answers }
  | { kind: "stop" };

export interface Answers {
  entry: Entry;
  /** A record with its variations. */
  sgf: string;
}

/** Why a reading ended without rows. */
export type Failure =
  | { cause: "refused"; file: string; error: Remark }
  | { cause: "gone" | "notLoaded" | "noFiles" | "tooLarge" | "badStones" }
  /** It is fatal if the WebAssembly cannot go on, as when it runs out of memory. */
  | { cause: "broke"; detail: string; isFatal?: boolean };

export type Report =
  | { kind: "rows"; from: number; rows: Row[]; done: boolean; truncated: boolean }
  | { kind: "answer"; ticket: number; answer: Answers[keyof Answers] | null }
  /** The browser would not store the files. */
  | { kind: "unkept" }
  | { kind: "failed"; failure: Failure };

export type Addressed<T> = T & { reading: number };
