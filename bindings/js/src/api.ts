// What the default entry and the manual one both export.

export { Board, type BoardLike } from "./board.js";
export { type ErrorCode, OmokError } from "./errors.js";
export { Game, type GameOptions, judge } from "./game.js";
export {
  GameRecord,
  type Input,
  type ReadOptions,
  type RecordedMove,
  type ReplayOptions,
  readInput,
  readRecord,
  readRecords,
} from "./record.js";
export type { Cells } from "./rules/board.js";
export type { GameJSON } from "./rules/game.js";
export { fromAction, fromNotation, rules, sizes, toAction, toNotation } from "./rules/points.js";
export type * from "./types.js";
