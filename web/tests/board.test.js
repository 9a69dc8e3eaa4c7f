import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { dist } from "../scripts/server.js";
import {
  copied,
  DOUBLE_THREE,
  downloaded,
  FALSE_THREE,
  fixture,
  PHONE,
  pageTest,
  point,
  shows,
  stones,
} from "./support.js";

const loaded = new Set();
const watch = (context) => context.on("request", (request) => loaded.add(new URL(request.url()).pathname));

pageTest("the first load weighs at most 750 KiB gzipped", { prepare: watch }, async (page, context) => {
  await page.locator("#text").fill("h8");
  await shows(page, "#move-count", "1 / 1");
  const files = [...loaded].map((path) => join(dist, path.replace("/some/path/", "") || "index.html"));
  assert.ok(["worker.js", ".wasm"].every((ending) => files.some((file) => file.endsWith(ending))));
  assert.ok(!files.some((file) => file.includes("solver")), "the solver waits for its button");
  const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
  context.diagnostic(`${Math.round(bytes / 1024)} KiB`);
  assert.ok(bytes <= 750 * 1024, `${bytes} bytes`);
});

pageTest("it opens on an example with its verdict, and has others", {}, async (page) => {
  await shows(page, "#summary", "White wins");
  await shows(page, "#notes", "six does not win");
  assert.equal(await page.locator("#picture .winning, #picture .not-winning").count(), 2);
  assert.equal(await copied(page, "#copy-answer"), "2\n10 8\n");
  await page.getByRole("button", { name: "Forbidden points" }).click();
  await shows(page, "#notes", "f10 is forbidden");
  await page.getByRole("button", { name: "Enclosed five" }).click();
  await shows(page, "#notes", "enclosed at both ends");
});

pageTest("the verdict follows the rule and the size", {}, async (page) => {
  await page.locator("#rule").selectOption("freestyle");
  await shows(page, "#summary", "Black wins under the freestyle rule with move 19");
  await page.locator("#rule").selectOption("standard");
  await page.locator("#size").selectOption("19");
  await shows(page, "#summary", "White wins under the standard rule with move 20, (12, 10)");
  await page.locator("#size").selectOption("5");
  await shows(page, "#summary", "do not fit on 5×5");
  assert.equal(await page.getByRole("gridcell").count(), 25);
});

pageTest("stones go down by turns or freely, with undo, redo and clear", {}, async (page) => {
  await point(page, "a1").click();
  await shows(page, "#prompt", "The game is over");
  await page.locator("#undo").click();
  await shows(page, "#summary", "White is to move");
  await page.locator("#clear").click();
  for (const name of ["h8", "a1", "a1", "o15"]) await point(page, name).click();
  assert.deepEqual([await stones(page, "black"), await stones(page, "white")], ["o15 h8", "a1"]);
  await page.locator("#undo").click();
  assert.equal(await stones(page, "black"), "h8");
  await page.locator("#redo").click();
  await page.locator("#pass").click();
  await shows(page, "#summary", "Black is to move");

  await page.getByRole("radio", { name: "White" }).check();
  for (const name of ["b1", "c1", "d1", "e1"]) await point(page, name).click();
  await shows(page, "#summary", "White wins");
  await page.getByRole("radio", { name: "Erase" }).check();
  await point(page, "c1").click();
  await shows(page, "#answer", /^0\n$/);
});

pageTest(
  "a forbidden point shows its lines, is refused, and may be played anyway",
  { fragment: DOUBLE_THREE },
  async (page) => {
    await point(page, "h8").hover();
    await shows(page, "#summary", "h8 is forbidden to Black");
    await shows(page, "#notes", "g8-h8-i8");
    assert.equal(await page.locator("#picture .shape").count(), 2);
    await point(page, "c3").hover();
    await shows(page, "#summary", "Black is to move");
    await point(page, "h8").click();
    assert.equal(await stones(page, "black"), "h9 g8 i8 h7");
    await page.locator("#play-foul").click();
    await shows(page, "#summary", "White wins: Black's move 9");
  },
);

pageTest(
  "on a phone, a tap explains an apparent foul and a second plays it",
  { ...PHONE, fragment: FALSE_THREE },
  async (page) => {
    await point(page, "k2").tap();
    await shows(page, "#notes", "its only extension, n5, would be a double-four");
    assert.equal(await point(page, "k2").getAttribute("data-stone"), "");
    await point(page, "k2").tap();
    await shows(page, "#summary", "White is to move");
  },
);

pageTest(
  "the keyboard reaches the board, explains, plays, erases and undoes",
  { fragment: DOUBLE_THREE },
  async (page) => {
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await press("Tab", "Tab", "Tab", "Tab");
    assert.equal(await page.locator(":focus").getAttribute("aria-label"), "h8, forbidden to Black");
    await shows(page, "#summary[role=status]", "h8 is forbidden");
    await press("Escape");
    await shows(page, "#summary", "Black is to move");
    await press("ArrowUp", "Delete", "ArrowRight", "Enter");
    assert.equal(await stones(page, "black"), "i9 g8 i8 h7");
    await press("Control+z", "Control+z");
    assert.equal(await stones(page, "black"), "h9 g8 i8 h7");
    await press("Tab");
    assert.equal(await page.locator(":focus").getAttribute("id"), "back");
  },
);

pageTest("the board can be copied and downloaded", { fragment: "#v=1&size=5&moves=a5.b5" }, async (page) => {
  assert.equal(await copied(page, "#copy-board"), `1 2 0 0 0\n${"0 0 0 0 0\n".repeat(4)}`);
  const download = (kind) => downloaded(page, kind);
  assert.match(`${await download("svg")}`, /^<svg.*class="white"/s);
  assert.match(`${await download("sgf")}`, /SZ\[5\].*B\[aa\].*W\[ba\]/s);
  const png = await download("png");
  assert.deepEqual([`${png.subarray(1, 4)}`, png.readUInt32BE(16)], ["PNG", 528]);
  assert.ok(png.length > 20_000, "it is not blank");
});

pageTest("pinned links open for good, and come back the same when shared", {}, async (page) => {
  for (const { fragment, ...expected } of JSON.parse(readFileSync(fixture("links.json")))) {
    let link = new URL(fragment, page.url()).href;
    for (const _ of ["pinned", "shared"]) {
      await page.goto("about:blank");
      await page.goto(link);
      await shows(page, "#summary", expected.summary);
      const [rule, size] = [
        await page.locator("#rule").inputValue(),
        await page.locator("#size").inputValue(),
      ];
      const [black, white] = [await stones(page, "black"), await stones(page, "white")];
      assert.deepEqual({ rule, size, black, white, summary: expected.summary }, expected);
      link = await copied(page, "#share");
    }
  }
});

pageTest("a damaged link shows no verdict, and stays in the address", {}, async (page) => {
  const home = page.url();
  for (const [fragment, cause] of [
    ["#v=2", "needs a later omok"],
    ["#v=1&moves=h8.h8", /h8.* for moves/],
    ["#v=1&rule=<b>", /<b>.* for rule/],
    ["#v=1&size=99", /99.* for size/],
    ["#v=1&black=a1&white=A1", /A1.* for white/],
    ["#v=1&moves=h8&later=h8", /h8.* for later/],
  ]) {
    await page.goto("about:blank");
    await page.goto(new URL(fragment, home).href);
    await shows(page, "#notes", cause);
    await shows(page, "#summary", "This link cannot be opened");
    assert.deepEqual([await stones(page, "black"), await page.locator("#answer").textContent()], ["", ""]);
    assert.equal(decodeURI(new URL(page.url()).hash), fragment);
  }
  await page.locator("#clear").click();
  await point(page, "c3").click();
  await page.waitForURL(/moves=c3$/);
});
