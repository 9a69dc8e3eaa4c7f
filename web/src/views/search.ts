// Which rows of the list a search finds.

import type { Row } from "../reading/messages.js";
import { allWords } from "../words/index.js";
import { fileOf } from "./row.js";

/** A row's number as the page and people write it: `No. 3`, `#3`, `game 3` or `3번`. */
const NUMBER = /^(?:(?:no\.?|#|game|board)\s*(\d+)|(\d+)\s*번)$/;
/** What stands between two names. */
const VERSUS = /\s+(?:[-–—:]|vs?\.?|대)\s+|[\s,]+/;

/** macOS writes the Hangul of a file's name letter by letter, and a keyboard writes syllables. */
const folded = (text: string): string => text.normalize("NFKC").toLowerCase();

const texts = new WeakMap<Row, string>();

function textOf(row: Row, root: string): string {
  let text = texts.get(row);
  if (text === undefined) {
    const facts = row.kind === "record" ? [row.black, row.white, ...Object.values(row.about)] : [];
    const round = row.kind === "record" && row.about.round;
    const rounds = round ? Object.values(allWords).map((words) => words.round(round)) : [];
    text = folded([...facts, ...rounds, row.file === root ? "" : fileOf(row, root)].join("\n"));
    texts.set(row, text);
  }
  return text;
}

/** The statuses whose name, in either language, has a word that starts so. */
function statusesOf(word: string): Set<string> {
  const names = Object.values(allWords).flatMap(({ filters }) => Object.entries(filters));
  return new Set(
    names.flatMap(([status, name]) => (` ${folded(name)}`.includes(` ${word}`) ? [status] : [])),
  );
}

/** Every word must be in the row's names, facts or file, or start its status, or be its number. */
export function searchFor(query: string, root: string): (row: Row, number: number) => boolean {
  const wanted = folded(query).trim();
  const numbered = wanted.match(NUMBER);
  if (numbered) return (_, number) => number === Number(numbered[1] ?? numbered[2]);
  const words = wanted.split(VERSUS).flatMap((word) => (word ? [{ word, statuses: statusesOf(word) }] : []));
  return (row, number) =>
    words.every(
      ({ word, statuses }) =>
        word === `${number}` || statuses.has(row.status) || textOf(row, root).includes(word),
    );
}
