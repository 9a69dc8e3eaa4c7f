// Usage: node web/scripts/screenshots.js [FOLDER]
// Remakes docs/images/web.png from web/dist. With a folder, it saves every look of the page there instead.

import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { launch } from "./chromium.js";
import { serve } from "./server.js";

const DEVICES = {
  desktop: { viewport: { width: 1280, height: 900 } },
  phone: { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true },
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
  await (page.viewportSize().width === DEVICES.phone.viewport.width ? mark.tap() : mark.hover());
}

if (folder) {
  for (const [device, options] of Object.entries(DEVICES)) {
    for (const locale of ["en", "ko"]) {
      for (const colorScheme of ["light", "dark"]) {
        const page = await open({ ...options, locale, colorScheme });
        const save = (view) =>
          page.screenshot({
            path: join(folder, `${device}-${locale}-${colorScheme}-${view}.png`),
            fullPage: true,
          });
        await save("opening");
        await showFalseThree(page);
        await save("foul");
        await page
          .locator("#file")
          .setInputFiles(fileURLToPath(new URL("../tests/fixtures/games.sgf", import.meta.url)));
        await page.locator("#stepper").waitFor();
        await save("record");
        await page.close();
      }
    }
  }
} else {
  const page = await open({ ...DEVICES.desktop, locale: "en", deviceScaleFactor: 1.5 });
  await showFalseThree(page);
  await page.screenshot({ path: fileURLToPath(new URL("../../docs/images/web.png", import.meta.url)) });
}
await browser.close();
server.close();
