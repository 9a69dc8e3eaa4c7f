// The choice of an opening rule, and the decisions in it that are no point of the board.

import { type OpeningRule, openings } from "omok-referee";
import type { Desk } from "../desk.js";
import { byId, setAttribute, setOptions, setText } from "../dom.js";
import { withChoice, withOpening } from "../model/edits.js";
import { newOpening } from "../model/opening.js";
import type { Scene } from "../model/scene.js";
import { words } from "../words/index.js";

/** The choices that have a button, whose id is `choose-` and the choice. */
const BUTTONS = ["swap", "stay", "add-two", "announce"];

/** What the opening rule has to do with the size and the rule on show. */
function noteOf({ doc, opening, rule, size, isRuleChosen }: Scene): string {
  const name = doc.position?.opening?.name;
  if (!name) return "";
  const [own, usual] = [words().openings[name], newOpening(name, size).game.rule];
  if (!opening) return words().openingDoesNotFit(own);
  if (rule !== usual) return words().unusualRule(own, words().rules[usual], words().rules[rule]);
  return isRuleChosen ? "" : words().usualRule(own, words().rules[usual]);
}

export function startOpening(desk: Desk): void {
  const [rule, count] = [byId("opening", HTMLSelectElement), byId("announced", HTMLSelectElement)];
  rule.addEventListener("change", () =>
    desk.show(withOpening(desk.scene, (rule.value as OpeningRule) || null)),
  );
  for (const name of BUTTONS) {
    byId(`choose-${name}`).addEventListener("click", ({ detail }) => {
      const { scene } = desk;
      // The second half of a double tap would answer the next question unseen.
      if (!scene.position || detail > 1) return;
      desk.edit(withChoice(scene, scene.position, name === "announce" ? `announce:${count.value}` : name));
      // The button has gone, and the keyboard goes on from the next one or from the board.
      const next = document.querySelector<HTMLElement>("#choices button:not([hidden])");
      (next ?? byId("points").querySelector<HTMLElement>("[tabindex='0']"))?.focus({ preventScroll: true });
    });
  }

  desk.watch((scene) => {
    const { opening, isInOpening, laterSteps } = scene;
    const names = openings.map((one): [string, string] => [one, words().openings[one]]);
    setOptions(rule, [["", words().noOpening], ...names], opening?.name ?? "");
    setText(byId("opening-note"), noteOf(scene));

    const legal = isInOpening && opening ? opening.legalChoices() : [];
    const [taken = ""] = laterSteps;
    const numberOf = (choice: string): string[] => choice.match(/^announce:(\d+)$/)?.slice(1) ?? [];
    const numbers = legal.flatMap(numberOf);
    setOptions(
      count,
      numbers.map((number) => [number, number]),
      numberOf(taken)[0] ?? (numbers.includes(count.value) ? count.value : (numbers[1] ?? "")),
    );
    count.hidden = numbers.length === 0;
    for (const name of BUTTONS) {
      const button = byId(`choose-${name}`);
      button.hidden = !legal.some((choice) => choice.startsWith(name));
      // In a game that is being reviewed, the choice that was made stands out, and leads on.
      setAttribute(button, "aria-pressed", taken && `${taken.startsWith(name)}`);
    }
    // The row stays for the whole game, so that nothing else moves under a finger.
    byId("choices").hidden = !opening;
  });
}
