// What a site carries beside the page: the licences, and any release files.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { dist } from "../scripts/server.js";
import { assertAccessible, PHONE, pageTest } from "./support.js";

pageTest("the page links to the licences of all that it holds", {}, async (page) => {
  const href = await page.getByRole("link", { name: "Licences" }).getAttribute("href");
  assert.match(readFileSync(join(dist, href), "utf8"), /LICENSE-MIT.*wasm-bindgen .*idb-keyval/s);
  assert.match(readFileSync(join(dist, "../../bindings/js/dist", href), "utf8"), /encoding_rs /);
  assert.match(
    readFileSync(join(dist, "runtimes/licenses.txt"), "utf8"),
    /JCraft.*ASM License.*UNICODE, INC/s,
  );
  assert.ok(await page.locator("#downloads").isHidden());
});

const names = ["omok-9.9.9-windows-x86_64.zip", "omok_referee-9.9.9-cp310-abi3-win_amd64.whl"];
const body = [...names, "../omok.zip", "javascript:omok"]
  .map((name) => `${"a".repeat(64)}  ${name}\n`)
  .join("");
const prepare = (context) => context.route("**/downloads/SHA256SUMS", (route) => route.fulfill({ body }));

pageTest(
  "both views offer the release files that the host has listed",
  { ...PHONE, prepare },
  async (page) => {
    for (const view of ["index.html", "grade.html"]) {
      await page.goto(new URL(view, page.url()).href);
      await page.getByText("Download the command and the packages").click();
      const links = await page
        .locator("#release-files a")
        .evaluateAll((all) => all.map((link) => link.getAttribute("href")));
      assert.deepEqual(
        links,
        names.map((name) => `downloads/${name}`),
      );
      await assertAccessible(page);
    }
  },
);
