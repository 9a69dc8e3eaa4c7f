// Searches off the page's thread. This script is fetched at the first search.

import {
  defences,
  type Explanation,
  Game,
  init,
  type Language,
  OmokError,
  solve,
} from "../../bindings/js/dist/manual.js";
import type { Answer, Failure, Frame, Question, Reply } from "./solving/messages.js";

function frame(explain: (lang: Language) => Explanation): Frame {
  const part = ({ summary, notes, svg }: Explanation): Frame[Language] => ({ summary, notes, svg });
  return { en: part(explain("en")), ko: part(explain("ko")) };
}

function answer({ kind, game: json, coordinates, nodes }: Question): Answer {
  const [game, options] = [Game.fromJSON(json), { nodes, shortest: true }];
  const found = kind === "defences" ? defences(game, options) : null;
  const solution = found?.threat ?? solve(game, options);
  const line = solution.line ?? [];
  const frames = Array.from({ length: line.length + 1 }, (_, moves) =>
    frame((lang) =>
      found && moves === 0
        ? found.explain({ lang, coordinates })
        : solution.explain({ lang, coordinates, moves }),
    ),
  );
  const proof = found ? null : solution.proof();
  (found ?? solution).free();
  return { kind, line, frames, proof, exhausted: solution.result === "unknown" ? solution.nodes : null };
}

self.onmessage = async ({ data }: MessageEvent<Question>): Promise<void> => {
  let failure: Failure = "notLoaded";
  try {
    await init();
    failure = "broke";
    postMessage({ answer: answer(data) } satisfies Reply);
  } catch (error) {
    if (error instanceof OmokError && error.code === "bad-option") failure = "unsolved";
    postMessage({ failure } satisfies Reply);
  }
};
