// What pointing at the board and pressing it does.

import { type Color, type Move, OmokError, type Point } from "omok-referee";
import type { Desk } from "../desk.js";
import { byId, onClick, setText } from "../dom.js";
import { withChoice, withMove, withStone } from "../model/edits.js";
import type { Position } from "../model/position.js";
import { boardOfStudy, frameOf } from "../model/study.js";
import { lang } from "../preferences.js";
import { words } from "../words/index.js";
import { BoardView } from "./board-view.js";
import { renderVerdict, wording } from "./verdict.js";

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
  #desk: Desk;
  #subject: Subject | null = null;
  /** Why the last press did nothing. */
  #refusal = "";
  #view = new BoardView({
    look: (point) => this.#look(point),
    press: (point, byTouch) => this.#press(point, byTouch),
    erase: (point) => this.#leaveStudy() && this.#put(point, null),
  });

  constructor(desk: Desk) {
    this.#desk = desk;
    desk.watch(() => this.#render());
    for (const id of ["tool", "numbers"]) byId(id).addEventListener("change", () => this.#render());
    onClick("pass", () => this.#play("pass"));
    onClick("play-foul", () => {
      if (this.#subject) this.#play(this.#subject.point);
      byId("undo").focus({ preventScroll: true });
    });
    // A point is left when the focus or a press goes anywhere but to the board or to what is said of the point.
    const leave = (to: EventTarget | null): void => {
      const stays = to instanceof Element && to.closest("#points, #prompt, #reasons");
      if (this.#subject && !stays) this.#single(null);
    };
    document.addEventListener("focusin", ({ target }) => leave(target));
    document.addEventListener("click", ({ target }) => leave(target));
    addEventListener("blur", () => leave(null));
    document.addEventListener("keydown", ({ key }) => key === "Escape" && leave(null));
  }

  /** The picture on show. */
  get picture(): string {
    const { scene, study } = this.#desk;
    return study ? frameOf(study)[lang].svg : scene.picture(wording(this.#subject?.point));
  }

  get #tool(): Tool {
    return byId("tool").querySelector<HTMLInputElement>(":checked")?.value as Tool;
  }

  #render(): void {
    const { scene, study } = this.#desk;
    // A stone that is set freely would take the game out of its opening rule.
    for (const radio of byId("tool").querySelectorAll("input")) {
      if (radio.value !== "turns") radio.disabled = scene.opening !== null;
      else radio.checked ||= scene.opening !== null;
    }
    const tool = this.#tool;
    const task = scene.opening?.task;
    const turn = task?.points.length === 0 ? null : scene.openGame?.turn;
    const next = tool === "turns" ? turn : tool === "erase" ? null : tool;
    if (study) {
      const [board, { coordinates }] = [boardOfStudy(study, scene), scene];
      const described = { board, coordinates, marks: new Map(), opening: null, isInOpening: false };
      this.#view.describe(described, study.move > 0 ? null : (next ?? null));
    } else this.#view.describe(scene, next ?? null);
    this.#single(null);
  }

  #single(subject: Subject | null, refusal = ""): void {
    [this.#subject, this.#refusal] = [subject, refusal];
    this.#view.draw(this.picture);
    renderVerdict(this.#desk, subject?.point);
    this.#renderPrompt();
  }

  #renderPrompt(): void {
    const [by, turn] = [this.#subject?.by, this.#tool === "turns" ? this.#desk.scene.openGame?.turn : null];
    const tapAgain = turn ? words().tapAgainToPlay(turn) : words().tapAgain;
    const { loss } = this.#desk;
    const lost =
      !loss || by === "refusal" ? "" : typeof loss === "string" ? words()[loss] : words().dropped(loss.moves);
    const text = by === "tap" ? tapAgain : this.#refusal || lost;
    setText(byId("prompt-text"), text);
    byId("play-foul").hidden = by !== "refusal";
    byId("prompt").classList.toggle("shown", Boolean(text) || by === "refusal");
  }

  #refuse(message: string): void {
    this.#single(null, message);
  }

  #look(point: Point | null): void {
    if (point && !this.#desk.study && this.#desk.scene.markAt(point)) {
      if (!same(this.#subject?.point, point)) this.#single({ point, by: "looking" });
    } else if (
      this.#subject?.by === "looking" ||
      (this.#subject && byId("points").querySelector(":focus-visible"))
    ) {
      this.#single(null);
    }
  }

  #press(point: Point, byTouch: boolean): void {
    if (!this.#leaveStudy()) return;
    const [{ scene }, tool] = [this.#desk, this.#tool];
    const [stone, mark, turn] = [scene.board.get(point), scene.markAt(point), scene.openGame?.turn];
    if (tool === "turns" && turn && mark?.kind === "forbidden" && mark.colors.includes(turn)) {
      this.#single({ point, by: "refusal" });
    } else if (byTouch && mark && !same(this.#subject?.point, point)) {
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

  /** False if stones of a line are on show, which are not the visitor's to change. */
  #leaveStudy(): boolean {
    const { study } = this.#desk;
    if (study?.move) this.#refuse(words().lineOnShow);
    else if (study) this.#desk.present(null);
    return !study?.move;
  }

  /** The position to edit. If there is none, the visitor is told why. */
  #editable(): Position | null {
    const { position, outside } = this.#desk.scene;
    if (!position) this.#refuse(outside > 0 ? words().fitFirst : words().clearFirst);
    return position;
  }

  #put(point: Point, color: Color | null): void {
    const [{ scene }, position] = [this.#desk, this.#editable()];
    if (scene.opening) this.#refuse(words().leaveOpeningFirst);
    else if (position && scene.board.get(point) !== color)
      this.#desk.edit(withStone(scene, position, point, color));
  }

  #choose(position: Position, move: Move): void {
    try {
      this.#desk.edit(withChoice(this.#desk.scene, position, move));
    } catch (error) {
      if (!(error instanceof OmokError)) throw error;
      this.#refuse(words().refusedChoice(error.messages?.[lang] ?? error.message));
    }
  }

  #play(move: Move): void {
    const [{ scene }, position] = [this.#desk, this.#editable()];
    if (position && scene.openGame && scene.opening) this.#choose(position, move);
    else if (position && scene.openGame) this.#desk.edit(withMove(scene, position, move));
    else if (position) this.#refuse(words().gameOver);
  }
}
