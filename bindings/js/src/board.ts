import { bytes, core, pack } from "./core.js";
import type {
  Analysis,
  Color,
  ExplainOptions,
  Explanation,
  FoulOptions,
  JudgeOptions,
  Point,
  PointLike,
  Rule,
  Verdict,
} from "./types.js";

/** Every rule. */
export const rules: readonly Rule[] = Object.freeze(JSON.parse(core.rules()));

/** Every size that a board may have. */
export const sizes: readonly number[] = Object.freeze([...core.sizes()]);

function locate(at: PointLike, size: number): [Point, string] {
  return JSON.parse(core.locate(pack({ at, size })));
}

/** A point's name in the players' notation, such as `"h8"`. */
export function toNotation(point: PointLike, size = 15): string {
  return locate(point, size)[1];
}

/** The point that a name such as `"h8"` means. */
export function fromNotation(name: string, size = 15): Point {
  return locate(name, size)[0];
}

/** Cells, or rows of cells: 0 for empty, 1 for Black, and 2 or -1 for White. */
export type Cells = ArrayLike<number> | readonly ArrayLike<number>[];

/** A board, text that holds one in any spelling, or its cells. */
export type BoardLike = Board | string | Cells;

function flatten(cells: Cells): Int8Array {
  if (typeof cells !== "object" || typeof cells?.length !== "number") {
    throw new TypeError("expected an array of cells, or an array of rows");
  }
  const rows = Array.from<number | ArrayLike<number>>(cells);
  const values = rows.flatMap((row, index) => {
    if (typeof rows[0] !== "object") return [row];
    if (typeof row === "object" && row?.length === rows.length) return Array.from(row);
    throw new Error(`a board of ${rows.length} rows needs as many cells in each; row ${index} differs`);
  });
  // Int8Array would read 257 or 1.5 as a black stone.
  const narrowed = Int8Array.from(values, (value) => (typeof value === "number" ? value : 0));
  const bad = values.findIndex((value, index) => value !== narrowed[index]);
  if (bad >= 0)
    throw new Error(`cell ${bad} is the ${typeof values[bad]} ${String(values[bad])}, not 0, 1, 2 or -1`);
  return narrowed;
}

/** Stones on a square board. Any arrangement is allowed, whether or not a game could reach it. */
export class Board {
  #cells: Int8Array;

  /** An empty board. */
  constructor(size = 15) {
    this.#cells = core.board_new(pack({ size }));
  }

  /** Reads text, or a file's bytes, that holds one board in any spelling. */
  static parse(text: string | Uint8Array | ArrayBuffer): Board {
    return Board.wrap(core.board_parse(bytes(text)));
  }

  /** A new board from another, from text or from cells. */
  static from(source: BoardLike): Board {
    if (typeof source === "string") return Board.parse(source);
    return Board.wrap(source instanceof Board ? source.toCells() : core.board_check(flatten(source)));
  }

  /** @internal */
  static wrap(cells: Int8Array): Board {
    const board = new Board();
    board.#cells = cells;
    return board;
  }

  get size(): number {
    return Math.sqrt(this.#cells.length);
  }

  get(point: PointLike): Color | null {
    const [{ row, col }] = locate(point, this.size);
    const cell = this.#cells[row * this.size + col];
    return cell === 0 ? null : cell === 1 ? "black" : "white";
  }

  /** Puts a stone on a point or, with `null`, clears it. Returns this board. */
  set(point: PointLike, color: Color | null): this {
    if (color === undefined) throw new TypeError('set needs "black", "white" or null');
    this.#cells = core.board_set(this.#cells, pack({ at: point, color }));
    return this;
  }

  /** A copy of the cells in reading order: 0 for empty, 1 for Black and 2 for White. */
  toCells(): Int8Array {
    return this.#cells.slice();
  }

  /** The board in the format of Baekjoon problem 2615. */
  toString(): string {
    return core.board_text(this.#cells);
  }

  /** The cells, which `Board.from` reads back. */
  toJSON(): number[] {
    return [...this.#cells];
  }

  /** Judges the board by its lines alone. */
  judge(options: JudgeOptions = {}): Verdict {
    return JSON.parse(core.board_judge(this.#cells, pack(options)));
  }

  /** The empty points where a colour may not play, in reading order. */
  forbidden(options: FoulOptions = {}): Point[] {
    return JSON.parse(core.board_forbidden(this.#cells, pack(options)));
  }

  /** The points that look forbidden and are not. */
  apparentFouls(options: FoulOptions = {}): Point[] {
    return JSON.parse(core.board_apparent_fouls(this.#cells, pack(options)));
  }

  /** What a stone on an empty point would make, as data. */
  analyze(point: PointLike, options: FoulOptions = {}): Analysis {
    return JSON.parse(core.board_analyze(this.#cells, pack(options, { at: point })));
  }

  /** The verdict and its reasons, as words and pictures. The rule is `standard` by default. */
  explain(options: ExplainOptions & { rule?: Rule } = {}): Explanation {
    return JSON.parse(core.board_explain(this.#cells, pack(options)));
  }

  /** The picture of `explain`. */
  svg(options: ExplainOptions & { rule?: Rule } = {}): string {
    return this.explain(options).svg;
  }
}

/** Short for `Board.from(board).judge(options)`. */
export function judge(board: BoardLike, options: JudgeOptions = {}): Verdict {
  return Board.from(board).judge(options);
}
