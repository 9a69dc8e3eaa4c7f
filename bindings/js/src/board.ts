import { bytes, core, pack } from "./core.js";
import { annotate, unpack } from "./entries.js";
import { cellsOf, Board as RulesBoard, type BoardLike as RulesBoardLike } from "./rules/board.js";
import { actionOf, PASS, revive } from "./rules/points.js";
import type {
  Analysis,
  Color,
  ExplainOptions,
  Explanation,
  FoulOptions,
  Labels,
  Language,
  Point,
  PointOrAction,
  ReadRemark,
  Rule,
} from "./types.js";

/** A board, a game, text that holds a board in any spelling, or its cells. */
export type BoardLike = RulesBoardLike | string;

export interface ParseOptions {
  /** The symbols of Black, White and perhaps an empty point, such as `"o,x"`; worked out by default. */
  stones?: string;
  /** The language of errors and warnings; `en` by default. */
  lang?: Language;
}

/** @internal */
export function actionsOf(moves: readonly PointOrAction[], size: number): Int32Array {
  return Int32Array.from(moves, (move) => (move === "pass" ? PASS : actionOf(move, size)));
}

/** Stones on a square board. Any arrangement is allowed, whether or not a game could reach it. */
export class Board extends RulesBoard {
  /** Reads text, or a file's bytes, that holds one board in any spelling. */
  static parse(text: string | Uint8Array | ArrayBuffer, options: ParseOptions = {}): Board {
    // `texts.map(Board.parse)` passes an index in the place of the options.
    const given = typeof options === "number" ? {} : options;
    const { read, labels, warnings } = unpack(core.board_parse(bytes(text), pack(given)), given?.lang);
    if (read instanceof Error) throw read;
    return annotate(Board.wrap(read as Int8Array), { labels, warnings });
  }

  /** A new board from another, from a game, from text or from cells. */
  static override from(source: BoardLike): Board {
    return typeof source === "string" ? Board.parse(source) : Board.wrap(cellsOf(source));
  }

  /** @internal */
  static override wrap(cells: Int8Array): Board {
    return Object.assign(new Board(), { cells });
  }

  /** The labels that the board was printed with, if it was read from text that had any. */
  get labels(): Labels | null {
    return null;
  }

  /** What the reader doubted, if the board was read from text. */
  get warnings(): readonly ReadRemark[] {
    return [];
  }

  /** The side to move if nothing else tells: White if Black has more stones. */
  turnByCount(): Color {
    return core.board_turn_by_count(this.cells) as Color;
  }

  /** The name of every point, in reading order. */
  names(options: Pick<ExplainOptions, "coordinates"> = {}): string[] {
    return JSON.parse(core.board_names(this.cells, pack(options)));
  }

  /** The stones as SVG, without any verdict. Those that `moves` names get their numbers. */
  draw(options: Pick<ExplainOptions, "coordinates"> & { moves?: readonly PointOrAction[] } = {}): string {
    const actions = actionsOf(options?.moves ?? [], this.size);
    return core.board_draw(this.cells, actions, pack(options, { moves: undefined }));
  }

  /** The points that look forbidden and are not. */
  apparentFouls(options: FoulOptions = {}): Point[] {
    return revive(core.board_apparent_fouls(this.cells, pack(options)), this.size);
  }

  /** What a stone on an empty point would make, as data. */
  analyze(point: PointOrAction, options: FoulOptions = {}): Analysis {
    return revive(core.board_analyze(this.cells, pack(options, { at: point })), this.size);
  }

  /** The verdict and its reasons, as words and pictures. The rule is `standard` by default. */
  explain(options: ExplainOptions & { rule?: Rule } = {}): Explanation {
    return JSON.parse(core.board_explain(this.cells, pack(options)));
  }

  /** The picture of `explain`. */
  svg(options: ExplainOptions & { rule?: Rule } = {}): string {
    return this.explain(options).svg;
  }
}
