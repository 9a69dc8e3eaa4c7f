// Times judgeBatch beside a plain loop in JavaScript, in processor time. Run `./build` first.

import assert from "node:assert/strict";
import { judgeBatch } from "./dist/index.js";

const BOARDS = 100_000;
const ROUNDS = 7;

/** Boards with a stone on about a quarter of the points, as late in a game. */
function randomCells(size) {
  let state = 1;
  return new Uint8Array(BOARDS * size * size).map(() => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return [1, 2][state >>> 29] ?? 0;
  });
}

/** Whether each board has a run of exactly five, which is less than judgeBatch finds out. */
function plainFives(cells, size) {
  const steps = [
    [0, 1],
    [1, 0],
    [1, 1],
    [-1, 1],
  ];
  return Uint8Array.from({ length: BOARDS }, (_, board) => {
    const at = (row, col) =>
      row >= 0 && col >= 0 && row < size && col < size ? cells[(board * size + row) * size + col] : 0;
    for (let row = 0; row < size; row++) {
      for (let col = 0; col < size; col++) {
        const color = at(row, col);
        for (let line = 0; color && line < 4; line++) {
          const [down, right] = steps[line];
          let length = 1;
          while (at(row + length * down, col + length * right) === color) length++;
          if (length === 5 && at(row - down, col - right) !== color) return 1;
        }
      }
    }
    return 0;
  });
}

for (const size of [19, 15]) {
  const cells = randomCells(size);
  const judges = [() => judgeBatch(cells, { size }), () => plainFives(cells, size)];
  const { winner, conflict } = judges[0]();
  assert.deepEqual(
    winner.map((color, index) => Number(color + conflict[index] > 0)),
    judges[1](),
  );
  const best = judges.map(() => Number.POSITIVE_INFINITY);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, judge] of judges.entries()) {
      const start = process.cpuUsage();
      judge();
      const { user, system } = process.cpuUsage(start);
      best[index] = Math.min(best[index], ((user + system) * 1000) / BOARDS);
    }
  }
  const [fast, slow] = best;
  console.log(
    `${size}x${size}: ${fast.toFixed(0)} ns a board with judgeBatch, ${slow.toFixed(0)} ns in a loop, ${(slow / fast).toFixed(2)}x`,
  );
}
