// The packed package under Vite, in the browser that the web page's tests use.

import assert from "node:assert/strict";
import { test } from "node:test";
import { launch } from "../../../web/scripts/chromium.js";
import { project } from "./support.js";

const ENTRIES = {
  whole: 'import { Game } from "omok-referee"; const ready = null;',
  rules: 'import { Game } from "omok-referee/rules"; const ready = null;',
  manual: `import { Game, init } from "omok-referee/manual";
    import address from "omok-referee/omok.wasm?url";
    const ready = init(address);`,
};

const files = { "index.html": '<script type="module" src="/main.js"></script>', "main.js": "" };
for (const [name, start] of Object.entries(ENTRIES)) {
  files[`${name}.js`] = `${start}
    export async function turnAfter(move) {
      await ready;
      const game = new Game();
      game.play(move);
      return game.turn;
    }`;
  files[`${name}-worker.js`] = `import { turnAfter } from "./${name}.js";
    self.onmessage = async ({ data }) => postMessage(await turnAfter(data));`;
  // The message is sent at once, as it would be lost if the worker awaited its imports.
  files["main.js"] += `import * as ${name} from "./${name}.js";
    {
      const worker = new Worker(new URL("./${name}-worker.js", import.meta.url), { type: "module" });
      worker.postMessage("h8");
      const heard = new Promise((resolve) => { worker.onmessage = ({ data }) => resolve(data) });
      (window.answers ??= []).push(${name}.turnAfter("h8"), heard);
    }`;
}

files["main.js"] += `import { describeBoard } from "omok-referee/grade";
  window.answers.push(describeBoard("${`${"0 ".repeat(19)}\\n`.repeat(19)}").expected);`;

for (const version of ["vite7", "vite8"]) {
  test(`every entry works in a page and a worker under ${version}`, { timeout: 300_000 }, async (context) => {
    const vite = await import(version);
    const browser = await launch();
    context.after(() => browser.close());
    const local = { host: "127.0.0.1", port: 0 };
    const config = { root: project(context, files).folder, logLevel: "error", server: local, preview: local };

    const check = async (server) => {
      const page = await browser.newPage();
      try {
        const failed = new Promise((_, reject) => page.on("pageerror", reject));
        await page.goto(server.resolvedUrls.local[0], { timeout: 0 });
        assert.deepEqual(await Promise.race([failed, page.evaluate(() => Promise.all(window.answers))]), [
          ...Array(6).fill("white"),
          "0\n",
        ]);
      } finally {
        await page.close();
        await server.close();
      }
    };
    await check(await (await vite.createServer(config)).listen());
    await vite.build(config);
    await check(await vite.preview(config));
  });
}
