// The list of the document's source. It follows the document, and reads the source again when it must.

import type { Desk } from "../desk.js";
import { byId, create, setText } from "../dom.js";
import { type Doc, type Source, withEntry } from "../model/document.js";
import { lang } from "../preferences.js";
import { MAX_ROWS } from "../reading/messages.js";
import { Reading } from "../reading/reader.js";
import { words } from "../words/index.js";
import { GameList } from "./game-list.js";
import { offersOf } from "./read-as.js";

/** Warnings to spell out under the list. The filter finds the rest. */
const MAX_WARNINGS = 3;
/** Each drawing of a growing list goes through all of it. */
const REDRAW_MS = 300;

export function nameOf({ data }: Source): string {
  if ("text" in data) return words().pasted;
  return data.name || words().fileCount(data.count);
}

export class Library {
  #desk: Desk;
  #reading: Reading | null = null;
  #list = new GameList((index) => this.#open(index));
  /** The row that was chosen last, until the worker has given its entry. */
  #awaited: number | null = null;
  #shown: unknown[] = [];
  #timer = 0;

  constructor(desk: Desk) {
    this.#desk = desk;
    desk.watch(({ doc }) => this.#follow(doc));
  }

  /** Takes over a reading that is under way, for the document that is about to be shown. */
  adopt(reading: Reading | null): void {
    this.#reading?.stop();
    [this.#reading, this.#awaited] = [reading, null];
    const data = reading?.source.data;
    this.#list.reset(reading?.rows ?? [], data && "name" in data ? data.name : "");
    if (reading) reading.onChange = () => this.#renderSoon();
  }

  /** A record of the list with its variations; `null` if its file is gone. */
  async sgf(index: number): Promise<string | null> {
    return (await this.#reading?.ask("sgf", index)) ?? null;
  }

  #follow({ source, rule, entry }: Doc): void {
    if (source !== (this.#reading?.source ?? null)) this.adopt(source && new Reading(source, rule));
    this.#reading?.judge(rule);
    // A long list takes a moment to draw, and most moves change nothing in it.
    const shown = [this.#reading, entry, rule, lang];
    const isSame = shown.every((part, index) => part === this.#shown[index]);
    this.#shown = shown;
    if (this.#list.select(this.#awaited ?? entry?.index ?? -1) || !isSame) this.#render();
  }

  async #open(index: number): Promise<void> {
    const reading = this.#reading;
    this.#awaited = index;
    const entry = await reading?.ask("entry", index);
    if (reading !== this.#reading || this.#awaited !== index) return;
    this.#awaited = null;
    const { doc } = this.#desk;
    const isOnShow = doc.entry?.index === index && !doc.position;
    if (entry && !isOnShow) this.#desk.show(withEntry(doc, entry));
    else this.#follow(doc);
  }

  #renderSoon(): void {
    if (this.#reading?.done) this.#render();
    else this.#timer ||= setTimeout(() => this.#render(), REDRAW_MS);
  }

  #render(): void {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const [reading, { entry }] = [this.#reading, this.#desk.doc];
    const isListed = reading !== null && !("text" in reading.source.data && entry?.isAlone);
    byId("library").hidden = !isListed;
    if (!isListed) return;
    setText(byId("library-name"), nameOf(reading.source));
    byId("library-progress").hidden = reading.done;
    this.#list.render();
    const lines = [
      reading.failure && words().failure(reading.failure),
      reading.truncated && words().tooMany(MAX_ROWS),
      !reading.isKept && words().filesUnkept,
    ].flatMap((text) => (text ? [[text]] : []));
    const warnings = entry?.isAlone ? [] : this.#warnings(reading);
    byId("library-notes").replaceChildren(
      ...[...lines, ...warnings].map((nodes) => create("p", {}, ...nodes)),
    );
  }

  #warnings({ rows }: Reading): (Node | string)[][] {
    const lines: (Node | string)[][] = [];
    let more = 0;
    for (const [index, { file, warnings }] of rows.entries()) {
      for (const warning of warnings) {
        const place = `${words().number(index + 1)}${file && ` · ${file}`}`;
        if (lines.length === MAX_WARNINGS) more++;
        else lines.push([`${place}: ${warning.text[lang]}`, ...offersOf(warning)]);
      }
    }
    return more > 0 ? [...lines, [words().moreWarnings(more)]] : lines;
  }
}
