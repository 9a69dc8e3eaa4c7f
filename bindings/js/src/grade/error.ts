import type { Language } from "./types.js";

/**
 * - `empty`, `too-long`: the code is.
 * - `language`: the code does not show its language.
 * - `unavailable`: the language cannot run in a browser, or the host has left its runtime out.
 * - `unsupported`: the code uses something that cannot run in a browser.
 * - `export`: a class's export is empty, damaged or over a limit.
 * - `board`: the text is not a board of the problem.
 * - `download`: the runtime did not arrive.
 * - `runtime`: it failed.
 */
export type GradeErrorCode =
  | "empty"
  | "too-long"
  | "language"
  | "unavailable"
  | "unsupported"
  | "export"
  | "board"
  | "download"
  | "runtime";

/** Why a solution could not be graded at all. A wrong solution is a report, not an error. */
export class GradeError extends Error {
  override readonly name = "GradeError";

  constructor(
    readonly code: GradeErrorCode,
    message: string,
    /** For `unsupported` and `export`: the message in each language, and the line that it is about. */
    readonly details: { said?: Record<Language, string>; line?: number } = {},
  ) {
    super(message);
  }
}
