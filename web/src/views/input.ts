// Text and files on their way to becoming the document. Nothing changes until they have proved good.

import type { Desk } from "../desk.js";
import { byId, messageOf, onClick, revealBoard, setText } from "../dom.js";
import { BLANK, type Doc, lastingChoices, type Source, textOf } from "../model/document.js";
import { droppedFiles, pickedFiles } from "../reading/files.js";
import { type Failure, MAX_MEBIBYTES, type NamedFile } from "../reading/messages.js";
import { Reading } from "../reading/reader.js";
import { newKey } from "../reading/shelf.js";
import { words } from "../words/index.js";
import { type Library, nameOf } from "./library.js";
import { offersOf, openReadAs, renderReadAs, showTold, type Told, told } from "./read-as.js";
import { TextBox } from "./text-box.js";

interface Attempt {
  source: Source;
  /** `null` for text, and for files that are on the shelf already. */
  files: NamedFile[] | null;
  /** The entry and the rule to keep, when a source is read again. */
  index?: number;
  rule?: Doc["rule"];
}

/** The one file, or the one folder, that holds them all; else nothing. */
function rootOf(files: NamedFile[]): string {
  const [root = "", other] = new Set(files.map(({ path }) => path.split("/")[0]));
  return other === undefined ? root : "";
}

export class Input {
  /** Called when the text in the box changes. */
  onDraft: () => void = () => {};
  #desk: Desk;
  #library: Library;
  #doc: Doc;
  #pending: Reading | null = null;
  /** That of the pending reading, or of the refusal. */
  #attempt: Attempt | null = null;
  #failure: Failure | null = null;
  /** The source whose settings the controls show. */
  #shown: Source | null = null;
  #box = new TextBox({
    read: (text, isNew) => this.#readText(text, isNew),
    readFiles: (files) => this.#readFiles(pickedFiles(files)),
    changed: () => this.onDraft(),
  });

  constructor(desk: Desk, library: Library, draft: string | null) {
    [this.#desk, this.#library, this.#doc] = [desk, library, desk.doc];
    this.#box.text = draft ?? textOf(desk.doc.source) ?? "";
    desk.watch(({ doc }) => this.#follow(doc));
    byId("read-as").addEventListener("change", () => this.#readAgain());
    // An offer that is made there is about the document, and not about input that was refused since.
    for (const id of ["notices", "library-notes", "flash"]) {
      const isOffer = ({ target }: Event): boolean => target instanceof HTMLButtonElement;
      byId(id).addEventListener("click", (event) => isOffer(event) && this.#forget(), { capture: true });
    }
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

  /** What was said of one input does not hold for the next, unless it was said before there was any. */
  #toldOf(isEdit: boolean): Told {
    return !this.#shown || (isEdit && textOf(this.#shown) !== null) ? told() : { stones: null };
  }

  #drag(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", event.type === "dragover");
    if (event.type !== "drop") return;
    droppedFiles(event.dataTransfer).then(
      (files) => this.#readFiles(files),
      (error) => this.#refuse({ cause: "broke", detail: messageOf(error) }),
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
    }
    this.#render();
  }

  #readText(text: string, isNew: boolean): void {
    const { doc } = this.#desk;
    const isSame = text.trim() === textOf(doc.source)?.trim();
    // A stray Enter must not throw away what was played since.
    if (!text.trim() || (isSame && !isNew)) this.#forget();
    else
      this.#read({
        source: { data: { text }, ...lastingChoices(doc), ...this.#toldOf(!isNew) },
        files: null,
      });
  }

  #readFiles(files: NamedFile[]): void {
    const bytes = files.reduce((sum, { blob }) => sum + blob.size, 0);
    if (files.length === 0 || bytes > MAX_MEBIBYTES * 2 ** 20) {
      this.#refuse({ cause: files.length === 0 ? "noFiles" : "tooLarge" });
      return;
    }
    const data = { key: newKey(), name: rootOf(files), count: files.length };
    this.#read({
      source: { data, rule: lastingChoices(this.#desk.doc).rule, size: null, ...this.#toldOf(false) },
      files,
    });
  }

  /** Reads what was refused or, failing that, what is on show. */
  #readAgain(): void {
    const { source, entry, rule } = this.#desk.doc;
    const attempt = this.#attempt ?? (source && { source, files: null, index: entry?.index, rule });
    if (attempt) this.#read({ ...attempt, source: { ...attempt.source, ...told() } });
  }

  #read(attempt: Attempt): void {
    this.#pending?.stop();
    const reading = new Reading(attempt.source, attempt.rule ?? null, attempt.files);
    [this.#pending, this.#attempt, this.#failure] = [reading, attempt, null];
    reading.onChange = () => {
      if (reading.failure) this.#refuse(reading.failure, attempt);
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
    [this.#pending, this.#attempt] = [null, null];
    this.#library.adopt(reading);
    const doc = { ...BLANK, source, entry, rule };
    // Text came from the box, which may hold more by now, and so must not be filled from the document.
    if (textOf(source) !== null) this.#doc = doc;
    this.#desk.show(doc);
    if (textOf(source) === null) revealBoard();
  }

  /** There is no attempt if nothing could even be tried. */
  #refuse(failure: Failure, attempt: Attempt | null = null): void {
    this.#pending?.stop();
    [this.#pending, this.#attempt, this.#failure] = [null, attempt, failure];
    if (failure.cause === "badStones") openReadAs();
    this.#render();
    byId("mistake").scrollIntoView({ block: "nearest" });
  }

  /** Ends the reading under way, and takes down the last mistake. */
  #forget(): void {
    this.#pending?.stop();
    [this.#pending, this.#attempt, this.#failure] = [null, null, null];
    this.#render();
  }

  #render(): void {
    const [source, failure] = [this.#pending?.source, this.#failure];
    const shown = this.#attempt?.source ?? this.#desk.doc.source;
    renderReadAs();
    if (shown !== this.#shown) showTold(shown);
    this.#shown = shown;
    byId("progress").hidden = !source || textOf(source) !== null;
    setText(byId("progress-text"), source ? words().readingOf(nameOf(source)) : "");
    this.#box.isInvalid = Boolean(failure && this.#attempt && textOf(shown) !== null);
    const offer = failure?.cause === "refused" ? offersOf(failure.error) : [];
    const said = failure ? `${words().failure(failure)} ${words().kept}` : "";
    if (byId("mistake").firstChild?.textContent !== said)
      byId("mistake").replaceChildren(...(said ? [said] : []), ...offer);
  }
}
