import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { project, root } from "./support.js";

test("the packed package installs, type-checks and works in an empty project", (context) => {
  const { run } = project(context, {
    "main.ts": `import { type Color, Game, OmokError, toNotation } from "omok-referee";
      import * as rules from "omok-referee/rules";
      import { describeBoard, detectLanguage, type Grader } from "omok-referee/grade";
      const game = new Game({ rule: "renju" });
      game.play("h8");
      const turn: Color = game.turn;
      // @ts-expect-error: there is no such rule.
      () => new Game({ rule: "go" });
      // @ts-expect-error: the rules alone draw nothing.
      () => new rules.Game().svg();
      (error: unknown) => error instanceof OmokError && error.code === "forbidden" && error.foul;
      (grader: Grader): Promise<boolean> => grader.grade("print(0)").then((report) => report.accepted);
      // @ts-expect-error: there is no such language.
      (grader: Grader) => grader.grade("", { language: "cobol" });
      console.log(detectLanguage("print(int(input()))"), describeBoard(\`\${new rules.Board(19)}\`).expected.trim());
      const copy = rules.Game.fromJSON(game.toJSON());
      console.log(turn, Game.fromJSON(copy.toJSON()).svg().slice(0, 4), game.legalMoves().map(toNotation)[1]);`,
    "common.cjs": `const omok = require("omok-referee/manual");
      try { new omok.Game() } catch (error) { console.log(error.code) }
      console.log(new (require("omok-referee/rules").Game)().legalActions().length);
      omok.init().then(() => console.log(omok.readRecord("h8i9").game().turn));`,
    "sync.js": `import { readFileSync } from "node:fs";
      import { Board, init, initSync } from "omok-referee/manual";
      await init(new URL("missing.wasm", import.meta.url)).catch((error) => console.log(error.code));
      initSync(readFileSync(new URL(import.meta.resolve("omok-referee/omok.wasm"))));
      console.log(new Board(9).size);`,
  });
  run(
    join(root, "node_modules/.bin/tsc"),
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "main.ts",
  );
  assert.equal(run(process.execPath, "main.js"), "python 0\nwhite <svg b15\n");
  assert.equal(run(process.execPath, "common.cjs"), "not-loaded\n225\nblack\n");
  assert.equal(run(process.execPath, "sync.js"), "not-loaded\n9\n");
});

test("the rules alone weigh at most 80 KiB gzipped", (context) => {
  const script = readFileSync(join(root, "dist/rules.js"), "utf8");
  const weight = gzipSync(script).length / 1024;
  context.diagnostic(`omok-referee/rules: ${weight.toFixed(1)} KiB gzipped`);
  assert.doesNotMatch(script, /^import |import\(/m, "the entry is one file");
  assert.ok(weight <= 80, `${weight} KiB`);
});
