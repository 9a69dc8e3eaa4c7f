import assert from "node:assert/strict";
import { assertAccessible, DOUBLE_THREE, fixture, PHONE, pageTest, point, shows } from "./support.js";

for (const [name, options] of Object.entries({
  "English, light, desktop": { colorScheme: "light" },
  "Korean, dark, phone": { ...PHONE, locale: "ko-KR", colorScheme: "dark" },
})) {
  pageTest(`axe finds nothing: ${name}`, { ...options, fragment: DOUBLE_THREE }, async (page) => {
    await point(page, "h8").click();
    await assertAccessible(page);
    await page.locator("#file").setInputFiles(fixture("games.sgf"));
    await shows(page, "#move-count", "13");
    await page.locator("#text").fill("hello");
    await shows(page, "#mistake", "hello");
    await assertAccessible(page);
    await page.locator("#size").selectOption("5");
    await assertAccessible(page);
  });
}

pageTest(
  "the verdict is announced, as the accessibility tree shows",
  { fragment: DOUBLE_THREE },
  async (page) => {
    const browser = await page.context().newCDPSession(page);
    /** The text of every polite live region. */
    const announced = async () => {
      const { nodes } = await browser.send("Accessibility.getFullAXTree");
      const byId = new Map(nodes.map((node) => [node.nodeId, node]));
      const text = (node) =>
        node.role?.value === "StaticText"
          ? node.name.value
          : node.childIds.map((id) => text(byId.get(id))).join("");
      const isLive = ({ ignored, properties }) =>
        !ignored && properties?.some(({ name, value }) => name === "live" && value.value === "polite");
      return nodes.filter(isLive).map(text).filter(Boolean);
    };
    assert.deepEqual(await announced(), ["Nobody has won yet under the renju rule. Black is to move."]);
    await point(page, "h8").click();
    assert.deepEqual(await announced(), ["h8 is forbidden to Black: it makes a double-three."]);
    await page.locator("#play-foul").click();
    assert.deepEqual(await announced(), ["White wins: Black's move 9, h8, is a forbidden double-three."]);
    await page.locator("#size").selectOption("9");
    assert.match((await announced())[0], /^4 stones do not fit on 9×9/);
  },
);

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
