// What the page shows agrees with itself, and is where the visitor is looking.

import assert from "node:assert/strict";
import {
  assertInView,
  copied,
  DOUBLE_THREE,
  openGames,
  pageTest,
  phone,
  play,
  point,
  shows,
  stones,
} from "./support.js";

const FOUL = `${DOUBLE_THREE}.h8`;

pageTest(
  "after a foul, the output names the winner, and a copied board says what it leaves out",
  { fragment: FOUL },
  async (page) => {
    await shows(page, "#answer", /^2\n/);
    await shows(page, "#answer-note", "White wins by the other side's forbidden move");
    await copied(page, "#copy-board");
    await shows(page, "#flash", "The rule (Renju) stays behind");
    await page.locator("#clear").click();
    assert.deepEqual(await page.locator("#flash, #answer-note").allTextContents(), ["", ""]);
  },
);

pageTest("the list, the verdict and the board name one game", {}, async (page) => {
  const assertOnShow = async (number, summary) => {
    await shows(page, "#caption", `No. ${number}`);
    await shows(page, "#summary", summary);
    assert.equal(await page.locator("#games [aria-selected=true] .number").textContent(), `${number}`);
  };
  await openGames(page);
  await page.locator("#game-2").click();
  await assertOnShow(3, "White wins");
  await page.locator("#game-4").click();
  await assertOnShow(5, "cannot be read");
  assert.equal(await stones(page, "black"), "");
  await page.locator("#status").selectOption("findings");
  await page.locator("#undo").click();
  await assertOnShow(3, "White wins");
  await page.locator("#undo").click();
  await assertOnShow(1, "Black wins");

  await page.getByRole("slider").fill("4");
  for (const name of ["a1", "a2", "a3"]) await point(page, name).click();
  await shows(page, "#caption", "Your branch");
  await page.getByRole("button", { name: "Back to the record" }).click();
  await shows(page, "#move-count", "4 / 13");
});

pageTest("a click on a row counts though the list is drawn again meanwhile", {}, async (page) => {
  await openGames(page);
  await page.locator("#game-2").hover();
  await page.mouse.down();
  await page.locator("#search").dispatchEvent("input");
  await page.mouse.up();
  await shows(page, "#caption", "No. 3");
});

pageTest("a 19x19 board has the problem's coordinates from the start", {}, async (page) => {
  await page.locator("#clear").click();
  await page.locator("#size").selectOption("19");
  await page.getByRole("radio", { name: "Black" }).check();
  for (const name of ["d9", "e10", "f11", "g12", "h13"]) await point(page, name).click();
  await shows(page, "#answer", "11 4");
  await shows(page, "#notes", "(11, 4) to (7, 8)");
});

for (const [width, height] of [
  [950, 720],
  [375, 553],
  [667, 375],
  [844, 390],
  [768, 1024],
  [760, 640],
]) {
  for (const locale of ["en", "ko"]) {
    const options = { ...phone(width, height), locale, fragment: DOUBLE_THREE };
    pageTest(
      `at ${width}x${height} in ${locale}, the board, the verdict and the prompt are in view`,
      options,
      async (page) => {
        const place = await page.locator(".board").boundingBox();
        await point(page, "h8").tap();
        for (const selector of [".board", "#summary", "#play-foul"]) await assertInView(page, selector);
        await page.locator("#play-foul").tap();
        await assertInView(page, "#summary");
        assert.deepEqual(await page.locator(".board").boundingBox(), place);
      },
    );
  }
}

pageTest(
  "on a phone, White's move on Black's cross is offered in view",
  { ...phone(375, 553), fragment: `${DOUBLE_THREE}.o1` },
  async (page) => {
    await point(page, "h8").tap();
    await shows(page, "#prompt", "White may play here. Tap again");
    await assertInView(page, "#prompt-text");
    await point(page, "h8").tap();
    assert.equal(await point(page, "h8").getAttribute("data-stone"), "white");
  },
);

pageTest("a refusal leaves the verdict uncovered, and ends with Clear", phone(375, 553), async (page) => {
  await point(page, "a1").tap();
  await shows(page, "#prompt", "The game is over");
  for (const selector of ["#summary", "#prompt-text"]) await assertInView(page, selector);
  await page.locator("#clear").tap();
  assert.equal(await page.locator("#prompt-text").textContent(), "");
});

pageTest("every part of the board takes a press", {}, async (page) => {
  await page.locator("#clear").click();
  const { x, y } = await point(page, "c3").boundingBox();
  await page.mouse.click(x + 1.5, y + 1.5);
  assert.equal(await stones(page, "black"), "c3");
});

pageTest("a point's reason goes when the focus leaves it", { fragment: DOUBLE_THREE }, async (page) => {
  for (const leave of [["Shift+Tab"], ["Tab"], ["Enter", "Tab", "Tab"], ["Enter", "ArrowUp"]]) {
    await page.locator("#theme").focus();
    await page.keyboard.press("Tab");
    await point(page, "h8").focus();
    await shows(page, "#summary", "h8 is forbidden");
    for (const key of leave) await page.keyboard.press(key);
    await shows(page, "#summary", "Black is to move");
  }
  await point(page, "h8").click();
  await page.locator("h1").click();
  await shows(page, "#summary", "Black is to move");
});

pageTest("a pass leaves a trace", {}, async (page) => {
  await play(page, ["h8"]);
  await page.locator("#pass").click();
  await shows(page, "#caption", "White passed at move 2.");
  await point(page, "a1").click();
  await shows(page, "#notices", "White passed at move 2.");
});

pageTest(
  "under the Korean rule, a cross shows whose it is",
  { fragment: "#v=1&rule=korean&black=c4.e4.d3.d5&white=k12.m12.l11.l13" },
  async (page) => {
    const badge = (name) =>
      page
        .getByRole("gridcell", { name })
        .evaluate((cell) => getComputedStyle(cell, "::after").backgroundColor);
    assert.deepEqual(
      [await badge("d4, forbidden to Black"), await badge("l12, forbidden to White")],
      ["rgb(17, 17, 17)", "rgb(255, 255, 255)"],
    );
    const name = page.locator("#notes .point", { hasText: "l12" }).first();
    assert.match(
      await name.evaluate((span) => getComputedStyle(span).fontFamily),
      /Mono/,
      "l12 does not read as I12",
    );
  },
);

/** Each explanation comes from the WebAssembly as JSON with a picture in it. */
const countExplanations = (context) =>
  context.addInitScript(() => {
    const parse = JSON.parse;
    window.explanations = 0;
    JSON.parse = (text, ...rest) => {
      if (text.includes("<svg")) window.explanations++;
      return parse(text, ...rest);
    };
  });

pageTest(
  "leaving a mark explains nothing again",
  { fragment: DOUBLE_THREE, prepare: countExplanations },
  async (page) => {
    for (let round = 0; round < 3; round++) {
      await point(page, "h8").hover();
      await shows(page, "#summary", "h8 is forbidden");
      await point(page, "c3").hover();
      await shows(page, "#summary", "Black is to move");
    }
    assert.equal(
      await page.evaluate(() => window.explanations),
      2,
      "once for the board, and once for the point",
    );
  },
);
