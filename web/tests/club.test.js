// Checking a club's games.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { command, scratch, written } from "./grade-command.js";
import {
  assertAccessible,
  assertInView,
  boardWith,
  fixture,
  pageTest,
  paste,
  phone,
  shows,
} from "./support.js";

const FIVE = ";B[aa];W[ab];B[ba];W[bb];B[ca];W[cb];B[da];W[db];B[ea]";
const FILES = {
  "games.sgf": readFileSync(fixture("games.sgf")),
  [`${"결승".normalize("NFD")}.sgf`]: `(;GM[4]PB[=흑 선수]PW[engine-z]DT[2026-03-14]RO[4]EV[Spring Cup]RE[W+]${FIVE})`,
  "typed.txt": "h8 h9 h8\n",
  "README.md": "# Our games\n",
  "standings.csv": "name,points\na,3\n",
  "photo.jpg": Buffer.from([0xff, 0xd8, 0xff, 0, 0, 1]),
  "board.txt": boardWith({}).replace("1 1", "1"),
};
for (const [name, content] of Object.entries(FILES)) written(`club/${name}`, content);

async function openClub(page) {
  await page.locator("#folder").setInputFiles(join(scratch, "club"));
  await shows(page, "#library-count", /8.*5/);
}

async function saved(page) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.locator("#save-table").click()]);
  return readFileSync(await file.path(), "utf8").split("\n");
}

pageTest("the findings and the table are the command's", {}, async (page) => {
  await openClub(page);
  await shows(page, "#library-count", "8 items · 5 findings");
  await shows(page, "#library-notes", "Skipped 3 files");
  for (const rule of [null, "freestyle"]) {
    if (rule) await page.locator("#rule").selectOption(rule);
    const flags = rule ? ["--rule", rule] : [];
    spawnSync(command, ["audit", "club", "-o", "audit.csv", "--force", "--lang", "en", ...flags], {
      cwd: scratch,
    });
    const expected = readFileSync(join(scratch, "audit.csv"), "utf8").split("\n");
    assert.deepEqual((await saved(page)).toSorted(), expected.toSorted());
  }
  await page.locator("#status").selectOption("irregular");
  const [header, ...rows] = await saved(page);
  assert.match(header, /^\ufefffile,game,/);
  assert.deepEqual(
    rows.map((row) => row.includes(",irregular,")),
    [true, true, false],
  );
});

pageTest("a search finds a status, a number, two names and Hangul from macOS", {}, async (page) => {
  await openClub(page);
  for (const [query, numbers] of [
    ["contradicted", "4 8"],
    ["결과 불일치", "4 8"],
    ["No. 3", "3"],
    ["#7", "7"],
    ["engine-z vs 흑 선수", "8"],
    ["engine-a – engine-b", "2"],
    ["결승", "8"],
    ["선수 spring".normalize("NFD"), "8"],
  ]) {
    await page.locator("#search").fill(query);
    assert.equal((await page.locator("#games .number").allTextContents()).join(" "), numbers, query);
  }
});

for (const [options, results] of [
  [{ viewport: { width: 1280, height: 720 } }, "Recorded: White won · Board: Black won"],
  [{ ...phone(320, 568), locale: "ko" }, "기록: 백 승 · 실제: 흑 승"],
]) {
  pageTest(
    `at ${options.viewport.width} px, what was asked for is in view and whole`,
    options,
    async (page) => {
      await page.locator("#pick-folder").scrollIntoViewIfNeeded();
      await openClub(page);
      await assertInView(page, "#library-count");
      await page.locator("#games").press("End");
      await shows(page, "#game-7 .results", results);
      await shows(page, "#game-7 .hint", /2026-03-14.*4.*Spring Cup/);
      await shows(page, "#caption", "engine-z");
      const isCut = (element) =>
        element.scrollWidth > element.clientWidth || element.scrollHeight > element.clientHeight + 1;
      for (const selector of ["#reasons", "#game-7 .results", "#game-7 .status"])
        assert.equal(await page.locator(selector).evaluate(isCut), false, selector);
      await page.locator("#read-as summary").click();
      await assertAccessible(page);

      await paste(page, boardWith({ row: 3 }));
      await shows(page, "#answer", "3 1");
      await assertInView(page, "#summary");
    },
  );
}

pageTest("a mistake in one board of five says that the rest was not read", {}, async (page) => {
  const boards = [1, 2, 3, 4, 5].map((row) => boardWith({ row }));
  await paste(page, boards.with(1, boards[1].replace("1 1", "1 7")).join("\n"));
  await shows(page, "#library-count", "2 boards · not read to the end");
  await shows(page, "#library-notes", /No\. 2.*line 22.*What follows was not read\./);
});
