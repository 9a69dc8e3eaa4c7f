// Usage: node compare.js OMOK WORK-FOLDER EVERY. See `run`.
//
// All times are CPU times on one thread. Ours are of the whole command, with its start, reading and
// JSON. The peer's are of its calls alone.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const [omok, work, every] = process.argv.slice(2);
const SHARED = "../shared";
const ROUNDS = 3;
/** The folders of games between people, by their rule. */
const HUMAN_GAMES = {
  renju: ["sgf/renju-15x15-iwzq", "bdt/renju-15x15"],
  standard: ["bdt/unknown-15x15-gomoku", "playok"],
};

/** @param {string} text */
const lines = (text) => text.split("\n").filter(Boolean);

/** @param {string} name */
const table = (name) =>
  lines(readFileSync(join(SHARED, "proofs", name), "utf8")).map((row) => row.split("\t"));

/** Runs omok, and returns its JSON rows and its seconds. @param {string[]} args */
function run(args) {
  const script = 'TIMEFORMAT="%3U %3S"; time "$@" >"$0"';
  const output = join(work, "output");
  const { stderr, status } = spawnSync("bash", ["-c", script, output, omok, ...args], {
    encoding: "utf8",
    env: { ...process.env, LC_ALL: "C" },
  });
  assert(status === 0 || status === 1, stderr);
  const [user, system] = lines(stderr).at(-1).split(" ").map(Number);
  const rows = lines(readFileSync(output, "utf8")).map((row) => JSON.parse(row));
  return { rows, seconds: user + system };
}

/** Runs a command on games of one rule. @param {string[]} args @param {string} rule @param {string[]} games */
function runOn(args, rule, games) {
  const input = join(work, "games.txt");
  writeFileSync(input, `${games.join("\n")}\n`);
  const result = run([...args, "--rule", rule, "--threads", "1", "--format", "json", input]);
  assert.equal(result.rows.length, games.length);
  return result;
}

/** Solves rows of one rule, and checks each answer. @param {string[][]} rows @param {string[]} flags */
function solve(rows, flags) {
  const games = rows.map((row) => row[1]);
  const result = runOn(["solve", ...flags], rows[0][0], games);
  const isRight = (/** @type {string[]} */ row, /** @type {number} */ index) =>
    result.rows[index].result === row[2] &&
    (!flags.includes("--shortest") || String(result.rows[index].length ?? "-") === row[3]);
  return { right: rows.filter(isRight).length, seconds: result.seconds };
}

/** The peer's seconds for these Renju rows. @param {string[][]} rows */
function quintet(rows) {
  const bytes = readFileSync(join(work, "node_modules/@renju-note/quintet/quintet_bg.wasm"));
  const wasm = new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports;
  const games = rows.map((row) =>
    row[1].match(/[a-o]\d+/g).map((at) => 15 * (at.charCodeAt(0) - 97) + Number(at.slice(1)) - 1),
  );
  wasm.__wbindgen_export_0.value -= 16;
  const answer = wasm.__wbindgen_export_0.value;
  const start = process.cpuUsage();
  for (const [index, moves] of games.entries()) {
    const stones = [0, 1].flatMap((color) => {
      const own = moves.filter((_, move) => move % 2 === color);
      const address = wasm.__wbindgen_malloc(own.length);
      new Uint8Array(wasm.memory.buffer).set(own, address);
      return [address, own.length];
    });
    wasm.solve_vcf(answer, ...stones, moves.length % 2 === 0, 255);
    const [line, length] = new Int32Array(wasm.memory.buffer, answer, 2);
    assert.equal(line === 0 ? "none" : "win", rows[index][2]);
    if (line !== 0) wasm.__wbindgen_free(line, length);
  }
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

/** The distinct games that were won off the board, as JSON Lines. @param {string} rule */
function wonOffTheBoard(rule) {
  const paths = HUMAN_GAMES[rule].map((folder) => join(SHARED, "records", folder));
  const audits = run(["audit", "--rule", rule, "--format", "json", ...paths]).rows;
  const games = paths.flatMap((path) => {
    // Some names in bdt files are not UTF-8, which would leave their games out. No name is used here.
    const encoding = path.includes("bdt") ? "latin1" : "utf-8";
    return run(["convert", "--encoding", encoding, "--to", "jsonl", path]).rows;
  });
  assert.equal(games.length, audits.length);
  const won = games.filter(
    (_, index) =>
      audits[index].status === "unverifiable" && /black|white/.test(audits[index].recorded),
  );
  return [...new Map(won.map((game) => [game.moves.join(), JSON.stringify(game)])).values()];
}

const [vcf, vct] = [table("vcf.tsv"), table("vct.tsv")];
const under = (/** @type {string} */ rule) => vcf.filter((row) => row[0] === rule);
let right = 0;
for (const rule of new Set(vcf.map((row) => row[0]))) {
  right += solve(under(rule), ["--mode", "vcf", "--shortest"]).right;
}
console.log(`vcf.tsv: ${right} of ${vcf.length} answers and shortest lengths are right`);

let [peer, fours, threats, proved] = [Infinity, Infinity, Infinity, 0];
for (let round = 0; round < ROUNDS; round++) {
  peer = Math.min(peer, quintet(under("renju")));
  const [byFours, byThreats] = [solve(under("renju"), ["--mode", "vcf"]), solve(vct, [])];
  assert.equal(byFours.right, under("renju").length);
  fours = Math.min(fours, byFours.seconds);
  threats = Math.min(threats, byThreats.seconds);
  proved = byThreats.right;
}
console.log(
  `Its Renju rows: ${fours.toFixed(3)} s, quintet ${peer.toFixed(2)} s: ` +
    `${(peer / fours).toFixed(1)}x as fast (target 40x)`,
);
console.log(
  `vct.tsv: ${proved} of ${vct.length} proved in ${threats.toFixed(2)} s: ` +
    `${(threats / peer).toFixed(2)} of quintet's time for the VCF rows (target: all, and 1 or less)`,
);

const audits = Object.keys(HUMAN_GAMES).map((rule) => {
  const sample = wonOffTheBoard(rule).filter((_, index) => index % Number(every) === 0);
  return runOn(["audit", "--prove"], rule, sample);
});
const games = audits.flatMap((audit) => audit.rows);
const share = (/** @type {boolean} */ isWinner) => {
  const some = games.filter((game) => game.proved && (game.proved === game.recorded) === isWinner);
  return `${((100 * some.length) / games.length).toFixed(1)}%`;
};
const mean = audits.reduce((sum, audit) => sum + audit.seconds, 0) / games.length;
console.log(
  `audit --prove on ${games.length} human games won off the board: the winner proved in ` +
    `${share(true)} (target 60%), the loser in ${share(false)}, ${mean.toFixed(3)} s a game (target 0.1)`,
);
