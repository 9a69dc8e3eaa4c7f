// A position that is played under an opening rule.

import { Board, OmokError, Opening, type OpeningRule, type Rule } from "omok-referee";
import { bare, type Position, sizeOf } from "./position.js";

/** The game under its opening rule; `null` if it has none, or one that its moves or its size break. */
export function openingOf(position: Position, rule: Rule): Opening | null {
  if (!position.opening) return null;
  const [{ name, choices }, size] = [position.opening, sizeOf(position)];
  try {
    return Opening.fromJSON({ v: 1, opening: name, rule, size, choices: [...choices] });
  } catch (error) {
    if (error instanceof OmokError) return null;
    throw error;
  }
}

export function positionOfOpening(opening: Opening): Position {
  const { game, name, choices } = opening;
  return { ...bare(new Board(game.size), "black"), moves: game.moves, opening: { name, choices } };
}

/** An empty board under an opening rule, at this size unless the rule needs a larger one. */
export function newOpening(name: OpeningRule, size: number): Opening {
  try {
    return new Opening(name, { size });
  } catch {
    return new Opening(name);
  }
}
