import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import { launch } from "../scripts/chromium.js";
import { serve } from "../scripts/server.js";

// Under a path of its own, as on a shared host.
const [server, browser] = await Promise.all([serve(0, "/some/path/"), launch()]);
after(() => browser.close().finally(server.close));

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
export const phone = (width, height) => ({ ...PHONE, viewport: { width, height } });
export const DOUBLE_THREE = "#v=1&rule=renju&moves=g8.a1.i8.a3.h7.a5.h9.a7";
export const FALSE_THREE = "#v=1&rule=renju&black=l2.n2.l3.m4.n4.n1&moves=";
/** Under Renju its ninth move is a foul, and four of its stones lie outside 9x9. */
export const GAME = "h8 h9 i8 i9 g7 c3 g6 c4 g8 f8 g5 g4 m12 m3".split(" ");
export const fixture = (name) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));

/** A test of the page. It also fails on any error in the page, or any request for something else. */
export function pageTest(name, { fragment = "", prepare, ...options }, body) {
  test(name, async (testContext) => {
    const context = await browser.newContext({
      locale: "en",
      permissions: ["clipboard-read", "clipboard-write"],
      ...options,
    });
    const faults = [];
    context.on("weberror", (error) => faults.push(error.error()));
    context.on("console", (message) => {
      // The browser fetches the icon again whenever the address changes, even without a network.
      const isIcon = message.location().url.endsWith("icon.svg") && message.text().includes("net::ERR");
      if (message.type() === "error" && !isIcon) faults.push(message.text());
    });
    context.on(
      "request",
      (request) =>
        request
          .url()
          .replace(/^blob:.*/, server.url)
          .startsWith(server.url) || faults.push(request.url()),
    );
    try {
      context.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 60_000));
      await prepare?.(context);
      const page = await context.newPage();
      await page.goto(server.url + fragment);
      await shows(page, "#summary", /./);
      await body(page, testContext);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

/** Waits until an element shows this text. */
export async function shows(page, selector, hasText) {
  await page
    .locator(selector)
    .filter({ hasText })
    .first()
    .waitFor()
    .catch(async () => {
      assert.fail(
        `${selector} shows ${JSON.stringify(await page.locator(selector).allTextContents())}, not ${hasText}`,
      );
    });
}

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations, passes } = await page.evaluate("axe.run()");
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
    [],
  );
  assert.ok(passes.some(({ id }) => id === "color-contrast"));
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.ok(overflow <= page.viewportSize().width, "nothing sticks out at the side");
}

/** Whole in the window, with nothing over its middle. */
export async function assertInView(page, selector) {
  const isInView = await page.locator(selector).evaluate((element) => {
    const { top, left, bottom, right, width } = element.getBoundingClientRect();
    const isOnTop = element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
    return width > 0 && top > -1 && left >= 0 && bottom < innerHeight + 1 && right <= innerWidth && isOnTop;
  });
  assert.ok(isInView, `${selector} is in view`);
}

export const point = (page, name) => page.locator(`[data-name=${name}]`);

export async function stones(page, color) {
  await page.locator("#picture svg").waitFor();
  const names = await page
    .locator(`[data-stone=${color}]`)
    .evaluateAll((cells) => cells.map((cell) => cell.dataset.name));
  assert.equal(await page.locator(`#picture circle.${color}`).count(), names.length);
  return names.join(" ");
}

export async function copied(page, button) {
  await page.locator(button).click();
  await shows(page, "#flash", "Copied");
  return page.evaluate(() => navigator.clipboard.readText());
}

export async function downloaded(page, kind) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.locator(`#${kind}`).click()]);
  assert.equal(file.suggestedFilename(), `omok.${kind}`);
  return readFileSync(await file.path());
}

export async function play(page, names) {
  await page.locator("#clear").click();
  for (const name of names) await point(page, name).click();
}

/** Opens files, given as an object of names and contents. */
export function pick(page, files) {
  const file = ([name, content]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
  return page.locator("#file").setInputFiles(Object.entries(files).map(file));
}

/** Pastes at the end of the text box, through the clipboard. */
export async function paste(page, text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.locator("#text").press("Control+End");
  await page.keyboard.press("Control+v");
}

export async function openGames(page) {
  await page.locator("#file").setInputFiles(fixture("games.sgf"));
  await shows(page, "#library-count", "5 games");
}

/** A board in the problem's format, with a run of stones in one row. Rows and columns count from 1. */
export function boardWith({ size = 19, stone = 1, row = 1, col = 1, length = 5 }) {
  const cell = (r, c) => (r + 1 === row && c + 1 >= col && c + 1 < col + length ? stone : 0);
  const indices = [...Array(size).keys()];
  return indices.map((r) => `${indices.map((c) => cell(r, c)).join(" ")}\n`).join("");
}
