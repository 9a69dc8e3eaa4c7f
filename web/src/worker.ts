// Reads and audits one input off the page's thread, and keeps its records.

import { type GameRecord, type Rule, readInput, readRecords } from "omok-referee";
import { MAX_GAMES, type Reply, type Request, type Source, type Summary } from "./messages.js";

/** How long to work before reporting progress and hearing new requests. */
const SLICE_MS = 60;

const games: (GameRecord | Error)[] = [];
let unread: Iterator<GameRecord | Error> = [].values();
let fallback: Rule | undefined;
let override: Rule | null = null;
/** The first game that the page has no current summary of. */
let next = 0;
let timer = 0;

function reply(message: Reply): void {
  postMessage(message);
}

function ruleOf(record: GameRecord): Rule | undefined {
  return override ?? record.rule ?? fallback;
}

function summarize(game: GameRecord | Error): Summary {
  if (game instanceof Error) return { status: "unreadable", error: game.message };
  const { status, rule, ruleAssumed, moves, winner } = game.audit({ rule: ruleOf(game) });
  const [black, white] = (["black", "white"] as const).map((color) => game.player(color)?.slice(0, 200));
  return { status, rule, ruleAssumed, moves, winner, black, white };
}

function work(): void {
  clearTimeout(timer);
  const [from, until] = [next, performance.now() + SLICE_MS];
  const batch: Summary[] = [];
  let [done, truncated] = [false, false];
  // The first batch is never a single game of many, so the page can tell the two cases apart.
  while (!done && (batch.length < 2 || performance.now() < until)) {
    const game: GameRecord | Error | undefined = games[next] ?? unread.next().value;
    truncated = game !== undefined && next === MAX_GAMES;
    done = game === undefined || truncated;
    if (game && !done) {
      games[next++] = game;
      batch.push(summarize(game));
    }
  }
  reply({ kind: "games", from, games: batch, done, truncated });
  if (!done) timer = setTimeout(work);
}

/** In one typed line, an impossible move is a slip to mend rather than a finding. */
function checkTyped(text: string, { size, rule, lang }: Source): void {
  if (text.trim().includes("\n")) return;
  const [game, another] = readRecords(text, { size });
  if (!game || game instanceof Error || another) return;
  const options = { rule: game.rule ?? rule };
  if (game.audit(options).ending === "illegal") {
    const line = text.slice(0, text.search(/\S/)).split("\n").length;
    throw new Error(`line ${line}: ${game.explain({ ...options, lang }).notes[0]?.text}`);
  }
}

async function read(source: Source): Promise<void> {
  const { data, size, rule } = source;
  const isText = typeof data === "string";
  const input = readInput(isText ? data : await data.arrayBuffer(), {
    name: isText ? undefined : data.name,
    size,
  });
  if (input.kind === "records") {
    if (isText) checkTyped(data, source);
    [unread, fallback] = [input.records, rule];
    work();
    return;
  }
  let [first, count] = [null as Int8Array | null, 0];
  for (const board of input.boards) {
    first ??= board.toCells();
    count++;
  }
  if (first) reply({ kind: "board", cells: first, count });
}

self.onmessage = async ({ data: request }: MessageEvent<Request>): Promise<void> => {
  try {
    if (request.kind === "read") {
      await read(request.source);
    } else if (request.kind === "audit") {
      [override, next] = [request.rule, 0];
      work();
    } else {
      const game = games[request.index];
      if (!game || game instanceof Error) throw game;
      const { rule } = game.audit({ rule: ruleOf(game) });
      reply({ kind: "game", index: request.index, sgf: game.mainLine().write("sgf").text, rule });
    }
  } catch (error) {
    reply({ kind: "mistake", message: error instanceof Error ? error.message : String(error) });
  }
};

// A request that came while the package was loading would have been lost.
reply({ kind: "ready" });
