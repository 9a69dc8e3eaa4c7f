import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import { launch } from "../scripts/chromium.js";
import { serve } from "../scripts/server.js";

export const [server, browser] = await Promise.all([serve(0, "/some/path/"), launch()]);
after(() => browser.close().finally(server.close));

export const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const example = (name) => readFileSync(inRepository(`examples/solutions/${name}`), "utf8");
/** Its answer is 1, then 8 6. */
export const BOARD = readFileSync(inRepository("examples/board.txt"), "utf8");
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 300_000);

/** Gives a page the package's entry `grade` as `package/index.js`. */
export const servePackage = (page) =>
  page.route("**/package/*", (route) =>
    route.fulfill({ path: inRepository(`bindings/js/dist/grade/${route.request().url().split("/").pop()}`) }),
  );

/** Another site: an empty page that has the package as `omok`, and a `grader`. */
export async function openSite() {
  const page = await browser.newPage();
  await servePackage(page);
  await page.goto(`${server.url}a-page-that-says-not-found`);
  await page.evaluate(async () => {
    window.omok = await import("./package/index.js");
    window.grader = new omok.Grader("runtimes");
  });
  return page;
}

/** A test of the grading view. It also fails on any error in the page, or any request to another host. */
export function viewTest(name, { prepare, address = "grade.html", ...options }, body) {
  test(name, async () => {
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({ locale: "en", permissions, ...options });
    context.setDefaultTimeout(PATIENCE_MS);
    const [faults, requests] = [[], []];
    context.on("weberror", (error) => faults.push(error.error()));
    context.on("request", (request) => requests.push(request.url()));
    try {
      await prepare?.(context);
      const page = await context.newPage();
      await page.goto(server.url + address);
      await page.locator("main").waitFor();
      await body(page, requests);
      assert.deepEqual(faults, []);
      assert.deepEqual(
        requests.filter((url) => !url.startsWith(server.url) && !url.startsWith("blob:")),
        [],
      );
    } finally {
      await context.close();
    }
  });
}

export const shows = (page, selector, hasText) =>
  page.locator(selector).filter({ hasText }).first().waitFor();

export async function paste(page, code) {
  await page.evaluate((code) => navigator.clipboard.writeText(code), code);
  await page.locator(".cm-content").press("ControlOrMeta+a");
  await page.keyboard.press("ControlOrMeta+v");
}

/** Presses a button that starts work, and waits for the work to end. */
export async function perform(page, button) {
  await page.locator(button).click();
  await page.locator("#stop[aria-disabled=true]").waitFor();
}

export async function grade(page, code) {
  await paste(page, code);
  await perform(page, "#grade");
  return page.locator("#verdict").textContent();
}

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run({ iframes: false })");
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
    [],
  );
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.ok(width <= page.viewportSize().width, "nothing sticks out at the side");
}
