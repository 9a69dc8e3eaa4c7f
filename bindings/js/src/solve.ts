// Forced wins, the defences against them, and their proofs.

import { Board, type BoardLike } from "./board.js";
import { core, type Handle, handle, pack } from "./core.js";
import { annotate } from "./entries.js";
import { OmokError } from "./errors.js";
import { readRecord } from "./read.js";
import { GameRecord } from "./record.js";
import { Game } from "./rules/game.js";
import { revive } from "./rules/points.js";
import type { Color, ExplainOptions, Explanation, Move, Point, Rule } from "./types.js";
import type { RawDefences, RawGame, RawSolution } from "./wasm/omok.js";

export interface SolveOptions {
  /** By default a game's own, and else `standard`. */
  rule?: Rule;
  /** `vcf` looks for a win by fours alone. `vct`, the default, goes on to fours and threats. */
  mode?: "vcf" | "vct";
  /** Gives up after about this much work. By default `vcf` runs to its end, and `vct` has a budget. */
  nodes?: number;
  /** Spends the nodes that a win leaves on finding the shortest. */
  shortest?: boolean;
  /** Whose win to look for; the side to move by default. */
  attacker?: Color;
}

/** The answer to whether one colour has a forced win. */
export class Solution {
  declare readonly rule: Rule;
  declare readonly attacker: Color;
  /** `none` follows a whole search of that mode, and does not say who wins. `unknown` ran out of nodes. */
  declare readonly result: "win" | "none" | "unknown";
  /** The attacker's moves up to the four that cannot be stopped; 0 if a five can be made at once. */
  declare readonly length: number | null;
  /** The moves of both sides, up to that four. */
  declare readonly line: readonly Move[] | null;
  /** The work that the search took, which is the same on every machine. */
  declare readonly nodes: number;
  /** With the option `shortest`: whether the search showed that no win is shorter. Otherwise `null`. */
  declare readonly shortest: boolean | null;
  /** @internal */
  declare readonly held: Handle<RawSolution>;

  private constructor() {}

  /** @internal */
  static wrap(raw: RawSolution, size: number): Solution {
    const solution = Object.assign(new Solution(), revive<object>(raw.facts(), size));
    return annotate(solution, { held: handle(raw) });
  }

  /** The result in words, and the line as numbered stones: all of it, or its first `moves`. */
  explain(options: Omit<ExplainOptions, "at" | "color"> & { moves?: number } = {}): Explanation {
    return JSON.parse(this.held.get().explain(pack(options)));
  }

  /** The answer to every defence, as SGF that `checkProof` verifies; `null` without a win. */
  proof(): string | null {
    return this.held.get().proof() ?? null;
  }

  /** Releases its memory now rather than when it is collected. Only the fields can be used after that. */
  free(): void {
    this.held.free();
  }
}

/** What the side to move can do about its opponent's win by fours. */
export class Defences {
  /** The search for that win, as if the side to move had passed. */
  declare readonly threat: Solution;
  /** Every legal move after which the opponent has none. It is empty if there is no threat. */
  declare readonly stops: readonly Point[];
  /** Those of the `stops` that are fours, after whose block the threat is there again. */
  declare readonly delays: readonly Point[];
  /** False if the search ran out of nodes, so that there may be more stops. */
  declare readonly complete: boolean;
  /** @internal */
  declare readonly held: Handle<RawDefences>;

  private constructor() {}

  /** @internal */
  static wrap(raw: RawDefences, size: number): Defences {
    const threat = Solution.wrap(raw.threat(), size);
    const found = Object.assign(new Defences(), { threat }, revive<object>(raw.facts(), size));
    return annotate(found, { held: handle(raw) });
  }

  /** The threat in words, and the board with a mark on each stop. */
  explain(options: Pick<ExplainOptions, "lang" | "coordinates"> = {}): Explanation {
    return JSON.parse(this.held.get().explain(pack(options)));
  }

  /** As that of a `Solution`. It frees the `threat` too. */
  free(): void {
    this.threat.free();
    this.held.free();
  }
}

/** Runs a search on a game, or on the game that starts from a board. */
function search<Found>(
  position: BoardLike,
  options: SolveOptions,
  run: (game: RawGame, options: string, size: number) => Found,
): Found {
  // `games.map(solve)` passes an index in the place of the options.
  const given = typeof options === "number" ? {} : options;
  const [packed, nodes] = [pack(given, { rule: undefined }), given?.nodes];
  if (nodes != null && !(Number.isSafeInteger(nodes) && nodes > 0)) {
    throw new OmokError("bad-option", `nodes must be a whole number from 1, not ${String(nodes)}`);
  }
  const own = position instanceof Game ? position : null;
  const rule = given?.rule ?? own?.rule;
  const game =
    own && own.rule === String(rule).toLowerCase()
      ? own
      : new Game({ rule, board: Board.from(position), turn: own?.turn ?? "count" });
  try {
    return run(game.raw, packed, game.size);
  } finally {
    if (game !== own) game.free();
  }
}

/**
 * Proves a forced win, or says that it has no proof. It never guesses a move. On a board, White is to
 * move if Black has more stones.
 */
export function solve(position: BoardLike, options: SolveOptions = {}): Solution {
  return search(position, options, (game, packed, size) =>
    Solution.wrap(new core.RawSolution(game, packed), size),
  );
}

/** Whether the opponent of the side to move threatens to win by fours, and every move that stops it. */
export function defences(
  position: BoardLike,
  options: Omit<SolveOptions, "mode" | "attacker"> = {},
): Defences {
  return search(position, options, (game, packed, size) =>
    Defences.wrap(new core.RawDefences(game, packed), size),
  );
}

/**
 * Verifies a saved proof by trying every legal reply, and gives the colour whose win it proves. If it
 * does not hold, the error's code is `bad-proof`.
 */
export function checkProof(proof: string | Uint8Array | ArrayBuffer | GameRecord): Color {
  const record = proof instanceof GameRecord ? proof : readRecord(proof);
  try {
    return core.check_proof(record.raw) as Color;
  } finally {
    if (record !== proof) record.free();
  }
}
