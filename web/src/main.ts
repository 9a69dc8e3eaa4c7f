// Wires the page together.

import { Desk } from "./desk.js";
import { byId, create, revealBoard } from "./dom.js";
import { offerDownloads } from "./downloads.js";
import { Memory } from "./memory.js";
import type { Doc } from "./model/document.js";
import { fromFragment } from "./model/link.js";
import { startPreferences } from "./preferences.js";
import { startControls } from "./views/controls.js";
import { startExports } from "./views/exports.js";
import { Input } from "./views/input.js";
import { Library } from "./views/library.js";
import { startNotices } from "./views/notices.js";
import { startOpening } from "./views/opening.js";
import { startSettings } from "./views/settings.js";
import { startSolving } from "./views/solving.js";
import { Table } from "./views/table.js";
import { allWords } from "./words/index.js";

/** By the names of their labels. The page opens on the first. */
const EXAMPLES = {
  exampleSix: "#v=1&rule=standard&moves=h8.i9.g8.j8.h10.h9.g9.i7.f8.i8.i10.i6.i5.k9.d8.j9.c8.l10.e8.h6",
  exampleFouls:
    "#v=1&rule=renju&moves=h8.h9.h10.h7.g8.h11.g9.f9.g10.h13.g13.i9.j11.i6.h6.i11.i10.e8.j9.j13.e11.f6.h14.g7.k7.f13",
  exampleCaro: "#v=1&rule=caro&moves=h8.e8.g8.h9.i8.g9.f8.k8.j8",
  exampleWin: "#v=1&rule=renju&moves=f8.j6.g8.k5.h10.l4.m3.j9.m9.k9.d12.l9.e4",
};

const memory = new Memory(fromFragment(EXAMPLES.exampleSix) as Doc);
const desk = new Desk(memory.history);
const table = new Table(desk);
const library = new Library(desk);
const input = new Input(desk, library, memory.draft);
startControls(desk);
startSettings(desk);
startOpening(desk);
startSolving(desk);
startNotices(desk);
startExports(desk, table, library);
memory.follow(desk, input);

for (const [name, fragment] of Object.entries(EXAMPLES)) {
  const button = create("button", { type: "button", class: "link", "data-text": name });
  button.addEventListener("click", () => {
    desk.show(fromFragment(fragment) as Doc);
    revealBoard();
  });
  byId("examples").append(button);
}
startPreferences(allWords, () => desk.render());
document.querySelector("main")?.removeAttribute("hidden");
desk.render();
offerDownloads();
