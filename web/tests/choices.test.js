// A choice belongs to the input for which it was made.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { zipSync } from "fflate";
import { pageTest, paste, pick, shows, stones } from "./support.js";

const SAMPLE = readFileSync(new URL("../../examples/board.txt", import.meta.url), "utf8");
/** Black is 0 and White 1 here, which the board cannot prove. */
const ZEROS = `0 0 0 0 0\n1 1 1 1 -1\n${"-1 -1 -1 -1 -1\n".repeat(3)}`;
const SIX = "h8 a1 i8 a3 j8 a5 l8 a7 m8 a9 k8";

async function readAsSuggested(page) {
  await page.getByRole("button", { name: /^Read as 0,1/ }).click();
  await shows(page, "#answer", /^1\n1 1\n$/);
}

pageTest("symbols hold while a text is typed on, and for no other text", {}, async (page) => {
  const box = page.locator("#text");
  for (const replace of [
    () => paste(page, SAMPLE),
    () => box.fill(SAMPLE),
    () => pick(page, { "a.txt": SAMPLE }),
  ]) {
    await paste(page, ZEROS);
    await readAsSuggested(page);
    await box.press("Control+Home");
    await page.keyboard.type("1");
    await box.press("Delete");
    await shows(page, "#answer", /^0\n$/);
    await replace();
    await shows(page, "#answer", /^1\n8 6\n$/);
    assert.equal(await page.locator("#stones").inputValue(), "");
  }
});

pageTest("symbols are for one file of a folder or an archive, unless all are asked for", {}, async (page) => {
  const files = { "a.txt": ZEROS, "b.txt": SAMPLE, "c.txt": ZEROS };
  const zip = zipSync(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])),
  );
  for (const given of [files, { "all.zip": zip }]) {
    await pick(page, given);
    await shows(page, "#game-0", "Faulty board");
    await page.locator("#game-0").click();
    await readAsSuggested(page);
    await page.reload();
    await shows(page, "#game-0", "Black wins");
    await shows(page, "#game-1", "output 1, 8 6");
    await shows(page, "#game-2", "Faulty board");
  }
  await page.locator("#read-as summary").click();
  await page.locator("#every-file").check();
  await shows(page, "#game-2", "Black wins");
});

pageTest("a rule and a size do not reach the next input", {}, async (page) => {
  const psq = SIX.split(" ").map((name) => `${name.charCodeAt(0) - 96},${name.slice(1)},0\n`);
  const game = `Piskvorky 15x15, 11:11, 0\n${psq.join("")}1,11,0\n-1\n`;
  await page.locator("#rule").selectOption("renju");
  await pick(page, { "1.psq": game, "2.psq": game });
  await shows(page, "#library-count", "2 games · no findings");
  await page.locator("#rule").selectOption("renju");
  await shows(page, "#library-count", "2 games · 2 findings");
  await page.locator("#size").selectOption("19");
  await paste(page, SIX);
  await shows(page, "#summary", "Nobody has won yet under the standard rule");
  assert.equal(await page.locator("#size").inputValue(), "15");

  await page.locator("#rule").selectOption("freestyle");
  await page.locator("#text").press("Control+End");
  for (const _ of "k8") await page.keyboard.press("Backspace");
  await shows(page, "#summary", "Nobody has won yet under the freestyle rule");

  await pick(page, { "free.sgf": "(;GM[4]SZ[9]RU[freestyle];B[ee])" });
  await shows(page, "#rule-basis", "states its rule: Freestyle");
  await page.locator("#clear").click();
  await paste(page, "h8 o15");
  await shows(page, "#summary", "under the standard rule. Black is to move");
  assert.equal(await stones(page, "white"), "o15");
});
