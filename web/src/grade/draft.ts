// What the visitor has typed and been told, kept over a reload. What version 1 stored must open for good.
//
// Each tab has a draft of its own, which no other tab can change. A new tab starts from the latest.

import { type Report, reportFrom, type SourceLanguage } from "omok-referee/grade";
import { LANGUAGES } from "./languages.js";

const [DRAFT, REPORT] = ["omok-draft", "omok-report"];

export interface Draft {
  code: string;
  /** Set only if the visitor chose it. */
  language: SourceLanguage | null;
  board: string;
}

export interface Graded {
  code: string;
  report: Report;
}

function draftIn(storage: "sessionStorage" | "localStorage"): Draft | null {
  try {
    const { v, code, language, board } = JSON.parse(window[storage].getItem(DRAFT) ?? "");
    if (v === 1 && typeof code === "string" && typeof board === "string") {
      return { code, language: Object.hasOwn(LANGUAGES, language) ? language : null, board };
    }
  } catch {
    // There is no draft yet, or no storage.
  }
  return null;
}

export function readDraft(): Draft {
  return draftIn("sessionStorage") ?? draftIn("localStorage") ?? { code: "", language: null, board: "" };
}

/** Changes the draft, and says whether it was kept. Storage can be full, or turned off. */
export function keepDraft(draft: Draft, change: Partial<Draft>): boolean {
  Object.assign(draft, change);
  // A choice of language is about this tab's code, which may no longer be the latest.
  const latest = draftIn("localStorage") ?? draft;
  const shared = "code" in change || "board" in change || latest.code === draft.code ? change : {};
  try {
    sessionStorage.setItem(DRAFT, JSON.stringify({ v: 1, ...draft }));
    localStorage.setItem(DRAFT, JSON.stringify({ v: 1, ...latest, ...shared }));
    return true;
  } catch {
    return false;
  }
}

export function readGraded(): Graded | null {
  try {
    const { code, report } = JSON.parse(sessionStorage.getItem(REPORT) ?? "");
    return { code, report: reportFrom(report) };
  } catch {
    return null;
  }
}

export function keepGraded(graded: Graded | null): void {
  try {
    sessionStorage.removeItem(REPORT);
    if (graded) sessionStorage.setItem(REPORT, JSON.stringify(graded));
  } catch {
    // A report can be made again.
  }
}
