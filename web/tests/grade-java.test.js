// Java on the page gets the command's report, or no verdict.

import assert from "node:assert/strict";
import { test } from "node:test";
import { byCommand, essence, written } from "./grade-command.js";
import { BOARD, example, openSite } from "./grade-support.js";
import { JAVA_SOLUTIONS } from "./java-solutions.js";

const page = await openSite();
const correct = example("Correct.java");

function mutant(code, before, after) {
  assert.ok(code.includes(before), before);
  return code.replace(before, after);
}

async function assertSameReport(code, verdict) {
  const data = await page.evaluate(
    async (code) => (await grader.grade(code, { timeLimit: 2 })).data("ko"),
    code,
  );
  const expected = JSON.parse(byCommand("--format=json", "--time-limit=2", written("Main.java", code)));
  assert.deepEqual(essence(data), essence(expected));
  assert.equal(data.verdict, verdict);
}

for (const [name, code] of Object.entries(JAVA_SOLUTIONS)) {
  test(`${name} gets the command's report`, () => assertSameReport(code, "accepted"));
}

for (const [before, after, verdict = "wrong"] of [
  ["length == 5", "length >= 5"],
  ["0 <= col && ", ""],
  ["new int[SIZE][SIZE]", "new int[SIZE][]"],
  ["in.nextInt()", "Integer.parseInt(in.nextLine())"],
  ["length == 5", "length = 5", "compile-error"],
  [
    "public static void main",
    "@Override\npublic String tostring() { return null; }\npublic static void main",
    "compile-error",
  ],
]) {
  test(`a mutant with ${JSON.stringify(after)} gets the command's report`, () =>
    assertSameReport(mutant(correct, before, after), verdict));
}

test("what is not checked against a JDK gets no verdict, and its line is named", async () => {
  for (const [statement, name] of [
    ["Math.sin(1);", "Math.sin"],
    ["if (args.length > 9) new java.util.Date();", "new Date"],
    ["Runnable gc = Runtime::getRuntime;", "Runtime.getRuntime"],
    ["new java.util.ArrayList<>() {}.parallelStream();", "parallelStream"],
    ["javax.swing.JFrame frame;", "javax.swing"],
    ['"".getBytes("EUC-KR");', ""],
    ["switch ((Object) args) { case String text -> {} default -> {} }", "pattern"],
    ["java.util.List.of(1).getFirst();", "getFirst"],
    ["@interface Mine {}", "@interface"],
  ]) {
    const code = `public class Main {\npublic static void main(String[] args) throws Exception {\n${statement}\n}}`;
    const error = await page.evaluate(
      ([code, board]) =>
        grader.run(code, board).catch(({ code, message, details }) => ({ code, message, ...details })),
      [code, BOARD],
    );
    assert.deepEqual(
      [error.code, error.line, error.message?.includes(name)],
      ["unsupported", 3, true],
      `${statement} ${JSON.stringify(error)}`,
    );
  }
});
