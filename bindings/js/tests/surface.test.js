// The package's public surface is a promise. Add to it with UPDATE_SURFACE=1; take nothing away.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import * as omok from "../dist/index.js";

test("the exports and their types are as pinned", () => {
  const declarations = [
    "api",
    "manual",
    "rules",
    "types",
    "errors",
    "rules/points",
    "rules/board",
    "rules/game",
    "board",
    "game",
    "opening",
    "record",
    "read",
    "batch",
    "solve",
    ...["index", "types", "error", "board", "detect", "grader"].map((name) => `grade/${name}`),
  ].map((name) =>
    readFileSync(new URL(`../dist/${name}.d.ts`, import.meta.url), "utf8")
      .replace(/^ *\/\*\*.*?\*\/\n/gms, "")
      .replace(/^import .*\n/gm, ""),
  );
  const surface = `// ${Object.keys(omok).join(" ")}\n${declarations.join("")}`;
  const pinned = new URL("fixtures/surface.txt", import.meta.url);
  if (process.env.UPDATE_SURFACE) writeFileSync(pinned, surface);
  assert.equal(surface, readFileSync(pinned, "utf8"));
});
