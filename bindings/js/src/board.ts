import { bytes, core, pack } from "./core.js";
import { cellsOf, Board as RulesBoard, type Stones } from "./rules/board.js";
import { revive } from "./rules/points.js";
import type { Analysis, At, ExplainOptions, Explanation, FoulOptions, Point, Rule } from "./types.js";

/** A board, a game, text that holds a board in any spelling, or its cells. */
export type BoardLike = Stones | string;

/** Stones on a square board. Any arrangement is allowed, whether or not a game could reach it. */
export class Board extends RulesBoard {
  /** Reads text, or a file's bytes, that holds one board in any spelling. */
  static parse(text: string | Uint8Array | ArrayBuffer): Board {
    return Board.wrap(core.board_parse(bytes(text)));
  }

  /** A new board from another, from a game, from text or from cells. */
  static override from(source: BoardLike): Board {
    return typeof source === "string" ? Board.parse(source) : Board.wrap(cellsOf(source));
  }

  /** @internal */
  static override wrap(cells: Int8Array): Board {
    return Object.assign(new Board(), { cells });
  }

  /** The points that look forbidden and are not. */
  apparentFouls(options: FoulOptions = {}): Point[] {
    return revive(core.board_apparent_fouls(this.cells, pack(options)), this.size);
  }

  /** What a stone on an empty point would make, as data. */
  analyze(point: At, options: FoulOptions = {}): Analysis {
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
