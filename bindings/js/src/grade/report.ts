// A report, which is plain data underneath, so that a page can keep it.

import type { Language, Report, SourceLanguage, TableRow } from "./types.js";

interface Said {
  text: string;
  json: string;
  csv: string;
  row: TableRow;
}

/** What `JSON.stringify` makes of a report. Version 1 must open for good. */
export interface StoredReport {
  v: 1;
  language: SourceLanguage | null;
  untried: number;
  said: Record<Language, Said>;
}

export function inLanguage<T>(said: Record<Language, T>, lang: Language = "en"): T {
  if (lang !== "en" && lang !== "ko") throw new RangeError(`${lang} is not a language; use en or ko`);
  return said[lang];
}

/** The report that was stored with `JSON.stringify`. */
export function reportFrom(stored: StoredReport): Report {
  const { v, language, untried, said } = stored;
  if (v !== 1) throw new RangeError(`a report of version ${v} needs a newer omok`);
  return {
    accepted: JSON.parse(said.en.json).verdict === "accepted",
    language,
    untried,
    data: (lang) => JSON.parse(inLanguage(said, lang).json),
    text: (lang) => inLanguage(said, lang).text,
    row: (lang) => inLanguage(said, lang).row,
    toJSON: () => stored,
  };
}
