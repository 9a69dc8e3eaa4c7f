import { core, pack } from "./core.js";
import { annotate, source, unpack } from "./entries.js";
import { Board as RulesBoard, type BoardLike as RulesBoardLike } from "./rules/board.js";
import { actionOfMove, revive } from "./rules/points.js";
import type {
  Analysis,
  Color,
  ExplainOptions,
  Explanation,
  Form,
  FoulOptions,
  Labels,
  Language,
  Point,
  PointOrAction,
  Rule,
  StonesOption,
} from "./types.js";

/** A board, a game, text that holds a board, or its cells. */
export type BoardLike = RulesBoardLike | string;

export interface ParseOptions extends StonesOption {
  /** By default the file's name tells, or else how the text starts. */
  form?: Form;
  /** For games that do not state their size (15 by default), and tables whose rows end in a separator. */
  size?: number;
  /** Of bytes without a byte order mark, such as `gbk` or `cp949`. By default the declared one, else UTF-8. */
  encoding?: string;
  /** The language of errors and warnings; `en` by default. */
  lang?: Language;
}

/** @internal */
export function actionsOf(moves: readonly PointOrAction[], size: number): Uint32Array {
  return Uint32Array.from(moves, (move) => actionOfMove(move, size));
}

/** Stones on a square board. Any arrangement is allowed, whether or not a game could reach it. */
export class Board extends RulesBoard {
  /** Reads text, or a file's bytes, that holds one board. */
  static parse(text: string | Uint8Array | ArrayBuffer, options: ParseOptions = {}): Board {
    // `texts.map(Board.parse)` passes an index in the place of the options.
    const given = typeof options === "number" ? {} : options;
    const { read, labels } = unpack(core.board_parse(...source(text, given)));
    return annotate(Board.wrap(read as Int8Array), { labels });
  }

  /** A new board from another, from a game, from text or from cells, for which the only option is `stones`. */
  static override from(given: BoardLike, options: ParseOptions = {}): Board {
    if (typeof given === "string") return Board.parse(given, options);
    const labels = given instanceof Board ? given.labels : null;
    return annotate(Board.wrap(RulesBoard.from(given, options).cells), { labels });
  }

  /** @internal */
  static override wrap(cells: Int8Array): Board {
    return Object.assign(new Board(), { cells });
  }

  /** The labels that the board was printed with, if any. They name its points. */
  get labels(): Labels | null {
    return null;
  }

  override get(point: PointOrAction): Color | null {
    return super.get(this.find(point));
  }

  override set(point: PointOrAction, color: Color | null): this {
    return super.set(this.find(point), color);
  }

  /** @internal A name means what the board's own labels say. */
  find(at: PointOrAction): PointOrAction {
    const { labels: coordinates, size } = this;
    return coordinates && typeof at === "string"
      ? JSON.parse(core.board_find(size, pack({ at, coordinates })))
      : at;
  }

  /** @internal The options, with the board's own labels unless they name others. */
  labelled(options: Pick<ExplainOptions, "coordinates">, more: object = {}): string {
    return pack(options, { coordinates: options?.coordinates ?? this.labels, ...more });
  }

  /** The side to move if nothing else tells: White if Black has more stones. */
  turnByCount(): Color {
    return core.board_turn_by_count(this.cells) as Color;
  }

  /** The name of every point, in reading order. */
  names(options: Pick<ExplainOptions, "coordinates"> = {}): string[] {
    return JSON.parse(core.board_names(this.cells, this.labelled(options)));
  }

  /** The stones as SVG, without any verdict. Those that `moves` names get their numbers. */
  draw(options: Pick<ExplainOptions, "coordinates"> & { moves?: readonly PointOrAction[] } = {}): string {
    const actions = actionsOf(
      (options?.moves ?? []).map((move) => (move === "pass" ? move : this.find(move))),
      this.size,
    );
    return core.board_draw(this.cells, actions, this.labelled(options, { moves: undefined }));
  }

  /** The points that look forbidden and are not. */
  apparentFouls(options: FoulOptions = {}): Point[] {
    return revive(core.board_apparent_fouls(this.cells, pack(options)), this.size);
  }

  /** What a stone on an empty point would make, as data. */
  analyze(point: PointOrAction, options: FoulOptions = {}): Analysis {
    return revive(core.board_analyze(this.cells, pack(options, { at: this.find(point) })), this.size);
  }

  /** The verdict and its reasons, as words and pictures. The rule is `standard` by default. */
  explain(options: ExplainOptions & { rule?: Rule } = {}): Explanation {
    return JSON.parse(core.board_explain(this.cells, this.labelled(options)));
  }

  /** The picture of `explain`. */
  svg(options: ExplainOptions & { rule?: Rule } = {}): string {
    return this.explain(options).svg;
  }
}
