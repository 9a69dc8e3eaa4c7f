// In the worker: the boards and games of one source, read as far as they are asked for.

import { Board, type FileEntry, GameRecord, type ReadRemark, type Rule, readEntries } from "omok-referee";
import type { Content, Entry, Remark, Source } from "../model/document.js";
import type { Row } from "./messages.js";
import type { Shelved } from "./shelf.js";

const MAX_NAME = 200;

function remark({ messages, stones }: ReadRemark): Remark {
  return { text: messages, stones: stones ?? null };
}

function storable(given: FileEntry["content"]): Content {
  if (given instanceof Board) return { kind: "board", cells: given.toCells().join(""), labels: given.labels };
  if (!(given instanceof GameRecord)) return { kind: "unreadable", error: remark(given) };
  return { kind: "record", sgf: given.mainLine().write("sgf").text, hasRule: given.rule !== null };
}

function* entriesOf(source: Source, files: Shelved[]): Generator<FileEntry> {
  const stones = source.stones ?? undefined;
  for (const { path, bytes } of files) yield* readEntries(bytes, { name: path, stones });
  if (!("text" in source.data)) return;
  // A chosen size is for move strings. A record that states none means its format's usual size.
  const [first] = source.size ? readEntries(source.data.text, { stones }) : [];
  const isMoves = first?.format === "moves";
  yield* readEntries(source.data.text, { stones, size: (isMoves && source.size) || undefined });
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
    if (content instanceof Board) {
      const { conflict, winner, size, answer } = content.judge({ rule: chosen ?? earlier });
      return { ...common, kind: "board", status: conflict ? "both" : (winner ?? "nobody"), size, answer };
    }
    if (content instanceof GameRecord) {
      const wanted = chosen ?? (content.rule ? undefined : earlier);
      const { status, rule, moves, winner } = content.audit({ rule: wanted });
      const doubt = wanted ? null : !content.rule ? "assumed" : content.ruleClue ? "inferred" : null;
      const name = (color: "black" | "white"): string | null =>
        content.player(color)?.slice(0, MAX_NAME) ?? null;
      return {
        ...common,
        kind: "record",
        status,
        rule,
        doubt,
        moves,
        winner,
        black: name("black"),
        white: name("white"),
      };
    }
    return { ...common, kind: "unreadable", status: "unreadable", error: remark(content) };
  }

  entry(index: number): Entry | null {
    const found = this.#at(index);
    if (!found) return null;
    const content = storable(found.content);
    return {
      index,
      isAlone: !this.has(1),
      file: found.file,
      isMoves: found.format === "moves",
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
      this.#entries.push(next.value);
    }
    return this.#entries[index];
  }
}
