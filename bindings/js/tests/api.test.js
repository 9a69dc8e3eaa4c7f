import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import {
  Board,
  fromNotation,
  Game,
  GameRecord,
  judge,
  readInput,
  readRecord,
  readRecords,
  rules,
  toNotation,
} from "../dist/index.js";

const rows = (first) => [first, ...Array(4).fill([0, 0, 0, 0, 0])];

test("every form of a board gives one verdict", () => {
  const grid = rows([2, 2, 2, 2, 2]);
  const text = grid.map((row) => row.join(" ")).join("\r\n");
  const utf16 = Buffer.from(`\ufeff${text}`, "utf16le");
  const forms = [
    text,
    Board.parse(utf16),
    grid.flat(),
    Uint8Array.from(grid.flat()),
    rows([-1, -1, -1, -1, -1]),
    grid.map((row) => Float32Array.from(row)),
    JSON.parse(JSON.stringify(Board.from(grid))),
  ];
  for (const form of forms) assert.deepEqual(judge(form), judge(grid));
  assert.equal(judge(grid).answer, "2\n1 1\n");
});

test("a conflict is settled as asked", () => {
  const both = "ooooo\n.....\nxxxxx\n.....\nxxxxx";
  assert.equal(judge(both).winner, "black");
  assert.equal(judge(both, { conflict: "first" }).winner, "white");
  assert.throws(() => judge(both, { conflict: "error" }), /both colours/);
});

test("a game starts from set-up stones, and its copies are its own", () => {
  const game = new Game({ board: rows([2, 2, 2, 2, 0]), turn: "white" });
  const copy = game.clone();
  game.board.set("a1", "black");
  assert.deepEqual(game.play("e5"), { winner: "white", reason: "five", foul: null });
  assert.equal(game.board.get("a1"), null);
  assert.deepEqual(
    [copy.pass(), copy.play("pass").reason, copy.moves],
    [null, "two-passes", ["pass", "pass"]],
  );
  assert.deepEqual([copy.undo(), copy.undo(), copy.undo()], ["pass", "pass", null]);
});

test("bad input throws the reason and leaves the module usable", () => {
  const game = new Game();
  game.play("h8");
  const cases = [
    [() => judge("0 0 0 0 0\n0 0 0 0\n"), /line 2/],
    [() => judge(rows([3, 0, 0, 0, 0])), /3/],
    [() => judge(rows([257, 0, 0, 0, 0])), /257/],
    [() => judge(rows([1.5, 0, 0, 0, 0])), /1\.5/],
    [() => judge(rows(["1", 0, 0, 0, 0])), /string/],
    [() => judge(rows([0, 0])), /row 0/],
    [() => judge(Array(26).fill(0)), /square/],
    [() => judge(null), /array/],
    [() => Board.parse(5), /string/],
    [() => new Board(27), /26/],
    [() => new Board(Number.NaN), /NaN/],
    [() => new Board(2 ** 32 + 15), /4294967311/],
    [() => new Board().judge({ rule: "go" }), /"go" is not a rule/],
    [() => new Board().judge({ rules: "renju" }), /"rules" is not an option/],
    [() => new Board().judge("renju"), /options are an object/],
    [() => new Board().get({ row: 15, col: 0 }), /off the 15x15 board/],
    [() => new Board().set("h8", "red"), /red/],
    [() => game.play("h8"), /h8 already holds a stone/],
    [() => game.play({ row: -1, col: 0 }), /not a point/],
    [() => game.play({ row: 256, col: 0 }), /not a point/],
    [() => game.play(), /not a point/],
    [() => game.explain({ rule: "renju" }), /not an option/],
    [() => readRecords("hello"), /no board and no game/],
    [() => readRecord("h8i9\nh9i8"), /several games/],
    [() => GameRecord.fromGame({}), /expected a Game/],
  ];
  // A leak of the WebAssembly's stack would show only after many errors.
  for (let round = 0; round < 200; round++) {
    for (const [act, message] of cases) {
      assert.throws(
        act,
        (error) =>
          error instanceof Error &&
          !(error instanceof WebAssembly.RuntimeError) &&
          message.test(error.message),
        `${act}`,
      );
    }
  }
  game.play("h9");
  assert.deepEqual(game.moves, [fromNotation("h8"), { row: 6, col: 7 }]);
});

test("records are read from gzip, and their main line keeps its notes", () => {
  const sgf = "(;GM[4]SZ[9]RU[Renju]PW[백]EV[Test];B[ee]C[first](;W[zz])(;W[aa]))";
  const record = readRecord(gzipSync(sgf));
  assert.deepEqual(
    [record.size, record.rule, record.player("white"), record.property("EV")],
    [9, "renju", "백", "Test"],
  );
  assert.deepEqual(
    record.moves.map(({ move }) => move && toNotation(move, 9)),
    ["e5", null],
  );
  const line = readRecord(record.mainLine().write().text);
  assert.deepEqual([line.audit(), line.comment(1), line.comment(2)], [record.audit(), "first", null]);
  assert.equal(line.audit().status, "irregular");
  assert.match(line.audit().reason, /is illegal/);
  assert.match(line.audit({ lang: "ko" }).reason, /둘 수 없는 수/);
  assert.ok(record.write().text.includes("W[aa]") && !line.write().text.includes("W[aa]"));
});

test("input is told by its content", () => {
  const input = readInput(`${new Board(5)}\n${new Board(6)}`);
  assert.deepEqual(
    [...input.boards].map((board) => board.size),
    [5, 6],
  );
  const [record] = readInput("a1", { size: 9, origin: "top" }).records;
  assert.equal(record.game().board.get("a9"), "black");
});

test("the types name every rule", () => {
  const types = readFileSync(new URL("../dist/types.d.ts", import.meta.url), "utf8");
  assert.equal(types.match(/type Rule = (.*);/)[1], rules.map((rule) => `"${rule}"`).join(" | "));
});
