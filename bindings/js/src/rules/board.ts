import { core, settle } from "../core.js";
import { OmokError } from "../errors.js";
import type {
  Color,
  FoulOptions,
  JudgeOptions,
  Point,
  PointOrAction,
  StonesOption,
  Verdict,
} from "../types.js";
import { actionOf, checkSize, pointsOf, revive } from "./points.js";

/** 0, `null` or `""` for empty; 1 or `"X"` for Black; and 2, -1 or `"O"` for White. */
export type Cell = number | string | null | undefined;

/** Cells, or rows of cells. */
export type Cells = ArrayLike<Cell> | readonly ArrayLike<Cell>[];

/** O is -1, since a board may show of either that it is not White. */
const SYMBOLS: Record<string, number> = { "": 0, ".": 0, x: 1, o: -1, black: 1, white: 2 };

const symbolOf = (value: unknown): string => (value == null ? "" : String(value).trim().toLowerCase());

/** The values of an empty point, Black and White. Unless it is named, empty is 0, or -1 if 0 is a stone. */
function valuesOf(stones: string): string[] {
  const named = String(stones).split(",").map(symbolOf);
  const [black, white, empty = named.includes("0") ? "-1" : "0"] = named;
  const values = [empty, black, white] as string[];
  if (named.length > 3 || new Set(values.filter(Boolean)).size < 3) {
    throw new OmokError(
      "bad-option",
      'for cells, stones are two or three different values, such as "0,1,-1"',
    );
  }
  return values;
}

/** @internal Some cells as bytes. An Int8Array alone would read 257 or 1.5 as a black stone. */
export function narrowed(
  cells: ArrayLike<unknown>,
  start: number,
  end: number,
  stones: string | undefined,
  refuse: (index: number, why: string) => OmokError,
): Int8Array {
  const [block, values] = [new Int8Array(end - start), stones === undefined ? null : valuesOf(stones)];
  const numbers = values?.map(Number);
  for (let index = start; index < end; index++) {
    const value = cells[index];
    let cell = typeof value === "bigint" ? Number(value) : value;
    if (typeof cell === "number") cell = numbers ? numbers.indexOf(cell) : cell;
    else if (value == null || typeof value === "string") {
      const symbol = symbolOf(value);
      cell = values && SYMBOLS[symbol] !== 0 ? values.indexOf(symbol) : SYMBOLS[symbol];
    }
    if (cell !== 0 && cell !== 1 && cell !== 2 && (values || cell !== -1)) {
      const usual = '0, 1, 2, -1, null, "X" or "O"';
      throw refuse(index, `the ${typeof value} ${String(value)}, not ${values?.join(", ") ?? usual}`);
    }
    block[index - start] = cell as number;
  }
  return block;
}

/** @internal Refuses one board if its -1 or its O may not be White. `given` is what it was made from. */
export function checkValues(values: Int8Array, given: ArrayLike<unknown>): void {
  try {
    core.check_values(values);
  } catch (error) {
    if (typeof given[values.indexOf(-1)] !== "string") throw error;
    const message = `either O or X could be Black here; name them, Black's first, as in { stones: "O,X" }`;
    throw new OmokError("bad-board", message, { setting: "stones", stones: "O,X" });
  }
}

function flatten(cells: Cells): unknown[] {
  if (typeof cells !== "object" || typeof cells?.length !== "number") {
    throw new TypeError("expected an array of cells, or an array of rows");
  }
  const rows = Array.from<Cell | ArrayLike<Cell>>(cells);
  if (typeof rows[0] !== "object" || rows[0] === null) return rows;
  return rows.flatMap((row, index) => {
    if (typeof row === "object" && row?.length === rows.length) return Array.from(row);
    throw new OmokError(
      "bad-board",
      `a board of ${rows.length} rows needs as many cells in each; row ${index} differs`,
    );
  });
}

/** A board, a game, or a board's cells. */
export type BoardLike = Board | { readonly board: Board } | Cells;

/** Stones on a square board. Any arrangement is allowed, whether or not a game could reach it. */
export class Board {
  /** @internal Replaced, never changed, so that frameworks such as Vue see each change. */
  cells: Int8Array;

  /** An empty board. */
  constructor(size = 15) {
    this.cells = new Int8Array(checkSize(size) ** 2);
  }

  /** A new board from another, from a game or from cells. */
  static from(source: BoardLike, options: StonesOption = {}): Board {
    // `arrays.map(Board.from)` passes an index in the place of the options.
    const { stones } = settle<StonesOption>(typeof options === "number" ? {} : options, {
      stones: undefined,
    });
    return Board.wrap(cellsOf(source, stones));
  }

  /** @internal */
  static wrap(cells: Int8Array): Board {
    return Object.assign(new Board(), { cells });
  }

  get size(): number {
    return Math.sqrt(this.cells.length);
  }

  get(point: PointOrAction): Color | null {
    const cell = this.cells[actionOf(point, this.size)];
    return cell === 0 ? null : cell === 1 ? "black" : "white";
  }

  /** Puts a stone on a point or, with `null`, clears it. Returns this board. */
  set(point: PointOrAction, color: Color | null): this {
    if (color === undefined) throw new TypeError('set needs "black", "white" or null');
    const cells = this.toCells();
    cells[actionOf(point, this.size)] = color === null ? 0 : core.cell_of(String(color));
    this.cells = cells;
    return this;
  }

  /** A copy of the cells in reading order: 0 for empty, 1 for Black and 2 for White. */
  toCells(): Int8Array {
    return this.cells.slice();
  }

  /** The board in the format of Baekjoon problem 2615. */
  toString(): string {
    return core.board_text(this.cells);
  }

  /** The cells, which `Board.from` reads back. */
  toJSON(): number[] {
    return [...this.cells];
  }

  /** Judges the board by its lines alone. */
  judge(options: JudgeOptions = {}): Verdict {
    const { rule, conflict } = settle(options, { rule: "standard", conflict: "count" });
    return revive(core.board_judge(this.cells, rule, conflict), this.size);
  }

  /** The empty points where a colour may not play, in reading order. */
  forbidden(options: FoulOptions = {}): Point[] {
    const { rule, color } = settle(options, { rule: "renju", color: "black" });
    return pointsOf(core.board_forbidden(this.cells, rule, color), this.size);
  }
}

/** @internal */
export function cellsOf(source: BoardLike, stones?: string): Int8Array {
  const board = (source as { board?: unknown })?.board ?? source;
  if (board instanceof Board) return board.toCells();
  const given = flatten(source as Cells);
  const refuse = (index: number, why: string): OmokError =>
    new OmokError("bad-board", `cell ${index} is ${why}`);
  const values = narrowed(given, 0, given.length, stones ?? undefined, refuse);
  const cells = core.board_check(values);
  checkValues(values, given);
  return cells;
}
