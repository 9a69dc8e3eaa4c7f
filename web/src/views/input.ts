// Text and files on their way to becoming the document. Nothing changes until they have proved good.

import type { Desk } from "../desk.js";
import { byId, messageOf, onClick, revealBoard, setText } from "../dom.js";
import { BLANK, type Doc, type Entry, type Source, type Told, textOf, toldOf } from "../model/document.js";
import { fromFragment } from "../model/link.js";
import { dropped, picked, visible } from "../reading/files.js";
import { type Failure, MAX_MEBIBYTES, type NamedFile } from "../reading/messages.js";
import { Reading } from "../reading/reader.js";
import { newKey } from "../reading/shelf.js";
import { words } from "../words/index.js";
import { type Library, nameOf } from "./library.js";
import { isForAll, offersOf, openReadAs, renderReadAs, showTold, told } from "./read-as.js";
import { type Change, TextBox } from "./text-box.js";

interface Attempt {
  source: Source;
  /** `null` for text, and for files that are on the shelf already. */
  files: NamedFile[] | null;
  /** The entry and the choices to keep, when it is the same input as before. */
  index?: number;
  choices?: Pick<Doc, "rule" | "size" | "labels">;
  /** Whether it was pasted or opened, and its result is to be brought into view. */
  isAwaited?: boolean;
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
  /** The source and the file whose settings the controls show. */
  #shown: [Source | null, string | undefined] = [null, undefined];
  #box = new TextBox({
    read: (text, how) => this.#readText(text, how),
    readFiles: (files) => this.#readFiles(visible(picked(files))),
    changed: () => this.onDraft(),
  });

  constructor(desk: Desk, library: Library, draft: string | null) {
    [this.#desk, this.#library, this.#doc] = [desk, library, desk.doc];
    this.#box.text = draft ?? textOf(desk.doc.source) ?? "";
    desk.watch(({ doc }) => this.#follow(doc));
    byId("read-as").addEventListener("change", () => this.#readAgain());
    // An offer that is made there is about the document, and not about input that was refused since.
    for (const id of ["notices", "flash"]) {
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
        if (picker.files?.length) this.#readFiles(visible(picked(picker.files)));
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
  #toldNext(isEdit: boolean): Told {
    const [source] = this.#shown;
    return !source || isEdit ? told() : { stones: null };
  }

  #drag(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", event.type === "dragover");
    if (event.type !== "drop") return;
    dropped(event.dataTransfer)
      .then(visible)
      .then(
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

  #readText(text: string, how: Change): void {
    const { source, rule, size, labels } = this.#desk.doc;
    const isSame = text.trim() === textOf(source)?.trim();
    // A stray Enter must not throw away what was played since.
    if (!text.trim() || (isSame && how === "keyed")) {
      this.#forget();
      return;
    }
    // Only a link holds each choice of an opening, which a record made from it would lose.
    const linked = how === "pasted" ? fromFragment(text.trim().match(/^\S*?(#\S+)$/)?.[1] ?? "") : null;
    if (linked?.position?.opening) {
      this.#forget();
      this.#desk.show(linked);
      revealBoard();
      return;
    }
    const isEdit = how === "keyed" && textOf(this.#shown[0]) !== null;
    const choices = isEdit ? (this.#attempt ? this.#attempt.choices : { rule, size, labels }) : undefined;
    const given = { data: { text }, ...this.#toldNext(isEdit) };
    this.#read({ source: given, files: null, choices, isAwaited: how === "pasted" });
  }

  #readFiles(files: NamedFile[]): void {
    const bytes = files.reduce((sum, { blob }) => sum + blob.size, 0);
    if (files.length === 0 || bytes > MAX_MEBIBYTES * 2 ** 20) {
      this.#refuse({ cause: files.length === 0 ? "noFiles" : "tooLarge" });
      return;
    }
    const data = { key: newKey(), name: rootOf(files), count: files.length };
    this.#read({ source: { data, ...this.#toldNext(false) }, files, isAwaited: true });
  }

  /** Reads what was refused or, failing that, what is on show. */
  #readAgain(): void {
    const { source, entry, rule, size, labels } = this.#desk.doc;
    const choices = { rule, size, labels };
    const attempt = this.#attempt ?? (source && { source, files: null, index: entry?.index, choices });
    if (!attempt) return;
    const [{ data, byFile = [] }, [, file]] = [attempt.source, this.#shown];
    const others = byFile.filter(([other]) => other !== file);
    const again: Source =
      file === undefined || isForAll()
        ? { data, ...told(), byFile: others }
        : { ...attempt.source, byFile: [...others, [file, told()]] };
    this.#read({ ...attempt, source: again });
  }

  #read(attempt: Attempt): void {
    this.#pending?.stop();
    const reading = new Reading(attempt.source, attempt.choices?.rule ?? null, attempt.files);
    [this.#pending, this.#attempt, this.#failure] = [reading, attempt, null];
    reading.onChange = () => {
      if (reading.failure) this.#refuse(reading.failure, attempt);
      else if (reading.rows.length > 0) this.#accept(reading, attempt);
    };
    this.#render();
    if (attempt.files) byId("progress").scrollIntoView({ block: "nearest" });
  }

  async #accept(reading: Reading, { index, choices, isAwaited }: Attempt): Promise<void> {
    const { onChange } = reading;
    reading.onChange = () => reading.failure && onChange();
    const first = reading.rows.findIndex(({ kind }) => kind !== "unreadable");
    const ask = (index: number): Promise<Entry | null> => reading.ask({ wanted: "entry", index });
    const entry = (index !== undefined && (await ask(index))) || (await ask(Math.max(first, 0)));
    if (!entry || reading !== this.#pending) return;
    const { source } = reading;
    [this.#pending, this.#attempt] = [null, null];
    this.#library.adopt(reading);
    const doc = { ...BLANK, source, entry, ...choices };
    // Text came from the box, which may hold more by now, and so must not be filled from the document.
    if (textOf(source) !== null) this.#doc = doc;
    this.#desk.show(doc);
    if (isAwaited) entry.isAlone ? revealBoard() : this.#library.reveal();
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
    const { source: own, entry } = this.#desk.doc;
    const shown = this.#attempt?.source ?? own;
    const isOneOfMany =
      shown?.data === own?.data && shown && "name" in shown.data && shown.data.name !== entry?.file;
    const file = isOneOfMany ? entry?.file : undefined;
    renderReadAs();
    if (shown !== this.#shown[0] || file !== this.#shown[1]) {
      const said = shown && toldOf(shown, file);
      const isShared = said === shown && Boolean(said?.stones || Object.keys(said?.named ?? {}).length);
      showTold(said, file === undefined ? null : isShared ? "all" : "one");
    }
    this.#shown = [shown, file];
    byId("progress").hidden = !source || textOf(source) !== null;
    setText(byId("progress-text"), source ? words().readingOf(nameOf(source)) : "");
    this.#box.isInvalid = Boolean(failure && this.#attempt && textOf(shown) !== null);
    const offer = failure?.cause === "refused" ? offersOf(failure.error) : [];
    const said = failure ? `${words().failure(failure)} ${words().kept}` : "";
    if (byId("mistake").firstChild?.textContent !== said)
      byId("mistake").replaceChildren(...(said ? [said] : []), ...offer);
  }
}
