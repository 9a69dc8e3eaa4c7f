// The box for boards and moves. It shows the text of the document, unless it holds a draft.

import { byId, isTextField, onClick } from "../dom.js";

const TYPING_PAUSE_MS = 250;
const [MIN_ROWS, MAX_ROWS] = [4, 21];
/** Longer text would freeze the box, and is read as a file. */
const MAX_LENGTH = 100_000;

/** The same input with a few keys pressed; other input, put in some other way; or a paste of a whole one. */
export type Change = "keyed" | "replaced" | "pasted";

export interface TextListener {
  read(text: string, how: Change): void;
  readFiles(files: Iterable<File>): void;
  changed(): void;
}

export class TextBox {
  #box = byId("text", HTMLTextAreaElement);
  #listener: TextListener;
  #timer = 0;
  /** Whether the visitor has typed since the box was last filled. */
  #isTyping = false;
  /** What has become of the text since it was last read. */
  #change: Change = "keyed";

  constructor(listener: TextListener) {
    this.#listener = listener;
    this.#box.addEventListener("input", () => {
      this.#isTyping = true;
      this.#fit();
      this.cancel();
      this.#timer = setTimeout(() => this.#read(), TYPING_PAUSE_MS);
      listener.changed();
    });
    document.addEventListener("paste", (event) => {
      const { target, clipboardData } = event;
      if (!clipboardData || (target !== this.#box && isTextField(target))) return;
      const text = clipboardData.getData("text");
      // A file that was copied in a file manager comes with its name as text, and a spreadsheet's cells with a picture.
      const files = [...clipboardData.files].filter(({ type }) => !(text && type.startsWith("image/")));
      if (files.length > 0) listener.readFiles(files);
      else if (text && (target !== this.#box || this.#replaces(text))) this.#take(text);
      else return;
      event.preventDefault();
    });
    // A phone's keyboard pastes by typing it all at once.
    this.#box.addEventListener("beforeinput", (event) => {
      const { inputType, data } = event;
      const isAll = this.#box.selectionEnd - this.#box.selectionStart >= this.text.trim().length;
      if (isAll || /^(insertFrom|history)/.test(inputType) || data?.includes("\n")) this.#change = "replaced";
      if (inputType !== "insertText" || !data?.trim().includes("\n") || !this.#replaces(data)) return;
      event.preventDefault();
      this.#take(data);
    });
    onClick("clear-text", () => {
      this.#take("");
      this.#box.focus();
    });
  }

  get text(): string {
    return this.#box.value;
  }

  set text(text: string) {
    if (text === this.text) return;
    [this.#box.value, this.#isTyping] = [text, false];
    this.#fit();
  }

  set isInvalid(isInvalid: boolean) {
    this.#box.ariaInvalid = `${isInvalid}`;
  }

  /** Does not read what was being typed. */
  cancel(): void {
    clearTimeout(this.#timer);
  }

  /** What is pasted takes the place of all the text, unless it mends a selected part or adds to a line being typed. */
  #replaces(pasted: string): boolean {
    const selected = this.#box.selectionEnd - this.#box.selectionStart;
    if (pasted.length > MAX_LENGTH || selected === this.text.length) return true;
    const isAdded = this.#isTyping && !pasted.trim().includes("\n");
    return selected === 0 && !isAdded;
  }

  #take(text: string): void {
    this.cancel();
    if (text.length > MAX_LENGTH) {
      // The byte order mark overrules any encoding that the text declares.
      this.#listener.readFiles([new File(["\ufeff", text], "pasted.txt")]);
      return;
    }
    this.text = text;
    this.#isTyping = false;
    this.#change = "pasted";
    this.#read();
    this.#listener.changed();
  }

  #read(): void {
    const change = this.#change;
    this.#change = "keyed";
    this.#listener.read(this.text, change);
  }

  #fit(): void {
    this.#box.rows = Math.max(MIN_ROWS, Math.min(this.text.split("\n").length, MAX_ROWS));
    byId("clear-text").hidden = this.text === "";
  }
}
