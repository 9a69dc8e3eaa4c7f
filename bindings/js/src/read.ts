// Text and files of any kind, as boards and records.

import { Board, type ParseOptions } from "./board.js";
import { core, pack } from "./core.js";
import { annotate, source, unpack } from "./entries.js";
import { OmokError } from "./errors.js";
import { Opening } from "./opening.js";
import { GameRecord } from "./record.js";
import { fromAction, toAction } from "./rules/points.js";
import type { Color, Form, Language, Move, ReadRemark, Rule } from "./types.js";
import type { RawEntries } from "./wasm/omok.js";

/** Every form that input may have. */
export const forms: readonly Form[] = Object.freeze(
  "grid array moves sheet pairs json csv sgf psq rec rif playok bdt lib pos sav ccgc jsonl".split(
    " ",
  ) as Form[],
);

export interface ReadOptions extends ParseOptions {
  /** The file's name, which helps to tell its form and, for some programs, holds the result. */
  name?: string;
  /** The rule of every game, in place of its own. */
  rule?: Rule;
  /** The edge at which move strings have row 1; `bottom` by default. */
  origin?: "bottom" | "top";
}

/** One board or game, and where it came from. */
export interface FileEntry {
  /** The `name` that was given. A member of an archive is `games.zip/member.sgf`. */
  file: string;
  /** Its place in that file, from 1. */
  number: number;
  /** The form that a game was read in. */
  form: Form | null;
  /** An error stands for one board or game, or for a file that holds neither. */
  content: Board | GameRecord | (OmokError & ReadRemark);
  warnings: readonly ReadRemark[];
}

export type Input =
  | { kind: "boards"; boards: IterableIterator<Board> }
  | { kind: "records"; records: IterableIterator<GameRecord | Error> };

const NO_RECORD = "this is a board, not a game record; use Board.parse";

function* entriesOf(entries: RawEntries): Generator<FileEntry> {
  try {
    for (let raw = entries.next_entry(); raw; raw = entries.next_entry()) {
      const { file, number, form, labels, warnings, read } = unpack(raw);
      const content =
        read instanceof Error
          ? read
          : read instanceof core.RawRecord
            ? annotate(GameRecord.wrap(read), { warnings })
            : annotate(Board.wrap(read), { labels });
      yield { file, number, form, content, warnings };
    }
  } finally {
    entries.free();
  }
}

/**
 * Every board and game in text or a file, gzip and zip included, one at a time. What cannot be read
 * comes as an error in its place, so that it does not stop the rest.
 */
export function readEntries(
  data: string | Uint8Array | ArrayBuffer,
  options: ReadOptions = {},
): IterableIterator<FileEntry> {
  return entriesOf(new core.RawEntries(...source(data, options)));
}

/** Goes on after `first`, which has been taken from `rest`. */
function* resume<T>(
  first: FileEntry | undefined,
  rest: IterableIterator<FileEntry>,
  give: (content: FileEntry["content"]) => T,
): Generator<T> {
  try {
    if (first) yield give(first.content);
    for (const { content } of rest) yield give(content);
  } finally {
    rest.return?.();
  }
}

function asBoard(content: FileEntry["content"]): Board {
  if (content instanceof Board) return content;
  throw content instanceof Error ? content : new OmokError("bad-board", "this is a game record, not a board");
}

function asRecord(content: FileEntry["content"]): GameRecord | Error {
  return content instanceof Board ? new OmokError("bad-record", NO_RECORD) : content;
}

/** Tells boards from move strings and records, and reads whichever it finds. An archive is read for its records. */
export function readInput(data: string | Uint8Array | ArrayBuffer, options: ReadOptions = {}): Input {
  const rest = readEntries(data, options);
  const first: FileEntry | undefined = rest.next().value;
  const content = first?.file === (options?.name ?? "") ? first.content : null;
  if (content instanceof OmokError && content.code === "bad-input") {
    rest.return?.();
    throw content;
  }
  return content instanceof Board || (content as OmokError | null)?.code === "bad-board"
    ? { kind: "boards", boards: resume(first, rest, asBoard) }
    : { kind: "records", records: resume(first, rest, asRecord) };
}

/**
 * The games of a record in any format, or of a gzip or zip file, one at a time. An unreadable
 * game comes as an `Error` in its place, so that it does not stop the rest.
 */
export function readRecords(
  data: string | Uint8Array | ArrayBuffer,
  options: ReadOptions = {},
): IterableIterator<GameRecord | Error> {
  const input = readInput(data, options);
  if (input.kind === "boards") throw new OmokError("bad-record", NO_RECORD);
  return input.records;
}

/** The one game of a record or a move string. Throws if it is unreadable, or if there are more. */
export function readRecord(data: string | Uint8Array | ArrayBuffer, options: ReadOptions = {}): GameRecord {
  const [first, second] = readRecords(data, options);
  if (!(first instanceof GameRecord)) throw first ?? new OmokError("bad-record", "found no game");
  if (second) throw new OmokError("bad-record", "found several games where one is expected; use readRecords");
  return first;
}

/** What a link of the web page holds. */
export interface Link {
  rule: Rule | null;
  /** The stones before the first move. */
  board: Board;
  /** Who moves first, if the link says. */
  turn: Color | null;
  /** Every move, those after the end of the game included; `null` for a board that is no game. */
  moves: Move[] | null;
  /** The game under its opening rule, as far as it goes on. */
  opening: Opening | null;
}

/** Reads a link of the web page from its `#` on; `null` if it is none. Throws if it is damaged. */
export function readLink(fragment: string, options: { lang?: Language } = {}): Link | null {
  const link = JSON.parse(core.link_parse(String(fragment), pack(options)) ?? "null");
  if (!link) return null;
  const board = Board.wrap(Int8Array.from(link.board));
  const sized = (move: Move): Move => fromAction(toAction(move, board.size), board.size);
  const [moves, opening] = [link.moves?.map(sized) ?? null, link.opening && Opening.fromJSON(link.opening)];
  return { ...link, board, moves, opening };
}
