// A class on the page gets the command's rows.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { byCommand, scratch, written } from "./grade-command.js";
import { assertAccessible, example, shows, viewTest } from "./grade-support.js";

const zip = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, content]) => [name, Buffer.from(content)])));
const rows = (page) =>
  page
    .locator(".student")
    .evaluateAll((all) => all.map(({ cells }) => [...cells].map((cell) => cell.textContent).join("|")));
const finished = (page) => page.locator("#class-working").waitFor({ state: "hidden" });

async function savedCsv(page) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.locator("#class-csv").click()]);
  return readFileSync(await file.path(), "utf8");
}

/** As a file manager drops them, so that folders arrive as folders. */
async function drop(page, ...files) {
  const browser = await page.context().newCDPSession(page);
  const { x, y } = await page.locator("#editor").boundingBox();
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await browser.send("Input.dispatchDragEvent", {
      type,
      x: x + 90,
      y: y + 9,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
  await page.locator("#class-summary:not(:empty), #class-notice:not(:empty)").first().waitFor();
}

viewTest(
  "a dropped export gives the command's CSV, and each student's report",
  { locale: "ko" },
  async (page) => {
    const folder = (name, number) => `오목/${name}_${number}_assignsubmission_file_`;
    const java = zip({
      "src/App.java": "public class App { public static void main(String[] a) { Correct.go(a); } }",
      "src/Correct.java": example("Correct.java")
        .replace("void main", "void go")
        .replace("length == 5", "length >= 5"),
    });
    const files = {
      [`${folder("=1+1", 1)}/a.hwp`]: "",
      [`${folder("<b>가</b>", 2).replace("</", "<")}/hw.zip`]: java,
      [`${folder("나", 3)}/omok/__main__.py`]: "from .queue import solve\nprint(solve())",
      [`${folder("나", 3)}/omok/queue.py`]: example("correct.py").replace("print(solve())", ""),
      [`${folder("다", 4)}/go.c`]: '#include "solve.h"\nint main(void) { return solve(); }',
      [`${folder("다", 4)}/include/solve.h`]: "int solve(void);",
      [`${folder("다", 4)}/src/solve.c`]: example("correct.c").replace("int main(", "int solve("),
      [`${folder("라", 5)}/app.js`]: "console.log(require('./lib/solve')())",
      [`${folder("라", 5)}/lib/solve.js`]: example("correct.js").replace(
        "console.log(solve())",
        "module.exports = solve",
      ),
      [`${folder("마", 6)}/a.py`]: "input(",
      [`${folder("바", 7)}/`]: "",
    };
    await drop(page, written("class.zip", zip(files)));
    await finished(page);
    byCommand("class.zip", "-o", "class.csv");
    assert.equal(await savedCsv(page), readFileSync(join(scratch, "class.csv"), "utf8"));
    await shows(page, "#class-summary", "제출 7개: 맞음 3개, 틀림 1개, 컴파일 에러 1개, 채점 불가 2개.");

    await page.getByRole("button", { name: /<b>가/ }).click();
    await shows(page, ".report [data-kind=overline-wins] figcaption", "반례");
    await page.setViewportSize({ width: 320, height: 700 });
    await assertAccessible(page);
    await page.locator("#language").click();
    assert.match(
      (await rows(page)).join("\n"),
      /\|wrong\|overline-wins.*\|error\|the folder or archive is empty$/s,
    );
    assert.equal(await page.locator(".cm-placeholder").count(), 1);
  },
);

viewTest("a folder is read as it is needed, and Stop keeps the rows so far", {}, async (page) => {
  written("folder/a/main.kt", "fun main() { readln() }");
  written(
    "folder/b/hw.zip",
    zip({ "Main.java": "class Main {\n void main() { Math.sin(System.in.hashCode()); } }" }),
  );
  written("folder/d.js", "for (;;);");
  mkdirSync(join(scratch, "folder/c"));
  await drop(page, join(scratch, "folder"));
  await shows(page, "#class-stage", "3 of 4 students");
  await page.locator("#class-stop").click();
  await shows(page, "#class-notice", "Stopped. Not graded, and not in the CSV: 1.");
  assert.match(
    (await rows(page)).join("\n"),
    /^a\|error\|.*cannot run the language of main\.kt.*\nb\|error\|.*Math\.sin \(line 2\).*\nc\|error\|.*empty$/,
  );
  assert.match(await savedCsv(page), /\nfolder\/b\/hw\.zip\/Main\.java,error,/);
});

viewTest("code in a code page can be read again", {}, async (page) => {
  const code = Buffer.from("\xb0\xa1 = 1;\nconsole.log(0);\n", "latin1");
  await page.locator("#class-zip").setInputFiles(written("code.zip", zip({ "a.js": code, "b.hwp": "" })));
  await shows(page, "#class-summary", "2");
  assert.match((await rows(page))[0], /^a\.js\|error\|/);
  await page.locator("#class-encoding").selectOption("cp949");
  await shows(page, ".student", "wrong");
});

viewTest("names in a code page can be read again, and a damaged zip is refused", {}, async (page) => {
  const bytes = Buffer.from(
    Buffer.from(zip({ "@@.hwp": "", "b.hwp": "" }))
      .toString("latin1")
      .replaceAll("@@.", "\xb0\xa1."),
    "latin1",
  );
  await page.locator("#class-zip").setInputFiles(written("names.zip", bytes));
  await page.locator("#class-encoding").selectOption("cp949");
  await shows(page, ".student th", "가.hwp");
  await page.locator("#class-zip").setInputFiles(written("cut.zip", bytes.subarray(0, 50)));
  await shows(page, "#class-notice", "cut.zip: the archive is damaged");
  assert.equal(await page.locator("#class-reading").isVisible(), false);
});
