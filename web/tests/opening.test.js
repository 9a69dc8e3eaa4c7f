// Two people are led through an opening rule.

import assert from "node:assert/strict";
import {
  assertAccessible,
  assertInView,
  downloaded,
  PHONE,
  pageTest,
  paste,
  phone,
  point,
  shows,
  stones,
} from "./support.js";

/** Each step is a point to press, or a button's choice. */
async function take(page, steps) {
  for (const step of steps.split(" ")) {
    await (/^[a-z]\d+$/.test(step) ? point(page, step) : page.locator(`#choose-${step}`)).click();
  }
}

pageTest(
  "Soosyrv-8 is played from the first stone to free play, and a link keeps its state",
  {},
  async (page) => {
    await page.locator("#opening").selectOption("soosyrv-8");
    await shows(page, "#summary", "The first player, now Black, must place a black stone on the centre.");
    assert.equal(await page.locator("#rule").inputValue(), "renju");
    await take(page, "h8 a1");
    await shows(page, "#prompt-text", "inside the central 3x3, and a1 is not");
    assert.equal((await page.locator("#picture .zone").getAttribute("d")).split("M").length - 1, 9);
    await take(page, "h9 h10 swap h7");
    await page.locator("#announced").selectOption("3");
    await take(page, "announce stay g9 i9");
    await shows(page, "#prompt-text", "the offers g9 and i9 are symmetric");
    await take(page, "g8");
    await page.waitForURL(/opening=soosyrv-8&choices=.*offer%3Ag8/);

    const other = await page.context().browser().newPage({ locale: "en" });
    await other.goto(page.url());
    await shows(other, "#summary", "The second player, now Black, must offer one more fifth move.");
    assert.equal(await other.locator("#picture .offered").count(), 2);
    assert.equal(await point(other, "g9").getAttribute("aria-label"), "g9, offered");
    await other.close();

    await take(page, "a1 g8 b2");
    await page.reload();
    await shows(page, "#notes", "The second player has Black");
    await shows(page, "#notes", "D1, Kansei");
    assert.equal(await stones(page, "black"), "h10 g8 h8");
    assert.match(`${await downloaded(page, "sgf")}`, /OPENINGRULE\[soosyrv-8\].*OFFERS\[g9 g8 a1\]/s);
    for (const _ of [1, 2]) await page.locator("#undo").click();
    await shows(page, "#summary", "must keep one of the offered moves");
  },
);

pageTest(
  "Taraguchi-10 is played by ten offers, and by a fifth move that may be swapped",
  {},
  async (page) => {
    await page.locator("#opening").selectOption("taraguchi-10");
    await take(page, "h8 stay h9 swap h10 stay a1");
    await shows(page, "#prompt-text", "inside the central 7x7, and a1 is not");
    await take(page, "i7 a1 a2 a3 a4 a5 a6 a7 a8 a9");
    await shows(page, "#summary", "must offer one more fifth move");
    await take(page, "a10 b1");
    await shows(page, "#prompt-text", "b1");
    assert.equal(await page.locator("#picture .offered").count(), 10);
    await take(page, "a5 g7");
    await shows(page, "#summary", "Black is to move");
    assert.deepEqual([await stones(page, "black"), await stones(page, "white")], ["h10 h8 a5", "h9 g7 i7"]);

    await page.locator("#clear").click();
    await take(page, "h8 stay h9 stay h10 stay i7 stay a1");
    await shows(page, "#prompt-text", "inside the central 9x9, and a1 is not");
    await take(page, "l12 swap g7");
    await shows(page, "#notes", "The second player has Black");
  },
);

pageTest(
  "Swap2 in Korean on a phone keeps its buttons on screen",
  { ...PHONE, locale: "ko", fragment: "#v=1&rule=standard&opening=swap2&moves=a1.b2.c3" },
  async (page) => {
    await shows(page, "#summary", "둘째 대국자");
    const { x, y, width, height } = await page.locator("#choose-add-two").boundingBox();
    assert.ok(x + width <= PHONE.viewport.width && y + height <= PHONE.viewport.height);
    await take(page, "add-two d4 e5 swap");
    await shows(page, "#notes", "둘째 대국자가 흑");
    for (const _ of ["the swap", "e5"]) await page.locator("#back").click();
    await shows(page, "#summary", "흑돌을 놓을 차례");
  },
);

pageTest(
  "a link whose choices and moves disagree is damaged",
  { fragment: "#v=1&rule=renju&opening=rif&choices=h8.h9.h10.swap&moves=h8.h9.i9" },
  async (page) => {
    await shows(page, "#notes", "choices");
    assert.equal(await stones(page, "black"), "");
  },
);

const PLAYED =
  "#v=1&rule=renju&opening=rif&choices=h8.h9.h10.swap.h7.offer:g9.offer:g8.keep:g8&moves=h8.h9.h10.h7.g8.a1.a2";

pageTest(
  "an opening is reviewed choice by choice, and nothing is lost",
  { fragment: PLAYED },
  async (page) => {
    await page.locator("#move").fill("3");
    await shows(page, "#move-count", "3 / 7");
    await shows(page, "#choices [aria-pressed=true]", "Swap colours");
    for (const id of ["#move", "#back", "#forward", "#choose-swap", "#choose-stay"])
      await assertInView(page, id);
    await assertAccessible(page);
    await take(page, "swap h7 g9");
    await shows(page, "#move-count", "4 / 7");
    await page.reload();
    await shows(page, "#summary", "must offer one more fifth move");
    await page.locator("#forward").click();
    await shows(page, "#summary", "must keep one");

    await page.locator("#move").fill("3");
    await take(page, "stay");
    await shows(page, "#prompt-text", "4 later moves were dropped");
    await page.locator("#undo").click();
    await shows(page, "#move-count", "3 / 7");
  },
);

for (const locale of ["en", "ko"]) {
  pageTest(
    `in ${locale} at 320 px, a refusal covers no choice, and a double tap makes one`,
    { ...phone(320, 568), locale, fragment: "#v=1&opening=swap2&moves=a1.b2.c3" },
    async (page) => {
      await point(page, "h8").tap();
      await shows(page, "#prompt-text", /./);
      for (const id of ["swap", "stay", "add-two"]) await assertInView(page, `#choose-${id}`);
      for (const selector of ["#summary", "#prompt-text"]) await assertInView(page, selector);
      await assertAccessible(page);
      const { x, y, width, height } = await page.locator("#choose-swap").boundingBox();
      for (const _ of [1, 2]) await page.touchscreen.tap(x + width / 2, y + height / 2);
      await page.waitForURL(/moves=a1.b2.c3&opening=swap2&choices=a1.b2.c3.swap$/);
      await shows(page, "#move-count", "3 / 3");
    },
  );
}

pageTest(
  "a double click does not answer the next question",
  { fragment: "#v=1&rule=renju&opening=yamaguchi&moves=h8.h9.h10" },
  async (page) => {
    await page.locator("#choose-announce").dblclick();
    await page.waitForURL(/announce%3A2$/);
    await assertInView(page, "#choose-stay");
  },
);

pageTest("an opening keeps the rule that was chosen, and names the one that it brings", {}, async (page) => {
  await page.locator("#opening").selectOption("rif");
  await shows(page, "#opening-note", "RIF comes with the Renju rule.");
  await page.locator("#rule").selectOption("freestyle");
  await page.locator("#clear").click();
  await page.locator("#opening").selectOption("swap2");
  assert.equal(await page.locator("#rule").inputValue(), "freestyle");
  await shows(page, "#opening-note", "usually played under the Standard rule");
});

pageTest("no tool takes a game out of its opening", {}, async (page) => {
  await page.getByRole("radio", { name: "White" }).check();
  await page.locator("#opening").selectOption("pro");
  await take(page, "h8");
  await point(page, "h8").press("Delete");
  await shows(page, "#prompt-text", "first set the opening rule to None");
  assert.deepEqual([await stones(page, "black"), await page.locator("#opening").inputValue()], ["h8", "pro"]);
  assert.ok(await page.getByRole("radio", { name: "White" }).isDisabled());
  await page.locator("#opening").selectOption("");
  await page.getByRole("radio", { name: "Erase" }).check();
  await take(page, "h8");
  assert.equal(await stones(page, "black"), "");
});

pageTest(
  "an opening goes on at another size, and its control says when it cannot",
  { fragment: "#v=1&rule=renju&opening=rif&choices=h8.h9.h10.swap.h7.offer:g9&moves=h8.h9.h10.h7" },
  async (page) => {
    await page.locator("#size").selectOption("7");
    await shows(page, "#opening-note", "does not fit RIF at this size");
    assert.equal(await page.locator("#opening").inputValue(), "");
    await page.locator("#size").selectOption("17");
    await shows(page, "#summary", "must offer one more fifth move");
    assert.equal(await page.locator("#opening").inputValue(), "rif");
    await take(page, "j10");
    await shows(page, "#prompt-text", "the offers h10 and j10 are symmetric");
  },
);

pageTest("a pasted link keeps its opening, and a move that ends the opening says so", {}, async (page) => {
  const choices = "h8.h9.h10.swap.a1.offer%3Ag9";
  await paste(page, `https://example.org/#v=1&rule=renju&moves=h8.h9.h10.a1&opening=rif&choices=${choices}`);
  await shows(page, "#summary", "must offer");
  await shows(page, "#caveats", "The SGF holds offers only once");
  await page.goto(new URL("#v=1&rule=renju&moves=h8.h9.h10&opening=rif", page.url()).href);
  await shows(page, "#summary", "swap");
  await page.locator("#size").selectOption("7");
  await point(page, "a1").click();
  await shows(page, "#prompt-text", "The opening rule and its choices were dropped");
});

pageTest("a saved resignation is the verdict, and a link is said to lack it", {}, async (page) => {
  await paste(page, "(;FF[4]GM[4]SZ[15]RU[renju]RE[W+R]RESULTBY[resignation];B[hh];W[hg])");
  await shows(page, "#summary", "resign");
  await shows(page, "#caveats", "not how this game ended");
});
