// The choice of an opening rule, and the decisions in it that are no point of the board.

import { type OpeningRule, openings } from "omok-referee";
import type { Desk } from "../desk.js";
import { byId, onClick, setOptions, setText } from "../dom.js";
import { withChoice, withOpening } from "../model/edits.js";
import { words } from "../words/index.js";

/** The choices that have a button, whose id is `choose-` and the choice. */
const BUTTONS = ["swap", "stay", "add-two", "announce"];

export function startOpening(desk: Desk): void {
  const [rule, count] = [byId("opening", HTMLSelectElement), byId("announced", HTMLSelectElement)];
  rule.addEventListener("change", () =>
    desk.show(withOpening(desk.scene, (rule.value as OpeningRule) || null)),
  );
  for (const name of BUTTONS) {
    onClick(`choose-${name}`, () => {
      const { scene } = desk;
      if (scene.position)
        desk.show(withChoice(scene, scene.position, name === "announce" ? `announce:${count.value}` : name));
      // The button has gone, and the keyboard goes on from the next one or from the board.
      const next = document.querySelector<HTMLElement>("#choices:not([hidden]) button:not([hidden])");
      (next ?? byId("points").querySelector<HTMLElement>("[tabindex='0']"))?.focus({ preventScroll: true });
    });
  }

  desk.watch(({ doc, opening, position, isInOpening }) => {
    const name = doc.position?.opening?.name ?? "";
    setOptions(
      rule,
      [["", words().noOpening], ...openings.map((one): [string, string] => [one, words().openings[one]])],
      name,
    );
    setText(byId("opening-note"), name && position && !opening ? words().openingAtOwnSize : "");

    const legal = isInOpening && opening ? opening.legalChoices() : [];
    const numbers = legal.flatMap((choice) => choice.match(/^announce:(\d+)$/)?.[1] ?? []);
    setOptions(
      count,
      numbers.map((number) => [number, number]),
      numbers.includes(count.value) ? count.value : (numbers[1] ?? ""),
    );
    count.hidden = numbers.length === 0;
    const offered = BUTTONS.filter((button) => legal.some((choice) => choice.startsWith(button)));
    for (const button of BUTTONS) byId(`choose-${button}`).hidden = !offered.includes(button);
    byId("choices").hidden = offered.length === 0;
  });
}
