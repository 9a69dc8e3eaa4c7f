import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));

test("the packed package installs, type-checks and works in an empty project", (context) => {
  const project = mkdtempSync(join(tmpdir(), "omok-"));
  context.after(() => rmSync(project, { recursive: true }));
  const run = (program, ...args) =>
    execFileSync(program, args, { cwd: project, encoding: "utf8", stdio: "pipe" });

  // The other tests are reading dist/, so it is not built again.
  run("npm", "pack", "--ignore-scripts", root);
  const [tarball] = readdirSync(project);
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  run("npm", "install", "--offline", "--no-audit", `./${tarball}`);
  writeFileSync(
    join(project, "main.ts"),
    `import { type Color, Game } from "omok-referee";
    const game = new Game({ rule: "renju" });
    game.play("h8");
    const turn: Color = game.turn;
    // @ts-expect-error: there is no such rule.
    () => new Game({ rule: "go" });
    console.log(turn, game.svg().slice(0, 4));`,
  );
  run(
    join(root, "node_modules/.bin/tsc"),
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "main.ts",
  );
  assert.equal(run(process.execPath, "main.js"), "white <svg\n");
});
