// Games as a site needs them: endings off the board, no passes, records, and its own arrays.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as omok from "../dist/index.js";
import * as rules from "../dist/rules.js";

const CORNERED =
  "d3 d1 e2 b4 a2 a3 b2 b1 b6 f6 e1 a6 b3 a5 e4 d4 c6 d5 c5 e3 c1 f5 a4 e5 f2 b5 c4 e6 c2 f1 a1 f4 f3 d6";
/** Version 2, as it was first written. */
const SAVED =
  '{"v":2,"rule":"renju","size":15,"turn":"black","moves":["h8"],"passes":false,"ending":{"reason":"time","winner":"black"}}';

for (const [entry, { Board, Game, fromAction, judge, toAction }] of Object.entries({ omok, rules })) {
  const cornered = (passes) => {
    const game = new Game({ rule: "renju", size: 6, passes });
    for (const move of CORNERED.split(" ")) game.play(move);
    return game;
  };

  test(`${entry}: a side with only forbidden points passes, or loses where it may not`, () => {
    const game = cornered(true);
    assert.deepEqual([[...game.legalActions()], game.legalMoves(), game.outcome], [[36], [], null]);
    assert.deepEqual([toAction("pass", 6), fromAction(36, 6)], [36, "pass"]);
    game.play(36);
    assert.equal(game.moves.at(-1), "pass");

    const lost = cornered(false);
    assert.deepEqual(
      [lost.outcome, lost.moves.length],
      [{ winner: "white", reason: "no-move", foul: null }, 34],
    );
    assert.deepEqual(Game.fromJSON(JSON.stringify(lost)).outcome, lost.outcome);
    lost.undo();
    assert.throws(() => lost.pass(), { code: "illegal-move" });
  });

  test(`${entry}: an ending is stored, and undone alone`, () => {
    for (const [end, winner, reason] of [
      [(game) => game.resign("black"), "white", "resignation"],
      [(game) => game.forfeit("white"), "black", "time"],
      [(game) => game.agreeDraw(), null, "agreement"],
    ]) {
      const game = new Game({ rule: "renju", passes: false });
      game.play("h8");
      assert.deepEqual(end(game), { winner, reason, foul: null });
      assert.throws(() => end(game), { code: "game-over" });
      if (reason === "time") assert.equal(JSON.stringify(game), SAVED);
      const loaded = Game.fromJSON(JSON.stringify(game));
      assert.deepEqual([loaded.outcome, loaded.passes], [game.outcome, false]);
      assert.deepEqual([loaded.undo(), loaded.outcome, loaded.moves.length], [reason, null, 1]);
    }
    assert.throws(() => new Game().resign(), { code: "bad-option" });
    assert.throws(() => Game.fromJSON(SAVED.replace("time", "five")), { code: "bad-json" });
  });

  test(`${entry}: a site's array of null, X and O is a board`, () => {
    const rows = Array.from({ length: 5 }, (_, row) => Array(5).fill([null, "X", "", "O", null][row]));
    rows[3][0] = null;
    for (const cells of [rows, rows.flat()]) assert.equal(judge(cells).answer, "1\n2 1\n");
    [rows[3][0], rows[1][0]] = ["O", null];
    assert.throws(() => Board.from(rows), { code: "bad-board", setting: "stones", stones: "O,X" });
    assert.deepEqual(
      ["O,X", "X,O"].map((stones) => judge(rows, { stones }).winner),
      ["black", "white"],
    );
    assert.throws(() => Board.from(Array(25).fill("constructor")), { code: "bad-board" });
  });
}

test("a record has players and a result, and gives its game back", () => {
  const { Game, GameRecord, readRecord } = omok;
  const game = Game.fromJSON(SAVED);
  assert.equal(game.explain().summary, "Black wins: White ran out of time.");
  const record = GameRecord.fromGame(game, { black: "흑 ] 선수", white: "b", properties: { EV: "Cup" } });
  const [sgf, line] = ["sgf", "jsonl"].map((format) => record.write(format).text);
  assert.match(sgf, /RE\[B\+T\]RESULTBY\[time\]WITHOUT\[passes\]PB\[흑 \\\] 선수\]PW\[b\]EV\[Cup\]/);
  const loaded = [
    readRecord(sgf).game(),
    readRecord(SAVED).game(),
    Game.fromJSON(line),
    Game.fromJSON(JSON.parse(line)),
  ];
  for (const one of loaded) assert.equal(JSON.stringify(one), SAVED);
  assert.throws(() => Game.fromJSON(line + line), { code: "bad-json" });
  assert.throws(() => rules.Game.fromJSON(line), { code: "bad-json", message: /"omok-referee" reads/ });

  const drawn = record.with({ recorded: "draw", white: null });
  assert.deepEqual([drawn.recorded, drawn.player("white"), drawn.property("RE")], ["draw", null, null]);
  for (const facts of [{ recorded: "red" }, { black: 1 }, { player: "a" }])
    assert.throws(() => record.with(facts), { code: "bad-option" });
});

test("the solver refuses a rule that it does not know", () => {
  for (const search of [omok.solve, omok.defences])
    assert.throws(() => search(new omok.Game({ rule: "six-in-a-row" })), { message: /six-in-a-row/ });
});
