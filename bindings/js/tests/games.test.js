// What a game needs, from the whole package and from the rules alone.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { computed, ref } from "@vue/reactivity";
import * as whole from "omok-referee";
import * as alone from "omok-referee/rules";

const FORK = "g8 a1 i8 a3 h7 a5 h9 a7";

for (const [entry, omok] of Object.entries({ whole, alone })) {
  const { Board, Game, judge, OmokError, toNotation } = omok;
  const played = (moves, options = { rule: "renju" }) => {
    const game = new Game(options);
    for (const move of moves.split(" ")) game.play(move, { allowFoul: true });
    return game;
  };

  test(`${entry}: errors carry a code and their facts`, () => {
    const [game, point] = [played(FORK), { row: 7, col: 7 }];
    const outcome = { winner: "white", reason: "foul", foul: "double-three" };
    const both = [1, 2, 0, 0, 0].map((cell) => Array(5).fill(cell));
    for (const [act, facts] of [
      [() => game.play("h8"), { code: "forbidden", point, foul: "double-three", size: 15 }],
      [() => game.play("a1"), { code: "occupied", point: { row: 14, col: 0 } }],
      [() => game.play("z9"), { code: "off-board", size: 15 }],
      [() => game.play(226), { code: "off-board", size: 15 }],
      [() => game.play({ row: 15, col: 0 }), { code: "off-board", point: { row: 15, col: 0 } }],
      [() => game.play("8h"), { code: "bad-point" }],
      [() => game.play(1.5), { code: "bad-point" }],
      [() => game.play("h8", { allowFoul: "yes" }), { code: "bad-option" }],
      [() => played(`${FORK} h8`).pass(), { code: "game-over", outcome }],
      [() => new Game({ rule: 'a"b' }), { code: "bad-option" }],
      [() => new Game({ size: "15" }), { code: "bad-option" }],
      [() => new Game({ board: both }), { code: "conflict" }],
      [() => judge([1, 2, 3]), { code: "bad-board" }],
    ]) {
      assert.throws(act, OmokError);
      assert.throws(act, facts);
    }
  });

  test(`${entry}: a game goes to JSON and back`, () => {
    const pinned = readFileSync(new URL("fixtures/game-1.json", import.meta.url), "utf8");
    const board = new Board(5).set("a5", "black").set("e1", "white");
    assert.equal(
      `${JSON.stringify(played("c3 pass b2", { rule: "renju", board, turn: "white" }))}\n`,
      pinned,
    );
    for (const game of [new Game(), played(`${FORK} h8`), Game.fromJSON(pinned)]) {
      const copy = Game.fromJSON(JSON.parse(JSON.stringify(game)));
      assert.ok(copy instanceof Game && copy.clone() instanceof Game);
      for (const part of ["rule", "board", "turn", "moves", "outcome", "key"])
        assert.deepEqual(copy[part], game[part]);
    }
    for (const json of ["{", null, { v: 2 }, { v: 1, rule: "renju" }]) {
      assert.throws(() => Game.fromJSON(json), { code: "bad-json" });
    }
    assert.throws(() => Game.fromJSON({ ...JSON.parse(pinned), moves: ["a5"] }), { code: "occupied" });
  });

  test(`${entry}: points map to their names on any board`, () => {
    for (const size of [9, 15, 19]) {
      const game = played(FORK, { rule: "renju", size: Math.max(size, 11) });
      assert.deepEqual(game.forbidden().map(toNotation), ["h8"]);
      assert.deepEqual(game.board.forbidden().filter(Boolean).map(toNotation), ["h8"]);
      assert.deepEqual(game.moves.map(toNotation), FORK.split(" "));
      assert.deepEqual(game.legalMoves().map(omok.toAction), [...game.legalActions()]);
      const { lines } = judge(played("a1 b1 a2 b2 a3 b3 a4 b4 a5", { size }));
      assert.deepEqual(lines[0].stones.map(toNotation), ["a5", "a4", "a3", "a2", "a1"]);
    }
    assert.deepEqual(["a15", "b15"].map(omok.fromNotation), [0, 1].map(omok.fromAction));
  });

  test(`${entry}: an action works wherever a point does`, () => {
    const game = played(FORK);
    assert.ok(game.legalActions() instanceof Uint16Array);
    assert.deepEqual(
      [0, 112, 210, 226, "z99", "pass"].map((move) => game.isLegal(move)),
      [true, false, false, false, false, true],
    );
    game.play(0);
    assert.deepEqual([game.board.get(0), toNotation(0, 19)], ["black", "a19"]);
    assert.equal(played("a1 b2 c3").key, played("c3 b2 a1").key);
  });

  test(`${entry}: a game is judged by its own rule, and may take its turn from its stones`, () => {
    const six = played("a1 c8 a3 d8 a5 e8 a7 g8 a9 h8 a11 f8");
    assert.deepEqual([judge(six).winner, judge(six, { rule: "standard" }).winner], ["white", null]);
    assert.equal(judge(played("b1 a1 c1 g1 d1 a9 e1 a11 f1", { rule: "caro" })).winner, null);
    const board = new Board().set("h8", "black");
    assert.deepEqual([new Game({ board, turn: "count" }).turn, new Game({ board }).turn], ["white", "black"]);
  });

  test(`${entry}: boards and games work inside Vue's ref`, () => {
    const [board, game] = [ref(new Board()), ref(new Game())];
    const seen = computed(() => [board.value.get("h8"), game.value.turn]);
    assert.deepEqual(seen.value, [null, "black"]);
    board.value.set("h8", "white");
    assert.deepEqual(seen.value, ["white", "black"]);
    game.value.play("h8");
    assert.deepEqual(seen.value, ["white", "white"]);
    assert.equal(judge(board.value).winner, judge(game.value).winner);
    game.value.free();
  });

  test(`${entry}: freeing twice is harmless`, () => {
    const game = new Game();
    game.free();
    game.free();
    assert.throws(() => game.turn, { code: "freed" });
  });

  test(`${entry}: the lists of rules and sizes are the core's`, () => {
    assert.throws(() => new Game({ rule: "" }), {
      message: `"" is not a rule; use one of ${omok.rules.join(", ")}`,
    });
    assert.throws(() => new Board(0), new RegExp(`${omok.sizes[0]} to ${omok.sizes.at(-1)} points`));
  });
}

test("records work inside Vue's ref, name the line of an error, and may be freed twice", () => {
  const record = ref(whole.readRecord("h8i9"));
  assert.equal(record.value.game().explain({ at: 112 }).summary, record.value.explain({ at: "h8" }).summary);
  record.value.free();
  record.value.free();
  assert.throws(() => whole.readRecord("\n(;GM[4]SZ[99])"), { code: "bad-record", line: 2 });
});
