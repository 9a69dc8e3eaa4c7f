// What the default entry and the manual one both export.

export { type BatchOptions, judgeBatch, type Verdicts } from "./batch.js";
export { Board, type BoardLike, type ParseOptions } from "./board.js";
export { type ErrorCode, OmokError } from "./errors.js";
export { Game, type GameOptions, judge } from "./game.js";
export { Opening, type OpeningJSON, openings, type Seat, type Task } from "./opening.js";
export {
  type FileEntry,
  forms,
  type Input,
  type Link,
  type ReadOptions,
  readEntries,
  readInput,
  readLink,
  readRecord,
  readRecords,
} from "./read.js";
export {
  type AuditOptions,
  type BranchOptions,
  GameRecord,
  type RecordedMove,
  type RecordFacts,
  type ReplayOptions,
} from "./record.js";
export type { Cell, Cells } from "./rules/board.js";
export type { Ending, GameJSON } from "./rules/game.js";
export { fromAction, fromNotation, rules, sizes, toAction, toNotation } from "./rules/points.js";
export { checkProof, Defences, defences, Solution, type SolveOptions, solve } from "./solve.js";
export { auditTable } from "./table.js";
export type * from "./types.js";
