// A scene in a link's fragment. Links that are out there must open for good: see docs/web.md.

import { Board, type Color, Game, type Rule, toNotation } from "omok-referee";
import { gameOf, type Scene, sceneOf, stonesOf } from "./scene.js";

const VERSION = 1;

export class NewerLinkError extends Error {}

export function toFragment(scene: Scene): string {
  const shown = scene.kind === "board" ? scene : sceneOf(gameOf(scene));
  const board = shown.kind === "board" ? shown.board : shown.start;
  const { size } = board;
  const fields = new URLSearchParams({ v: `${VERSION}`, rule: scene.rule, size: `${size}` });
  for (const color of ["black", "white"]) {
    const stones = stonesOf(board).filter((point) => board.get(point) === color);
    if (stones.length > 0) fields.set(color, stones.map((point) => toNotation(point, size)).join("."));
  }
  if (shown.kind === "game") {
    if (shown.turn === "white") fields.set("turn", "white");
    fields.set(
      "moves",
      shown.moves.map((move) => (move === "pass" ? move : toNotation(move, size))).join("."),
    );
  }
  return `#${fields}`;
}

/** The scene of a fragment, or `null` if it is not one of ours. Throws if it is damaged. */
export function fromFragment(fragment: string): Scene | null {
  const fields = new URLSearchParams(fragment.slice(1));
  if (!fields.has("v")) return null;
  if (fields.get("v") !== `${VERSION}`) throw new NewerLinkError();
  const names = (key: string): string[] => (fields.get(key) ?? "").split(".").filter(Boolean);

  // The package checks the names of the rule and the turn.
  const rule = (fields.get("rule") ?? "standard") as Rule;
  const board = new Board(Number(fields.get("size") ?? 15));
  for (const color of ["black", "white"] as const) {
    for (const name of names(color)) {
      if (board.get(name)) throw new Error(`${name} is listed twice`);
      board.set(name, color);
    }
  }
  if (!fields.has("moves")) return { kind: "board", rule: board.judge({ rule }).rule, board };
  const game = new Game({ rule, board, turn: (fields.get("turn") ?? "black") as Color });
  for (const name of names("moves")) game.play(name, { allowFoul: true });
  return sceneOf(game);
}
