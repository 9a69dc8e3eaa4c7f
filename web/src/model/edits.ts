// What the visitor can do to the stones. Each edit starts from what is on show, and gives a new document.

import { Board, type Color, type Move, type OpeningRule, type Point } from "omok-referee";
import { BLANK, type Doc, type Fork } from "./document.js";
import { newOpening, openingOf, positionOfOpening } from "./opening.js";
import { bare, emptyGame, moverOf, type Position } from "./position.js";
import type { Scene } from "./scene.js";

/** Where the moves on show leave the record, if there is one. */
function forkOf({ doc, record, line, played }: Scene): Fork | null {
  const count = line.shown.moves?.length ?? 0;
  if (!doc.fork) return record && { after: played, shared: count };
  const shared = Math.min(doc.fork.shared, count);
  return { after: doc.fork.after - (doc.fork.shared - shared), shared };
}

/** A position made of set-up stones shares no move with the record. */
function withSetup(scene: Scene, position: Position): Doc {
  const fork = forkOf(scene);
  return { ...scene.doc, position, fork: fork && { ...fork, shared: 0 }, move: null };
}

/** `position` is the scene's, whose game must be open. */
export function withMove(scene: Scene, position: Position, move: Move): Doc {
  const moves = [...(position.moves ?? []), move];
  const played = { ...position, turn: moverOf(position, 0), moves, opening: undefined };
  return { ...scene.doc, position: played, fork: forkOf(scene), move: null };
}

/** `position` is the scene's, and has an opening rule. Throws the package's refusal. */
export function withChoice(scene: Scene, position: Position, choice: Move | string): Doc {
  const opening = openingOf(position, scene.rule);
  opening?.choose(choice, { allowFoul: true });
  return { ...scene.doc, position: opening ? positionOfOpening(opening) : position, move: null };
}

/** Plays a whole line as one step. `position` is the scene's, and past any opening's choices. */
export function withMoves(scene: Scene, position: Position, moves: readonly Move[]): Doc {
  let doc = scene.doc;
  for (const move of moves) {
    doc = scene.opening ? withChoice(scene, position, move) : withMove(scene, position, move);
    position = doc.position as Position;
  }
  return doc;
}

/**
 * A new game under an opening rule and, unless the visitor chose one, the rule of play that goes with it.
 * Or this game, freed of its own.
 */
export function withOpening(scene: Scene, name: OpeningRule | null): Doc {
  const { doc, size } = scene;
  if (!name) return { ...doc, position: doc.position && { ...doc.position, opening: undefined } };
  const [opening, { labels, rule }] = [newOpening(name, size), doc];
  return { ...BLANK, labels, rule, usualRule: opening.game.rule, position: positionOfOpening(opening) };
}

/** Whoever was to move still is, so that mending a game lets nobody move twice. */
export function withStone(scene: Scene, position: Position, point: Point, color: Color | null): Doc {
  const { moves } = position;
  const turn = moves?.length ? moverOf(position, moves.length) : moves ? null : position.turn;
  return withSetup(scene, bare(Board.from(scene.board).set(point, color), turn));
}

/** `position` has no moves yet. */
export function withOtherTurn(scene: Scene, position: Position): Doc {
  return withSetup(scene, { ...position, turn: moverOf(position, 1) });
}

export function withoutStonesOutside(scene: Scene): Doc {
  return withSetup(scene, bare(scene.board));
}

/** An empty board, under the rules and at the size on show. */
export function cleared({ doc, rule, size }: Scene): Doc {
  const name = doc.position?.opening?.name;
  const opening = name && newOpening(name, size);
  return {
    ...BLANK,
    rule: doc.rule,
    labels: doc.labels,
    usualRule: rule,
    position: opening?.game.size === size ? positionOfOpening(opening) : emptyGame(size),
  };
}
