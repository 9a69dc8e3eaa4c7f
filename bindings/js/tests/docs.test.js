// Runs the docs' examples. `code; // => value` must give the value, and `code; // throws "text"` must throw it.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

const root = new URL("../../../", import.meta.url);
const pages = ["", "docs/", "bindings/js/", "bindings/python/"]
  .flatMap((folder) => readdirSync(new URL(folder, root)).map((name) => folder + name))
  // The example of hosting.md needs a browser, so the page's tests run it.
  .filter((page) => /^docs\/.*\.md$|README.*\.md$/.test(page) && page !== "docs/hosting.md");
const examples = (page) => [...readFileSync(new URL(page, root), "utf8").matchAll(/^```js\n(.*?)^```/gms)];

const COMPILED = `new WebAssembly.Module((await import("node:fs")).readFileSync(new URL($1)))`;
const CALL_WORKER = `
const send = async (body) => (await worker.fetch(Response.json(body))).json();
const { saved } = await send({ move: "h8" });
assert.equal(Game.fromJSON((await send({ saved, move: "h9" })).saved).moves.length, 2);`;

test("the pages with examples are found", () => {
  for (const page of ["docs/javascript.md", "bindings/js/README.md"]) {
    assert.ok(pages.includes(page) && examples(page).length > 0, page);
  }
});

for (const page of pages) {
  for (const [index, [, block]] of examples(page).entries()) {
    test(`example ${index + 1} of ${page}`, async () => {
      const code = block
        // Cloudflare compiles a module that a Worker imports, and calls the Worker.
        .replace(/^import module from (.*);$/m, `const module = ${COMPILED};`)
        .replace(/^export default (.*)/ms, `const worker = $1${CALL_WORKER}`)
        .replace(/"omok-referee[^"]*"/g, (name) => JSON.stringify(import.meta.resolve(JSON.parse(name))))
        .replace(/^(.*); \/\/ => (.*)$/gm, "assert.deepEqual($1, $2);")
        .replace(/^(.*); \/\/ throws (.*)$/gm, "assert.throws(() => $1, { message: $2 });");
      assert.match(code, /assert\./);
      await import(
        `data:text/javascript,${encodeURIComponent(`import assert from "node:assert/strict";${code}`)}`
      );
    });
  }
}
