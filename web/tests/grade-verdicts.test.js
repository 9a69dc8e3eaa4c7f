// The browser's report is the command's. The solutions of ../shared are graded too, if they are there.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { test } from "node:test";
import { serve } from "../scripts/server.js";
import { browser, example, inRepository, openSite } from "./grade-support.js";

const LANGUAGES = { ".py": "python", ".js": "javascript", ".c": "c", ".cpp": "cpp" };
/** Their behaviour is undefined, so a native run may end in another way, but at the same line. */
const UNDEFINED = ["no_return.cpp", "oob_empty.cpp", "oob_no_winner.cpp"];

// The command as its own tests build it. A plain build has other features, and would compile it again.
const building = "test --no-run --locked -q --test cli --message-format=json".split(" ");
const built = execFileSync("cargo", building, {
  cwd: inRepository(""),
  encoding: "utf8",
  maxBuffer: 1 << 26,
});
const command = built
  .trim()
  .split("\n")
  .map(JSON.parse)
  .find((message) => message.executable && message.target.name === "omok").executable;
const page = await openSite();

test("the example in hosting.md grades a solution", async (context) => {
  const blocks = [...readFileSync(inRepository("docs/hosting.md"), "utf8").matchAll(/^```js\n(.*?)^```/gms)];
  assert.equal(blocks.length, 1, "this test runs one example");
  const [site, tab] = await Promise.all([serve(0), browser.newPage()]);
  context.after(() => tab.close().finally(site.close));
  const script = `const code = ${JSON.stringify(example("correct.py"))};
    ${blocks[0][1].replace("omok-referee/grade", "./package.js")}`;
  const path = inRepository("bindings/js/dist/grade/index.js");
  await tab.route("**/package.js", (route) => route.fulfill({ path }));
  await tab.route("**/example.js", (route) =>
    route.fulfill({ body: script, contentType: "text/javascript" }),
  );
  await tab.goto(`${site.url}a-page-that-says-not-found`);
  const [accepted, text] = await tab.evaluate(async () => {
    let last;
    console.log = (...values) => {
      last = values;
    };
    await import("./example.js");
    return last;
  });
  assert.equal(accepted, true);
  assert.match(text, /[가-힣]/);
});

/** All but the tools' own words. */
function essence({ verdict, headline, line, notes, mistakes }) {
  const own = ({ stderr, fault, warnings, ...mistake }) => mistake;
  return { verdict, headline, line, notes, mistakes: mistakes.map(own) };
}

const places = ({ verdict, mistakes }) => [
  verdict,
  mistakes.map(({ kind, board, line }) => ({ kind, board, line })),
];

for (const folder of ["examples/solutions", "../shared/solutions"].map(inRepository).filter(existsSync)) {
  for (const name of readdirSync(folder).filter((name) => extname(name) in LANGUAGES)) {
    test(`${name} gets the command's report`, async () => {
      const path = join(folder, name);
      const { stdout } = spawnSync(command, ["grade", "--lang=ko", "--format=json", path], {
        encoding: "utf8",
      });
      const [language, data] = await page.evaluate(
        async (code) => {
          const report = await grader.grade(code);
          return [report.language, report.data("ko")];
        },
        readFileSync(path, "utf8"),
      );
      const compared = UNDEFINED.includes(name) ? places : essence;
      assert.deepEqual(compared(data), compared(JSON.parse(stdout)));
      assert.equal(language, LANGUAGES[extname(name)]);
    });
  }
}

test("a border that is never initialised is a mistake, as it is for the command", async () => {
  const code = `#include <stdio.h>
int main(void) {
  int a[21][21], dr[] = {0, 1, 1, -1}, dc[] = {1, 0, 1, 1};
  for (int r = 1; r < 20; r++) for (int c = 1; c < 20; c++) scanf("%d", &a[r][c]);
  for (int r = 1; r < 20; r++) for (int c = 1; c < 20; c++) for (int d = 0; d < 4; d++) {
    int s = a[r][c], n = 0;
    if (!s || a[r - dr[d]][c - dc[d]] == s) continue;
    while (n < 6 && a[r + n * dr[d]][c + n * dc[d]] == s) n++;
    if (n == 5) return printf("%d\\n%d %d\\n", s, r, c) < 0;
  }
  puts("0");
}`;
  const { mistakes } = await page.evaluate(async (code) => (await grader.grade(code)).data(), code);
  assert.deepEqual(
    mistakes.map(({ kind }) => kind),
    ["undefined-behavior"],
  );
  assert.match(mistakes[0].summary, /uninitialised/);
});
