// Pasted text and files: reads them, reports mistakes, and keeps the list of games.

import { Board, type GameRecord, type Rule, readRecord } from "omok-referee";
import { byId, onClick, revealBoard, setText, toast } from "./dom.js";
import { GameList } from "./game-list.js";
import { MAX_GAMES, MAX_MEBIBYTES, type Reply, type Source } from "./messages.js";
import { lang, words } from "./preferences.js";
import { Reader } from "./reader.js";
import { boardOf, lastMove } from "./scene.js";
import type { Table } from "./table.js";

const TYPING_PAUSE_MS = 250;

export class Input {
  #table: Table;
  #text = byId("text", HTMLTextAreaElement);
  #list = new GameList((index) => this.#listed?.ask({ kind: "open", index }));
  /** Started ahead, so that reading begins at once. */
  #spare = new Reader();
  /** The reader of input that has not proved good yet. */
  #pending: Reader | null = null;
  /** The reader that holds the games of the list. */
  #listed: Reader | null = null;
  #open: { index: number; record: GameRecord } | null = null;
  #override: Rule | null = null;
  #typing = 0;

  constructor(table: Table) {
    this.#table = table;
    this.#text.addEventListener("input", () => {
      clearTimeout(this.#typing);
      this.#typing = setTimeout(() => this.#readText(), TYPING_PAUSE_MS);
    });
    const picker = byId("file", HTMLInputElement);
    onClick("pick", () => picker.click());
    picker.addEventListener("change", () => {
      this.#readFile(picker.files?.[0]);
      picker.value = "";
    });
    document.addEventListener("paste", ({ target, clipboardData }) => {
      const text = clipboardData?.getData("text");
      if ((target as Element).matches("textarea, [type=search]")) return;
      if (text) {
        this.#text.value = text;
        this.#readText();
      } else {
        this.#readFile(clipboardData?.files[0]);
      }
    });
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      document.addEventListener(type, (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        document.body.classList.toggle("dropping", type === "dragover");
        if (type === "drop") this.#readFile(event.dataTransfer.files[0]);
      });
    }
  }

  /** Whether the table shows a game of the list, whose rule is then that of the whole list. */
  get isBrowsing(): boolean {
    const { scene } = this.#table;
    return scene.kind === "record" && scene.record === this.#open?.record && !byId("library").hidden;
  }

  /** The rule that was chosen in place of the records' own. */
  get override(): Rule | null {
    return this.#override;
  }

  set override(rule: Rule | null) {
    this.#override = rule;
    this.#listed?.ask({ kind: "audit", rule });
    if (this.#open) this.#listed?.ask({ kind: "open", index: this.#open.index });
  }

  render(): void {
    this.#list.render();
  }

  /** Forgets the text, the list and any reading under way. */
  reset(): void {
    this.#cancel();
    this.#replaceList(null, null);
    this.#text.value = "";
  }

  report(message: string): void {
    setText(byId("mistake"), message);
    if (message) byId("mistake").scrollIntoView({ block: "nearest" });
  }

  #cancel(): void {
    clearTimeout(this.#typing);
    this.#pending?.stop();
    this.#pending = null;
    this.#text.ariaInvalid = "false";
    this.report("");
  }

  #readText(): void {
    const { scene } = this.#table;
    const data = this.#text.value;
    if (data.trim()) this.#read({ data, size: boardOf(scene).size, rule: scene.rule, lang });
    else this.#cancel();
  }

  #readFile(file: File | undefined): void {
    if (!file) return;
    revealBoard();
    this.#read({ data: file, lang });
  }

  #read(source: Source): void {
    this.#cancel();
    const { data } = source;
    if ((typeof data === "string" ? data.length : data.size) > MAX_MEBIBYTES * 2 ** 20) {
      this.#refuse(source, words.tooLarge(MAX_MEBIBYTES));
      return;
    }
    const reader = this.#spare;
    [this.#pending, this.#spare] = [reader, new Reader()];
    reader.onReply = (reply) => this.#hearFirst(reader, source, reply);
    reader.ask({ kind: "read", source });
  }

  #refuse({ data }: Source, message: string): void {
    this.#cancel();
    const isText = typeof data === "string";
    this.#text.ariaInvalid = `${isText}`;
    this.report(`${isText ? "" : `${data.name}: `}${message.replace(/\.$/, "")}. ${words.kept}`);
  }

  /** Nothing on the page changes until the input has proved good. */
  #hearFirst(reader: Reader, source: Source, reply: Reply): void {
    const name = typeof source.data === "string" ? null : source.data.name;
    if (reply.kind === "mistake") {
      this.#refuse(source, reply.message);
    } else if (reply.kind === "board") {
      this.#cancel();
      this.#replaceList(null, null);
      this.#table.open({ kind: "board", rule: this.#table.scene.rule, board: Board.from(reply.cells) });
      if (reply.count > 1) toast(words.firstBoard(reply.count));
    } else if (reply.kind === "games") {
      const first = reply.games.findIndex((game) => !game.error);
      const error = reply.games.find((game) => game.error)?.error;
      if (error && (name === null || (first < 0 && reply.done))) {
        this.#refuse(source, error);
        return;
      }
      this.#pending = null;
      this.#replaceList(reader, name ?? (reply.games.length > 1 ? words.pasted : null));
      reader.onReply = (later) => this.#hear(later);
      this.#hear(reply);
      if (first >= 0) reader.ask({ kind: "open", index: first });
    }
  }

  #hear(reply: Reply): void {
    if (reply.kind === "mistake") {
      this.report(reply.message);
    } else if (reply.kind === "games") {
      this.#list.update(reply.from, reply.games, reply.done);
      if (reply.truncated) this.report(words.tooMany(MAX_GAMES.toLocaleString(lang)));
    } else if (reply.kind === "game") {
      const { index, rule } = reply;
      const record = readRecord(reply.sgf);
      if (this.#open) this.report("");
      this.#open = { index, record };
      this.#list.select(index);
      this.#table.open({ kind: "record", rule, record, move: lastMove({ record, rule }) });
    }
  }

  #replaceList(reader: Reader | null, name: string | null): void {
    this.#listed?.stop();
    [this.#listed, this.#open, this.#override] = [reader, null, null];
    this.#list.reset(name);
  }
}
