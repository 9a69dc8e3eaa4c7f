// A search for a forced win, its line on the board, and the visitor's own work beneath it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { checkProof } from "../../bindings/js/dist/index.js";
import { assertAccessible, openGames, PHONE, pageTest, point, shows, stones } from "./support.js";

/** White wins by i9 h9 i7. */
const TRAP = "#v=1&rule=renju&moves=f8.j6.g8.k5.h10.l4.m3.j9.m9.k9.a1.l9.a3";
const OPEN_THREE = "#v=1&rule=standard&moves=f8.d8.g8.a1.h8";

const stored = (page) => page.evaluate(() => JSON.parse(localStorage.getItem("omok-session-1")).steps);

pageTest("a win is stepped through, and the game is as it was", { fragment: TRAP }, async (page) => {
  const [before, white] = [await stored(page), await stones(page, "white")];
  await page.getByRole("button", { name: "Find a forced win" }).press("Enter");
  await shows(page, "#summary", "White wins in two fours: the last block, h8, is forbidden to Black.");
  await shows(page, "#move-count", "3 / 3");
  await shows(page, "#leave-study:focus", "Back to the game");
  assert.equal(await stones(page, "white"), "i9 j9 k9 l9 i7 j6 k5 l4");
  assert.equal(await page.locator("#picture .forbidden").count(), 1);
  await assertAccessible(page);

  await page.keyboard.press("ArrowLeft");
  await shows(page, "#notes li:last-child", "2. Black blocks at h9.");
  assert.equal(await page.locator("#move").getAttribute("aria-valuetext"), "2. Black blocks at h9.");
  await point(page, "b2").click();
  await shows(page, "#prompt-text", "only show a line");
  await page.locator("#language").click();
  await shows(page, "#notes li:last-child", "2. 흑이 h9에 두어 막습니다.");

  const [file] = await Promise.all([page.waitForEvent("download"), page.locator("#save-proof").click()]);
  assert.equal(checkProof(readFileSync(await file.path())), "white");
  await page.keyboard.press("Escape");
  await shows(page, "#move-count", "13 / 13");
  assert.deepEqual([await stored(page), await stones(page, "white")], [before, white]);

  // The worker is kept, and the line can become the visitor's own, for one Undo.
  await page.context().setOffline(true);
  await page.locator("#find-win").click();
  await page.locator("#play-line").click();
  await shows(page, "#move-count", "16 / 16");
  await page.locator("#undo").click();
  await shows(page, "#move-count", "13 / 13");
});

pageTest(
  "the defences are marked and can be played, in Korean on a phone",
  { ...PHONE, locale: "ko", fragment: OPEN_THREE },
  async (page) => {
    await page.locator("#find-win").tap();
    await shows(page, "#summary", "이기는 수순은 없습니다");
    await page.locator("#leave-study").tap();
    await page.locator("#find-defences").tap();
    await shows(page, "#notes", "백은 e8, i8, j8 중 한 곳에 두면");
    assert.equal(await page.locator("#picture .defence").count(), 3);
    await assertAccessible(page);
    await page.locator("#forward").tap();
    assert.equal(await stones(page, "black"), "f8 g8 h8 i8");
    await page.locator("#back").tap();
    await point(page, "j8").tap();
    await shows(page, "#move-count", "6 / 6");
  },
);

pageTest("a block that loses later is named", {}, async (page) => {
  await page.getByRole("button", { name: "A win to find" }).click();
  await point(page, "i9").click();
  await page.locator("#find-defences").click();
  await shows(page, "#notes", "Black can block at h9, but then White wins with one four: its block, h8,");
});

pageTest(
  "four in a row is played, and the solver says that it does not know it",
  { fragment: "#v=1&rule=four-in-a-row&size=6&moves=a1.b1.a2.b2.a3.b3" },
  async (page) => {
    await page.locator("#find-win").click();
    await shows(page, "#search-note", "does not know this rule");
    await point(page, "a4").click();
    await shows(page, "#summary", "Black wins under the four-in-a-row rule");
    assert.equal(await page.locator("#picture .winning").count(), 1);
  },
);

/** Eighteen threes that never meet can be made into fours in more orders than any budget allows. */
const stonesAt = (columns) =>
  [1, 6, 11, 16, 21, 26].flatMap((row) => [...columns].map((col) => col + row)).join(".");
const ENDLESS = `#v=1&size=26&black=${stonesAt("bcdjklrst")}&white=${stonesAt("aiq")}&turn=black`;

pageTest(
  "a search that gives up can be made longer, and stopped as it runs",
  { fragment: ENDLESS },
  async (page) => {
    await page.locator("#find-win").click();
    await shows(page, "#summary", "The search stopped before it found a forced win for Black.");
    await page.locator("#search-longer").click();
    await page.locator("#stop-search").click();
    await shows(page, "#search-note", "Stopped.");
    await shows(page, "#summary", "Nobody has won");
  },
);

pageTest("a search that is stopped or overtaken shows no answer", { fragment: TRAP }, async (page) => {
  // The reader has its own copy of the module by now.
  await page.waitForLoadState("networkidle");
  await page.context().route("**/*.wasm", () => {}, { times: 2 });
  const start = async () => {
    const [worker] = await Promise.all([
      page.waitForEvent("worker", (worker) => worker.url().endsWith("solver.js")),
      page.context().waitForEvent("request", (request) => request.url().endsWith(".wasm")),
      page.locator("#find-win").click(),
    ]);
    await shows(page, "#search-note", "Searching");
    return { ended: new Promise((resolve) => worker.on("close", resolve)) };
  };
  const stopped = await start();
  await page.locator("#stop-search").click();
  await shows(page, "#search-note", "Stopped.");
  await stopped.ended;

  const overtaken = await start();
  await page.locator("#rule").selectOption("freestyle");
  await overtaken.ended;
  await shows(page, "#summary", "Nobody has won yet");
  assert.equal(await page.locator("#search-note").textContent(), "");

  await page.context().route("**/*.wasm", (route) => route.fulfill({ body: "<html>" }), { times: 1 });
  await page.locator("#find-win").click();
  await shows(
    page,
    "#search-note",
    /^The solver could not be downloaded. Check the network, and try again.$/,
  );
  await page.locator("#rule").selectOption("renju");
  await page.locator("#find-win").click();
  await shows(page, "#summary", "White wins in two fours");

  // A finished game has nothing to search, and another position takes the answer away.
  await openGames(page);
  await shows(page, "#summary", /^Black wins/);
  assert.equal(await page.locator("#solving").isVisible(), false);
});
