// Each runtime in the other browsers.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { program } from "../../scripts/programs.js";
import { serve } from "../../scripts/server.js";
import { eventually, firefox, webkit } from "./drivers.js";

const board = readFileSync(new URL("../../../examples/board.txt", import.meta.url), "utf8");
/** Each reads the board's first number, and fails in its second line. */
const CRASHES = {
  javascript: 'const first = require("fs").readFileSync(0, "utf8")[0];\nmissing(first);',
  python: "first = int(input()[0])\nprint(1 / first)",
  java: "class Main { public static void main(String[] a) {\nint x = 1 / new java.util.Scanner(System.in).nextInt(); } }",
  c: '#include <stdio.h>\nint a[1], i = 9; int main(void) { scanf("%d", &i); return a[i - 1]; }',
};

async function eachRuntime(context, start) {
  const page = await start(context);
  const server = await serve(0);
  context.after(server.close);
  await page.goto(`${server.url}grade.html`);
  const text = (selector) => page.run((selector) => document.querySelector(selector)?.textContent, selector);
  for (const [language, code] of Object.entries(CRASHES)) {
    await page.run(
      (draft) => sessionStorage.setItem("omok-draft", draft),
      JSON.stringify({ v: 1, code, language, board }),
    );
    await page.reload();
    await eventually(async () => assert.equal(await text("#example-output"), "1\n8 6\n"));
    await page.run(() => document.querySelector("#run").click());
    // The page has limits of its own, so its work always ends.
    while (!(await text("#stop[aria-disabled=true]"))) await pause(200);
    assert.deepEqual([await text("#notice"), await text("#trial .fault")], ["", "Line 2"], language);
  }
}

test("each runtime works in Firefox", (context) => eachRuntime(context, firefox));

test("each runtime works in WebKit", { skip: !program("WEBKIT_DRIVER") && "no WebKitWebDriver" }, (context) =>
  eachRuntime(context, webkit),
);
