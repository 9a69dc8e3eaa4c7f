import { core, type Handle, handle, settle } from "../core.js";
import { OmokError } from "../errors.js";
import type {
  Color,
  JudgeOptions,
  Move,
  Outcome,
  Point,
  PointOrAction,
  Rule,
  StonesOption,
  Verdict,
} from "../types.js";
import type { RawGame } from "../wasm/omok.js";
import { Board, type BoardLike, cellsOf } from "./board.js";
import { actionOfMove, checkSize, moveOf, pointsOf, revive, toNotation } from "./points.js";

export interface GameOptions {
  /** `standard` by default. */
  rule?: Rule;
  /** 15 by default. */
  size?: number;
  /** Set-up stones to start from. They give the size. */
  board?: BoardLike;
  /** Who moves first; `black` by default. With `count`, White does if Black has more stones. */
  turn?: Color | "count";
  /** With `false` nobody may pass, and a side that has only forbidden points left loses. */
  passes?: boolean;
}

/** A game as plain data. Later versions of the package keep reading it. */
export interface GameJSON {
  /** 2 if it has `passes` or `ending`. */
  v: 1 | 2;
  rule: Rule;
  size: number;
  /** The cells of the set-up stones, if there are any. */
  board?: number[];
  /** Who moved first. */
  turn: Color;
  /** Names such as `"h8"`, and `"pass"`. */
  moves: string[];
  passes?: false;
  ending?: { reason: Ending; winner: Color | null };
}

/** How a game ends without a move. */
export type Ending = "resignation" | "time" | "agreement";

/** A game under one rule, move by move. A move that is refused throws, and changes nothing. */
export class Game {
  /** @internal Replaced at each change, so that frameworks such as Vue see it. */
  held: Handle<RawGame>;

  constructor(options: GameOptions = {}) {
    const defaults = { rule: "standard", size: undefined, board: undefined, turn: "black", passes: true };
    const { rule, size, board, turn, passes } = settle<GameOptions>(options, defaults as object);
    const cells = board === undefined ? new Board(size).cells : cellsOf(board);
    if (size !== undefined && checkSize(size) ** 2 !== cells.length) {
      const side = Math.sqrt(cells.length);
      throw new OmokError("bad-option", `the board is ${side}x${side}; leave size out`);
    }
    this.held = handle(new core.RawGame(cells, rule as string, turn as string));
    if (!passes) this.raw.forbid_passes();
  }

  /** The game that `toJSON` gave, or its text. Every move is checked again. */
  static fromJSON<Made extends Game>(
    this: new (
      options: GameOptions,
    ) => Made,
    json: GameJSON | string,
  ): Made {
    const refuse = (why: string): never => {
      throw new OmokError("bad-json", `this is not the JSON of a game: ${why}`);
    };
    let data = json as GameJSON;
    try {
      if (typeof json === "string") data = JSON.parse(json);
    } catch (error) {
      refuse((error as Error).message);
    }
    if (data && Object.hasOwn(data, "omok")) refuse('it is a record, which the entry "omok-referee" reads');
    if (data?.v !== 1 && data?.v !== 2)
      refuse(data?.v > 2 ? "it needs a later omok-referee" : 'it has no "v": 1');
    const { rule, size, board, turn, moves } = data;
    if (!rule || !size || !turn || !Array.isArray(moves)) refuse("it needs a rule, a size, a turn and moves");
    const game = new this({ rule, size, board, turn });
    for (const move of moves) game.play(move, { allowFoul: true });
    if (data.passes === false) game.raw.forbid_passes();
    if (data.ending) game.raw.end(String(data.ending.reason), data.ending.winner?.toString(), false);
    return game;
  }

  /** @internal */
  get raw(): RawGame {
    return this.held.get();
  }

  get rule(): Rule {
    return this.raw.rule() as Rule;
  }

  get size(): number {
    return this.raw.size();
  }

  /** The side to move. */
  get turn(): Color {
    return this.raw.turn() as Color;
  }

  /** Whether a player may pass. */
  get passes(): boolean {
    return this.raw.has_passes();
  }

  /** A copy of the stones as they stand. */
  get board(): Board {
    return Board.wrap(this.raw.cells());
  }

  /** The moves so far, without set-up stones. */
  get moves(): Move[] {
    const { size } = this;
    return Array.from(this.raw.moves(), (action) => moveOf(action, size));
  }

  /** How the game ended, or `null` while it goes on. */
  get outcome(): Outcome | null {
    const json = this.raw.outcome();
    return json ? JSON.parse(json) : null;
  }

  /** A hash of the stones and the side to move. Its values may change between versions: do not store them. */
  get key(): bigint {
    return this.raw.key();
  }

  /** The points forbidden to the side to move. */
  forbidden(): Point[] {
    return pointsOf(this.raw.forbidden(), this.size);
  }

  /** The points that `play` accepts. A pass may be legal too. */
  legalMoves(): Point[] {
    const [actions, { size }] = [this.raw.legal_actions(), this];
    return actions[0] === size * size ? [] : pointsOf(actions, size);
  }

  /**
   * The same points as actions, `row * size + col`, which is quicker. If only a pass is left, it holds
   * that, as `size * size`. So it is never empty while the game goes on.
   */
  legalActions(): Uint16Array {
    return this.raw.legal_actions();
  }

  /** Whether `play` would accept the move. */
  isLegal(move: PointOrAction): boolean {
    try {
      return this.raw.is_legal(actionOfMove(move, this.size));
    } catch (error) {
      if (error instanceof OmokError && (error.code === "off-board" || error.code === "bad-point"))
        return false;
      throw error;
    }
  }

  /**
   * Plays a stone, or `"pass"`, for the side to move, and returns the outcome if that ends the game.
   * A forbidden move is refused; with `allowFoul` it is played and loses, as in a tournament.
   */
  play(move: PointOrAction, options?: { allowFoul?: boolean }): Outcome | null {
    const allowFoul =
      move !== "pass" && options !== undefined && settle(options, { allowFoul: false }).allowFoul;
    this.raw.play(actionOfMove(move, this.size), allowFoul);
    this.held = { ...this.held };
    return this.outcome;
  }

  /** Gives up the turn. A second pass in succession draws the game. */
  pass(): Outcome | null {
    return this.play("pass");
  }

  /** Ends the game as a loss for this colour, whoever is to move. */
  resign(color: Color): Outcome {
    return this.end("resignation", String(color));
  }

  /** Ends the game because this colour's time is up. */
  forfeit(color: Color): Outcome {
    return this.end("time", String(color));
  }

  /** Ends the game as a draw by agreement. */
  agreeDraw(): Outcome {
    return this.end("agreement", undefined);
  }

  /** @internal */
  end(reason: Ending, loser: string | undefined): Outcome {
    this.raw.end(reason, loser, true);
    this.held = { ...this.held };
    return this.outcome as Outcome;
  }

  /**
   * Takes back the last move and returns it, or `null` if there is none. After `resign`, `forfeit` or
   * `agreeDraw`, it takes back only that, and returns its reason.
   */
  undo(): Move | Ending | null {
    const [ending, last] = [this.raw.ending(), this.raw.undo()];
    this.held = { ...this.held };
    if (ending) return JSON.parse(ending).reason;
    return last === undefined ? null : moveOf(last, this.size);
  }

  clone(): this {
    return Object.assign(Object.create(Object.getPrototypeOf(this)), { held: handle(this.raw.copy()) });
  }

  /** The rule, the start, the moves and any ending, which `Game.fromJSON` reads back. */
  toJSON(): GameJSON {
    const { rule, size, raw } = this;
    const start = [...raw.start_cells()];
    const moves = this.moves.map((move) => toNotation(move, size));
    const [{ passes }, ending] = [this, JSON.parse(raw.ending() ?? "null")];
    return {
      // A reader of version 1 would take the game for an open one.
      v: passes && !ending ? 1 : 2,
      rule,
      size,
      ...(start.some(Boolean) && { board: start }),
      turn: raw.start_turn() as Color,
      moves,
      ...(!passes && { passes }),
      ...(ending && { ending: { reason: ending.reason, winner: ending.winner } }),
    };
  }

  /** Releases the game's memory now rather than when it is collected. It cannot be used again. */
  free(): void {
    this.held.free();
  }
}

/**
 * Short for `Board.from(board).judge(options)`, except that a game is judged by its own rule by default,
 * and may have been lost by a forbidden move.
 */
export function judge(board: BoardLike, options: JudgeOptions & StonesOption = {}): Verdict {
  const own = board instanceof Game ? board.rule : "standard";
  const { stones, ...judging } = settle<JudgeOptions & StonesOption>(options, {
    rule: own,
    conflict: "count",
    stones: undefined,
  });
  const verdict = Board.from(board, { stones }).judge(judging);
  const byFoul = board instanceof Game && judging.rule?.toLowerCase() === own && board.raw.foul_verdict();
  return byFoul ? revive(byFoul, verdict.size) : verdict;
}
