// The entry `omok-referee/grade`: grades a solution to Baekjoon problem 2615, in a browser.

import embedded from "omok:embedded";
import { fromHex } from "../core.js";
import { initSync } from "../wasm-grade/omok.js";

initSync({ module: fromHex(embedded) });

export { describeBoard } from "./board.js";
export { detectLanguage } from "./detect.js";
export { GradeError, type GradeErrorCode } from "./error.js";
export { Grader } from "./grader.js";
export { reportFrom, type StoredReport } from "./report.js";
export type * from "./types.js";
