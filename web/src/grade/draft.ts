// What the visitor has typed, kept over a reload. Drafts of version 1 must open for good.

import type { SourceLanguage } from "omok-referee/grade";
import { LANGUAGES } from "./languages.js";

const KEY = "omok-draft";

export interface Draft {
  code: string;
  /** Set only if the visitor chose it. */
  language: SourceLanguage | null;
  board: string;
}

export function readDraft(): Draft {
  try {
    const { v, code, language, board } = JSON.parse(localStorage.getItem(KEY) ?? "");
    if (v === 1 && typeof code === "string" && typeof board === "string") {
      return { code, language: Object.hasOwn(LANGUAGES, language) ? language : null, board };
    }
  } catch {
    // There is no draft yet, or no storage.
  }
  return { code: "", language: null, board: "" };
}

/** Says whether it was kept. Storage can be full, or turned off. */
export function keepDraft(draft: Draft): boolean {
  try {
    localStorage.setItem(KEY, JSON.stringify({ v: 1, ...draft }));
    return true;
  } catch {
    return false;
  }
}
