// A document as SGF: the whole game, whichever move is on show, under the rule on show.

import { GameRecord } from "omok-referee";
import { openingOf } from "./opening.js";
import { boardOf, moverOf, type Position, replay, resize, sizeOf, startOf, upTo } from "./position.js";
import type { Scene } from "./scene.js";

function wholeAt(position: Position, size: number): Position | null {
  const sized = resize(position, size);
  return sized?.moves?.length === position.moves?.length ? sized : null;
}

/** What the SGF holds beside the record: the visitor's position, at a size that takes all of it. */
function ownPosition({ doc, record, line, size }: Scene): Position | null {
  if (record && !doc.position) return null;
  return (record && wholeAt(line.whole, record.size)) ?? wholeAt(line.whole, size) ?? line.whole;
}

/** The size of the SGF's board. A record keeps its own, with the variations that were made on it. */
export function sgfSize(scene: Scene): number {
  const own = ownPosition(scene);
  return own ? sizeOf(own) : (scene.record?.size ?? scene.size);
}

/** Whether the visitor's position cannot go on from the record: its size differs, or both colours have won. */
export function isApart(scene: Scene): boolean {
  const own = ownPosition(scene);
  return own !== null && (sizeOf(own) !== scene.record?.size || !replay(own, scene.rule));
}

/** A position as the main line of `base`, which it leaves as the fork says. */
function graft(base: GameRecord, position: Position, after: number, shared: number): GameRecord {
  // Stones that were edited after the game's end must take the place of its last move, or no replay reaches them.
  const end = shared === 0 ? base.audit().at : null;
  const kept = end ? Math.min(after, end - 1) : after;
  const [board, turn] = [boardOf(upTo(position, shared)), moverOf(position, shared)];
  return base.branch({ after: kept, board, turn, moves: position.moves?.slice(shared) ?? [] });
}

function fromPosition(position: Position, { rule }: Scene): GameRecord {
  const opening = openingOf(upTo(position, position.moves?.length ?? 0, Infinity), rule);
  if (opening) return GameRecord.fromOpening(opening);
  const game = position.moves && replay(position, rule);
  if (game && game.moves.length === position.moves?.length) return GameRecord.fromGame(game);
  const start = GameRecord.fromBoard(startOf(position), { rule });
  return position.turn ? graft(start, position, 0, 0) : start;
}

/** `given` is the entry's record with its variations, if the entry is a record. */
export function toSgf(scene: Scene, given: GameRecord | null): string {
  const [own, { fork }] = [ownPosition(scene), scene.doc];
  let record = scene.isRuleChosen ? given?.withRule(scene.rule) : given;
  if (own) {
    record =
      fork && record && !isApart(scene)
        ? graft(record, own, fork.after, fork.shared)
        : fromPosition(own, scene);
  }
  return record?.write("sgf").text ?? "";
}
