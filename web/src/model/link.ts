// A position in a link's fragment. Links that are out there must open for good: see docs/web.md.

import { Board, fromNotation, Game, type Move, Opening, openings, rules, toNotation } from "omok-referee";
import { BLANK, type Doc } from "./document.js";
import { positionOfOpening } from "./opening.js";
import { bare, type Position, startOf, stonesOf } from "./position.js";
import type { Scene } from "./scene.js";

const VERSION = "1";

/** The part of a link that is at fault. */
export class LinkError extends Error {
  readonly field: string;
  readonly value: string;

  constructor(field: string, value: string) {
    super(`${field}=${value}`);
    [this.field, this.value] = [field, value];
  }
}

/** The position on show, with every stone even if some do not fit. Empty if there is none. */
export function toFragment(scene: Scene): string {
  const { doc, line, rule } = scene;
  if (!scene.position && scene.outside === 0) return doc.badLink ?? "";
  const position = scene.position ?? line.shown;
  const board = startOf(position);
  const { size } = board;
  const names = (moves: readonly Move[]): string =>
    moves.map((move) => (move === "pass" ? move : toNotation(move, size))).join(".");

  const fields = new URLSearchParams({ v: VERSION, rule, size: `${size}` });
  for (const color of ["black", "white"]) {
    const stones = stonesOf(board).filter((point) => board.get(point) === color);
    if (stones.length > 0) fields.set(color, names(stones));
  }
  const { turn, moves } = position;
  if (turn && !(moves && turn === "black")) fields.set("turn", turn);
  if (moves) fields.set("moves", names(moves));
  const later = line.move === line.last ? scene.laterMoves : [];
  if (later.length > 0) fields.set("later", names(later));
  if (scene.opening) {
    // The moves that follow the opening are in `moves` already.
    const { name, choices } = scene.opening;
    const last = choices.findLastIndex((choice) => !/^(pass|[a-z]\d+)$/.test(choice));
    fields.set("opening", name);
    if (last >= 0) fields.set("choices", choices.slice(0, last + 1).join("."));
  }
  return `#${fields}`;
}

/** The document of a fragment, or `null` if it is not one of ours. Throws a `LinkError` if it is damaged. */
function parse(fragment: string): Doc | null {
  const fields = new URLSearchParams(fragment.slice(1));
  /** Reads one value, and blames it for any failure. */
  const read = <T>(field: string, value: string, reader: (value: string) => T | undefined): T => {
    try {
      const result = reader(value);
      if (result !== undefined) return result;
    } catch {}
    throw new LinkError(field, value);
  };
  const version = fields.get("v");
  if (version === null) return null;
  if (version !== VERSION) throw new LinkError("v", version);

  const rule = read("rule", fields.get("rule") ?? "standard", (name) => rules.find((rule) => rule === name));
  const board = read("size", fields.get("size") ?? "15", (size) => new Board(Number(size)));
  const taken = new Set<string>();
  const moveOf = (name: string): Move | undefined => {
    if (name === "pass") return name;
    const point = fromNotation(name, board.size);
    const key = toNotation(point, board.size);
    return !taken.has(key) && taken.add(key) ? point : undefined;
  };
  const each = (field: string, use: (move: Move) => unknown): Move[] =>
    (fields.get(field) ?? "")
      .split(".")
      .filter(Boolean)
      .map((name) =>
        read(field, name, () => {
          const move = moveOf(name);
          if (move) use(move);
          return move;
        }),
      );
  for (const color of ["black", "white"] as const) each(color, (point) => board.set(point, color));

  const named = fields.get("turn");
  const turn =
    named === null
      ? null
      : read("turn", named, () => (["black", "white"] as const).find((color) => color === named));
  let position: Position = bare(board, turn);
  if (fields.has("moves")) {
    const game = read(
      "moves",
      fields.get("moves") ?? "",
      () => new Game({ rule, board, turn: turn ?? "black" }),
    );
    const moves = each("moves", (move) => game.play(move, { allowFoul: true }));
    position = { ...position, turn: turn ?? "black", moves: [...moves, ...each("later", () => {})] };
  }
  const name = fields.get("opening");
  if (name !== null) {
    const known = read("opening", name, () => openings.find((other) => other === name));
    const opening = read("opening", name, () =>
      stonesOf(board).length ? undefined : new Opening(known, { rule, size: board.size }),
    );
    const choose = (field: string, choice: string): unknown =>
      read(field, choice, () => opening.choose(choice, { allowFoul: true }));
    const given = (fields.get("moves") ?? "").split(".").filter(Boolean);
    for (const choice of (fields.get("choices") ?? "").split(".").filter(Boolean)) choose("choices", choice);
    for (const move of given.slice(opening.game.moves.length)) choose("moves", move);
    const played = positionOfOpening(opening);
    const isSame =
      JSON.stringify(played.moves) === JSON.stringify(position.moves?.slice(0, given.length) ?? []);
    if (!isSame) throw new LinkError("choices", fields.get("choices") ?? "");
    const later = (fields.get("later") ?? "").split(".").filter(Boolean);
    position = {
      ...played,
      moves: position.moves ?? [],
      opening: { name: known, choices: [...opening.choices, ...later] },
    };
  }
  return { ...BLANK, usualRule: rule, position };
}

/** As a document, a damaged link stays in the address, for the visitor to mend or report. */
export function fromFragment(fragment: string): Doc | null {
  const parsed = tryParse(fragment);
  return parsed instanceof LinkError ? { ...BLANK, badLink: fragment } : parsed;
}

export function faultOf(fragment: string): LinkError | null {
  const parsed = tryParse(fragment);
  return parsed instanceof LinkError ? parsed : null;
}

function tryParse(fragment: string): Doc | LinkError | null {
  try {
    return parse(fragment);
  } catch (error) {
    if (error instanceof LinkError) return error;
    throw error;
  }
}
