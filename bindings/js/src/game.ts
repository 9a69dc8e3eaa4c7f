// biome-ignore-all lint/complexity/noThisInStatic: fromJSON makes a game of whichever class it is called on.

import { Board, type BoardLike, type ParseOptions } from "./board.js";
import { core, handle, pack } from "./core.js";
import { source, unpack } from "./entries.js";
import { OmokError } from "./errors.js";
import {
  type GameJSON,
  judge as judgeStones,
  Game as RulesGame,
  type GameOptions as RulesOptions,
} from "./rules/game.js";
import type { ExplainOptions, Explanation, JudgeOptions, Verdict } from "./types.js";
import type { RawGame } from "./wasm/omok.js";

export interface GameOptions extends Omit<RulesOptions, "board"> {
  /** Set-up stones to start from. They give the size. */
  board?: BoardLike;
}

/** A game under one rule, move by move. A move that is refused throws, and changes nothing. */
export class Game extends RulesGame {
  constructor(options: GameOptions = {}) {
    super(
      typeof options?.board === "string"
        ? { ...options, board: Board.parse(options.board) }
        : (options as RulesOptions),
    );
  }

  /** The game that `toJSON` gave, or one line of omok's JSON Lines, or the text of either. */
  static override fromJSON<Made extends RulesGame>(
    this: new (
      options: RulesOptions,
    ) => Made,
    json: GameJSON | { omok: number } | string,
  ): Made {
    const text = typeof json === "string" ? json : JSON.stringify(json ?? null);
    if (!/"omok"\s*:/.test(text)) return RulesGame.fromJSON.call(this, json as GameJSON) as Made;
    const entries = new core.RawEntries(...source(text, { form: "jsonl" }));
    const [first, second] = [entries.next_entry(), entries.next_entry()];
    entries.free();
    const record = first && !second ? unpack(first).read : null;
    if (record instanceof Error) throw record;
    if (!(record instanceof core.RawRecord)) {
      throw new OmokError("bad-json", "this is not the JSON of one game; use readRecords");
    }
    try {
      return Object.assign(Object.create(this.prototype), { held: handle(record.game("{}")) });
    } finally {
      record.free();
    }
  }

  /** @internal */
  static wrap(raw: RawGame): Game {
    return Object.assign(Object.create(Game.prototype), { held: handle(raw) });
  }

  override get board(): Board {
    return Board.wrap(this.raw.cells());
  }

  /** The state of the game and its reasons, as words and pictures with move numbers. */
  explain(options: ExplainOptions = {}): Explanation {
    return JSON.parse(core.game_explain(this.raw, pack(options)));
  }

  /** The picture of `explain`. */
  svg(options: ExplainOptions = {}): string {
    return this.explain(options).svg;
  }
}

/**
 * Short for `Board.from(board, options).judge(options)`, except that a game is judged by its own rule by
 * default, and may have been lost by a forbidden move.
 */
export function judge(board: BoardLike, options: JudgeOptions & ParseOptions = {}): Verdict {
  if (typeof board !== "string") return judgeStones(board, options);
  const { rule, conflict, ...reading } = JSON.parse(pack(options));
  return Board.parse(board, reading).judge({ rule, conflict });
}
