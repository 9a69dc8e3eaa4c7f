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

/** Cells, or rows of cells: 0 for empty, 1 for Black, and 2 or -1 for White. */
export type Cells = ArrayLike<number> | readonly ArrayLike<number>[];

/** The values of an empty point, Black and White. Unless it is named, empty is 0, or -1 if 0 is a stone. */
function valuesOf(stones: string): number[] {
  const named = String(stones)
    .split(",")
    .map((value) => (value.trim() ? Number(value) : Number.NaN));
  const [black, white, empty = named.includes(0) ? -1 : 0] = named;
  const values = [empty, black, white] as number[];
  if (named.length > 3 || new Set(values.filter(Number.isFinite)).size < 3) {
    throw new OmokError(
      "bad-option",
      'for cells, stones are two or three different numbers, such as "0,1,-1"',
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
  for (let index = start; index < end; index++) {
    const value = cells[index];
    const number = typeof value === "bigint" ? Number(value) : value;
    const cell = values ? values.indexOf(number as number) : number;
    if (cell !== 0 && cell !== 1 && cell !== 2 && (values || cell !== -1)) {
      throw refuse(
        index,
        `the ${typeof value} ${String(value)}, not ${values?.join(", ") ?? "0, 1, 2 or -1"}`,
      );
    }
    block[index - start] = cell as number;
  }
  return block;
}

function flatten(cells: Cells, stones: string | undefined): Int8Array {
  if (typeof cells !== "object" || typeof cells?.length !== "number") {
    throw new TypeError("expected an array of cells, or an array of rows");
  }
  const rows = Array.from<number | ArrayLike<number>>(cells);
  const values = rows.flatMap((row, index) => {
    if (typeof rows[0] !== "object") return [row];
    if (typeof row === "object" && row?.length === rows.length) return Array.from(row);
    throw new OmokError(
      "bad-board",
      `a board of ${rows.length} rows needs as many cells in each; row ${index} differs`,
    );
  });
  return narrowed(
    values,
    0,
    values.length,
    stones,
    (index, why) => new OmokError("bad-board", `cell ${index} is ${why}`),
  );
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
  const values = flatten(source as Cells, stones ?? undefined);
  const cells = core.board_check(values);
  core.check_values(values);
  return cells;
}
