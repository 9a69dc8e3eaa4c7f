export { Board, type BoardLike, type Cells, fromNotation, judge, rules, sizes, toNotation } from "./board.js";
export { Game, type GameOptions } from "./game.js";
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
export type * from "./types.js";
