import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import {
  assertAccessible,
  boardWith,
  downloaded,
  fixture,
  pageTest,
  paste,
  pick,
  point,
  shows,
  stones,
} from "./support.js";

const BOARD = "○ ○ ○ ○ ○\n+ + + + +\n● ● ● ● +\n+ + + + +\n+ + + + +\n";

pageTest("pasted text is judged, and a mistake leaves the last good board", {}, async (page) => {
  await page.locator("#text").fill("h8 i9 j10");
  await shows(page, "#move-count", "3 / 3");
  assert.equal(await stones(page, "black"), "j10 h8");
  await page.locator("#text").fill(BOARD);
  await shows(page, "#answer", /^2\n1 1\n$/);
  for (const [text, cause] of [
    [BOARD.replace("● ● ● ● +", "● ● ● +"), /line 3: this row has 4 cells/],
    ["hello", /line 1: .*hello.*Choose the form/],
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

  await pick(page, { "notes.txt": "hello" });
  await shows(page, "#mistake", "notes.txt: line 1: ");
  await shows(page, "#library-name", "games.sgf");
});

pageTest("names and comments stay text", {}, async (page) => {
  const markup = "<img src=x onerror=alert(1)>";
  await pick(page, { [`${markup}.sgf`]: `(;GM[4]PB[${markup}];B[hh]C[${markup}];W[<img src=x>])` });
  await shows(page, "#notes", "<img src=x>");
  await page.locator("#back").click();
  for (const selector of ["#library-name", "#games", "#caption", "#comment"])
    await shows(page, selector, markup);
  assert.equal(await page.locator("main img").count(), 0);
});

pageTest("a large file is listed with its progress, and without freezing the page", {}, async (page) => {
  const moves = Array.from(
    { length: 60 },
    (_, i) => `;${"BW"[i % 2]}[${"acegikmo"[i % 8]}${"acegikmo"[i >> 3]}]`,
  ).join("");
  const games = Array.from({ length: 50_000 }, (_, i) => `(;GM[4]PB[engine-${i + 1}]${moves})\n`);
  await page.evaluate(() => {
    window.seen = new Set();
    const bars = ["progress", "library-progress"].map((id) => document.getElementById(id));
    const look = () => {
      for (const bar of bars) if (bar.checkVisibility()) window.seen.add(bar.id);
    };
    // Before anything has been read, and then whenever the page's timers get to run.
    document.addEventListener("change", look);
    setInterval(look);
  });
  await pick(page, { "many.sgf.gz": gzipSync(games.join("")) });
  await shows(page, "#library-count", /^50,000 games/);
  assert.deepEqual(await page.evaluate(() => [...window.seen]), ["progress", "library-progress"]);
  await page.locator("#library-progress").waitFor({ state: "hidden" });
  assert.ok((await page.locator("#games [role=option]").count()) < 30);

  await page.locator("#games").press("End");
  await shows(page, "#games [aria-selected=true]", "engine-50000");
  await page.locator("#search").fill("engine-4999");
  await shows(page, "#library-count", "11 of 50,000 games");
});

const THREE = [
  boardWith({ row: 2, col: 3 }),
  boardWith({ length: 6 }),
  boardWith({ stone: 2, row: 19, col: 6 }),
];
const rows = (page) => page.locator("#games [role=option]").allInnerTexts();
const psq = (moves) =>
  `Piskvorky 15x15, 11:11, 0\n${[...Array(moves).keys()].map((i) => `${i + 1},8,0\n`).join("")}-1\n`;

async function assertThreeBoards(page) {
  await shows(page, "#library-count", "3 boards");
  assert.deepEqual(await page.locator("#games .status").allTextContents(), [
    "Black wins",
    "No winner",
    "White wins",
  ]);
  await page.locator("#game-2").click();
  await shows(page, "#answer", /^2\n19 6\n$/);
  await page.locator("#clear").click();
  await page.locator("#library").waitFor({ state: "hidden" });
}

pageTest("several boards are listed with each verdict, from text, a file or a zip", {}, async (page) => {
  await paste(page, THREE.join("\n"));
  await assertThreeBoards(page);
  await pick(page, { "three.txt": THREE.join("\n") });
  await assertThreeBoards(page);
  await pick(page, {
    "tests.zip": zipSync(Object.fromEntries(THREE.map((text, i) => [`${i + 1}.in`, Buffer.from(text)]))),
  });
  await shows(page, "#game-2", "3.in");
  await assertThreeBoards(page);
  await page.locator("#undo").click();
  await page.locator("#rule").selectOption("freestyle");
  await shows(page, "#game-1", "Black wins");
});

pageTest("every file is listed under its name, and a bad one does not cost the others", {}, async (page) => {
  const files = Object.fromEntries([10, 1, 2, 3, 4].map((moves) => [`round-${moves}.psq`, psq(moves)]));
  const more = { "more.zip": zipSync({ "inner.sgf": Buffer.from("(;GM[4]PB[a]PW[b];B[hh])") }) };
  await pick(page, { ...files, ...more, "board.txt": THREE[0], "notes.txt": "hello" });
  await shows(page, "#library-count", "7 items");
  await shows(page, "#library-name", "8 files");
  const names = (await rows(page)).map((text) => text.match(/\S+\.(psq|txt|sgf)/)[0]);
  assert.deepEqual(names, [
    "board.txt",
    "more.zip/inner.sgf",
    ...[1, 2, 3, 4, 10].map((n) => `round-${n}.psq`),
  ]);
  await page.locator("#search").fill("round-10");
  await page.locator("#games [role=option]").click();
  await shows(page, "#caption", "No. 7 · round-10.psq");
});

pageTest("a folder is read whole, dropped or picked", {}, async (page, context) => {
  const root = mkdtempSync(join(tmpdir(), "omok-"));
  context.after(() => rmSync(root, { recursive: true }));
  const folder = join(root, "league");
  mkdirSync(join(folder, "final"), { recursive: true });
  for (let game = 1; game <= 120; game++) writeFileSync(join(folder, `${game}.psq`), psq(3));
  writeFileSync(join(folder, "final", "last.psq"), psq(4));
  writeFileSync(join(folder, ".DS_Store"), "hello");

  const browser = await page.context().newCDPSession(page);
  const drop = async () => {
    const data = { items: [], files: [folder], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"])
      await browser.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
  };
  for (const open of [drop, () => page.locator("#folder").setInputFiles(folder)]) {
    await open();
    await shows(page, "#library-count", /^121 games/);
    await page.locator("#games").press("End");
    await shows(page, "#caption", "league/final/last.psq");
    await page.locator("#clear").click();
  }
});

pageTest("a second paste takes the place of the first, in a box that shows it whole", {}, async (page) => {
  await paste(page, THREE[0]);
  await shows(page, "#answer", /^1\n2 3\n$/);
  assert.ok(await page.locator("#text").evaluate((box) => box.scrollHeight <= box.clientHeight));
  await paste(page, THREE[2]);
  await shows(page, "#answer", /^2\n19 6\n$/);
  await page.keyboard.insertText(THREE[1]);
  await shows(page, "#answer", /^0\n$/);
  assert.equal(await page.locator("#text").inputValue(), THREE[1]);
  await page.locator("#undo").click();
  assert.equal(await page.locator("#text").inputValue(), THREE[2]);

  for (const moves of ["h8 i9 j10", "a1 a2"]) await paste(page, moves);
  await shows(page, "#move-count", "2 / 2");
  await page.keyboard.type(" a3 ");
  await paste(page, "a4");
  await shows(page, "#move-count", "4 / 4");
  await page.getByRole("button", { name: "Clear the text" }).click();
  assert.equal(await page.locator("#text").inputValue(), "");
});

pageTest("a refusal leads to the control that settles it, for that input only", {}, async (page) => {
  for (const [text, setting, value, moves] of [
    ["h8 s19 a1", "size", "19", 3],
    ["h8 h9 i8 i9 j8 j9\nk8 k9 l8\n", "form", "sheet", 9],
    ["(;GM[4]RU[house rules];B[hh])", "rule", "renju", 1],
  ]) {
    await paste(page, text);
    await page
      .locator("#mistake")
      .getByRole("button", { name: `Choose the ${setting}` })
      .click();
    assert.doesNotMatch(await page.locator("main").textContent(), /--\w|options\./);
    await page.locator("#read-as select:focus").selectOption(value);
    await shows(page, "#move-count", `${moves} / ${moves}`);
    await shows(page, "#notices", `as you chose: ${value}.`);
  }
});

pageTest("garbled text is not saved, and its encoding can be chosen", {}, async (page) => {
  const gbk = Buffer.from("(;GM[4]PB[\xd5\xc5\xc8\xfd];B[hh])", "latin1");
  await pick(page, { "gbk.sgf": gbk });
  await shows(page, "#notices", "not UTF-8");
  await page.locator("#sgf").click();
  await shows(page, "#flash", "not saved");
  await paste(page, "hello");
  await shows(page, "#mistake", "hello");
  await page.locator("#notices").getByRole("button", { name: "Choose the encoding" }).click();
  await page.locator("#read-as select:focus").selectOption("GBK");
  await shows(page, "#caption", "张三");
  await assertAccessible(page);
  await page.reload();
  await shows(page, "#game-0", "张三");
  assert.match(`${await downloaded(page, "sgf")}`, /PB\[张三\]/);
  await pick(page, { "other.sgf": gbk });
  await shows(page, "#notices", "not UTF-8");
});

pageTest("a forbidden move loses, and an illegal one leaves no verdict", {}, async (page) => {
  await paste(page, "Rule: renju\ng8 a1 i8 a3 h7 a5 h9 a7 h8");
  await shows(page, "#answer", /^2\n8 8\n$/);
  await paste(page, "1. h8 h9\n2. h8 i9\n");
  await shows(page, "#mistake", /^line 2: .*h8/);
  for (const [sgf, why] of [
    ["(;GM[4];B[hh];W[hg];B[hh])", "the record is illegal"],
    [psq(3).replace("-1\n", ""), "the file ends before"],
  ]) {
    await paste(page, sgf);
    await shows(page, "#summary", why);
    assert.equal(await page.locator("#answer").textContent(), "");
    await page.locator("#back").click();
    await shows(page, "#answer", /^0\n$/);
  }
});

pageTest("the SGF of a board with two fives loads back", {}, async (page) => {
  const loadsBack = async () => {
    const before = [await stones(page, "black"), await stones(page, "white")];
    const sgf = await downloaded(page, "sgf");
    await page.locator("#clear").click();
    await pick(page, { "both.sgf": sgf });
    await shows(page, "#game-0", "Both have five");
    assert.deepEqual([await stones(page, "black"), await stones(page, "white")], before);
  };
  await paste(page, "11111\n00000\n22222\n00000\n00000");
  await shows(page, "#summary", /both/i);
  await loadsBack();
  await paste(page, "a1 a2 b1 b2 c1 c2 d1 d2 e1");
  await shows(page, "#move-count", "9 / 9");
  await page.locator("#tool label", { hasText: "White" }).click();
  await point(page, "e2").click();
  await loadsBack();
});

pageTest("pasted games give what the same file gives", {}, async (page) => {
  const verdicts = async () => [
    await page.locator("#summary, #notes, #notices").allTextContents(),
    await stones(page, "black"),
  ];
  for (const [text, sign] of [
    [readFileSync(fixture("games.sgf"), "utf8"), "Black wins"],
    ["(;GM[4];B[hh];W[hg];B[hh])", "There is no verdict"],
  ]) {
    const seen = [];
    for (const give of [() => pick(page, { "games.txt": text }), () => paste(page, text)]) {
      await page.getByRole("button", { name: "Six in a row" }).click();
      await give();
      await shows(page, "#summary", sign);
      seen.push(await verdicts());
    }
    assert.deepEqual(seen[1], seen[0]);
    if (sign === "Black wins") await shows(page, "#game-4", "Unreadable");
    else await shows(page, "#notes", "is illegal");
  }
});

pageTest("a mistake is said in the page's language, and follows it", { locale: "ko-KR" }, async (page) => {
  await paste(page, BOARD.replace("● ● ● ● +", "● ● ● +"));
  await shows(page, "#mistake", /^[^a-z]*3[^a-z]*$/i);
  await page.locator("#language").click();
  await shows(page, "#mistake", "line 3");
  await page.locator("#language").click();
  await pick(page, { 1: "(;GM[4]SZ[99];B[hh])" });
  await shows(page, "#mistake", /^1: [^a-z]*99[^a-z]*$/);
});

pageTest("the readers' warnings are shown, and a doubt about symbols can be settled", {}, async (page) => {
  await pick(page, { "odd.sgf": "(;GM[4];B[aa])(;GM[4]RE[gibberish];B[hh])" });
  await shows(page, "#library-notes", /No\. 2.*gibberish/);
  await page.locator("#status").selectOption("findings");
  await shows(page, "#library-count", "1 of 2 games");
  await page.locator("#status").selectOption("warned");
  await page.locator("#games [role=option]").filter({ hasText: "Warning" }).click();
  await shows(page, "#notices", "gibberish");

  await paste(page, "O O O O O\n. . . . .\nX X X X .\n. . . . .\n. . . . .\n");
  await shows(page, "#mistake", /either could be Black.*Read as o,x/);
  await page.locator("#language").click();
  await shows(page, "#mistake", "o,x 기호로 읽기");
  await page.locator("#language").click();
  await page.getByRole("button", { name: /^Read as/ }).click();
  await shows(page, "#answer", /^1\n1 1\n$/);
  await page.locator("#read-as summary").click();
  await page.locator("#stones").fill("x");
  await page.locator("#stones").press("Enter");
  await shows(page, "#mistake", "two or three different symbols");
  await page.locator("#stones").fill("x,o");
  await page.locator("#stones").press("Enter");
  await shows(page, "#answer", /^2\n1 1\n$/);
});

pageTest("a doubtful board in a list is settled from its entry", {}, async (page) => {
  await pick(page, { "a.txt": "O O O O O\n. . . . .\nX X X X .\n. . . . .\n. . . . .\n", "b.txt": "h8" });
  await page.locator("#game-0").click();
  await shows(page, "#summary", "cannot be read");
  await page.locator("#notices").getByRole("button", { name: "Read as o,x" }).click();
  await shows(page, "#game-0", "Black wins");
  await shows(page, "#answer", /^1\n1 1\n$/);
});

pageTest("a rule that was only inferred is told from a stated one", {}, async (page) => {
  await pick(page, { "cup.sgf": "(;GM[4]GN[renju];B[hh])(;GM[4];B[hh])" });
  await shows(page, "#game-0", "Renju (inferred)");
  await shows(page, "#game-1", "Standard (assumed)");
  await page.reload();
  await shows(page, "#rule-basis", "Renju is inferred");
  const written = `${await downloaded(page, "sgf")}`;
  assert.doesNotMatch(written, /RU\[/);
  await paste(page, written);
  await page.locator("#library").waitFor({ state: "hidden" });
  await shows(page, "#rule-basis", "Renju is inferred");
});

pageTest("a diagram keeps its own labels, through an edit too", {}, async (page) => {
  await paste(
    page,
    `  A B C D E F\n${["x x x x . .", ". . . . . .", "o o o . . .", ". . . . . o", ". . . . . .", ". . . . . ."].map((row, i) => `${i + 1} ${row}\n`).join("")}`,
  );
  await page.getByRole("gridcell", { name: "a1, Black" }).waitFor();
  await point(page, "e6").click();
  await shows(page, "#notes", "a1 to e1");
  await page.locator("#coordinates").selectOption("notation");
  await shows(page, "#notes", "a6 to e6");
});

pageTest("reading goes on after the network has gone", {}, async (page) => {
  await paste(page, THREE[0]);
  await shows(page, "#answer", /^1\n2 3\n$/);
  await page.context().route("**/*", (route) => route.abort());
  await page.context().setOffline(true);
  for (const row of [3, 4, 5]) {
    await paste(page, boardWith({ row }));
    await shows(page, "#answer", `${row} 1`);
  }
  await pick(page, { "a.psq": psq(4) });
  await shows(page, "#move-count", "4 / 4");
});
