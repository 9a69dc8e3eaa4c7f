// The package's picture, under a grid of points that a pointer, a keyboard and a screen reader can use.

import { type Color, type Point, toNotation } from "omok-referee";
import { byId, create, setAttribute } from "../dom.js";
import type { Scene } from "../model/scene.js";
import { words } from "../words/index.js";

export interface BoardListener {
  /** The pointer or the keyboard has reached this point, or the pointer has left the board. */
  look(point: Point | null): void;
  press(point: Point, byTouch: boolean): void;
  erase(point: Point): void;
}

/** What the grid says of its points. */
type Described = Pick<Scene, "board" | "marks" | "coordinates" | "opening" | "isInOpening">;

export class BoardView {
  #grid = byId("points");
  #cells: HTMLElement[] = [];
  #size = 0;
  #svg = "";
  #byTouch = false;

  constructor(listener: BoardListener) {
    const grid = this.#grid;
    grid.addEventListener("pointerdown", (event) => {
      this.#byTouch = event.pointerType !== "mouse";
    });
    grid.addEventListener("click", (event) => {
      const point = this.#pointOf(event.target);
      if (point) listener.press(point, this.#byTouch);
    });
    grid.addEventListener("pointerover", (event) => {
      if (event.pointerType === "mouse") listener.look(this.#pointOf(event.target));
    });
    grid.addEventListener("pointerleave", (event) => {
      if (event.pointerType === "mouse") listener.look(null);
    });
    grid.addEventListener("focusin", ({ target }) => {
      for (const cell of this.#cells) cell.tabIndex = cell === target ? 0 : -1;
      if ((target as Element).matches(":focus-visible")) listener.look(this.#pointOf(target));
    });
    grid.addEventListener("keydown", (event) => {
      const point = this.#pointOf(event.target);
      if (!point || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key === "Enter" || event.key === " ") listener.press(point, false);
      else if (event.key === "Delete" || event.key === "Backspace") listener.erase(point);
      else if (!this.#move(point, event.key)) return;
      event.preventDefault();
    });
  }

  /** `svg` is the package's own, which escapes whatever text it holds. */
  draw(svg: string): void {
    if (svg !== this.#svg) byId("picture").innerHTML = svg;
    this.#svg = svg;
  }

  /** `next` is the stone that a click would place. */
  describe({ board, marks, coordinates, opening, isInOpening }: Described, next: Color | null): void {
    const { size } = board;
    if (size !== this.#size) this.#layOut(size);
    const names = board.names({ coordinates });
    this.#grid.dataset.next = next ?? "";
    const stones = board.toCells();
    const offers = isInOpening ? opening?.offers.map(({ row, col }) => row * size + col) : [];
    for (const [index, cell] of this.#cells.entries()) {
      const stone = ([null, "black", "white"] as const)[stones[index] ?? 0];
      const mark = marks.get(index);
      cell.dataset.stone = stone ?? "";
      setAttribute(cell, "data-mark", mark?.kind);
      setAttribute(cell, "data-for", mark?.colors.join(" "));
      setAttribute(cell, "aria-describedby", mark && "notes");
      const empty = offers?.includes(index) ? words().offered : words().empty;
      const state = stone ? words()[stone] : mark ? words()[mark.kind](mark.colors) : empty;
      cell.setAttribute("aria-label", `${names[index]}, ${state}`);
    }
  }

  #layOut(size: number): void {
    const hadFocus = this.#grid.contains(document.activeElement);
    const indices = [...Array(size).keys()];
    const rows = indices.map((row) =>
      indices.map((col) =>
        create("div", { role: "gridcell", tabindex: "-1", "data-name": toNotation({ row, col }, size) }),
      ),
    );
    this.#grid.replaceChildren(...rows.map((cells) => create("div", { role: "row" }, ...cells)));
    this.#grid.style.setProperty("--size", `${size}`);
    this.#size = size;
    this.#cells = rows.flat();
    const centre = rows[size >> 1]?.[size >> 1];
    centre?.setAttribute("tabindex", "0");
    if (hadFocus) centre?.focus();
  }

  #pointOf(target: EventTarget | null): Point | null {
    const index = this.#cells.indexOf(target as HTMLElement);
    return index < 0 ? null : { row: Math.floor(index / this.#size), col: index % this.#size };
  }

  /** Moves the focus, if the key is one that does. */
  #move({ row, col }: Point, key: string): boolean {
    const last = this.#size - 1;
    const targets: Record<string, [number, number]> = {
      ArrowUp: [Math.max(row - 1, 0), col],
      ArrowDown: [Math.min(row + 1, last), col],
      ArrowLeft: [row, Math.max(col - 1, 0)],
      ArrowRight: [row, Math.min(col + 1, last)],
      Home: [row, 0],
      End: [row, last],
      PageUp: [0, col],
      PageDown: [last, col],
    };
    const target = targets[key];
    if (target) this.#cells[target[0] * this.#size + target[1]]?.focus();
    return target !== undefined;
  }
}
