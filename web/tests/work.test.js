// Nothing that the visitor gave or played is lost.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import sgf from "@sabaki/sgf";
import {
  copied,
  downloaded,
  fixture,
  GAME,
  openGames,
  pageTest,
  paste,
  pick,
  play,
  point,
  shows,
  stones,
} from "./support.js";

const choose = (page, id, value) => page.locator(`#${id}`).selectOption(value);
const picture = (page) => page.locator("#picture").innerHTML();

/** The downloaded SGF as an independent reader sees it: its text, its root, and its main line. */
async function readSgf(page) {
  const text = `${await downloaded(page, "sgf")}`;
  const [root, ...others] = sgf.parse(text);
  assert.deepEqual(others, []);
  const line = [root];
  while (line.at(-1).children[0]) line.push(line.at(-1).children[0]);
  return { text, root: root.data, line, moves: line.flatMap(({ data }) => data.B ?? data.W ?? []).join(" ") };
}

for (const [how, give] of Object.entries({
  played: play,
  pasted: (page, moves) => paste(page, moves.join(" ")),
})) {
  pageTest(`a ${how} game keeps the stones that do not fit a smaller board`, {}, async (page) => {
    await give(page, GAME);
    await shows(page, "#move-count", "14 / 14");
    const before = await picture(page);
    await choose(page, "size", "9");
    await shows(page, "#summary", "4 stones do not fit on 9×9");
    await point(page, "a1").click();
    await shows(page, "#prompt", "First make room");
    assert.match(await copied(page, "#share"), new RegExp(`size=15&moves=${GAME.join(".")}$`));
    await page.reload();
    await choose(page, "size", "6");
    await page.getByRole("button", { name: "Back to 15×15" }).click();
    assert.equal(await picture(page), before);
  });

  pageTest(`a ${how} game keeps the moves after a foul, over a reload`, {}, async (page) => {
    await give(page, GAME);
    await shows(page, "#move-count", "14 / 14");
    const before = await picture(page);
    await choose(page, "rule", "renju");
    await page.reload();
    await shows(page, "#summary", "White wins: Black's move 9");
    await shows(page, "#notices", "5 later moves follow");
    const { root, moves } = await readSgf(page);
    assert.deepEqual([root.RU, moves.split(" ").length], [["renju"], 14]);
    await choose(page, "rule", "standard");
    assert.equal(await picture(page), before);
  });
}

pageTest(
  "a link carries the moves after a foul",
  { fragment: `#v=1&moves=${GAME.join(".")}` },
  async (page) => {
    await choose(page, "rule", "renju");
    const link = await copied(page, "#share");
    await page.locator("#clear").click();
    await page.waitForURL(/moves=$/);
    await page.goto(link);
    await shows(page, "#notices", "5 later moves follow");
  },
);

pageTest(
  "a six that a smaller board cuts does not win",
  { fragment: "#v=1&black=c8.d8.e8.f8.g8.h8" },
  async (page) => {
    await choose(page, "size", "9");
    await shows(page, "#summary", "1 stone does not fit");
    assert.deepEqual(
      [await page.locator("#picture .winning").count(), await page.locator("#answer").textContent()],
      [0, ""],
    );
    await page.getByRole("button", { name: "Remove them" }).click();
    await shows(page, "#summary", "Black wins");
  },
);

// At the edge, a1-b1-c1 is no three. With room around it, it is.
pageTest(
  "growing the board keeps the moves after a new foul",
  { fragment: "#v=1&rule=renju&moves=b1.h8.c1.h10.a2.j8.a3.j10.a1.m13" },
  async (page) => {
    await choose(page, "size", "21");
    await shows(page, "#notices", "1 later move follows");
    await page.reload();
    await choose(page, "size", "15");
    await shows(page, "#move-count", "10 / 10");
  },
);

pageTest(
  "an edit says that it drops the later moves, and repeating a move drops none",
  { fragment: `#v=1&moves=${GAME.join(".")}` },
  async (page) => {
    await page.locator("#move").fill("2");
    await point(page, "i8").click();
    await shows(page, "#move-count", "3 / 14");
    await point(page, "a1").click();
    await shows(page, "#prompt-text", "11 later moves were dropped");
    await page.locator("#undo").click();
    await choose(page, "rule", "renju");
    await page.locator("#move").fill("9");
    await point(page, "h8").press("Delete");
    await shows(page, "#prompt-text", "5 later moves were dropped");
  },
);

pageTest("the highlighted row keeps a branch, and another says that it was left", {}, async (page) => {
  await openGames(page);
  await page.locator("#move").fill("4");
  await point(page, "a1").click();
  for (const row of ["#game-0", "#game-1"]) await page.locator(row).click();
  await shows(page, "#prompt-text", "You have left your branch");
  await page.locator("#undo").click();
  await shows(page, "#caption", "Your branch");
});

pageTest("a stored rule and size that were carried over from earlier input still hold", {}, async (page) => {
  const session = readFileSync(fixture("session-1-carried.json"), "utf8");
  await page.evaluate((text) => localStorage.setItem("omok-session-1", text), session);
  await page.reload();
  await shows(page, "#summary", "under the renju rule");
  assert.equal(await page.locator("#rule").inputValue(), "renju");
  await page.locator("#text").press("End");
  await page.keyboard.type(" a2");
  await shows(page, "#move-count", "4 / 4");
  assert.equal(await stones(page, "white"), "s19 a2");
});

pageTest("undo reaches back over a reload, and in a new tab", {}, async (page) => {
  await play(page, ["c3", "d4", "e5"]);
  await page.locator("#clear").click();
  await page.reload();
  await page.locator("#undo").click();
  assert.equal(await stones(page, "black"), "e5 c3");

  const other = await page.context().newPage();
  await other.goto(page.url().split("#")[0]);
  await shows(other, "#move-count", "3 / 3");
  await play(other, ["a1"]);
  await page.reload();
  await shows(page, "#move-count", "3 / 3");
  await page.locator("#redo").click();
  assert.equal(await stones(page, "black"), "");
});

pageTest("a link that is opened over the visitor's work can be undone", {}, async (page) => {
  await play(page, ["c3"]);
  const link = new URL("#v=1&moves=a1.a2", page.url()).href;
  await page.goto("about:blank");
  await page.goto(link);
  await shows(page, "#move-count", "2 / 2");
  await page.locator("#undo").click();
  assert.equal(await stones(page, "black"), "c3");
});

pageTest("a record, its list and its move survive a reload, and so does unread text", {}, async (page) => {
  await openGames(page);
  await page.locator("#game-1").click();
  await shows(page, "#move-count", "8 / 8");
  await page.locator("#back").click();
  await page.locator("#text").fill("half a boa");
  await page.reload();
  await shows(page, "#move-count", "7 / 8");
  await shows(page, "#caption", /No\. 2.*engine-b.*engine-c.*games\.sgf/);
  await shows(page, "#games [aria-selected=true]", "engine-b – engine-c");
  await shows(page, "#library-count", "5 games");
  assert.equal(await page.locator("#text").inputValue(), "half a boa");
});

pageTest("after a stone is erased, the page says who moves, and that can be changed", {}, async (page) => {
  await play(page, ["h8", "h9", "i8"]);
  await page.getByRole("radio", { name: "Erase" }).check();
  await point(page, "h8").click();
  await page.getByRole("radio", { name: "By turns" }).check();
  await shows(page, "#turn", "White moves next");
  await point(page, "a1").click();
  assert.equal(await stones(page, "white"), "h9 a1");
  await page.locator("#undo").click();
  await page.getByRole("button", { name: "Let Black move" }).click();
  await point(page, "a1").click();
  assert.equal(await stones(page, "black"), "i8 a1");
});

pageTest("an archive's list stays, or comes back by one undo", {}, async (page) => {
  await paste(page, "h8 i9");
  await shows(page, "#move-count", "2 / 2");
  await openGames(page);
  assert.equal(await page.locator("#text").inputValue(), "");
  await page.locator("#text").press("Enter");
  for (const leave of [
    () => page.getByRole("button", { name: "Six in a row" }).click(),
    () => page.locator("#clear").click(),
    () => paste(page, "a1"),
  ]) {
    await leave();
    await page.locator("#library").waitFor({ state: "hidden" });
    await page.locator("#undo").click();
    await shows(page, "#games [aria-selected=true]", "engine-a – engine-b");
  }
});

pageTest("a record's SGF states the chosen rule, and gives the same verdict", {}, async (page) => {
  await pick(page, { "foul.sgf": "(;GM[4]SZ[15];B[gh];W[ao];B[ih];W[am];B[hi];W[ak];B[hg];W[ai];B[hh])" });
  await shows(page, "#move-count", "9 / 9");
  assert.equal((await readSgf(page)).root.RU, undefined);
  await choose(page, "rule", "renju");
  const { text, root } = await readSgf(page);
  assert.deepEqual(root.RU, ["renju"]);
  await page.getByRole("button", { name: "Six in a row" }).click();
  await pick(page, { "omok.sgf": text });
  await shows(page, "#summary", "White wins: Black's move 9");
});

pageTest("a record's SGF keeps names, comments and variations, after a branch too", {}, async (page) => {
  const given =
    "(;GM[4]SZ[15]PB[흑 \\] 선수]PW[b]RE[B+R];B[hh]C[first](;W[hg]C[second];B[gg]C[third])(;W[aa]C[aside]))";
  await pick(page, { "tree.sgf": given });
  await shows(page, "#move-count", "3 / 3");
  const comments = (node) => [...(node.data.C ?? []), ...node.children.flatMap(comments)];
  const assertWhole = async (expected) => {
    const { root, line, moves } = await readSgf(page);
    assert.deepEqual(
      [root.PB, comments(line[0]), moves],
      [["흑 ] 선수"], ["first", "second", "third", "aside"], expected],
    );
    return { root, line };
  };
  await page.locator("#back").click();
  await shows(
    page,
    "#caveats",
    "The SGF holds the whole game. The link, the board and the pictures show move 2 of 3.",
  );
  assert.deepEqual((await assertWhole("hh hg gg")).root.RE, ["B+R"]);

  await point(page, "a15").click();
  await point(page, "b15").click();
  await page.reload();
  assert.equal((await assertWhole("hh hg aa ba")).root.RE, undefined);
  await page.getByRole("radio", { name: "Erase" }).check();
  await point(page, "h8").click();
  const { data } = (await assertWhole("hh hg")).line.at(-1);
  assert.deepEqual(data, { AB: ["aa"], AW: ["ba"], AE: ["hh"], PL: ["B"] });
});

pageTest("a session that version 1 stored opens whole", {}, async (page) => {
  await page.evaluate(
    (text) => localStorage.setItem("omok-session-1", text),
    readFileSync(fixture("session-1.json"), "utf8"),
  );
  await page.reload();
  await shows(page, "#caption", /Your branch.*No\. 2.*engine-b.*games\.sgf/);
  await shows(page, "#library-notes", "no longer holds the files");
  assert.equal(await page.locator("#text").inputValue(), "a draft");
  await page.getByRole("button", { name: "Back to the record" }).click();
  await shows(page, "#move-count", "7 / 8");
  assert.equal((await readSgf(page)).moves, "hh hg hf hi gh he gg fg");
  for (let step = 0; step < 4; step++) await page.locator("#undo").click();
  await page.getByRole("gridcell", { name: "a1, Black" }).waitFor();
  await page.locator("#undo").click();
  await shows(page, "#notices", "5 later moves follow");
});

pageTest("the files that version 1 stored are listed again", {}, async (page) => {
  // The fixture has each file's bytes as text.
  const [files, session] = ["files-1.json", "session-1.json"].map((name) =>
    readFileSync(fixture(name), "utf8"),
  );
  // Away from the page, which would make the database itself.
  const body = '<link rel="icon" href="icon.svg">';
  await page.route("**/blank", (route) => route.fulfill({ body, contentType: "text/html" }));
  await page.goto(new URL("blank", page.url()).href);
  await page.evaluate(
    async ([files, session]) => {
      const done = (request, event = "onsuccess") =>
        new Promise((resolve, reject) => Object.assign(request, { [event]: resolve, onerror: reject }));
      await done(indexedDB.deleteDatabase("omok"));
      const opening = indexedDB.open("omok");
      opening.onupgradeneeded = () => opening.result.createObjectStore("files-1");
      await done(opening);
      const writing = opening.result.transaction("files-1", "readwrite");
      const stored = ({ path, bytes }) => ({ path, bytes: new TextEncoder().encode(bytes).buffer });
      for (const [key, list] of Object.entries(JSON.parse(files))) {
        writing.objectStore("files-1").put(list.map(stored), key);
      }
      await done(writing, "oncomplete");
      sessionStorage.clear();
      localStorage.setItem("omok-session-1", session);
    },
    [files, session],
  );
  await page.goto(new URL(".", page.url()).href);
  await shows(page, "#library-count", "5 games");
  await shows(page, "#games [aria-selected=true]", "engine-b – engine-c");
});

pageTest(
  "a reload that began before the address was rewritten keeps the last step",
  { fragment: "#v=1&moves=h8" },
  async (page) => {
    await page.waitForURL(/size=15&moves=h8$/);
    const former = page.url();
    await point(page, "i9").click();
    await page.waitForURL(/moves=h8\.i9$/);
    await Promise.all([
      page.waitForEvent("load"),
      page.evaluate((former) => {
        history.replaceState(null, "", former);
        location.reload();
      }, former),
    ]);
    await shows(page, "#move-count", "2 / 2");
  },
);

pageTest("a stored opening, language and theme come back", {}, async (page) => {
  const session = readFileSync(fixture("session-1-opening.json"), "utf8");
  await page.evaluate((stored) => Object.assign(localStorage, stored) && null, {
    "omok-session-1": session,
    "omok-lang": "ko",
    "omok-theme": "dark",
  });
  await page.reload();
  await shows(page, "#summary", /첫째 대국자.*백돌을 놓을 차례/);
  assert.equal(await page.locator("#opening").inputValue(), "rif");
  assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
});

pageTest("a damaged session is reported, and the page still works", {}, async (page) => {
  for (const text of [
    "{",
    '{"v":1,"at":0,"sources":[],"entries":[],"steps":[{"position":{"cells":"12"}}]}',
  ]) {
    await page.evaluate((text) => localStorage.setItem("omok-session-1", text), text);
    await page.reload();
    await shows(page, "#memory", "damaged");
    await shows(page, "#summary", "White wins");
  }
});

const withoutStorage = (context) =>
  context.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });

pageTest(
  "without storage the page says so, and the address keeps the position",
  { prepare: withoutStorage },
  async (page) => {
    await play(page, ["c3"]);
    await shows(page, "#memory", "stores nothing");
    await page.waitForURL(/moves=c3$/);
    await page.reload();
    assert.equal(await stones(page, "black"), "c3");
  },
);
