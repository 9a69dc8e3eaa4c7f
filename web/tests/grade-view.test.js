import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { dist } from "../scripts/server.js";
import {
  assertAccessible,
  BOARD,
  example,
  grade,
  inRepository,
  paste,
  perform,
  server,
  shows,
  viewTest,
} from "./grade-support.js";

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
const runtimeFiles = (requests) =>
  requests.filter((url) => url.endsWith(".bin")).map((url) => url.split("/").pop());
const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());
const marked = (page) => page.locator(".cm-line.faulty").allTextContents();

viewTest(
  "from the first screen to a counterexample, and back to the board",
  { address: "" },
  async (page, requests) => {
    await page.getByRole("link", { name: "Grade code" }).click();
    await page.locator("#example").click();
    await shows(page, "#code-language", "Python (detected)");
    await shows(page, "#runtime", /Python needs a download of \d+\.\d MB/);
    assert.deepEqual(runtimeFiles(requests), []);
    await perform(page, "#grade");
    assert.deepEqual(
      runtimeFiles(requests)
        .map((name) => name.split(".")[0])
        .sort(),
      ["pyodide", "python", "python_stdlib"],
    );

    const card = page.locator("[data-kind=overline-wins]");
    const [failing, passing] = await card.locator(".case").all();
    assert.equal(await failing.locator("circle.black").count(), 6);
    assert.equal(await passing.locator("circle.black").count(), 5);
    const [expected, actual] = await failing.locator("pre").allTextContents();
    assert.equal(expected, "0");
    assert.match(actual, /^1\n\d+ \d+$/);
    await assertAccessible(page);

    await failing.getByRole("button", { name: "Copy as input" }).click();
    await shows(page, ".copy", "Copied");
    const input = await clipboard(page);
    assert.match(input, /^(([01] ){18}[01]\n){19}$/);
    await page.locator("#board").fill(input);
    await perform(page, "#run");
    await shows(page, "#trial-verdict", "The output is wrong.");
    assert.deepEqual(await page.locator("#trial pre").allTextContents(), [expected, actual]);

    const [board] = await Promise.all([
      page.context().waitForEvent("page"),
      failing.getByRole("link").click(),
    ]);
    await shows(board, "#summary", /Nobody/);
    const cells = await board
      .locator("[data-stone]")
      .evaluateAll((all) => all.map(({ dataset }) => (dataset.stone ? 1 : 0)));
    assert.equal(cells.join(""), input.replace(/\s/g, ""));

    await page.locator("#language").click();
    await shows(page, "#verdict", "틀렸습니다");
    await shows(page, "[data-kind=overline-wins] figcaption", "반례");

    // A reload keeps the code and the report, runs nothing, and downloads nothing again.
    await page.reload();
    await shows(page, ".cm-content", "two common mistakes");
    assert.equal(await page.locator("#board").inputValue(), input);
    assert.equal(await page.locator("#stop[aria-disabled=true], iframe").count(), 1);
    await shows(page, "#verdict", "틀렸습니다");
    assert.match(await grade(page, example("correct.py")), /맞았습니다/);
    assert.equal(runtimeFiles(requests).length, 3);
  },
);

viewTest(
  "the first load is within 750 KiB",
  { address: "grade.html#code=print(0)&run=1" },
  async (page, requests) => {
    await page.waitForLoadState("networkidle");
    const files = [...new Set(requests)].map((url) => join(dist, url.slice(server.url.length).split("#")[0]));
    const weight = files.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
    assert.ok(weight > 100 * 1024 && weight <= 750 * 1024, `${weight} bytes`);
    assert.equal(await page.locator("iframe").count(), 0);
    for (const [link, text] of [
      ["runtimes", /Mozilla Public License.*PYTHON SOFTWARE.*Bellard/s],
      ["editor", /codemirror\/view.*Haverbeke/s],
    ]) {
      const href = await page.getByRole("link", { name: `Licences of the ${link}` }).getAttribute("href");
      assert.match(readFileSync(join(dist, href), "utf8"), text);
    }
  },
);

viewTest(
  "lines are marked, in Korean on a phone",
  { ...PHONE, locale: "ko-KR", colorScheme: "dark" },
  async (page) => {
    await assertAccessible(page);
    await grade(page, "const a = 1;\nconsole.log(a;\n");
    assert.deepEqual(await marked(page), ["console.log(a;"]);

    await grade(page, example("correct.js").replace('return "0";', 'throw new Error("<img src=x>");'));
    assert.equal(
      await page
        .locator("#verdict")
        .evaluate((verdict) => verdict.getBoundingClientRect().bottom < innerHeight),
      true,
    );
    await assertAccessible(page);
    await page
      .getByRole("button", { name: /25번째 줄.*<img src=x>/ })
      .first()
      .click();
    await shows(page, ".cm-focused .faulty", "throw new Error");
    assert.equal(await page.locator("#findings img").count(), 0);
    await page.keyboard.type(" ");
    await page.locator("#stale").waitFor();

    await page.locator("#board").fill(BOARD.replace("0 0 0\n", "0 0\n"));
    await perform(page, "#run");
    await shows(page, "#board-notice", "1번째 줄에는");
    await page.locator("#example-board").click();
    await perform(page, "#run");
    await shows(page, "#trial-verdict", "정답과 같습니다.");
  },
);

viewTest("Stop ends an endless loop, and the page goes on", {}, async (page) => {
  await paste(page, "console.log(0);\nfor (;;);");
  await page.keyboard.press("ControlOrMeta+Enter");
  await shows(page, "#stage", "Running");
  await shows(page, "#amount", /0 of \d+ boards/);
  await page.locator("#stop").click();
  await shows(page, "#notice", "Stopped.");
  await grade(page, "console.log(0);");
  await page.locator("#findings article").first().waitFor();
});

viewTest("a download shows its size, can be stopped, and is tried again if it fails", {}, async (page) => {
  await page.route("**/quickjs.wasm.*", () => {}, { times: 1 });
  await paste(page, "console.log(0);");
  await page.locator("#grade").click();
  await shows(page, "#amount", /0\.\d MB \/ 0\.\d MB/);
  await page.locator("#stop").click();
  await shows(page, "#notice", "Stopped.");

  for (const answer of [{ status: 503 }, { body: "<html>Sign in to this network" }]) {
    await page.route("**/quickjs.wasm.*", (route) => route.fulfill(answer), { times: 1 });
    await perform(page, "#grade");
    await shows(page, "#notice", "could not be downloaded");
  }
  await perform(page, "#grade");
  await page.locator("#findings article").first().waitFor();
});

viewTest(
  "Stop ends the wait for a list of runtimes that does not come",
  { prepare: (context) => context.route("**/runtimes.json", () => {}) },
  async (page) => {
    await paste(page, "console.log(0);");
    await Promise.all([page.waitForRequest("**/runtimes.json"), page.locator("#grade").click()]);
    await page.locator("#stop").click();
    await shows(page, "#notice", "Stopped.");
  },
);

viewTest(
  "one run starts one worker, and its board is copied without the clipboard of HTTPS",
  {},
  async (page) => {
    await paste(page, "console.log(0);");
    await page.evaluate(() => {
      const { clipboard } = navigator;
      window.readClipboard = () => clipboard.readText();
      const lacking = { clipboard: undefined, hardwareConcurrency: 4, deviceMemory: 8 };
      for (const [name, value] of Object.entries(lacking)) Object.defineProperty(navigator, name, { value });
      // Each worker has two channels.
      window.channels = 0;
      window.MessageChannel = class extends MessageChannel {
        number = ++window.channels;
      };
    });
    await page.locator("#example-board").click();
    await perform(page, "#run");
    assert.equal(await page.evaluate(() => window.channels), 2);
    await page.getByRole("button", { name: "Copy as input" }).click();
    await shows(page, ".copy", "Copied");
    assert.equal(await page.evaluate(() => window.readClipboard()), BOARD);
  },
);

viewTest(
  "Kotlin is shown the way to the command, from a source that the site offers",
  {},
  async (page, requests) => {
    await grade(page, example("correct.kt"));
    await shows(page, "#command", /Kotlin cannot run.*cargo install.*tools for Kotlin.*omok grade Main\.kt/s);
    await shows(page, "#notice", "cannot be graded here");
    await assertAccessible(page);
    const saved = async (link) => (await Promise.all([page.waitForEvent("download"), link.click()]))[0];
    const file = await saved(page.locator("#save-code"));
    assert.deepEqual(
      [file.suggestedFilename(), readFileSync(await file.path(), "utf8")],
      ["Main.kt", example("correct.kt")],
    );
    assert.deepEqual(runtimeFiles(requests), []);

    const cwd = mkdtempSync(join(tmpdir(), "omok-"));
    try {
      const source = await saved(page.getByRole("link", { name: "omok's source" }));
      await source.saveAs(join(cwd, source.suggestedFilename()));
      // Listing the dependencies needs the whole workspace and its lock file, as installing does.
      const lines = await page.locator("#command pre").first().textContent();
      const script = lines.replace(/install (.*)--path (.*)/, "tree $1--manifest-path $2/Cargo.toml");
      assert.match(execFileSync("sh", ["-ec", script], { cwd, encoding: "utf8" }), /omok-grade/);
    } finally {
      rmSync(cwd, { recursive: true });
    }
  },
);

viewTest("Java is loaded only to be graded, and what cannot run is marked", {}, async (page, requests) => {
  await paste(page, example("Correct.java").replace("int color =", "Math.sin(0); int color ="));
  await shows(page, "#runtime", /Java needs a download of \d\.\d MB/);
  assert.deepEqual(runtimeFiles(requests), []);
  await perform(page, "#grade");
  await shows(page, "#notice", /cannot run Math\.sin \(line \d+\)/);
  assert.match((await marked(page)).join(), /Math\.sin/);
  assert.equal(await page.locator("#verdict").textContent(), "");
  await shows(page, "#command", "omok grade Main.java");
});

viewTest("the hint marks the faulty line, and Back from the board keeps it", {}, async (page) => {
  await grade(page, example("Correct.java").replace("length == 5", "length >= 5"));
  await perform(page, "#find-hint");
  await page.getByRole("link", { name: "Board", exact: true }).click();
  await page.locator("#summary").waitFor();
  await page.goBack();
  await shows(page, "#hint", /cures a mistake.*Line \d+/);
  await shows(page, "[data-kind=overline-wins]", "a small change here");
  assert.match((await marked(page)).join(), /length >= 5/);
  assert.equal(await page.locator("#find-hint").isVisible(), false);
});

viewTest("no tab loses its code to another", {}, async (first) => {
  await paste(first, "print('old')");
  const second = await first.context().newPage();
  await second.goto(first.url());
  await shows(second, ".cm-content", "old");
  await paste(second, "print('fixed')");
  await first.locator("#example-board").click();
  await first.locator("#code-language").selectOption("c");
  const third = await first.context().newPage();
  await third.goto(first.url());
  await shows(third, ".cm-content", "fixed");
  assert.equal(await third.locator("#code-language").inputValue(), "");
  await first.locator(".cm-content").press("x");
  await second.reload();
  await shows(second, ".cm-content", "fixed");
});

viewTest("a run and a choice of language belong to the code of their time", {}, async (page) => {
  await paste(page, "console.log(0);");
  await page.locator("#example-board").click();
  await perform(page, "#run");
  await shows(page, "#trial-verdict", "wrong");
  await page.locator(".cm-content").press("Space");
  assert.equal(await page.locator("#trial-verdict:empty, #trial:empty").count(), 2);

  await page.locator("#code-language").selectOption("python");
  await page.locator(".cm-content").press("Space");
  assert.equal(await page.locator("#code-language").inputValue(), "python");
  await paste(page, example("correct.js"));
  assert.equal(await page.locator("#code-language").inputValue(), "");
});

viewTest("the time limit that a report speaks of can be raised", {}, async (page) => {
  await page.getByLabel("Time limit").selectOption("15");
  await paste(page, "for (const end = Date.now() + 5500; Date.now() < end; );\nconsole.log('1\\n8 6');");
  await page.locator("#example-board").click();
  await perform(page, "#run");
  await shows(page, "#trial-verdict", "The output is right.");
});

viewTest("a build without the compiler has only small files, and says what it lacks", {}, async (page) => {
  await paste(page, example("correct.c"));
  await shows(page, "#runtime", "A native run may differ");
  const folder = mkdtempSync(join(tmpdir(), "omok-"));
  try {
    const env = { ...process.env, OMOK_WITHOUT_C: "1" };
    execFileSync(process.execPath, [inRepository("bindings/js/runtimes/build.js"), folder], { env });
    assert.ok(readdirSync(folder).every((name) => statSync(join(folder, name)).size < 5e6));
    await page.route("**/runtimes/*", (route) =>
      route.fulfill({ path: join(folder, route.request().url().split("/").pop()) }),
    );
    await page.reload();
    await shows(page, "#command", /This site has no compiler for C and C\+\+.*omok grade main\.c/s);
    await perform(page, "#grade");
    await shows(page, "#notice", "cannot be graded here");
    await grade(page, "console.log(0);");
    await page.locator("#findings article").first().waitFor();
  } finally {
    rmSync(folder, { recursive: true });
  }
});

viewTest("a draft of version 1 opens", {}, async (page) => {
  const draft = readFileSync(new URL("fixtures/draft-v1.json", import.meta.url), "utf8");
  await page.evaluate((draft) => localStorage.setItem("omok-draft", draft), draft);
  await page.reload();
  await shows(page, ".cm-content", "print(0) # 오목");
  assert.equal(await page.locator("#code-language").inputValue(), "javascript");
  assert.equal(await page.locator("#board").inputValue(), "0 1 2");
});

viewTest("a report of version 1 opens", {}, async (page) => {
  const report = readFileSync(new URL("fixtures/report-1.json", import.meta.url), "utf8");
  await page.evaluate((report) => sessionStorage.setItem("omok-report", report), report);
  await page.reload();
  await shows(page, "#verdict", "Wrong: 1 mistake found.");
  await page.locator("#findings .picture").first().waitFor();
});

viewTest("the page says so if it cannot keep the code", {}, async (page) => {
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await paste(page, "print(0)");
  await shows(page, "#notice", "a reload would lose it");
});
