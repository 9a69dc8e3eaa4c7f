// All that the visitor gave, played and chose, as plain data that never changes.
// A choice of rule, size or move is only a field here, so it can never rewrite the stones.

import type { Coordinates, Labels, Language, ReadOptions, Rule, Setting } from "omok-referee";
import type { Position } from "./position.js";

/** A sentence of the package, in every language. */
export type Said = Readonly<Record<Language, string>>;

/** What a reader noticed or could not read. */
export interface Remark {
  readonly text: Said;
  /** The control that would help. */
  readonly setting?: Setting;
  /** The symbols that the board suggests, if it suggests any. */
  readonly stones: string | null;
}

/** What the visitor said of an input that it cannot say for itself. */
export interface Told {
  readonly stones: string | null;
  readonly named?: Pick<ReadOptions, "form" | "encoding" | "size" | "rule">;
}

/** Text or files, with all that is needed to read them again. What it was told holds for all its files. */
export interface Source extends Told {
  /** The bytes of files are on the shelf, under their key. */
  readonly data:
    | { readonly text: string }
    | { readonly key: string; readonly name: string; readonly count: number };
  /** What single files were told instead, by their names. */
  readonly byFile?: readonly (readonly [file: string, told: Told])[];
}

/** A record's main line. Its variations can be large, and stay with the source. */
export interface Recorded {
  readonly kind: "record";
  readonly sgf: string;
  /** Whether its file breaks off before the game does. */
  readonly isCut?: boolean;
}

export type Content =
  | { readonly kind: "board"; readonly cells: string; readonly labels: Labels | null }
  | Recorded
  | { readonly kind: "unreadable"; readonly error: Remark };

/** One board or game of a source. */
export interface Entry {
  /** Its place in the source, from 0. */
  readonly index: number;
  /** Whether the source holds nothing else. */
  readonly isAlone: boolean;
  /** Empty for text. */
  readonly file: string;
  readonly content: Content;
  readonly warnings: readonly Remark[];
}

/** Where the visitor's position leaves a record. */
export interface Fork {
  /** The number of the record's last move that it follows. */
  readonly after: number;
  /** How many of its own first moves are the record's. */
  readonly shared: number;
}

export interface Doc {
  readonly source: Source | null;
  readonly entry: Entry | null;
  /** What the visitor played or a link gave. It is shown in place of the entry. */
  readonly position: Position | null;
  readonly fork: Fork | null;
  /** The fragment of a link that could not be opened. */
  readonly badLink: string | null;
  /** The rule if nothing else gives one: that of a link, or that on show when the board was cleared. */
  readonly usualRule: Rule;
  /** The visitor's choices for this input; `null` leaves each as it was given. */
  readonly rule: Rule | null;
  readonly size: number | null;
  readonly labels: Coordinates | "own" | null;
  /** The move on show; `null` for the last. */
  readonly move: number | null;
  /** With a `move` under an opening rule: how many of the choices that follow it are on show. */
  readonly decided?: number;
}

export const BLANK: Doc = {
  source: null,
  entry: null,
  position: null,
  fork: null,
  badLink: null,
  usualRule: "standard",
  rule: null,
  size: null,
  labels: null,
  move: null,
};

export function recordedOf({ entry }: Doc): Recorded | null {
  return entry?.content.kind === "record" ? entry.content : null;
}

export function textOf(source: Source | null): string | null {
  return source && "text" in source.data ? source.data.text : null;
}

/** What holds for one file of a source. */
export function toldOf(source: Source, file: string | undefined): Told {
  return source.byFile?.find(([other]) => other === file)?.[1] ?? source;
}

/** Another entry of the same source. The chosen rule holds for the whole list. */
export function withEntry({ source, rule, labels }: Doc, entry: Entry): Doc {
  return { ...BLANK, source, rule, labels, entry };
}

/** The entry as it was given, at the move where the visitor left it. */
export function withoutBranch(doc: Doc): Doc {
  return { ...doc, position: null, fork: null, move: doc.fork?.after ?? null };
}
