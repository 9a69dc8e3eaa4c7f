// Two people are led through an opening rule.

import assert from "node:assert/strict";
import { downloaded, PHONE, pageTest, point, shows, stones } from "./support.js";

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
    await page.locator("#back").click();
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
