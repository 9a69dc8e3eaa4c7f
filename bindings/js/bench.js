// Times the calls that a game makes at every move. Run `./build` first.

import * as whole from "./dist/index.js";
import * as rules from "./dist/rules.js";

const CALLS = 20_000;

for (const [entry, { Game }] of Object.entries({ whole, rules })) {
  const game = new Game({ rule: "renju" });
  for (const move of ["g8", "a1", "i8", "a3", "h7", "a5", "h9", "a7"]) game.play(move);
  const calls = {
    legalMoves: () => game.legalMoves(),
    legalActions: () => game.legalActions(),
    "play and undo": () => game.play(0) ?? game.undo(),
  };
  for (const [name, call] of Object.entries(calls)) {
    let best = Number.POSITIVE_INFINITY;
    for (let round = 0; round < 7; round++) {
      const start = performance.now();
      for (let count = 0; count < CALLS; count++) call();
      best = Math.min(best, performance.now() - start);
    }
    console.log(`${entry}, ${name}: ${((best * 1000) / CALLS).toFixed(2)} µs`);
  }
}
