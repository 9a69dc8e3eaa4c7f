// Usage: node time-grading.js OMOK   Times the page from a click on Grade to the verdict, beside that command,
// and from a click on the hint's button to the hint.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { launch } from "./chromium.js";
import { serve } from "./server.js";

const example = (name) => readFileSync(pathOf(name), "utf8");
const pathOf = (name) => fileURLToPath(new URL(`../../examples/solutions/${name}`, import.meta.url));

/**
 * @param {() => unknown} work
 * @returns {Promise<number>}
 */
async function seconds(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

const [server, browser] = await Promise.all([serve(0), launch()]);
console.log(`Chromium ${browser.version()}, ${availableParallelism()} cores`);
console.log(
  "| Solution | First verdict, with loading | Next verdict | omok grade | Next / omok grade | Hint |",
);
console.log("|---|---|---|---|---|---|");
for (const name of ["correct.py", "Correct.java", "correct.js", "correct.c", "correct.cpp"]) {
  const page = await browser.newPage({ locale: "en" });
  await page.goto(`${server.url}grade.html`);
  // The page is given the header that most learners include, which is the slower to build.
  const code = example(name).replace("<iostream>", "<bits/stdc++.h>");
  await page.locator(".cm-content").fill(code);
  const grade = async () => {
    await page.locator("#grade").click();
    await page.waitForFunction(() => document.querySelector("#verdict.good"), null, { timeout: 300_000 });
  };
  const [first, next] = [await seconds(grade), await seconds(grade)];
  await page.locator(".cm-content").fill(code.replace(/===? 5/, ">= 5"));
  await page.locator("#grade").click();
  const hint = await page
    .locator("#find-hint")
    .waitFor({ timeout: 300_000 })
    .then(() =>
      seconds(async () => {
        await page.locator("#find-hint").click();
        await page.locator("#hint button").first().waitFor({ timeout: 300_000 });
      }),
    );
  await page.close();
  const command = await seconds(() => execFileSync(process.argv[2], ["grade", pathOf(name)]));
  const times = [first, next, command].map((time) => `${time.toFixed(1)} s`);
  console.log(`| ${[name, ...times, (next / command).toFixed(2), `${hint.toFixed(0)} s`].join(" | ")} |`);
}
await browser.close();
server.close();
