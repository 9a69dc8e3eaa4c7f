import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Board, checkProof, defences, Game, readRecord, rules, solve, toNotation } from "../dist/index.js";

function position(rule, black, white, turn, size = 15) {
  const board = new Board(size);
  for (const [color, names] of Object.entries({ black, white })) {
    for (const name of names.split(" ")) board.set(name, color);
  }
  return new Game({ rule, board, turn });
}

/** White's fours force a black stone that makes the last block a foul. */
const trap = (turn = "white") => position("renju", "f8 g8 h10 m3 m9", "j6 k5 l4 j9 k9 l9", turn);
const names = (points) => points.map(toNotation).join(" ");

test("a win comes as data, as words and as a picture of any part of its line", () => {
  const game = trap();
  const solution = solve(game, { mode: "vcf", shortest: true });
  game.play("a1");
  const { line, nodes, ...rest } = JSON.parse(JSON.stringify(solution));
  assert.deepEqual(rest, { rule: "renju", attacker: "white", result: "win", length: 2, shortest: true });
  assert.deepEqual([names(line), nodes > 0], ["i9 h9 i7", true]);
  assert.equal(
    solution.explain().summary,
    "White wins in two fours: the last block, h8, is forbidden to Black.",
  );
  assert.match(solution.explain({ lang: "ko", coordinates: "row-col" }).summary, /\(8, 8\)은 흑의 삼삼 금수/);
  assert.deepEqual(solution.explain({ moves: 2 }).diagram.match(/[XO]\d/g), ["X2", "O1"]);
  solution.free();
  assert.equal(solution.length, 2);
  assert.throws(() => solution.explain(), { code: "freed" });
});

test("each rule gets its own answer, and its points remember their size", () => {
  const wins = (rule) => solve(position(rule, "e8 f8 g8 j8 h9 h10", "d8", "black", 19), { mode: "vcf" });
  assert.deepEqual(
    rules.slice(0, 6).filter((rule) => wins(rule).result === "win"),
    ["freestyle", "caro-overline"],
  );
  assert.match(names(wins("freestyle").line), /^[hi]8/);
});

test("a board moves by its count of stones, and a game may be given another rule", () => {
  const { board } = trap();
  board.set("a1", "black").set("a3", "black");
  for (const given of [board, `${board}`, board.toCells()]) {
    const { attacker, result } = solve(given, { rule: "renju", mode: "vcf" });
    assert.deepEqual([attacker, result], ["white", "win"]);
  }
  const { rule, attacker } = solve(trap(), { rule: "caro", mode: "vcf" });
  assert.deepEqual([rule, attacker], ["caro", "white"]);
});

test("threats are searched by default, within a budget", () => {
  const game = position("standard", "h8 i8 g9 g10", "a1 a2", "black");
  const none = solve(game, { mode: "vcf" });
  assert.deepEqual([none.result, none.length, none.line, none.proof()], ["none", null, null, null]);
  assert.equal(solve(game, { nodes: 1 }).result, "unknown");
  const [found] = [game].map(solve);
  assert.equal(checkProof(found.proof()), "black");
  assert.equal(solve(game, { mode: "vcf", attacker: "white" }).attacker, "white");
});

test("the stops are the moves after which there is no win by fours", () => {
  const game = trap("black");
  const found = defences(game);
  const slow = game.legalMoves().filter((move) => {
    const next = game.clone();
    next.play(move);
    return solve(next, { mode: "vcf" }).result === "none";
  });
  assert.ok(slow.length > 0);
  assert.deepEqual([found.stops, found.complete, found.threat.attacker], [slow, true, "white"]);
  assert.match(found.explain().summary, /^White threatens to win in/);
  assert.match(found.threat.explain().summary, /^White threatens to win in/);
  assert.deepEqual(defences(new Game()).stops, []);
});

test("a proof is checked from its text, and a false one is refused", () => {
  const proof = solve(trap()).proof();
  const pinned = readFileSync(new URL("fixtures/proof-1.sgf", import.meta.url));
  for (const given of [proof, readRecord(proof), pinned]) assert.equal(checkProof(given), "white");
  assert.throws(() => checkProof(proof.replace("RU[renju]", "RU[standard]")), { code: "bad-proof" });
  assert.throws(() => checkProof("(;GM[4];B[hh])"), { code: "bad-proof" });
  assert.throws(() => checkProof(proof + proof), { code: "bad-record" });
});

test("bad arguments are named", () => {
  assert.throws(() => solve(7), TypeError);
  assert.throws(() => solve(trap(), { rule: "go" }), { code: "bad-option" });
  assert.throws(() => solve(trap(), { mode: "fast" }), { code: "bad-option", message: /vcf or vct/ });
  assert.throws(() => defences(trap(), { mode: "vct" }), { code: "bad-option", message: /"mode"/ });
  for (const nodes of [0, -1, 1.5, Number.NaN, "9"]) {
    assert.throws(() => solve(trap(), { nodes }), { code: "bad-option", message: /^nodes must/ });
  }
});
