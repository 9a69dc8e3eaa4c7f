// In the worker: the boards and games of one source, read as far as they are asked for.

import {
  auditTable,
  Board,
  type FileEntry,
  GameRecord,
  type OmokError,
  type ReadRemark,
  type Rule,
  readEntries,
} from "omok-referee";
import type { Content, Entry, Remark, Source, Told } from "../model/document.js";
import { conflictOf } from "../model/position.js";
import type { Answers, Failure, Question, Row } from "./messages.js";
import type { Shelved } from "./shelf.js";

const MAX_TEXT = 200;
const ABOUT = { date: "DT", round: "RO", event: "EV", title: "GN" };

function remark({ reasons, setting, stones }: ReadRemark): Remark {
  return { text: reasons, setting, stones: stones ?? null };
}

/** Why a game has no final position, if it has none. */
function faultOf(record: GameRecord): (OmokError & ReadRemark) | null {
  try {
    record.game().free();
    return null;
  } catch (error) {
    if ((error as OmokError).code !== "bad-record") throw error;
    return error as OmokError & ReadRemark;
  }
}

function storable(given: FileEntry["content"]): Content {
  if (given instanceof Board) return { kind: "board", cells: given.toCells().join(""), labels: given.labels };
  if (!(given instanceof GameRecord)) return { kind: "unreadable", error: remark(given) };
  const sgf = given.mainLine().write("sgf", { allowGarbled: true }).text;
  const isCut = given.audit().ending === null && faultOf(given) !== null;
  return { kind: "record", sgf, isCut };
}

function* entriesOf(source: Source, files: Shelved[]): Generator<FileEntry> {
  const read = (data: string | ArrayBuffer, name: string, { stones, named }: Told): Iterable<FileEntry> =>
    readEntries(data, { stones: stones ?? undefined, ...named, name });
  if ("text" in source.data) yield* read(source.data.text, "", source);
  const byFile = new Map(source.byFile);
  for (const { path, bytes } of files) {
    for (const entry of read(bytes, path, source)) {
      const told = byFile.get(entry.file);
      if (!told) yield entry;
      // The file may be one member of an archive.
      else if (entry.number === 1)
        for (const own of read(bytes, path, told)) if (own.file === entry.file) yield own;
    }
  }
}

function recordRow(
  record: GameRecord,
  chosen: Rule | undefined,
): Omit<Extract<Row, { kind: "record" }>, "file" | "warnings"> {
  const { status, rule, moves, winner, ending, recorded, reason } = record.audit({ rule: chosen });
  const short = (text: string | null): string | null => text?.trim().slice(0, MAX_TEXT) || null;
  const about = Object.entries(ABOUT).map(([fact, key]) => [fact, short(record.property(key)) ?? undefined]);
  return {
    kind: "record",
    status,
    rule,
    doubt: chosen ? null : !record.rule ? "assumed" : record.ruleClue ? "inferred" : null,
    isUnclear: status === "unverifiable" && reason !== null,
    moves,
    result: ending === "draw" ? ending : winner,
    recorded,
    about: Object.fromEntries(about),
    black: short(record.player("black")),
    white: short(record.player("white")),
  };
}

export class Catalogue {
  /** The files that hold neither boards nor games, as far as the source has been read. */
  readonly skipped: string[] = [];
  #firstSkipped: FileEntry | undefined;
  #source: Source;
  #unread: Generator<FileEntry>;
  #entries: FileEntry[] = [];

  constructor(source: Source, files: Shelved[]) {
    this.#source = source;
    this.#unread = entriesOf(source, files);
  }

  has(index: number): boolean {
    return this.#at(index) !== undefined;
  }

  /** Why there is nothing to show, if there is not. */
  failure(): Failure | null {
    if (this.has(1)) return null;
    if (!this.has(0) && this.skipped.length !== 1) return { cause: "noGames" };
    const { file, form, content } = (this.#at(0) ?? this.#firstSkipped) as FileEntry;
    // In moves that were just typed, an impossible one is a slip, and no fact about the game.
    const isTyped = form === "moves" || form === "sheet" || form === "pairs";
    const error = content instanceof GameRecord ? isTyped && faultOf(content) : content;
    return error instanceof Error ? { cause: "refused", file, error: remark(error) } : null;
  }

  /** `chosen` overrides a record's own rule. */
  row(index: number, chosen: Rule | null): Row {
    const { file, content, warnings } = this.#at(index) as FileEntry;
    const common = { file, warnings: warnings.map(remark) };
    if (content instanceof Error) {
      const isBoard = content.code === "bad-board";
      const [status, isLast] = [
        isBoard ? "badBoard" : "unreadable",
        isBoard || content.kind === "io",
      ] as const;
      return { ...common, kind: "unreadable", status, error: remark(content), isLast };
    }
    const rule = chosen ?? (content instanceof GameRecord ? content.rule : null) ?? undefined;
    const board = content instanceof GameRecord ? conflictOf(content, rule) : content;
    if (!board) return { ...common, ...recordRow(content as GameRecord, chosen ?? undefined) };
    const { conflict, winner, size, answer } = board.judge({ rule });
    return { ...common, kind: "board", status: conflict ? "both" : (winner ?? "nobody"), size, answer };
  }

  answer(question: Question, chosen: Rule | null): Answers[keyof Answers] | null {
    if (question.wanted === "table") {
      const entries = question.indices.flatMap((index) => this.#at(index) ?? []);
      return auditTable(entries, { rule: chosen ?? undefined, lang: question.lang });
    }
    const [{ index }, found] = [question, this.#at(question.index)];
    if (!found) return null;
    const { file, content, warnings } = found;
    if (question.wanted === "sgf") return content instanceof GameRecord ? content.write("sgf").text : null;
    const isAlone = !this.has(1);
    return {
      index,
      isAlone,
      file,
      content: storable(content),
      warnings: warnings.map(remark),
    } satisfies Entry;
  }

  /** Records hold WebAssembly memory, which the collector is slow to notice. */
  free(): void {
    this.#unread.return(undefined);
    for (const { content } of this.#entries.splice(0)) if (content instanceof GameRecord) content.free();
  }

  #at(index: number): FileEntry | undefined {
    while (this.#entries.length <= index) {
      const next = this.#unread.next();
      if (next.done) break;
      const { file, content } = next.value;
      // A file that the visitor has made a choice for stays listed, so that the choice can be changed.
      const isTold = this.#source.byFile?.some(([other]) => other === file);
      if (content instanceof Error && content.kind === "other" && !isTold) {
        this.#firstSkipped ??= next.value;
        this.skipped.push(file);
      } else this.#entries.push(next.value);
    }
    return this.#entries[index];
  }
}
