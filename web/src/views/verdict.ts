// The verdict and its reasons, or those of one point.

import type { Explanation, Point } from "omok-referee";
import type { Desk } from "../desk.js";
import { byId, create, setText, withPoints } from "../dom.js";
import { faultOf } from "../model/link.js";
import type { Scene, Wording } from "../model/scene.js";
import { attackerOf, frameOf } from "../model/study.js";
import { lang } from "../preferences.js";
import { words } from "../words/index.js";

const MAX_DEPTH = 8;

export function wording(at?: Point): Wording {
  return { lang, numbers: byId("numbers", HTMLInputElement).checked, at };
}

/** What stands in a verdict's place when there is nothing to judge. */
function noVerdict({ doc, outside, size }: Scene): Pick<Explanation, "summary" | "notes"> {
  const [content, fault] = [doc.entry?.content, doc.badLink && faultOf(doc.badLink)];
  if (fault) return { summary: words().badLink, notes: [{ depth: 0, text: fault[lang] }] };
  if (content?.kind === "unreadable") return { summary: words().unreadable, notes: [] };
  return { summary: words().outside(outside, size), notes: [] };
}

export function renderVerdict({ scene, study }: Desk, point: Point | undefined): void {
  const explanation = study ? frameOf(study)[lang] : (scene.explain(wording(point)) ?? noVerdict(scene));
  const fault = !study && !point && scene.position && scene.fault;
  const [summary, notes] = [fault ? words().faults[fault] : explanation.summary, explanation.notes];
  const winner = study?.answer.proof ? attackerOf(study, scene) : scene.winner;
  // A live region would repeat text that was put in again.
  if (byId("summary").textContent !== summary) byId("summary").replaceChildren(...withPoints(summary));
  byId("badge").className = `stone ${(!point && winner) || ""}`;
  // With nothing singled out, the reasons of each marked point wait until it is pointed at.
  const isBrief = !point && !study && scene.marks.size > 0;
  byId("notes").replaceChildren(
    ...notes
      .filter(({ depth }) => !isBrief || depth === 0)
      .map(({ depth, text }) => {
        const item = create("li", { "aria-level": `${depth + 1}` }, ...withPoints(text));
        item.style.setProperty("--depth", `${Math.min(depth, MAX_DEPTH)}`);
        return item;
      }),
  );
  setText(byId("hint"), isBrief ? words().markHint : "");
  setText(byId("comment"), (!study && scene.comment) || "");
  byId("verdict").classList.toggle("of-point", point !== undefined);
  byId("verdict").classList.toggle("of-study", study !== null);
  // The note on the latest move of a line is the last.
  const reasons = byId("reasons");
  if (study?.move) reasons.scrollTop = reasons.scrollHeight;
}
