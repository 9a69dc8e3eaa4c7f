// Stones and moves as plain data. A position holds no rule, so no rule can cut it short.

import {
  Board,
  type Color,
  fromNotation,
  Game,
  type GameRecord,
  type Move,
  type OpeningRule,
  type Point,
  type Rule,
  toNotation,
} from "omok-referee";

export interface Position {
  /** The set-up stones in reading order: `0` for empty, `1` for Black and `2` for White. */
  readonly cells: string;
  /** Who moves first; `null` if nobody has said, and the count of stones decides. */
  readonly turn: Color | null;
  /** `null` for a bare board, which is judged by its lines alone. */
  readonly moves: readonly Move[] | null;
  /** The opening rule that the moves were played under, and every choice, the moves among them. */
  readonly opening?: { readonly name: OpeningRule; readonly choices: readonly string[] };
}

export function bare(board: Board, turn: Color | null = null): Position {
  return { cells: board.toCells().join(""), turn, moves: null };
}

export function emptyGame(size: number): Position {
  return { ...bare(new Board(size), "black"), moves: [] };
}

export function positionOf(game: Game): Position {
  const start = game.clone();
  while (start.undo() !== null);
  return { ...bare(start.board, start.turn), moves: game.moves };
}

export function sizeOf({ cells }: Pick<Position, "cells">): number {
  return Math.sqrt(cells.length);
}

export function startOf({ cells }: Position): Board {
  return Board.from(Array.from(cells, Number));
}

/** What the slider moves through: an opening's choices, or else the moves. */
export function stepsOf(position: Position): readonly string[] {
  return position.opening?.choices ?? position.moves?.map((move) => toNotation(move, sizeOf(position))) ?? [];
}

export function isMove(step: string): boolean {
  return !/^(swap|stay|add-two|announce:|offer:)/.test(step);
}

/** So many of its moves and, of an opening's choices that follow those, so many as are `decided`. */
export function upTo(position: Position, count: number, decided = 0): Position {
  const cut = { ...position, moves: position.moves?.slice(0, count) ?? null };
  if (!position.opening) return cut;
  const { name, choices } = position.opening;
  const places = [...choices.keys()].filter((index) => isMove(choices[index] ?? ""));
  const end = Math.min((places[count - 1] ?? -1) + 1 + decided, places[count] ?? Infinity);
  return { ...cut, opening: { name, choices: choices.slice(0, end) } };
}

/** Who makes the move at this index of the moves. */
export function moverOf(position: Position, index: number): Color {
  const first = position.turn ?? startOf(position).turnByCount();
  return (first === "black") === (index % 2 === 0) ? "black" : "white";
}

/** Every stone, those of moves after the game's end included. */
export function boardOf(position: Position): Board {
  const [cells, size] = [Array.from(position.cells, Number), sizeOf(position)];
  const first = moverOf(position, 0) === "black" ? 0 : 1;
  for (const [index, move] of (position.moves ?? []).entries()) {
    if (move !== "pass") cells[move.row * size + move.col] = 1 + ((first + index) % 2);
  }
  return Board.from(cells);
}

/** Set-up stones that win for both colours are no game, but they are a board. */
export function conflictOf(record: GameRecord, rule: Rule | undefined): Board | null {
  const start = record.start();
  return start.judge({ rule }).conflict && record.moves.length === 0 ? start : null;
}

/** The game as far as the rule lets it go. None can start from stones that win for both colours. */
export function replay(position: Position, rule: Rule): Game | null {
  const board = startOf(position);
  if (board.judge({ rule }).conflict) return null;
  const game = new Game({ rule, board, turn: moverOf(position, 0) });
  for (const move of position.moves ?? []) {
    if (game.outcome || game.play(move, { allowFoul: true })) break;
  }
  return game;
}

/** The points that hold a stone, in reading order. */
export function stonesOf(board: Board): Point[] {
  const { size } = board;
  return [...board.toCells()].flatMap((cell, index) =>
    cell ? [{ row: Math.floor(index / size), col: index % size }] : [],
  );
}

/** Where a move lies on a board of another size with the same centre; `null` if it is off it. */
export function recentre(move: Move, from: number, to: number): Move | null {
  if (move === "pass") return move;
  const shift = Math.floor(to / 2) - Math.floor(from / 2);
  const [row, col] = [move.row + shift, move.col + shift];
  return Math.min(row, col) >= 0 && Math.max(row, col) < to ? { row, col } : null;
}

/** The stones that fit on a board of another size. */
export function crop(board: Board, size: number): Board {
  const [cells, cropped] = [board.toCells(), new Int8Array(size * size)];
  for (const from of stonesOf(board)) {
    const to = recentre(from, board.size, size) as Point | null;
    if (to) cropped[to.row * size + to.col] = cells[from.row * board.size + from.col] ?? 0;
  }
  return Board.from(cropped);
}

export function countOutside(board: Board, size: number): number {
  return stonesOf(board).filter((point) => !recentre(point, board.size, size)).length;
}

/** The position at another size, up to the first move that does not fit; `null` if its start does not. */
export function resize(position: Position, size: number): Position | null {
  if (size === sizeOf(position)) return position;
  const start = startOf(position);
  if (countOutside(start, size) > 0) return null;
  const moves = position.moves?.map((move) => recentre(move, start.size, size)) ?? null;
  const fitting = moves?.includes(null) ? moves.slice(0, moves.indexOf(null)) : moves;
  const opening = position.opening && {
    ...position.opening,
    // A choice that is off the board gets a name that no opening accepts.
    choices: position.opening.choices.map((choice) =>
      choice.replace(/\b[a-z]\d+$/, (name) => {
        const moved = recentre(fromNotation(name, start.size), start.size, size);
        return moved ? toNotation(moved, size) : "?";
      }),
    ),
  };
  const sized = { ...bare(crop(start, size), position.turn), moves: fitting as Move[] | null, opening };
  return upTo(sized, fitting?.length ?? 0, Infinity);
}
