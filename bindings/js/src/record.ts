import { Board, type BoardLike } from "./board.js";
import { bytes, core, type Handle, handle, pack } from "./core.js";
import { OmokError } from "./errors.js";
import { Game } from "./game.js";
import { revive } from "./rules/points.js";
import type { Audit, Color, ExplainOptions, Explanation, Language, Move, Rule } from "./types.js";
import type { RawInput, RawRecord } from "./wasm/omok.js";

export interface ReadOptions {
  /** The file's name, which helps to tell its format and, for some programs, holds the result. */
  name?: string;
  /** For records that do not state their size; 15 by default. */
  size?: number;
  /** The edge at which move strings have row 1; `bottom` by default. */
  origin?: "bottom" | "top";
  /** Such as `gbk` or `cp949`; detected by default. */
  encoding?: string;
}

export interface ReplayOptions {
  /** By default the record's own rule, else `standard`. */
  rule?: Rule;
  /** How many moves to play; all by default. Play stops at the end, or before an illegal move. */
  moves?: number;
}

export interface RecordedMove {
  color: Color;
  /** `null` if the record's text, which is then in `malformed`, names no point of the board. */
  move: Move | null;
  malformed: string | null;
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

  /** The game's rule, start and moves, and its outcome as the recorded result. */
  static fromGame(game: Game): GameRecord {
    if (!(game instanceof Game)) throw new TypeError("expected a Game");
    return new GameRecord(core.RawRecord.from_game(game.raw));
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

  /** Replays the main line, and sets it against the recorded result. */
  audit(options: { rule?: Rule; lang?: Language } = {}): Audit {
    return JSON.parse(this.raw.audit(pack(options)));
  }

  game(options: ReplayOptions = {}): Game {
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

  /** The record in a format, and what that format could not hold. */
  write(
    format: "sgf" | "psq" | "moves" | "jsonl" = "sgf",
    options: Pick<ReadOptions, "origin"> = {},
  ): { text: string; losses: string[] } {
    return JSON.parse(this.raw.write(pack(options, { format })));
  }

  /** Releases the record's memory now rather than when it is collected. It cannot be used again. */
  free(): void {
    this.held.free();
  }
}

export type Input =
  | { kind: "boards"; boards: IterableIterator<Board> }
  | { kind: "records"; records: IterableIterator<GameRecord | Error> };

function* boardsOf(input: RawInput): IterableIterator<Board> {
  try {
    for (let cells = input.next_board(); cells; cells = input.next_board()) yield Board.wrap(cells);
  } finally {
    input.free();
  }
}

function* recordsOf(input: RawInput): IterableIterator<GameRecord | Error> {
  const next = (): GameRecord | Error | undefined => {
    try {
      const raw = input.next_record();
      return raw && GameRecord.wrap(raw);
    } catch (error) {
      // Running out of memory is no fault of one game, and would recur without end.
      if (error instanceof WebAssembly.RuntimeError) throw error;
      return error as Error;
    }
  };
  try {
    for (let game = next(); game; game = next()) yield game;
  } finally {
    input.free();
  }
}

/** Tells boards from move strings and records, and reads whichever it finds, one at a time. */
export function readInput(data: string | Uint8Array | ArrayBuffer, options: ReadOptions = {}): Input {
  const input = new core.RawInput(bytes(data), pack(options));
  return input.holds_boards()
    ? { kind: "boards", boards: boardsOf(input) }
    : { kind: "records", records: recordsOf(input) };
}

/**
 * The games of a record in any format, or of a gzip or zip file, one at a time. An unreadable
 * game comes as an `Error` in its place, so that it does not stop the rest.
 */
export function readRecords(
  data: string | Uint8Array | ArrayBuffer,
  options: ReadOptions = {},
): IterableIterator<GameRecord | Error> {
  const input = readInput(data, options);
  if (input.kind === "boards")
    throw new OmokError("bad-record", "this is a board, not a game record; use Board.parse");
  return input.records;
}

/** The one game of a record or a move string. Throws if it is unreadable, or if there are more. */
export function readRecord(data: string | Uint8Array | ArrayBuffer, options: ReadOptions = {}): GameRecord {
  const [first, second] = readRecords(data, options);
  if (!(first instanceof GameRecord)) throw first ?? new OmokError("bad-record", "found no game");
  if (second) throw new OmokError("bad-record", "found several games where one is expected; use readRecords");
  return first;
}
