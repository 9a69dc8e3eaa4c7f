// In the worker: the boards and games of one source, read as far as they are asked for.

import {
  Board,
  type FileEntry,
  GameRecord,
  type OmokError,
  type ReadRemark,
  type Rule,
  readEntries,
} from "omok-referee";
import type { Content, Entry, Remark, Source } from "../model/document.js";
import { conflictOf } from "../model/position.js";
import type { Row } from "./messages.js";
import type { Shelved } from "./shelf.js";

const MAX_NAME = 200;

function remark({ reasons, setting, stones }: ReadRemark): Remark {
  return { text: reasons, setting, stones: stones ?? null };
}

function isTyped(entry: FileEntry | undefined): boolean {
  return entry?.form === "moves" || entry?.form === "sheet" || entry?.form === "pairs";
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

/** In typed moves, an impossible one is a slip, and no fact about the game. */
function withoutSlip(entry: FileEntry): FileEntry {
  const { content } = entry;
  if (!(content instanceof GameRecord && isTyped(entry))) return entry;
  const slip = faultOf(content);
  if (slip) content.free();
  return slip ? { ...entry, content: slip } : entry;
}

function storable(given: FileEntry["content"]): Content {
  if (given instanceof Board) return { kind: "board", cells: given.toCells().join(""), labels: given.labels };
  if (!(given instanceof GameRecord)) return { kind: "unreadable", error: remark(given) };
  const sgf = given.mainLine().write("sgf", { allowGarbled: true }).text;
  const isCut = given.audit().ending === null && faultOf(given) !== null;
  return { kind: "record", sgf, hasRule: given.rule !== null, isCut };
}

function* entriesOf({ data, size, stones, named }: Source, files: Shelved[]): Generator<FileEntry> {
  const options = { stones: stones ?? undefined, ...named };
  for (const { path, bytes } of files) yield* readEntries(bytes, { ...options, name: path });
  if (!("text" in data)) return;
  // A size that was chosen earlier is for typed moves. A record that states none has its form's usual size.
  const [first] = size ? readEntries(data.text, options) : [];
  yield* readEntries(data.text, { size: (isTyped(first) && size) || undefined, ...options });
}

export class Catalogue {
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

  /** `chosen` overrides a record's own rule. */
  row(index: number, chosen: Rule | null): Row {
    const { file, content, warnings } = this.#at(index) as FileEntry;
    const common = { file, warnings: warnings.map(remark) };
    const earlier = this.#source.rule ?? undefined;
    const own = content instanceof GameRecord ? content.rule : null;
    const judging = { rule: chosen ?? own ?? earlier };
    const board = content instanceof GameRecord ? conflictOf(content, judging.rule) : content;
    if (board instanceof Board) {
      const { conflict, winner, size, answer } = board.judge(judging);
      return { ...common, kind: "board", status: conflict ? "both" : (winner ?? "nobody"), size, answer };
    }
    if (content instanceof GameRecord) {
      const wanted = chosen ?? (content.rule ? undefined : earlier);
      const { status, rule, moves, winner, reason } = content.audit({ rule: wanted });
      const doubt = wanted ? null : !content.rule ? "assumed" : content.ruleClue ? "inferred" : null;
      const name = (color: "black" | "white"): string | null =>
        content.player(color)?.slice(0, MAX_NAME) ?? null;
      return {
        ...common,
        kind: "record",
        status,
        rule,
        doubt,
        isUnclear: status === "unverifiable" && reason !== null,
        moves,
        winner,
        black: name("black"),
        white: name("white"),
      };
    }
    return { ...common, kind: "unreadable", status: "unreadable", error: remark(content as ReadRemark) };
  }

  entry(index: number): Entry | null {
    const found = this.#at(index);
    if (!found) return null;
    const content = storable(found.content);
    return {
      index,
      isAlone: !this.has(1),
      file: found.file,
      isMoves: isTyped(found),
      content,
      warnings: found.warnings.map(remark),
    };
  }

  sgf(index: number): string | null {
    const content = this.#at(index)?.content;
    return content instanceof GameRecord ? content.write("sgf").text : null;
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
      this.#entries.push(withoutSlip(next.value));
    }
    return this.#entries[index];
  }
}
