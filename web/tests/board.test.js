import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { files } from "../scripts/server.js";
import {
  copied,
  DOUBLE_THREE,
  FALSE_THREE,
  fixture,
  PHONE,
  pageTest,
  point,
  shows,
  stones,
} from "./support.js";

test("the page weighs at most 600 KiB gzipped", (context) => {
  const bytes = files().reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
  context.diagnostic(`${Math.round(bytes / 1024)} KiB`);
  assert.ok(bytes > 0 && bytes <= 600 * 1024);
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
  await page.getByLabel("Rule").selectOption("freestyle");
  await shows(page, "#summary", "Black wins under the freestyle rule with move 19");
  await page.getByLabel("Rule").selectOption("standard");
  await page.getByLabel("Size").selectOption("19");
  await shows(page, "#summary", "White wins under the standard rule with move 20, j8");
  await page.getByLabel("Size").selectOption("5");
  await shows(page, "#summary", "Nobody has won");
  assert.equal(await page.getByRole("gridcell").count(), 25);
});

pageTest("stones go down by turns or freely, with undo, redo and clear", {}, async (page) => {
  await point(page, "a1").click();
  await shows(page, "#toast", "The game is over");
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
    await press("Tab", "Tab", "Tab");
    assert.equal(await page.locator(":focus").getAttribute("aria-label"), "h8, forbidden");
    await shows(page, "#summary[role=status]", "h8 is forbidden");
    await press("Escape");
    await shows(page, "#summary", "Black is to move");
    await press("ArrowUp", "Delete", "ArrowRight", "Enter");
    assert.equal(await stones(page, "black"), "i9 g8 i8 h7");
    await press("Control+z", "Control+z");
    assert.equal(await stones(page, "black"), "h9 g8 i8 h7");
    await press("Tab");
    assert.equal(await page.locator(":focus").getAttribute("value"), "turns");
  },
);

pageTest("the board can be copied and downloaded", { fragment: "#v=1&size=5&moves=a5.b5" }, async (page) => {
  assert.equal(await copied(page, "#copy-board"), `1 2 0 0 0\n${"0 0 0 0 0\n".repeat(4)}`);
  const download = async (kind) => {
    const [file] = await Promise.all([page.waitForEvent("download"), page.locator(`#${kind}`).click()]);
    assert.equal(file.suggestedFilename(), `omok.${kind}`);
    return readFileSync(await file.path());
  };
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

pageTest("a bad link is refused, and a reload keeps the board", {}, async (page) => {
  for (const [fragment, cause] of [
    ["#v=2", "newer version"],
    ["#v=1&moves=h8.h8", "already holds"],
    ["#v=1&rule=<b>", '"<b>" is not a rule'],
  ]) {
    await page.goto(new URL(fragment, page.url()).href);
    await shows(page, "#mistake", cause);
    await shows(page, "#summary", "White wins");
  }
  await page.locator("#clear").click();
  await point(page, "c3").click();
  await page.waitForURL(/moves=c3$/);
  await page.reload();
  await shows(page, "#summary", "White is to move");
});
