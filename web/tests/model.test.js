// Random visits, without a browser: whatever is done in whatever order, every written form tells the same story.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const modules = ["document", "edits", "history", "link", "scene", "sgf"].map(
  (name) => `./src/model/${name}.ts`,
);
const { outputFiles } = await build({
  stdin: {
    contents: [...modules, "omok-referee"].map((path) => `export * from "${path}";`).join(""),
    resolveDir: fileURLToPath(new URL("..", import.meta.url)),
  },
  bundle: true,
  format: "esm",
  write: false,
});
const model = await import(
  `data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString("base64")}`
);
const { BLANK, History, Scene, readRecord, rules } = model;

const RECORDS = [
  "(;GM[4]SZ[7]RU[renju]PB[a]RE[B+];B[bd];W[aa];B[cd]C[note](;W[ac];B[dd];W[ae];B[ed];W[ag];B[fd];W[gg])(;W[ga]))",
  "(;GM[4]SZ[8]PB[a]AB[cc][dd]AW[cd];W[ee];B[];W[ef];AB[aa]AE[cd];B[bb];W[bb];B[hh])",
];

function recordDoc(sgf) {
  const content = { kind: "record", sgf };
  return { ...BLANK, entry: { index: 0, isAlone: true, file: "", isMoves: false, content, warnings: [] } };
}

function randomStep(scene, below) {
  const { doc, position, size, line } = scene;
  const any = (items) => items[below(items.length)];
  const point = { row: below(size), col: below(size) };
  const play = () =>
    scene.openGame && !scene.board.get(point) && model.withMove(scene, position, below(15) ? point : "pass");
  return any([
    ...Array(14).fill(play),
    () => position && !below(3) && model.withStone(scene, position, point, any(["black", "white", null])),
    () => scene.openGame && line.last === 0 && model.withOtherTurn(scene, position),
    () => ({ ...doc, rule: any([...rules, null]) }),
    () => ({ ...doc, size: 5 + below(5) }),
    () => ({ ...doc, move: below(3) ? null : below(line.last + 1) }),
    () => doc.entry && !below(3) && model.withoutBranch(doc),
    () => scene.outside > 0 && !below(3) && model.withoutStonesOutside(scene),
  ])();
}

const story = (scene) => [`${scene.board}`, scene.rule, scene.winner, scene.openGame?.turn];

test("a link and an SGF give back what is on show, after any steps", () => {
  let seed = 2615;
  const below = (limit) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  const met = { outside: 0, later: 0, branch: 0, won: 0 };
  for (let visit = 0; visit < 30; visit++) {
    let scene = new Scene([...RECORDS.map(recordDoc), model.fromFragment("#v=1&size=6&moves=")][visit % 3]);
    for (let step = 0; step < 70; step++) {
      scene = new Scene(randomStep(scene, below) || scene.doc);
      const [{ doc, line, record }, context] = [scene, JSON.stringify(scene.doc)];
      assert.match(scene.picture({ lang: "en", numbers: true }), /^<svg/);
      const linked = new Scene(model.fromFragment(model.toFragment(scene)));
      assert.equal(linked.doc.badLink, null, context);
      const written = readRecord(model.toSgf(scene, record));
      if (record?.size === written.size) assert.equal(written.player("black"), "a", context);
      met.outside += scene.outside > 0;
      if (scene.outside > 0) continue;
      assert.deepEqual(story(linked), story(scene), context);
      if (line.move < line.last || written.size !== scene.size || !scene.game) continue;
      assert.deepEqual(story(new Scene(recordDoc(written.write().text))), story(scene), context);
      met.later += line.given > line.last;
      met.branch += Boolean(doc.fork);
      met.won += Boolean(scene.winner);
    }
  }
  for (const [kind, count] of Object.entries(met)) assert.ok(count > 5, `${kind} was met ${count} times`);
});

test("stepping through a record reads it once", () => {
  const doc = recordDoc(RECORDS[0]);
  const [first, second] = [1, 2].map((move) => Scene.of({ ...doc, move }));
  assert.deepEqual([first.line.move, second.line.move], [1, 2]);
  assert.equal(first.record, second.record);
  assert.equal(Scene.of(second.doc), second);
  assert.notEqual(Scene.of(recordDoc(RECORDS[1])).record, second.record);
});

test("browsing a long list does not push a played game out of the history", () => {
  const [played, source] = [model.fromFragment("#v=1&moves=h8"), {}];
  const history = new History([played]);
  for (let index = 0; index < 600; index++) history.push({ ...BLANK, source, entry: { index } });
  assert.deepEqual([history.docs.length, history.docs[0], history.doc.entry.index], [500, played, 599]);
});
