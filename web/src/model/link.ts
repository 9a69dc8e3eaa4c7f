// A position in a link's fragment. Links that are out there must open for good: see docs/web.md.

import { type Move, OmokError, readLink, toNotation } from "omok-referee";
import { BLANK, type Doc, type Said } from "./document.js";
import { bare, startOf, stonesOf } from "./position.js";
import type { Scene } from "./scene.js";

/** The position on show, with every stone even if some do not fit. Empty if there is none. */
export function toFragment(scene: Scene): string {
  const { doc, line, rule } = scene;
  if (!scene.position && scene.outside === 0) return doc.badLink ?? "";
  const position = scene.position ?? line.shown;
  const board = startOf(position);
  const { size } = board;
  const names = (moves: readonly Move[]): string => moves.map((move) => toNotation(move, size)).join(".");

  const fields = new URLSearchParams({ v: "1", rule, size: `${size}` });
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

/** The document of a fragment, `null` if it is not one of ours, or else why it is damaged. */
function parse(fragment: string): Doc | OmokError | null {
  try {
    const link = readLink(fragment);
    if (!link) return null;
    const { rule, board, turn, moves, opening: played } = link;
    const later = moves?.slice(played?.game.moves.length).map((move) => toNotation(move, board.size)) ?? [];
    const opening = played ? { name: played.name, choices: [...played.choices, ...later] } : undefined;
    const position = { ...bare(board, turn ?? (moves && "black")), moves, opening };
    return { ...BLANK, usualRule: rule ?? BLANK.usualRule, position };
  } catch (error) {
    if (error instanceof OmokError) return error;
    throw error;
  }
}

/** As a document, a damaged link stays in the address, for the visitor to mend or report. */
export function fromFragment(fragment: string): Doc | null {
  const parsed = parse(fragment);
  return parsed instanceof OmokError ? { ...BLANK, badLink: fragment } : parsed;
}

export function faultOf(fragment: string): Said | undefined {
  const parsed = parse(fragment);
  return parsed instanceof OmokError ? parsed.reasons : undefined;
}
