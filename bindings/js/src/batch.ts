// Many boards at once. They go to the WebAssembly in blocks, which stay in the processor's cache.

import { core, settle } from "./core.js";
import { OmokError } from "./errors.js";
import { type BoardLike, type Cell, cellsOf, checkValues, narrowed } from "./rules/board.js";
import { Game, judge } from "./rules/game.js";
import { checkSize } from "./rules/points.js";
import type { JudgeOptions, StonesOption } from "./types.js";

export interface BatchOptions extends JudgeOptions, StonesOption {
  /** The size of each board. Cells need it, and a list of boards tells its own. */
  size?: number;
}

/** One element for each board. */
export interface Verdicts {
  /** 0 for nobody, 1 for Black and 2 for White. */
  winner: Uint8Array;
  /** The anchor of the winner's first line, from 0 at the top left. Both are -1 where nobody has won. */
  row: Int16Array;
  col: Int16Array;
  /** 1 where both colours have a winning line, else 0. */
  conflict: Uint8Array;
}

const BLOCK_CELLS = 1 << 17;

const isGame = (entry: [number, unknown]): entry is [number, Game] => entry[1] instanceof Game;

/** By tag, because `instanceof` fails for values from another frame or a test runner's sandbox. */
function tagOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

/** The cells of a list of boards, and their size. */
function joined(
  boards: readonly BoardLike[],
  size: number | undefined,
  stones?: string,
): [Int8Array, number] {
  let cells: Int8Array | undefined;
  for (const [board, one] of boards.entries()) {
    try {
      const own = cellsOf(one, stones);
      const side = Math.sqrt(own.length);
      size ??= side;
      if (side !== size) throw new OmokError("bad-board", `it is ${side}x${side}, not ${size}x${size}`);
      cells ??= new Int8Array(boards.length * own.length);
      cells.set(own, board * own.length);
    } catch (error) {
      const { code = "bad-board", message, name: _, ...facts } = error as OmokError;
      throw new OmokError(code, `board ${board}: ${message}`, { ...facts, board });
    }
  }
  return [cells ?? new Int8Array(), checkSize(size ?? null)];
}

/** The cells of either form of a batch, the size of its boards, and the stones that are still to apply. */
function cellsAndSize(
  boards: ArrayLike<Cell> | readonly BoardLike[],
  given: number | undefined,
  stones: string | undefined,
): [cells: ArrayLike<Cell>, size: number, stones?: string] {
  if (typeof boards !== "object" || typeof boards?.length !== "number") {
    throw new TypeError("expected an array of cells, such as a Uint8Array, or an array of boards");
  }
  const size = given === undefined ? given : checkSize(given);
  if (boards.length === 0 || (typeof boards[0] === "object" && boards[0] !== null)) {
    return joined(Array.from(boards as readonly BoardLike[]), size, stones);
  }
  if (size === undefined) {
    throw new OmokError(
      "bad-option",
      "cells do not tell the size of their boards; give it, as in { size: 15 }",
    );
  }
  if (boards.length % size ** 2 !== 0) {
    const message = `${boards.length} cells are no whole number of ${size}x${size} boards, which have ${size ** 2} each`;
    throw new OmokError("bad-board", message);
  }
  return [boards as ArrayLike<Cell>, size, stones];
}

/**
 * Judges many boards of one size by their lines. They are cells, one board after another, in which 0 is
 * empty, 1 Black, and 2 or -1 White; or a list of boards. A `Uint8Array` or an `Int8Array` is fastest.
 * A game in a list is judged as by `judge`: by its own rule, unless you give one.
 */
export function judgeBatch(
  boards: ArrayLike<Cell> | readonly BoardLike[],
  options: BatchOptions = {},
): Verdicts {
  const usual = { rule: undefined, conflict: "count", size: undefined, stones: undefined };
  const { conflict = "count", ...given } = settle<BatchOptions>(options, usual as never);
  const games =
    Array.isArray(boards) && typeof boards[0] === "object" ? [...boards.entries()].filter(isGame) : [];
  const rule = given.rule ?? ((games.length === boards?.length && games[0]?.[1].rule) || "standard");
  const apart = games.filter(([, game]) => (given.rule ?? game.rule) !== rule || game.outcome?.foul);
  const [cells, size, stones] = cellsAndSize(boards, given.size, given.stones);
  // "1,-1" only settles a doubt: the values already mean that, and need no converting.
  const [area, tag] = [size ** 2, (stones ?? "1,-1") === "1,-1" && tagOf(cells)];
  const count = cells.length / area;
  // These are judged one by one. Under another's rule, their stones might seem a conflict.
  for (const [index] of apart) (cells as Int8Array).fill(0, index * area, (index + 1) * area);
  const verdicts = {
    winner: new Uint8Array(count),
    row: new Int16Array(count),
    col: new Int16Array(count),
    conflict: new Uint8Array(count),
  };
  const refuse = (index: number, why: string): OmokError => {
    const board = Math.floor(index / area);
    const place = `board ${board}, row ${Math.floor(index / size) % size}, column ${index % size}`;
    return new OmokError("bad-board", `${place} holds ${why}`, { board });
  };
  const blockOf = (start: number, end: number): [Uint8Array, Int8Array] => {
    if (tag === "Uint8Array") return [(cells as Uint8Array).subarray(start, end), new Int8Array()];
    const isBytes = tag === "Int8Array";
    return [
      new Uint8Array(),
      isBytes ? (cells as Int8Array).subarray(start, end) : narrowed(cells, start, end, stones, refuse),
    ];
  };

  if (count > 0 && stones === undefined) checkValues(blockOf(0, area)[1], cells);
  const step = Math.floor(BLOCK_CELLS / area);
  // An empty batch has its options checked too.
  for (let first = 0; first < Math.max(count, 1); first += step) {
    const length = Math.min(step, count - first);
    const block = blockOf(first * area, (first + length) * area);
    const columns = core.judge_block(...block, size, rule, conflict, first);
    for (const [index, column] of Object.values(verdicts).entries()) {
      column.set(columns.subarray(index * length, (index + 1) * length), first);
    }
  }
  for (const [index, game] of apart) {
    const { winner, anchor, conflict: isBoth } = judge(game, { rule: given.rule, conflict });
    const row = [
      [null, "black", "white"].indexOf(winner),
      anchor?.row ?? -1,
      anchor?.col ?? -1,
      Number(isBoth),
    ];
    for (const [at, column] of Object.values(verdicts).entries()) column[index] = row[at] as number;
  }
  return verdicts;
}
