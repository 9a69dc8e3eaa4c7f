import * as core from "../wasm-grade/omok.js";
import { GradeError } from "./error.js";
import type { BoardDescription, Language } from "./types.js";

/** Reads a board in the problem's format. `lang` is that of the error, if it is not one. */
export function describeBoard(text: string, { lang = "en" }: { lang?: Language } = {}): BoardDescription {
  try {
    return JSON.parse(core.describe(text, lang));
  } catch (error) {
    throw new GradeError("board", (error as Error).message);
  }
}
