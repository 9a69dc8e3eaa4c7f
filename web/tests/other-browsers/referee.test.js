// The main paths in the other two engines.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { program } from "../../scripts/programs.js";
import { serve } from "../../scripts/server.js";
import { eventually, firefox, webkit } from "./drivers.js";

async function mainPaths(context, start) {
  const page = await start(context);
  const server = await serve(0);
  context.after(server.close);
  const shows = (selector, pattern) =>
    eventually(async () =>
      assert.match(
        await page.run((selector) => document.querySelector(selector).textContent, selector),
        pattern,
      ),
    );
  const choose = (selector, value) =>
    page.run(
      (selector, value) =>
        Object.assign(document.querySelector(selector), { value }).dispatchEvent(new Event("change")),
      selector,
      value,
    );

  await page.goto(`${server.url}#v=1&rule=renju&moves=g8.a1.i8.a3.h7.a5.h9.a7`);
  await shows("#summary", /Black is to move/);
  await page.click("#find-defences");
  await shows("#summary", /White threatens to win with one four/);
  await page.click("#leave-study");
  await page.click("[data-name=h8]");
  await shows("#summary", /h8 is forbidden to Black/);
  await page.click("#play-foul");
  await shows("#summary", /White wins: Black's move 9/);
  await choose("#size", "9");
  await shows("#summary", /4 stones do not fit/);
  await choose("#size", "15");
  await page.click("#clear");
  await page.reload();
  await shows("#summary", /Nobody has won/);
  await page.click("#undo");
  await shows("#summary", /White wins: Black's move 9/);

  await page.type("#text", "h8 i9 j10");
  await shows("#move-count", /3 \/ 3/);
  await page.upload("#file", fileURLToPath(new URL("../fixtures/games.sgf", import.meta.url)));
  await shows("#library-count", /5 games/);
  await page.click("#game-1");
  await shows("#move-count", /8 \/ 8/);
  await page.click("#back");
  await page.reload();
  await shows("#move-count", /7 \/ 8/);
  await shows("#games [aria-selected=true]", /engine-b – engine-c/);

  // Each download is caught on its way out, since the two drivers have no common way to receive one.
  await page.run(() => {
    const create = URL.createObjectURL;
    URL.createObjectURL = (blob) => {
      if (blob.size > 50) document.title = blob.type;
      return create(blob);
    };
    HTMLAnchorElement.prototype.click = () => {};
  });
  await page.click("#png");
  await shows("title", /image\/png/);
  await page.click("#sgf");
  await shows("title", /sgf/);
  await page.click("#language");
  await shows("#summary", /백이 둘 차례/);
}

test("the main paths work in Firefox", (context) => mainPaths(context, firefox));

test(
  "the main paths work in WebKit",
  { skip: !program("WEBKIT_DRIVER") && "no WebKitWebDriver" },
  (context) => mainPaths(context, webkit),
);
