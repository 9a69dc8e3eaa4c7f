// The browser's report is the command's. The solutions of ../shared are graded too, if they are there.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { test } from "node:test";
import { inRepository, openSite } from "./grade-support.js";

const LANGUAGES = { ".py": "python", ".js": "javascript", ".c": "c", ".cpp": "cpp" };
/** Their behaviour is undefined, so a native run may end in another way, but at the same line. */
const UNDEFINED = ["no_return.cpp", "oob_empty.cpp", "oob_no_winner.cpp"];

// The command as its own tests build it. A plain build has other features, and would compile it again.
const building = "test --no-run --locked -q -p omok-cli --test cli --message-format=json".split(" ");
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
