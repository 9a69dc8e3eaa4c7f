// Text and files on their way to becoming the document. Nothing changes until they have proved good.

import type { Desk } from "../desk.js";
import { byId, messageOf, onClick, revealBoard, setText } from "../dom.js";
import { BLANK, type Doc, lastingChoices, type Source, textOf } from "../model/document.js";
import type { Scene } from "../model/scene.js";
import { droppedFiles, pickedFiles } from "../reading/files.js";
import { type Failure, MAX_MEBIBYTES, type NamedFile } from "../reading/messages.js";
import { Reading } from "../reading/reader.js";
import { newKey } from "../reading/shelf.js";
import { words } from "../words/index.js";
import { type Library, nameOf } from "./library.js";
import { offerOf } from "./notices.js";
import { TextBox } from "./text-box.js";

interface Attempt {
  source: Source;
  /** `null` for text, and for files that are on the shelf already. */
  files: NamedFile[] | null;
  /** The entry and the rule to keep, when a source is read again. */
  index?: number;
  rule?: Doc["rule"];
}

interface Refusal {
  failure: Failure;
  /** Absent if nothing could even be tried. */
  attempt?: Attempt;
}

/** The one file, or the one folder, that holds them all; else nothing. */
function rootOf(files: NamedFile[]): string {
  const [root = "", other] = new Set(files.map(({ path }) => path.split("/")[0]));
  return other === undefined ? root : "";
}

/** Whether typed moves were off the board, and a larger one has been chosen since. */
function hasMovesToFit({ doc, record, size }: Scene): boolean {
  if (!record || size <= record.size || doc.position || !doc.entry?.isMoves || textOf(doc.source) === null)
    return false;
  return record.moves.some(({ malformed }) => malformed !== null);
}

export class Input {
  /** Called when the text in the box changes. */
  onDraft: () => void = () => {};
  #desk: Desk;
  #library: Library;
  #doc: Doc;
  #pending: Reading | null = null;
  #refused: Refusal | null = null;
  #stones = byId("stones", HTMLInputElement);
  #box = new TextBox({
    read: (text, isNew) => this.#readText(text, isNew),
    readFiles: (files) => this.#readFiles(pickedFiles(files)),
    changed: () => this.onDraft(),
  });

  constructor(desk: Desk, library: Library, draft: string | null) {
    [this.#desk, this.#library, this.#doc] = [desk, library, desk.doc];
    this.#box.text = draft ?? textOf(desk.doc.source) ?? "";
    this.#stones.value = desk.doc.source?.stones ?? "";
    desk.watch(({ doc }) => this.#follow(doc));
    this.#stones.addEventListener("change", () => this.#readAgain(this.#stones.value));
    onClick("stop", () => this.#forget());
    for (const [button, id] of [
      ["pick", "file"],
      ["pick-folder", "folder"],
    ] as const) {
      const picker = byId(id, HTMLInputElement);
      onClick(button, () => picker.click());
      picker.addEventListener("change", () => {
        if (picker.files?.length) this.#readFiles(pickedFiles(picker.files));
        picker.value = "";
      });
    }
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      document.addEventListener(type, (event) => this.#drag(event));
    }
  }

  /** The text in the box, unless it is the document's. */
  get draft(): string | null {
    return this.#box.text === (textOf(this.#desk.doc.source) ?? "") ? null : this.#box.text;
  }

  /** Reads the document's source again, with other symbols for the stones. */
  readWith(stones: string): void {
    this.#reread({ stones: stones.trim() || null });
  }

  get #symbols(): string | null {
    return this.#stones.value.trim() || null;
  }

  #drag(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", event.type === "dragover");
    if (event.type !== "drop") return;
    droppedFiles(event.dataTransfer).then(
      (files) => this.#readFiles(files),
      (error) => this.#refuse({ failure: { cause: "broke", detail: messageOf(error) } }),
    );
  }

  #follow(doc: Doc): void {
    const before = this.#doc;
    this.#doc = doc;
    if (doc.source !== before.source) {
      this.#box.cancel();
      this.#forget();
      // Text that was never read is nowhere else, so only other text takes its place.
      const isDraft = this.#box.text.trim() !== (textOf(before.source) ?? "").trim();
      this.#box.text = textOf(doc.source) ?? (isDraft ? this.#box.text : "");
      this.#stones.value = doc.source?.stones ?? "";
    } else if (doc.size !== before.size && hasMovesToFit(this.#desk.scene)) {
      this.#reread({ size: doc.size });
    }
    this.#render();
  }

  /** Reads the document's source another way, and stays on the same entry. */
  #reread(change: Partial<Source>): void {
    const { source, entry, rule } = this.#desk.doc;
    if (source) this.#read({ source: { ...source, ...change }, files: null, index: entry?.index, rule });
  }

  #readText(text: string, isNew: boolean): void {
    const { doc } = this.#desk;
    const isSame = text.trim() === textOf(doc.source)?.trim();
    // A stray Enter must not throw away what was played since.
    if (!text.trim() || (isSame && !isNew)) this.#forget();
    else
      this.#read({ source: { data: { text }, ...lastingChoices(doc), stones: this.#symbols }, files: null });
  }

  #readFiles(files: NamedFile[]): void {
    const bytes = files.reduce((sum, { blob }) => sum + blob.size, 0);
    if (files.length === 0 || bytes > MAX_MEBIBYTES * 2 ** 20) {
      this.#refuse({ failure: { cause: files.length === 0 ? "noFiles" : "tooLarge" } });
      return;
    }
    const data = { key: newKey(), name: rootOf(files), count: files.length };
    this.#read({
      source: { data, rule: lastingChoices(this.#desk.doc).rule, size: null, stones: this.#symbols },
      files,
    });
  }

  /** Reads what was refused or, failing that, what is on show. */
  #readAgain(stones: string): void {
    const attempt = this.#refused?.attempt;
    if (attempt) this.#read({ ...attempt, source: { ...attempt.source, stones: stones.trim() || null } });
    else if (!this.#desk.scene.record) this.readWith(stones);
  }

  #read(attempt: Attempt): void {
    this.#forget();
    const reading = new Reading(attempt.source, attempt.rule ?? null, attempt.files);
    this.#pending = reading;
    this.#stones.value = attempt.source.stones ?? "";
    reading.onChange = () => {
      if (reading.failure) this.#refuse({ attempt, failure: reading.failure });
      else if (reading.rows.length > 0) this.#accept(reading, attempt);
    };
    this.#render();
    if (attempt.files) byId("progress").scrollIntoView({ block: "nearest" });
  }

  async #accept(reading: Reading, { index, rule = null }: Attempt): Promise<void> {
    const { onChange } = reading;
    reading.onChange = () => reading.failure && onChange();
    const first = reading.rows.findIndex(({ kind }) => kind !== "unreadable");
    const entry =
      (index && (await reading.ask("entry", index))) || (await reading.ask("entry", Math.max(first, 0)));
    if (!entry || reading !== this.#pending) return;
    const { source } = reading;
    this.#pending = null;
    this.#library.adopt(reading);
    const doc = { ...BLANK, source, entry, rule };
    // Text came from the box, which may hold more by now, and so must not be filled from the document.
    if (textOf(source) !== null) this.#doc = doc;
    this.#desk.show(doc);
    if (textOf(source) === null) revealBoard();
  }

  #refuse(refused: Refusal): void {
    this.#forget();
    this.#refused = refused;
    this.#render();
    byId("mistake").scrollIntoView({ block: "nearest" });
  }

  /** Ends the reading under way, and takes down the last mistake. */
  #forget(): void {
    this.#pending?.stop();
    [this.#pending, this.#refused] = [null, null];
    this.#render();
  }

  #render(): void {
    const [source, refused] = [this.#pending?.source, this.#refused];
    byId("progress").hidden = !source || textOf(source) !== null;
    setText(byId("progress-text"), source ? words().readingOf(nameOf(source)) : "");
    this.#box.isInvalid = Boolean(refused?.attempt && textOf(refused.attempt.source) !== null);
    const { failure } = refused ?? {};
    const offer =
      failure?.cause === "refused" ? offerOf(failure.error, (stones) => this.#readAgain(stones)) : [];
    const said = failure ? `${words().failure(failure)} ${words().kept}` : "";
    if (byId("mistake").firstChild?.textContent !== said)
      byId("mistake").replaceChildren(...(said ? [said] : []), ...offer);
  }
}
