// Searches off the page's thread. This script is fetched at the first search.

import {
  defences,
  type Explanation,
  Game,
  init,
  type Language,
  OmokError,
  type Solution,
  solve,
} from "../../bindings/js/dist/manual.js";
import type { Answer, Failure, Frame, Question, Reply } from "./solving/messages.js";

function frame(explain: (lang: Language) => Explanation): Frame {
  const part = ({ summary, notes, svg }: Explanation): Frame[Language] => ({ summary, notes, svg });
  return { en: part(explain("en")), ko: part(explain("ko")) };
}

/** The shortest win by fours is quick to find. The shortest of all would often take every node. */
function shortWin(game: Game, nodes: Question["nodes"]): Solution {
  const any = solve(game, { nodes });
  if (any.length === null) return any;
  const fours = solve(game, { nodes, mode: "vcf", shortest: true });
  const [kept, other] = fours.shortest && (fours.length ?? 0) <= any.length ? [fours, any] : [any, fours];
  other.free();
  return kept;
}

function answer({ kind, game: json, coordinates, nodes }: Question): Answer {
  const game = Game.fromJSON(json);
  const found = kind === "defences" ? defences(game, { nodes, shortest: true }) : null;
  const solution = found?.threat ?? shortWin(game, nodes);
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
