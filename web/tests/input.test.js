import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { fixture, pageTest, shows, stones } from "./support.js";

const BOARD = "○ ○ ○ ○ ○\n+ + + + +\n● ● ● ● +\n+ + + + +\n+ + + + +\n";

const pick = (page, name, content) =>
  page.locator("#file").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });

pageTest("pasted text is judged, and a mistake leaves the last good board", {}, async (page) => {
  await page.locator("#text").fill("h8 i9 j10");
  await shows(page, "#move-count", "3 / 3");
  assert.equal(await stones(page, "black"), "j10 h8");
  await page.locator("#text").fill(BOARD);
  await shows(page, "#answer", /^2\n1 1\n$/);
  for (const [text, cause] of [
    [BOARD.replace("● ● ● ● +", "● ● ● +"), /line 3: this row has 4 cells/],
    ["\na1 b2 a1", /line 2: .*move 3 is illegal/],
    ["a1 b2\nb1 what is this\nc1 c2 c3 c4 c5 d1 d2 d3", /line 2/],
    ["hello", /no board/],
  ]) {
    await page.locator("#text").fill(text);
    await shows(page, "#mistake[role=alert]", cause);
    assert.equal(await stones(page, "white"), "a5 b5 c5 d5 e5");
  }
  await page.locator("#text").fill("c3");
  await shows(page, "#summary", "White is to move");
  assert.equal(await page.locator("#mistake").textContent(), "");
});

pageTest("a dropped record is listed, filtered and stepped through", {}, async (page) => {
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "games.sgf"));
      return transfer;
    },
    readFileSync(fixture("games.sgf"), "utf8"),
  );
  await page.dispatchEvent("body", "drop", { dataTransfer });
  await shows(page, "#comment", "Five on the long diagonal.");
  assert.deepEqual(await page.locator("#games .status").allTextContents(), [
    "Confirmed",
    "Unverifiable",
    "Contradicted",
    "Irregular",
    "Unreadable",
  ]);
  await page.keyboard.press("ArrowLeft");
  await shows(page, "#move-count", "12 / 13");
  await page.getByRole("slider").fill("1");
  assert.equal(await stones(page, "black"), "h8");

  await page.locator("#status").selectOption("findings");
  await shows(page, "#library-count", "3 of 5 games");
  await page.locator("#games").press("ArrowDown");
  await shows(page, "#notes", "says that Black won, which the board contradicts");
  await page.locator("#rule").selectOption("standard");
  await shows(page, "#library-count", "2 of 5 games");
  await shows(page, "#summary", "Nobody has won yet under the standard rule");
  await page.locator("#search").fill("흑 선");
  await page.locator("#games [role=option]").click();
  await shows(page, "#notes", "move 3 is illegal");

  await pick(page, "notes.txt", "hello");
  await shows(page, "#mistake", "notes.txt: found no board");
  await shows(page, "#library-name", "games.sgf");
});

pageTest("names and comments stay text", {}, async (page) => {
  const markup = "<img src=x onerror=alert(1)>";
  await pick(page, `${markup}.sgf`, `(;GM[4]PB[${markup}];B[hh]C[${markup}];W[<img src=x>])`);
  await shows(page, "#notes", "<img src=x>");
  await page.locator("#back").click();
  for (const selector of ["#library-name", "#games", "#comment"]) await shows(page, selector, markup);
  assert.equal(await page.locator("main img").count(), 0);
});

pageTest("a large file is listed without freezing the page", {}, async (page) => {
  const moves = Array.from(
    { length: 60 },
    (_, i) => `;${"BW"[i % 2]}[${"acegikmo"[i % 8]}${"acegikmo"[i >> 3]}]`,
  ).join("");
  const games = Array.from({ length: 50_000 }, (_, i) => `(;GM[4]PB[engine-${i + 1}]${moves})\n`);
  await page.evaluate(() => {
    window.counts = new Set();
    setInterval(() => window.counts.add(document.getElementById("library-count").textContent));
  });
  await pick(page, "many.sgf.gz", gzipSync(games.join("")));
  await shows(page, "#library-count", /^50,000 games/);
  const counts = await page.evaluate(() => [...window.counts].filter((count) => count.startsWith("Reading")));
  assert.ok(counts.length > 0, "the page's timers ran while the file was being read");
  assert.ok((await page.locator("#games [role=option]").count()) < 30);

  await page.locator("#games").press("End");
  await shows(page, "#games [aria-selected=true]", "engine-50000");
  await page.locator("#search").fill("engine-4999");
  await shows(page, "#library-count", "11 of 50,000 games");
});
