import assert from "node:assert/strict";
import axe from "axe-core";
import { DOUBLE_THREE, fixture, PHONE, pageTest, point, shows } from "./support.js";

async function assertAccessible(page) {
  const { violations, passes } = await page.evaluate("axe.run()");
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
    [],
  );
  assert.ok(passes.some(({ id }) => id === "color-contrast"));
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.ok(overflow <= page.viewportSize().width, "nothing sticks out at the side");
}

for (const [name, options] of Object.entries({
  "English, light, desktop": { colorScheme: "light" },
  "Korean, dark, phone": { ...PHONE, locale: "ko-KR", colorScheme: "dark" },
})) {
  pageTest(`axe finds nothing: ${name}`, { ...options, fragment: DOUBLE_THREE }, async (page) => {
    await page.evaluate(axe.source);
    await point(page, "h8").click();
    await assertAccessible(page);
    await page.locator("#file").setInputFiles(fixture("games.sgf"));
    await shows(page, "#move-count", "13");
    await page.locator("#text").fill("hello");
    await shows(page, "#mistake", "no board");
    await assertAccessible(page);
  });
}

pageTest(
  "language and theme follow the browser, and a choice is kept",
  { locale: "ko-KR", colorScheme: "dark" },
  async (page) => {
    const isDark = () =>
      page.evaluate(
        () => Number.parseInt(getComputedStyle(document.documentElement).backgroundColor.slice(4), 10) < 128,
      );
    await shows(page, "html[lang=ko] #summary", "백이 20수째 h6으로 이겼습니다");
    assert.ok(await isDark());
    await page.getByRole("button", { name: "어두운 화면" }).click();
    await page.getByRole("button", { name: "English" }).click();
    await shows(page, "#summary", "White wins");
    await page.reload();
    await shows(page, "html[lang=en] #undo", "Undo");
    assert.ok(!(await isDark()));
  },
);
