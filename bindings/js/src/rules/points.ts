// Points, their names and their actions.

import { core } from "../core.js";
import { OmokError } from "../errors.js";
import type { Move, Point, PointOrAction, Rule } from "../types.js";

/** Every rule. */
export const rules: readonly Rule[] = Object.freeze([
  "standard",
  "freestyle",
  "renju",
  "caro",
  "caro-overline",
  "korean",
  "caro-blocked",
  "four-in-a-row",
  "six-in-a-row",
]);

/** Every size that a board may have. */
export const sizes: readonly number[] = Object.freeze(Array.from({ length: 22 }, (_, index) => 5 + index));

const USUAL_SIZE = 15;

/** The size of the board that each point came from, unless it is the usual one. */
const origins = new WeakMap<object, number>();

/** @internal */
export function checkSize(size: number | null): number {
  return core.check_size(typeof size === "number" ? String(size) : JSON.stringify(size ?? USUAL_SIZE));
}

/** @internal */
export function pointOf(action: number, size: number): Point {
  const point = { row: Math.floor(action / size), col: action % size };
  if (size !== USUAL_SIZE) origins.set(point, size);
  return point;
}

/** @internal */
export function pointsOf(actions: Uint16Array, size: number): Point[] {
  const points = [];
  for (const action of actions) points.push(pointOf(action, size));
  return points;
}

/** @internal */
export function moveOf(action: number, size: number): Move {
  return action === size * size ? "pass" : pointOf(action, size);
}

/** @internal A result whose points remember their board's size. */
export function revive<Result>(json: string, size: number): Result {
  return JSON.parse(json, (_, value) => {
    if (typeof value?.row === "number") origins.set(value, size);
    return value;
  });
}

/** @internal */
export function actionOf(at: PointOrAction, size: number): number {
  if (typeof at === "string") return core.action_of_name(at, size);
  if (typeof at === "number" && at >>> 0 === at) return core.check_action(at, size);
  const [row, col] = Array.isArray(at) && at.length === 2 ? at : [(at as Point)?.row, (at as Point)?.col];
  const isIndex = (value: unknown): boolean => typeof value === "number" && (value & 255) === value;
  if (isIndex(row) && isIndex(col)) return core.action_of_pair(row, col, size);
  const shown = typeof at === "object" ? JSON.stringify(at) : String(at);
  throw new OmokError(
    "bad-point",
    `${shown} is not a point; give a name such as "h8", {row, col} from 0, or an action`,
  );
}

/** @internal A pass is the action after the last point's. */
export function actionOfMove(move: PointOrAction, size: number): number {
  return move === "pass" || move === size * size ? size * size : actionOf(move, size);
}

/** `map` passes an index and its array after each item, and that index is no size. */
function sizeFor(at: PointOrAction, size: number | undefined, array: unknown): number {
  if (typeof array !== "object" && size !== undefined) return checkSize(size);
  return origins.get(at as Point) ?? USUAL_SIZE;
}

/**
 * A point's name in the players' notation, such as `"h8"`. The size is by default that of the board
 * which the point came from, else 15.
 */
export function toNotation(point: PointOrAction, size?: number): string;
export function toNotation(point: PointOrAction, size?: number, array?: unknown): string {
  const side = sizeFor(point, size, array);
  const action = actionOfMove(point, side);
  return action === side * side ? "pass" : core.name_of_action(action, side);
}

/** The point that a name such as `"h8"` means. The size is 15 by default. */
export function fromNotation(name: string, size?: number): Point;
export function fromNotation(name: string, size?: number, array?: unknown): Point {
  const side = sizeFor(name, size, array);
  return pointOf(actionOf(name, side), side);
}

/** A point as one number, `row * size + col`, or a pass as `size * size`. The size is as for `toNotation`. */
export function toAction(point: PointOrAction, size?: number): number;
export function toAction(point: PointOrAction, size?: number, array?: unknown): number {
  return actionOfMove(point, sizeFor(point, size, array));
}

/** The point of an action, or `"pass"`. The size is 15 by default. */
export function fromAction(action: number, size?: number): Move;
export function fromAction(action: number, size?: number, array?: unknown): Move {
  const side = sizeFor(action, size, array);
  return moveOf(actionOfMove(action, side), side);
}
