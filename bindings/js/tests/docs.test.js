// Runs the docs' examples. `code; // => value` must give the value, and `code; // throws "text"` must throw it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

for (const page of ["../README.md", "../../../docs/javascript.md"]) {
  const blocks = [...readFileSync(new URL(page, import.meta.url), "utf8").matchAll(/^```js\n(.*?)^```/gms)];
  assert.ok(blocks.length > 0, `${page} has examples`);
  for (const [index, [, block]] of blocks.entries()) {
    test(`example ${index + 1} of ${page}`, async () => {
      const code = block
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
