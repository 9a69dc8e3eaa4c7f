import { actionsOf, Board, type BoardLike } from "./board.js";
import { core, type Handle, handle, pack } from "./core.js";
import { Game } from "./game.js";
import { Opening } from "./opening.js";
import { revive } from "./rules/points.js";
import type {
  Audit,
  Clue,
  Color,
  ExplainOptions,
  Explanation,
  Language,
  Move,
  OpeningRule,
  Point,
  PointOrAction,
  ReadRemark,
  Rule,
} from "./types.js";
import type { RawRecord } from "./wasm/omok.js";

export interface ReplayOptions {
  /** By default the record's own rule, else `standard`. */
  rule?: Rule;
  /** How many moves to play; all by default. Play stops at the end. */
  moves?: number;
}

export interface AuditOptions {
  /** By default the record's own rule, else `standard`. */
  rule?: Rule;
  lang?: Language;
  /** An opening rule to hold the first moves to, or the record's own. */
  opening?: OpeningRule | "recorded";
}

/** What describes a whole game. `null` removes a fact, and one that is left out stays as it is. */
export interface RecordFacts {
  black?: string | null;
  white?: string | null;
  recorded?: Color | "draw" | null;
  /** By their SGF names, such as `EV` for the event and `DT` for the date. */
  properties?: Readonly<Record<string, string | null>>;
}

export interface BranchOptions {
  /** How many of the record's moves the branch follows; all by default. */
  after?: number;
  /** The stones that it starts from, if they differ from the record's at that move. */
  board?: BoardLike;
  /** Who moves first; by default the side whose turn it is. */
  turn?: Color;
  /** Points and `"pass"`. They are written down, and not checked against any rule. */
  moves?: readonly PointOrAction[];
}

export interface RecordedMove {
  color: Color;
  /** `null` if the record's text, which is then in `malformed`, names no point of the board. */
  move: Move | null;
  malformed: string | null;
}

function described(raw: RawRecord, facts: RecordFacts | undefined): GameRecord {
  // `games.map(GameRecord.fromGame)` passes an index in the place of the facts.
  if (facts === undefined || typeof facts === "number") return GameRecord.wrap(raw);
  try {
    return GameRecord.wrap(raw.with_facts(pack(facts)));
  } finally {
    raw.free();
  }
}

/** A game as it was written down. Nothing in it need be legal: `audit` tells. */
export class GameRecord {
  /** @internal */
  held: Handle<RawRecord>;

  /** Records come from `readRecords`, `fromGame` and `fromBoard`. */
  private constructor(raw: unknown) {
    if (!(raw instanceof core.RawRecord)) throw new TypeError("use readRecords or GameRecord.fromGame");
    this.held = handle(raw);
  }

  /** @internal */
  get raw(): RawRecord {
    return this.held.get();
  }

  /** @internal */
  static wrap(raw: RawRecord): GameRecord {
    return new GameRecord(raw);
  }

  /** The game's rule, start and moves, and its outcome as the recorded result. `facts` are as for `with`. */
  static fromGame(game: Game, facts?: RecordFacts): GameRecord {
    if (!(game instanceof Game)) throw new TypeError("expected a Game");
    return described(core.RawRecord.from_game(game.raw), facts);
  }

  /** The same, with the opening rule, the offers and whether the seats swapped. */
  static fromOpening(opening: Opening, facts?: RecordFacts): GameRecord {
    if (!(opening instanceof Opening)) throw new TypeError("expected an Opening");
    return described(opening.raw.record(), facts);
  }

  /** The board as set-up stones. */
  static fromBoard(board: BoardLike, options: { rule?: Rule } = {}): GameRecord {
    return new GameRecord(core.RawRecord.from_board(Board.from(board).toCells(), pack(options)));
  }

  get size(): number {
    return this.raw.size();
  }

  /** The rule that the record states or hints at. */
  get rule(): Rule | null {
    return (this.raw.rule() ?? null) as Rule | null;
  }

  /** The result that the record claims, if it names a colour or a draw. */
  get recorded(): Color | "draw" | null {
    return (this.raw.recorded() ?? null) as Color | "draw" | null;
  }

  /** What `rule` was inferred from; `null` if the record states it, or if there is none. */
  get ruleClue(): Clue | null {
    return (this.raw.rule_clue() ?? null) as Clue | null;
  }

  /** What `recorded` was inferred from, likewise. */
  get recordedClue(): Clue | null {
    return (this.raw.recorded_clue() ?? null) as Clue | null;
  }

  /** The opening rule that the record states. */
  get openingRule(): OpeningRule | null {
    return (this.raw.opening_rule() ?? null) as OpeningRule | null;
  }

  /** Whether the players exchanged colours, if the record says. */
  get swapped(): boolean | null {
    return this.raw.swapped() ?? null;
  }

  /** The fifth moves that were offered, the played one first, if the record lists any. */
  get offers(): Point[] | null {
    return revive(this.raw.offers(), this.size);
  }

  /** What the reader noticed that cannot change the moves, if the record was read. */
  get warnings(): readonly ReadRemark[] {
    return [];
  }

  /** The moves of the main line, illegal ones included. */
  get moves(): RecordedMove[] {
    return revive(this.raw.moves(), this.size);
  }

  player(color: Color): string | null {
    return this.raw.player(pack({ color })) ?? null;
  }

  /** A property of the whole game, by its SGF name: `EV` for the event, `DT` for the date. */
  property(name: string): string | null {
    return this.raw.property(pack({ name })) ?? null;
  }

  /** The comment on a move of the main line; that on move 0 comes before the first. */
  comment(move: number): string | null {
    return this.raw.comment(pack({ moves: move })) ?? null;
  }

  /** A copy without variations. */
  mainLine(): GameRecord {
    return new GameRecord(this.raw.main_line());
  }

  /** A copy with these players, this result or these properties. */
  with(facts: RecordFacts): GameRecord {
    return new GameRecord(this.raw.with_facts(pack(facts)));
  }

  /** A copy that states this rule, or with `null` none. */
  withRule(rule: Rule | null): GameRecord {
    return new GameRecord(this.raw.with_rule(pack({ rule })));
  }

  /** A copy whose main line goes on another way. The old moves become a variation, and their result is left out. */
  branch(options: BranchOptions): GameRecord {
    const cells = options.board === undefined ? undefined : Board.from(options.board).toCells();
    const actions = actionsOf(options.moves ?? [], this.size);
    return new GameRecord(
      this.raw.branch(cells, actions, pack(options, { board: undefined, moves: undefined })),
    );
  }

  /** Replays the main line, and sets it against the recorded result. */
  audit(options: AuditOptions = {}): Audit {
    return JSON.parse(this.raw.audit(pack(options)));
  }

  /** The stones that are set up before the first move, even if no game can start from them. */
  start(): Board {
    return Board.wrap(this.raw.start());
  }

  /** Replays the main line. An illegal move on the way is an error. */
  game(options: ReplayOptions & { lang?: Language } = {}): Game {
    return Game.wrap(this.raw.game(pack(options)));
  }

  /** As a game's, and at the last move it also says what is wrong with the record. */
  explain(options: ReplayOptions & ExplainOptions = {}): Explanation {
    return JSON.parse(this.raw.explain(pack(options)));
  }

  /** The picture of `explain`. */
  svg(options: ReplayOptions & ExplainOptions = {}): string {
    return this.explain(options).svg;
  }

  /** The record in a format, and what that format could not hold. It throws if that is a move, or if text did not decode. */
  write(
    format: "sgf" | "psq" | "moves" | "jsonl" = "sgf",
    options: { origin?: "bottom" | "top"; lang?: Language; allowGarbled?: boolean } = {},
  ): { text: string; losses: string[] } {
    return JSON.parse(this.raw.write(pack(options, { format })));
  }

  /** Releases the record's memory now rather than when it is collected. It cannot be used again. */
  free(): void {
    this.held.free();
  }
}
