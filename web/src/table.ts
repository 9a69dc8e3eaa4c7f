// The board, its tools and the verdict: everything that follows from the scene.

import { type Color, type Coordinates, type Explanation, type Move, type Point, sizes } from "omok-referee";
import { BoardView, type Mark } from "./board-view.js";
import { byId, create, onClick, setEnabled, setOptions, setText, toast } from "./dom.js";
import { History } from "./history.js";
import { lang, words } from "./preferences.js";
import {
  boardOf,
  emptyGame,
  explain,
  gameOf,
  lastMove,
  openGame,
  type Scene,
  sceneOf,
  withSize,
  withStone,
} from "./scene.js";

type Tool = "turns" | Color | "erase";

/** A marked point that is being explained. One that was pressed stays when the pointer leaves. */
interface Subject {
  point: Point;
  by: "looking" | "tap" | "refusal";
}

function same(a: Point | undefined, b: Point | null): boolean {
  return a?.row === b?.row && a?.col === b?.col;
}

export class Table {
  #history: History;
  #onChange: () => void;
  #subject: Subject | null = null;
  #marks = new Map<number, Mark>();
  #size = 0;
  #slider = byId("move", HTMLInputElement);
  #coordinates = byId("coordinates", HTMLSelectElement);
  #numbers = byId("numbers", HTMLInputElement);
  #view = new BoardView({
    look: (point) => this.#look(point),
    press: (point, byTouch) => this.#press(point, byTouch),
    erase: (point) => this.#put(point, null),
  });

  constructor(first: Scene, onChange: () => void) {
    this.#history = new History(first);
    this.#onChange = onChange;
    onClick("undo", () => this.#go(-1));
    onClick("redo", () => this.#go(1));
    onClick("pass", () => this.#play("pass"));
    onClick("clear", () => this.show(emptyGame(this.scene.rule, this.#size)));
    onClick("back", () => this.#step(-1));
    onClick("forward", () => this.#step(1));
    onClick("play-foul", () => {
      if (this.#subject) this.#play(this.#subject.point);
      byId("undo").focus();
    });
    const size = byId("size", HTMLSelectElement);
    size.addEventListener("change", () => this.show(withSize(this.scene, Number(size.value))));
    this.#slider.addEventListener("input", () => this.#seek(this.#slider.valueAsNumber));
    for (const control of [byId("tool"), this.#coordinates, this.#numbers]) {
      control.addEventListener("change", () => this.render());
    }
    document.addEventListener("keydown", (event) => this.#shortcut(event));
  }

  get scene(): Scene {
    return this.#history.scene;
  }

  /** The explanation on show. */
  get explanation(): Explanation {
    const coordinates = this.#coordinates.value as Coordinates;
    return explain(this.scene, {
      lang,
      coordinates,
      numbers: this.#numbers.checked,
      at: this.#subject?.point,
    });
  }

  /** Shows the result of an edit. */
  show(scene: Scene): void {
    this.#history.push(scene);
    this.#changed();
  }

  /** Shows something new. A board for the problem is labelled as the problem is. */
  open(scene: Scene): void {
    this.#coordinates.value = scene.kind === "board" && scene.rule === "standard" ? "row-col" : "notation";
    this.#history.open(scene);
    this.#changed();
  }

  render(): void {
    const { scene } = this;
    const [board, game, tool] = [boardOf(scene), openGame(scene), this.#tool];
    this.#size = board.size;
    this.#marks.clear();
    for (const color of scene.kind === "board" || game ? (["white", "black"] as const) : []) {
      const options = { rule: scene.rule, color };
      for (const point of board.apparentFouls(options)) {
        if (!this.#markAt(point)) this.#marks.set(this.#indexOf(point), "apparentFoul");
      }
      for (const point of board.forbidden(options)) this.#marks.set(this.#indexOf(point), "forbidden");
    }
    this.#view.describe(
      board,
      this.#marks,
      tool === "turns" ? (game?.turn ?? null) : tool === "erase" ? null : tool,
    );

    setOptions(
      byId("size", HTMLSelectElement),
      sizes.map((size) => [`${size}`, `${size}×${size}`]),
      `${board.size}`,
    );
    setEnabled("undo", this.#history.can(-1));
    setEnabled("redo", this.#history.can(1));
    setEnabled("pass", game !== null);
    setText(byId("answer"), board.judge({ rule: scene.rule }).answer);
    setText(byId("answer-title"), scene.rule === "standard" ? words.answer : words.answerUnderRule);
    this.#renderStepper();
    this.#renderVerdict();
    this.#onChange();
  }

  #renderStepper(): void {
    const { scene } = this;
    byId("stepper").hidden = scene.kind !== "record";
    setText(byId("comment"), scene.kind === "record" ? (scene.record.comment(scene.move) ?? "") : "");
    if (scene.kind !== "record") return;
    const last = lastMove(scene);
    this.#slider.max = `${last}`;
    this.#slider.value = `${scene.move}`;
    setText(byId("move-count"), `${scene.move} / ${last}`);
    setEnabled("back", scene.move > 0);
    setEnabled("forward", scene.move < last);
  }

  #renderVerdict(): void {
    const { scene } = this;
    const { summary, notes, svg } = this.explanation;
    const subject = this.#subject;
    const outcome = scene.kind === "board" ? scene.board.judge({ rule: scene.rule }) : gameOf(scene).outcome;
    this.#view.draw(svg);
    setText(byId("summary"), summary);
    byId("badge").className = `stone ${(!subject && outcome?.winner) || ""}`;
    // With nothing singled out, the reasons of each marked point wait until it is pointed at.
    const shown = subject || this.#marks.size === 0 ? notes : notes.filter((note) => note.depth === 0);
    byId("notes").replaceChildren(
      ...shown.map(({ depth, text }) => {
        const item = create("li", { "aria-level": `${depth + 1}` }, text);
        item.style.setProperty("--depth", `${Math.min(depth, 8)}`);
        return item;
      }),
    );
    const hint =
      subject?.by === "tap" ? words.tapAgain : !subject && this.#marks.size > 0 ? words.markHint : "";
    setText(byId("hint"), hint);
    byId("verdict").classList.toggle("of-point", subject !== null);
    byId("play-foul").hidden = subject?.by !== "refusal";
  }

  get #tool(): Tool {
    return byId("tool").querySelector<HTMLInputElement>(":checked")?.value as Tool;
  }

  #indexOf({ row, col }: Point): number {
    return row * this.#size + col;
  }

  #markAt(point: Point): Mark | undefined {
    return this.#marks.get(this.#indexOf(point));
  }

  #changed(): void {
    this.#subject = null;
    this.render();
  }

  #single(subject: Subject | null): void {
    this.#subject = subject;
    this.#renderVerdict();
  }

  #look(point: Point | null): void {
    if (point && this.#markAt(point)) {
      if (!same(this.#subject?.point, point)) this.#single({ point, by: "looking" });
    } else if (this.#subject?.by === "looking") {
      this.#single(null);
    }
  }

  #press(point: Point, byTouch: boolean): void {
    const [tool, stone] = [this.#tool, boardOf(this.scene).get(point)];
    if (
      tool === "turns" &&
      openGame(this.scene)
        ?.forbidden()
        .some((other) => same(other, point))
    ) {
      this.#single({ point, by: "refusal" });
    } else if (byTouch && this.#markAt(point) && !same(this.#subject?.point, point)) {
      // A finger cannot hover, so its first tap on a mark asks why.
      this.#single({ point, by: "tap" });
    } else if (tool !== "turns") {
      this.#put(point, tool === "erase" || tool === stone ? null : tool);
    } else if (stone) {
      this.#single(null);
    } else {
      this.#play(point);
    }
  }

  #put(point: Point, color: Color | null): void {
    if (boardOf(this.scene).get(point) !== color) this.show(withStone(this.scene, point, color));
  }

  #play(move: Move): void {
    const game = openGame(this.scene);
    if (game) {
      game.play(move, { allowFoul: true });
      this.show(sceneOf(game));
    } else {
      toast(words.gameOver);
    }
  }

  #go(step: -1 | 1): void {
    this.#history.go(step);
    this.#changed();
  }

  #step(by: number): void {
    if (this.scene.kind === "record") this.#seek(this.scene.move + by);
  }

  #seek(move: number): void {
    const { scene } = this;
    if (scene.kind !== "record") return;
    this.#history.replace({ ...scene, move: Math.max(0, Math.min(move, lastMove(scene))) });
    this.#changed();
  }

  #shortcut(event: KeyboardEvent): void {
    const target = event.target as Element;
    if (event.defaultPrevented || event.altKey || target.matches("textarea, [type=search]")) return;
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey) {
      // By the key's place if it types no Latin letter, as with a Korean layout.
      const letter = /^[a-z]$/.test(key) ? key : event.code.replace("Key", "").toLowerCase();
      if (letter !== "z" && letter !== "y") return;
      this.#go(letter === "y" || event.shiftKey ? 1 : -1);
    } else if (key === "escape") {
      this.#single(null);
    } else if (
      this.scene.kind === "record" &&
      /^arrow(left|right)$/.test(key) &&
      !target.matches("input, select")
    ) {
      this.#step(key === "arrowleft" ? -1 : 1);
    } else {
      return;
    }
    event.preventDefault();
  }
}
