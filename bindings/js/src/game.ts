import { Board, type BoardLike } from "./board.js";
import { core, pack } from "./core.js";
import type { Color, ExplainOptions, Explanation, Move, Outcome, Point, PointLike, Rule } from "./types.js";

export interface GameOptions {
  /** `standard` by default. */
  rule?: Rule;
  /** 15 by default. */
  size?: number;
  /** Set-up stones to start from. They give the size. */
  board?: BoardLike;
  /** Who moves first; `black` by default. */
  turn?: Color;
}

/** A game under one rule, move by move. A move that is refused throws, and changes nothing. */
export class Game {
  /** @internal */
  raw: core.RawGame;

  constructor(options: GameOptions = {}) {
    const cells = options?.board === undefined ? undefined : Board.from(options.board).toCells();
    this.raw = new core.RawGame(cells, pack(options, { board: undefined }));
  }

  /** @internal */
  static wrap(raw: core.RawGame): Game {
    return Object.assign(Object.create(Game.prototype), { raw });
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

  /** A copy of the stones as they stand. */
  get board(): Board {
    return Board.wrap(this.raw.cells());
  }

  /** The moves so far, without set-up stones. */
  get moves(): Move[] {
    return JSON.parse(this.raw.moves()).map((point: Point | null) => point ?? "pass");
  }

  /** How the game ended, or `null` while it goes on. */
  get outcome(): Outcome | null {
    return JSON.parse(this.raw.outcome());
  }

  /** The points forbidden to the side to move. */
  forbidden(): Point[] {
    return JSON.parse(this.raw.forbidden());
  }

  /** The points that `play` accepts. Until the game is over, a pass is legal too. */
  legalMoves(): Point[] {
    return JSON.parse(this.raw.legal_moves());
  }

  /**
   * Plays a stone, or `"pass"`, for the side to move, and returns the outcome if that ends the game.
   * A forbidden move is refused; with `allowFoul` it is played and loses, as in a tournament.
   */
  play(move: PointLike, options: { allowFoul?: boolean } = {}): Outcome | null {
    if (move === "pass") return this.pass();
    this.raw.play(pack(options, { at: move }));
    return this.outcome;
  }

  /** Gives up the turn. A second pass in succession draws the game. */
  pass(): Outcome | null {
    this.raw.pass();
    return this.outcome;
  }

  /** Takes back the last move and returns it, or `null` if there is none. */
  undo(): Move | null {
    const last = this.raw.undo();
    return last === undefined ? null : (JSON.parse(last) ?? "pass");
  }

  clone(): Game {
    return Game.wrap(this.raw.copy());
  }

  /** The state of the game and its reasons, as words and pictures with move numbers. */
  explain(options: ExplainOptions = {}): Explanation {
    return JSON.parse(this.raw.explain(pack(options)));
  }

  /** The picture of `explain`. */
  svg(options: ExplainOptions = {}): string {
    return this.explain(options).svg;
  }

  /** Releases the game's memory now rather than when it is collected. It cannot be used again. */
  free(): void {
    this.raw.free();
  }
}
