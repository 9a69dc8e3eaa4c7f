// Wires the page together.

import { type Rule, rules } from "omok-referee";
import { byId, create, messageOf, revealBoard, setOptions } from "./dom.js";
import { startExports } from "./exports.js";
import { Input } from "./input.js";
import { fromFragment, NewerLinkError, toFragment } from "./link.js";
import { startPreferences, words } from "./preferences.js";
import { type Scene, withRule } from "./scene.js";
import { Table } from "./table.js";

/** By the names of their labels. The page opens on the first. */
const EXAMPLES = {
  exampleSix: "#v=1&rule=standard&moves=h8.i9.g8.j8.h10.h9.g9.i7.f8.i8.i10.i6.i5.k9.d8.j9.c8.l10.e8.h6",
  exampleFouls:
    "#v=1&rule=renju&moves=h8.h9.h10.h7.g8.h11.g9.f9.g10.h13.g13.i9.j11.i6.h6.i11.i10.e8.j9.j13.e11.f6.h14.g7.k7.f13",
  exampleCaro: "#v=1&rule=caro&moves=h8.e8.g8.h9.i8.g9.f8.k8.j8",
};
/** Browsers limit how often a page may rewrite its address. */
const ADDRESS_PAUSE_MS = 400;

const opening = fromFragment(EXAMPLES.exampleSix) as Scene;
const rule = byId("rule", HTMLSelectElement);
const table = new Table(opening, changed);
const input = new Input(table);
let addressTimer = 0;

function changed(): void {
  const options = rules.map((name): [string, string] => [name, words.rules[name]]);
  if (input.isBrowsing) setOptions(rule, [["", words.asRecorded], ...options], input.override ?? "");
  else setOptions(rule, options, table.scene.rule);

  // The address follows the board, so that a reload loses nothing.
  clearTimeout(addressTimer);
  if (location.hash || table.scene !== opening) {
    addressTimer = setTimeout(
      () => history.replaceState(null, "", toFragment(table.scene)),
      ADDRESS_PAUSE_MS,
    );
  }
}

function openLink(fragment: string): void {
  try {
    const scene = fromFragment(fragment);
    if (scene) {
      input.reset();
      table.open(scene);
    }
  } catch (error) {
    // The address stays as it came, for the visitor to mend or report.
    clearTimeout(addressTimer);
    input.report(
      `${words.badLink}: ${error instanceof NewerLinkError ? words.newerLink : messageOf(error)}.`,
    );
  }
}

rule.addEventListener("change", () => {
  if (input.isBrowsing) input.override = (rule.value as Rule) || null;
  else table.show(withRule(table.scene, rule.value as Rule));
});
for (const [name, fragment] of Object.entries(EXAMPLES)) {
  const button = create("button", { type: "button", class: "link", "data-text": name });
  button.addEventListener("click", () => {
    openLink(fragment);
    revealBoard();
  });
  byId("examples").append(button);
}
addEventListener("hashchange", () => openLink(location.hash));
startExports(table);
startPreferences(() => {
  table.render();
  input.render();
});
document.querySelector("main")?.removeAttribute("hidden");
table.render();
openLink(location.hash);
