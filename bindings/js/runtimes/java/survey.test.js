// Each member of the library that a program may use does on our machine what it does on a real JVM.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { test } from "node:test";
import { filesIn, javaFiles, jdk, load, made } from "./build.js";

const { Runner } = await load("runner");
const runner = new Runner((await javaFiles())["library.bin"]);
const SETTING = { limitMs: 600_000, inputFiles: [], outputFile: null };
const OPTIONS = [
  "-Dfile.encoding=UTF-8",
  "-Duser.language=en",
  "-Duser.country=US",
  "-Xmx768m",
  "-DONLINE_JUDGE=1",
  "-DBOJ=1",
];

function loadFrom(folder, mainClass) {
  const classes = new Map(filesIn(folder).map((path) => [basename(path, ".class"), readFileSync(path)]));
  runner.load({ classes, mainClass });
}

/** The exit code and the output. */
function onJvm(folder, mainClass, input) {
  mkdirSync(`${made}work`, { recursive: true });
  try {
    return [
      0,
      jdk("java", [...OPTIONS, "-cp", folder, mainClass], { input, cwd: `${made}work`, stdio: "pipe" }),
    ];
  } catch ({ status, stdout }) {
    return [status, stdout];
  }
}

test("the language, files and threads", () => {
  loadFrom(`${made}idioms`, "Idioms");
  const expected = onJvm(`${made}idioms`, "Idioms", "0 1");
  assert.equal(expected[0], 3);
  // Nothing of the first run may show in the second.
  for (const _ of [1, 2]) {
    const { exitCode, stdout } = runner.run("0 1", SETTING);
    assert.deepEqual([exitCode, stdout], expected);
  }
});

test("every checked member", () => {
  const folder = `${made}calls`;
  jdk("javac", ["-nowarn", "-encoding", "UTF-8", "-d", folder, "survey/Trials.java", `${made}Calls.java`], {
    stdio: "pipe",
  });
  loadFrom(folder, "Calls");
  const lines = [];
  let parts = 0;
  for (let run = runner.run("0", SETTING); run.exitCode !== 2; run = runner.run(`${++parts}`, SETTING)) {
    assert.deepEqual([run.exitCode, run.lack, run.stderr], [0, undefined, ""]);
    lines.push(...run.stdout.split("\n").slice(0, -1));
  }
  const [status, expected] = onJvm(folder, "Calls", [...Array(parts).keys()].join(" "));
  assert.deepEqual([status, lines], [0, expected.split("\n").slice(0, -1)]);
  assert.deepEqual(
    lines.filter((line) => line.includes("never returns")),
    [],
  );

  const called = new Set(lines.map((line) => line.split(" ")[0]));
  const members = readFileSync(`${made}members.txt`, "utf8").trim().split(/\r?\n/);
  assert.deepEqual(
    members.filter((member) => !called.has(member.replace(/(?<=[):]).*/, ""))),
    [],
  );
  assert.ok(members.length > 3000);
});
