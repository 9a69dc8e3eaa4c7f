// Times judgeBatch on the same boards with and without SIMD, in processor time. Run `./build` first.

import assert from "node:assert/strict";
import { engines } from "./tests/engines.js";

const BOARDS = 100_000;
const ROUNDS = 25;

/** Boards with a stone on about a quarter of the points, as late in a game. */
function randomCells(size) {
  let state = 1;
  return new Uint8Array(BOARDS * size * size).map(() => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return [1, 2][state >>> 29] ?? 0;
  });
}

const { simd128, portable } = await engines();
for (const [size, rule] of [
  [19, "standard"],
  [15, "renju"],
]) {
  const cells = randomCells(size);
  const judges = [simd128, portable].map((omok) => () => omok.judgeBatch(cells, { size, rule }));
  assert.deepEqual(judges[0](), judges[1]());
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
    `${size}x${size} ${rule}: ${fast.toFixed(0)} ns a board with simd128, ${slow.toFixed(0)} ns without, ${(slow / fast).toFixed(2)}x`,
  );
}
