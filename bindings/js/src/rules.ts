// The rules alone: boards, games, verdicts and forbidden points, with no readers, words or pictures.

import embedded from "omok:embedded";
import { fromHex, start } from "./core.js";

start(fromHex(embedded));

export { type ErrorCode, OmokError } from "./errors.js";
export { Board, type BoardLike, type Cell, type Cells } from "./rules/board.js";
export { type Ending, Game, type GameJSON, type GameOptions, judge } from "./rules/game.js";
export { fromAction, fromNotation, rules, sizes, toAction, toNotation } from "./rules/points.js";
export type * from "./types.js";
