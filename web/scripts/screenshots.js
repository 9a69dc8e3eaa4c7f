// Usage: node web/scripts/screenshots.js [FOLDER]
// Remakes docs/images/web.png from web/dist. With a folder, it saves each state of the page there instead.
// The page has Korean words, so the machine needs a Korean font, such as that of Debian's fonts-nanum.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { launch } from "./chromium.js";
import { serve } from "./server.js";

const DEVICES = {
  desktop: { viewport: { width: 1280, height: 900 } },
  phone: { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true },
  laptop: { viewport: { width: 950, height: 720 }, colorScheme: "dark" },
  small: { viewport: { width: 375, height: 553 }, hasTouch: true, isMobile: true, colorScheme: "dark" },
  landscape: { viewport: { width: 667, height: 375 }, hasTouch: true, isMobile: true },
};
const folder = process.argv[2];
const [server, browser] = await Promise.all([serve(0), launch()]);

/** @param {import("playwright-core").BrowserContextOptions} options */
async function open(options) {
  const page = await browser.newPage(options);
  await page.goto(server.url);
  await page.locator("#summary:not(:empty)").waitFor();
  return page;
}

/** @param {import("playwright-core").Page} page */
async function showFalseThree(page) {
  await page.locator("[data-text=exampleFouls]").click();
  const mark = page.locator("[data-mark=apparentFoul]");
  await ((await page.evaluate(() => navigator.maxTouchPoints)) ? mark.tap() : mark.hover());
}

const GAME = "h8.h9.i8.i9.g7.c3.g6.c4.g8.f8.g5.g4.m12.m3";
const DOUBTFUL = "O O O O O\n. . . . .\nX X X X .\n. . . . .\n. . . . .\n";
const games = readFileSync(new URL("../tests/fixtures/games.sgf", import.meta.url));
const file = (name, content) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
const link = (page, fields) => page.goto(`${server.url}#v=1&${fields}`);

/**
 * Each state starts from the one before.
 * @type {Record<string, (page: import("playwright-core").Page) => Promise<unknown>>}
 */
const STATES = {
  opening: async () => {},
  mark: showFalseThree,
  async win(page) {
    await page.locator("[data-text=exampleWin]").click();
    await page.locator("#find-win").click();
    await page.locator("#save-proof").waitFor();
  },
  async defences(page) {
    await link(page, "moves=f8.a3.g8.a4.a2.a5.h8");
    await page.locator("#find-defences").click();
    await page.locator("#leave-study").waitFor();
  },
  async refusal(page) {
    await link(page, "rule=korean&black=c4.e4.d3.d5&white=k12.m12.l11.l13&moves=a1.pass");
    await page.locator("[data-name=d4][data-mark]").click();
  },
  async later(page) {
    await link(page, `moves=${GAME}`);
    await page.locator("#rule").selectOption("renju");
    await page.locator("#copy-board").click();
  },
  outside: (page) => page.locator("#size").selectOption("9"),
  turn: (page) => link(page, "size=19&black=d9.e10.f11&white=a1"),
  damaged: (page) => link(page, "moves=h8.h8"),
  async files(page) {
    const odd = "(;GM[4]GN[renju]RE[gibberish];B[hh])";
    await page
      .locator("#file")
      .setInputFiles([file("games.sgf", games), file("odd.sgf", odd), file("z.in", DOUBTFUL)]);
    await page.locator("#game-6").waitFor({ state: "attached" });
  },
  async branch(page) {
    await page.locator("#move").fill("6");
    await page.locator("[data-name=c3]").click();
    await page.locator("#back").click();
  },
  async unreadable(page) {
    await page.locator("#game-4").click();
    await page.locator("#stepper").waitFor({ state: "hidden" });
  },
  async doubt(page) {
    await page.locator("#text").fill(DOUBTFUL);
    await page.locator("#mistake button").first().waitFor();
  },
  async mistake(page) {
    await page.locator("#text").fill(DOUBTFUL.replace("X .", "X"));
    await page.locator("#mistake:not(:empty)").waitFor();
  },
};

if (folder) {
  for (const [device, options] of Object.entries(DEVICES)) {
    for (const locale of ["en", "ko"]) {
      const page = await open({ ...options, locale, permissions: ["clipboard-write"] });
      for (const [state, reach] of Object.entries(STATES)) {
        await reach(page);
        await page.evaluate(() => scrollTo(0, 0));
        // The smaller windows are there to show what lies above the fold.
        const fullPage = device === "desktop" || device === "phone";
        await page.screenshot({ path: join(folder, `${device}-${locale}-${state}.png`), fullPage });
      }
      await page.close();
    }
  }
} else {
  const page = await open({ ...DEVICES.desktop, locale: "en", deviceScaleFactor: 1.5 });
  await showFalseThree(page);
  await page.screenshot({ path: fileURLToPath(new URL("../../docs/images/web.png", import.meta.url)) });
}
await browser.close();
server.close();
