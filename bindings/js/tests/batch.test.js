// judgeBatch against a slow judge that shares no code with it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Board, Game, judgeBatch, rules, sizes } from "../dist/index.js";

/** Whether a run of this length wins, given how many of its ends the other colour holds. */
const WINS = {
  standard: (length) => length === 5,
  freestyle: (length) => length >= 5,
  renju: (length, _, color) => length === 5 || (length > 5 && color === 2),
  caro: (length, closed) => length === 5 && closed < 2,
  "caro-overline": (length, closed) => length > 5 || (length === 5 && closed < 2),
  korean: (length) => length === 5,
  "caro-blocked": (length, closed) => length >= 5 && closed < 2,
  "four-in-a-row": (length) => length >= 4,
  "six-in-a-row": (length) => length >= 6,
};

/** The winning lines, in the reading order of their anchors. */
function slowLines(cells, size, rule) {
  const at = (row, col) =>
    Math.min(row, col) >= 0 && Math.max(row, col) < size ? cells[row * size + col] : 0;
  const lines = [];
  for (let index = 0; index < size * size; index++) {
    const [row, col, color] = [Math.floor(index / size), index % size, cells[index]];
    for (const [down, right] of [
      [0, 1],
      [1, 0],
      [1, 1],
      [-1, 1],
    ]) {
      const along = (step) => at(row + step * down, col + step * right);
      if (color === 0 || along(-1) === color) continue;
      let length = 1;
      while (along(length) === color) length++;
      const closed = (along(-1) !== 0) + (along(length) !== 0);
      if (WINS[rule](length, closed, color)) lines.push([color, row, col]);
    }
  }
  return lines;
}

function slowVerdict(cells, size, rule) {
  const lines = slowLines(cells, size, rule);
  const [black, white] = [1, 2].map((color) => lines.filter(([owner]) => owner === color));
  const [first] = black.length > white.length ? black : white.length > black.length ? white : [];
  return [...(first ?? [0, -1, -1]), Number(black.length > 0 && white.length > 0)];
}

/** Boards of every density, with a few runs of four to seven laid over them. */
function randomBoards(count, size) {
  let state = size;
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  return Array.from({ length: count }, (_, index) => {
    const cells = Array.from({ length: size * size }, () => (below(10) < index % 8 ? 1 + below(2) : 0));
    for (let run = below(3); run > 0; run--) {
      const [down, right] = [
        [0, 1],
        [1, 0],
        [1, 1],
        [-1, 1],
      ][below(4)];
      let [row, col] = [below(size), below(size - 3)];
      const color = 1 + below(2);
      for (let left = 4 + below(4); left > 0 && row >= 0 && Math.max(row, col) < size; left--) {
        cells[row * size + col] = color;
        [row, col] = [row + down, col + right];
      }
    }
    return cells;
  });
}

const rows = ({ winner, row, col, conflict }) =>
  Array.from(winner, (_, index) => [winner[index], row[index], col[index], conflict[index]]);

test("a batch is judged as the slow judge does, under every rule and at every size", () => {
  const seen = new Set();
  for (const size of sizes) {
    const boards = randomBoards(80, size);
    const cells = Uint8Array.from(boards.flat());
    const signed = Int8Array.from(cells, (cell) => (cell === 2 ? -1 : cell));
    for (const rule of rules) {
      const expected = boards.map((board) => slowVerdict(board, size, rule));
      assert.deepEqual(rows(judgeBatch(cells, { size, rule })), expected, `${rule}, ${size}`);
      assert.deepEqual(
        rows(judgeBatch(signed, { size, rule, stones: "1,-1" })),
        expected,
        `${rule}, ${size}, signed`,
      );
      for (const [winner, , , conflict] of expected) seen.add(`${winner} ${conflict}`);
    }
  }
  assert.equal(seen.size, 6, "each winner came up, with and without a conflict");
});

test("every form of a batch gives the same verdicts, over several blocks", () => {
  const boards = randomBoards(700, 19);
  const [cells, expected] = [boards.flat(), boards.map((board) => slowVerdict(board, 19, "standard"))];
  const view = Uint8Array.from([9, ...cells, 9]).subarray(1, -1);
  const forms = [
    cells,
    view,
    Buffer.from(cells),
    Float32Array.from(cells),
    BigInt64Array.from(cells, BigInt),
  ];
  for (const form of forms) assert.deepEqual(rows(judgeBatch(form, { size: 19 })), expected);
  assert.deepEqual(rows(judgeBatch(boards)), expected);
  assert.deepEqual(judgeBatch([]), {
    winner: new Uint8Array(),
    row: new Int16Array(),
    col: new Int16Array(),
    conflict: new Uint8Array(),
  });
});

test("an error names the board at fault", () => {
  const withCell = (Kind, value) => Object.assign(new Kind(2000 * 225).fill(0), { [1500 * 225 + 17]: value });
  for (const [Kind, value] of [
    [Uint8Array, 255],
    [Int8Array, 3],
    [Int32Array, 257],
    [Float64Array, 1.5],
    [Array, "Q"],
  ]) {
    const message = new RegExp(`^board 1500, row 1, column 2 holds .*${value}`);
    assert.throws(() => judgeBatch(withCell(Kind, value), { size: 15 }), {
      code: "bad-board",
      board: 1500,
      message,
    });
  }
  const both = new Uint8Array(2000 * 225)
    .fill(2, 1500 * 225, 1500 * 225 + 5)
    .fill(1, 1501 * 225 - 5, 1501 * 225);
  assert.throws(() => judgeBatch(both, { size: 15, conflict: "error" }), { code: "conflict", board: 1500 });
  assert.deepEqual(rows(judgeBatch(both, { size: 15, conflict: "first" }))[1500], [2, 0, 0, 1]);

  assert.throws(() => judgeBatch(both), { code: "bad-option", message: /size/ });
  assert.throws(() => judgeBatch(both, { size: 19 }), {
    code: "bad-board",
    message: /450000 cells.*19x19/,
  });
  assert.throws(() => judgeBatch(both, { size: 4 }), { code: "bad-option" });
  assert.throws(() => judgeBatch([], { rule: "go" }), { code: "bad-option", message: /"go"/ });
  assert.throws(() => judgeBatch([], { rules: "renju" }), { code: "bad-option" });
  assert.throws(() => judgeBatch([Array(25).fill(0), Array(36).fill(0)]), {
    board: 1,
    message: /6x6, not 5x5/,
  });
  assert.throws(() => judgeBatch("0 1 2"), TypeError);
});

test("a list may hold boards and games", () => {
  const five = ["a1", "b1", "c1", "d1", "e1"].reduce((board, name) => board.set(name, "white"), new Board());
  assert.deepEqual([...judgeBatch([new Game(), five]).winner], [0, 2]);
});

test("a game in a batch brings its rule, and its foul", () => {
  const played = (rule, moves) =>
    Game.fromJSON({ v: 1, rule, size: 15, turn: "black", moves: moves.split(" ") });
  const six = played("freestyle", "a1 a3 b1 b3 c1 c3 e1 e3 f1 h3 d1");
  const [foul, four] = [
    played("renju", "g8 a1 i8 a3 h7 a5 h9 a7 h8"),
    played("four-in-a-row", "a1 b1 a2 b2 a3 b3 a4"),
  ];
  assert.deepEqual(rows(judgeBatch([six])), [[1, 14, 0, 0]]);
  assert.deepEqual([...judgeBatch([foul, six, four]).winner], [2, 1, 1]);
  assert.deepEqual([...judgeBatch([six.board, six]).winner], [0, 1]);
  assert.deepEqual([...judgeBatch([foul, six, four], { rule: "standard" }).winner], [0, 0, 0]);
});
