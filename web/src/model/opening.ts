// A position that is played under an opening rule.

import { Board, Opening, type OpeningRule, type Rule } from "omok-referee";
import { bare, type Position, sizeOf } from "./position.js";

const isStone = (choice: string): boolean => !/^(swap|stay|add-two|announce:|offer:)/.test(choice);

/** The choices up to the stone with this number. What was decided after it is asked again. */
function choicesUpTo(choices: readonly string[], stones: number): readonly string[] {
  const places = [...choices.keys()].filter((index) => isStone(choices[index] ?? ""));
  return stones >= places.length ? choices : choices.slice(0, (places[stones - 1] ?? -1) + 1);
}

/** The opening as far as the rule lets the game go; `null` if the position has none. */
export function openingOf(position: Position, rule: Rule): Opening | null {
  if (!position.opening) return null;
  const { name, choices } = position.opening;
  const opening = new Opening(name, { rule, size: sizeOf(position) });
  for (const choice of choicesUpTo(choices, position.moves?.length ?? 0)) {
    if (opening.choose(choice, { allowFoul: true })) break;
  }
  return opening;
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
