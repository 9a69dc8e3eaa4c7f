// The command, to hold the page against.

import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

// As its own tests build it. A plain build has other features, and would compile it again.
const building = "test --no-run --locked -q --test cli --message-format=json".split(" ");
const built = execFileSync("cargo", building, {
  cwd: fileURLToPath(new URL("../..", import.meta.url)),
  encoding: "utf8",
  maxBuffer: 1 << 26,
});
export const command = built
  .trim()
  .split("\n")
  .map(JSON.parse)
  .find((message) => message.executable && message.target.name === "omok").executable;

export const scratch = mkdtempSync(join(tmpdir(), "omok-"));
after(() => rmSync(scratch, { recursive: true }));

/** Writes a file in the scratch folder, and gives its path. */
export function written(name, content) {
  mkdirSync(dirname(join(scratch, name)), { recursive: true });
  writeFileSync(join(scratch, name), content);
  return join(scratch, name);
}

/** What `omok grade` prints in the scratch folder, in Korean. */
export const byCommand = (...args) =>
  spawnSync(command, ["grade", "--lang=ko", ...args], { cwd: scratch, encoding: "utf8" }).stdout;

/** All but the tools' own words. */
export function essence({ verdict, headline, line, notes, mistakes, suspect_lines }) {
  const own = ({ stderr, fault, warnings, ...mistake }) => mistake;
  return { verdict, headline, line, notes, suspect_lines, mistakes: mistakes.map(own) };
}
