// The browser's report is the command's. The solutions of ../shared are graded too, if they are there.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { test } from "node:test";
import { serve } from "../scripts/server.js";
import { byCommand, essence } from "./grade-command.js";
import { browser, example, inRepository, openSite, servePackage } from "./grade-support.js";

const LANGUAGES = { ".py": "python", ".js": "javascript", ".java": "java", ".c": "c", ".cpp": "cpp" };
/** Their behaviour is undefined, so a native run may end in another way, but at the same line. */
const UNDEFINED = ["no_return.cpp", "oob_empty.cpp", "oob_no_winner.cpp"];

const page = await openSite();

test("the example in hosting.md grades a solution", async (context) => {
  const blocks = [...readFileSync(inRepository("docs/hosting.md"), "utf8").matchAll(/^```js\n(.*?)^```/gms)];
  assert.equal(blocks.length, 1, "this test runs one example");
  const [site, tab] = await Promise.all([serve(0), browser.newPage()]);
  context.after(() => tab.close().finally(site.close));
  const script = `const code = ${JSON.stringify(example("correct.py"))};
    ${blocks[0][1].replace("omok-referee/grade", "./package/index.js")}`;
  await servePackage(tab);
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

const places = ({ verdict, mistakes }) => [
  verdict,
  mistakes.map(({ kind, board, line }) => ({ kind, board, line })),
];

for (const folder of ["examples/solutions", "../shared/solutions"].map(inRepository).filter(existsSync)) {
  for (const name of readdirSync(folder).filter((name) => extname(name) in LANGUAGES)) {
    test(`${name} gets the command's report`, async () => {
      const path = join(folder, name);
      const stdout = byCommand("--format=json", path);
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
  const code = readFileSync(new URL("fixtures/uninitialised.cpp", import.meta.url), "utf8");
  const { mistakes } = await page.evaluate(async (code) => (await grader.grade(code)).data(), code);
  assert.deepEqual(
    mistakes.map(({ kind }) => kind),
    ["undefined-behavior"],
  );
  assert.match(mistakes[0].summary, /uninitialised/);
});
