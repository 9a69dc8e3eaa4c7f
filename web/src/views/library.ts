// The list of the document's source. It follows the document, and reads the source again when it must.

import type { Desk } from "../desk.js";
import { byId, create, linkButton, onClick, reveal, setEnabled, setText } from "../dom.js";
import { download } from "../handing.js";
import { type Doc, type Source, withEntry } from "../model/document.js";
import { lang } from "../preferences.js";
import { MAX_ROWS } from "../reading/messages.js";
import { Reading } from "../reading/reader.js";
import { words } from "../words/index.js";
import { GameList } from "./game-list.js";

/** Of each kind of note under the list, how many to spell out. */
const MAX_NOTES = 3;
/** Each drawing of a growing list goes through all of it. */
const REDRAW_MS = 300;

/** A sentence about the row at this index. */
type Placed = [index: number, text: string];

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
    onClick("save-table", () => this.#saveTable());
  }

  reveal(): void {
    reveal("library", "library-count");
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
    return (await this.#reading?.ask({ wanted: "sgf", index })) ?? null;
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
    const entry = await reading?.ask({ wanted: "entry", index });
    if (reading !== this.#reading || this.#awaited !== index) return;
    this.#awaited = null;
    const { doc } = this.#desk;
    if (entry && doc.entry?.index !== index)
      this.#desk.show(withEntry(doc, entry), doc.position && "branchLeft");
    else this.#follow(doc);
  }

  /** The rows that pass the filters. */
  async #saveTable(): Promise<void> {
    const table = await this.#reading?.ask({ wanted: "table", indices: this.#list.shown, lang });
    if (table) download("omok-audit.csv", new Blob([table], { type: "text/csv" }));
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
    byId("library").hidden = byId("library-notes").hidden = !isListed;
    if (!isListed) return;
    setText(byId("library-name"), nameOf(reading.source));
    byId("library-progress").hidden = reading.done;
    setEnabled("save-table", reading.done);
    this.#list.render();
    const lines = [
      reading.failure && words().failure(reading.failure),
      reading.truncated && words().tooMany(MAX_ROWS),
      !reading.isKept && words().filesUnkept,
      reading.skipped.length > 0 &&
        words().skipped(reading.skipped.length, reading.skipped.slice(0, MAX_NOTES)),
    ].flatMap((text) => (text ? [[text]] : []));
    const remarks = entry?.isAlone ? [] : this.#remarks(reading);
    byId("library-notes").replaceChildren(
      ...[...lines, ...remarks].map((nodes) => create("p", {}, ...nodes)),
    );
  }

  /** Where reading stopped short, and what the readers warn of. Each leads to its row. */
  #remarks({ rows }: Reading): (Node | string)[][] {
    const [stops, warnings]: [Placed[], Placed[]] = [[], []];
    for (const [index, row] of rows.entries()) {
      if (row.kind === "unreadable" && row.isLast)
        stops.push([index, words().restUnread(row.error.text[lang])]);
      for (const { text } of row.warnings) warnings.push([index, text[lang]]);
    }
    const spelled = (remarks: Placed[], more: (count: number) => string): (Node | string)[][] => [
      ...remarks.slice(0, MAX_NOTES).map(([index, text]) => {
        const [place, file] = [
          linkButton(words().number(index + 1), () => this.#open(index)),
          rows[index]?.file,
        ];
        return [place, file ? `${file}: ${text}` : text];
      }),
      ...(remarks.length > MAX_NOTES ? [[more(remarks.length - MAX_NOTES)]] : []),
    ];
    return [...spelled(stops, words().moreStops), ...spelled(warnings, words().moreWarnings)];
  }
}
