// The rule, the size and the labels: choices that change how the document is seen, and nothing in it.

import { type Rule, rules, sizes } from "omok-referee";
import type { Desk } from "../desk.js";
import { byId, setOptions, setText } from "../dom.js";
import type { Doc } from "../model/document.js";
import { words } from "../words/index.js";

type Option = [value: string, label: string];

export function startSettings(desk: Desk): void {
  const select = (id: string, choose: (value: string) => void): HTMLSelectElement => {
    const element = byId(id, HTMLSelectElement);
    element.addEventListener("change", () => choose(element.value));
    return element;
  };
  const rule = select("rule", (name) => desk.show({ ...desk.doc, rule: (name as Rule) || null }));
  const size = select("size", (side) => desk.show({ ...desk.doc, size: Number(side) }));
  const labels = select("coordinates", (name) => desk.adjust({ labels: name as Doc["labels"] }));

  desk.watch((scene) => {
    const named = rules.map((name): Option => [name, words().rules[name]]);
    if (scene.record) setOptions(rule, [["", words().asRecorded], ...named], scene.doc.rule ?? "");
    else setOptions(rule, named, scene.rule);
    const basis = scene.record && scene.ruleBasis !== "chosen" && scene.ruleBasis;
    setText(byId("rule-basis"), basis ? words().ruleBases[basis](words().rules[scene.rule]) : "");

    setOptions(
      size,
      sizes.map((side): Option => [`${side}`, `${side}×${side}`]),
      `${scene.size}`,
    );
    const own: Option[] = scene.ownLabels ? [["own", words().ownLabels]] : [];
    setOptions(labels, [...own, ["notation", "h8"], ["row-col", words().rowCol]], scene.labels);
  });
}
