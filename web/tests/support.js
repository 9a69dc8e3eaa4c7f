import assert from "node:assert/strict";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { launch } from "../scripts/chromium.js";
import { serve } from "../scripts/server.js";

// Under a path of its own, as on a shared host.
const [server, browser] = await Promise.all([serve(0, "/some/path/"), launch()]);
after(() => browser.close().finally(server.close));

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
export const DOUBLE_THREE = "#v=1&rule=renju&moves=g8.a1.i8.a3.h7.a5.h9.a7";
export const FALSE_THREE = "#v=1&rule=renju&black=l2.n2.l3.m4.n4.n1&moves=";
export const fixture = (name) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));

/** A test of the page. It also fails on any error in the page, or any request for something else. */
export function pageTest(name, { fragment = "", ...options }, body) {
  test(name, async () => {
    const context = await browser.newContext({
      locale: "en",
      permissions: ["clipboard-read", "clipboard-write"],
      ...options,
    });
    const faults = [];
    context.on("weberror", (error) => faults.push(error.error()));
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on(
      "request",
      (request) =>
        request
          .url()
          .replace(/^blob:.*/, server.url)
          .startsWith(server.url) || faults.push(request.url()),
    );
    try {
      const page = await context.newPage();
      await page.goto(server.url + fragment);
      await shows(page, "#summary", /./);
      await body(page);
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

export const point = (page, name) => page.locator(`[data-name=${name}]`);

export async function stones(page, color) {
  const names = await page
    .locator(`[data-stone=${color}]`)
    .evaluateAll((cells) => cells.map((cell) => cell.dataset.name));
  assert.equal(await page.locator(`#picture circle.${color}`).count(), names.length);
  return names.join(" ");
}

export async function copied(page, button) {
  await page.locator(button).click();
  await shows(page, "#toast", "Copied");
  return page.evaluate(() => navigator.clipboard.readText());
}
