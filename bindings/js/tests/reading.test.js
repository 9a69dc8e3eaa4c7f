import assert from "node:assert/strict";
import { test } from "node:test";
import {
  Board,
  GameRecord,
  OmokError,
  readEntries,
  readInput,
  readRecord,
  readRecords,
} from "../dist/index.js";

const DOUBTFUL = "O O O O O\n. . . . .\nX X X X .\n. . . . .\n. . . . .\n";
const FROM_TOP = "  A B C D E\n1 x x x x x\n2 . . . . .\n3 o o o o .\n4 . . . . .\n5 . . . . .\n";
const HANGUL = /[가-힣]/;

test("a doubt about the symbols is said, and `stones` settles it", () => {
  const readers = [
    Board.parse,
    (...given) => [...readInput(...given).boards][0],
    (...given) => [...readEntries(...given)][0].content,
  ];
  for (const read of readers) {
    const board = read(DOUBTFUL);
    const [warning, another] = board.warnings;
    assert.deepEqual(
      [board.judge().winner, warning.message, another],
      ["white", warning.messages.en, undefined],
    );
    assert.match(read(DOUBTFUL, { lang: "ko" }).warnings[0].message, HANGUL);
    const settled = read(DOUBTFUL, { stones: warning.stones });
    assert.deepEqual([settled.judge().winner, settled.warnings], ["black", []]);
    assert.throws(() => read(DOUBTFUL, { stones: "o", lang: "ko" }), { code: "bad-option", message: HANGUL });
  }
  assert.deepEqual([DOUBTFUL, DOUBTFUL].map(Board.parse)[1], Board.from(Board.parse(DOUBTFUL).toCells()));
});

test("a board's own labels name its points", () => {
  const board = Board.parse(FROM_TOP);
  const coordinates = board.labels;
  assert.deepEqual(coordinates, { rows: [..."12345"], cols: [..."abcde"] });
  assert.match(board.explain({ coordinates }).text, /a1 to e1/);
  assert.match(board.explain({ coordinates, at: "a1" }).summary, /a1.*black/i);
  assert.deepEqual(
    [board.names({ coordinates })[1], board.names()[1], board.names({ coordinates: "row-col" })[1]],
    ["b1", "b5", "1,2"],
  );
  assert.equal(Board.parse(DOUBTFUL).labels, null);
  assert.throws(() => new Board().explain({ coordinates }), /15 rows/);
  assert.throws(() => board.explain({ coordinates, at: "f1" }), { code: "bad-point" });
});

test("a plain picture marks no line, and numbers the stones that it is told to", () => {
  const board = Board.parse(FROM_TOP);
  const paths = (svg) => svg.split("<path").length;
  assert.deepEqual(
    [/class="winning"/.test(board.svg()), /class="winning"/.test(board.draw())],
    [true, false],
  );
  assert.equal(paths(board.draw({ moves: ["a5", "pass", "b5"] })) - paths(board.draw()), 2);
  assert.deepEqual([board.turnByCount(), new Board().turnByCount()], ["white", "black"]);
});

test("readers' errors are worded in the language asked for", () => {
  const short = "0 0 0 0 0\n0 0 0 0\n";
  assert.throws(() => Board.parse(short, { lang: "ko" }), { code: "bad-board", line: 2, message: HANGUL });
  assert.throws(() => readInput("hello", { lang: "ko" }), { code: "bad-input", message: HANGUL });
  assert.throws(() => readRecord("(;GM[4]SZ[99])", { lang: "ko" }), { code: "bad-record", message: HANGUL });
  const [{ content }] = readEntries(short);
  assert.ok(content instanceof OmokError);
  assert.deepEqual([content.message, HANGUL.test(content.messages.ko)], [content.messages.en, true]);
});

test("a record's warnings come with it, and a slip in one move string is among them", () => {
  const [clean, odd] = readRecords("(;GM[4];B[aa])(;GM[4]RE[gibberish];B[hh])");
  assert.deepEqual(clean.warnings, []);
  assert.match(odd.warnings[0].message, /gibberish/);
  assert.match(readRecord("a1 b2 a1").warnings[0].message, /a1/);
  assert.deepEqual([...readRecords("a1 b2 a1\nh8")][0].warnings, []);
  assert.deepEqual(readRecord("(;GM[4];B[hh];W[hh])").warnings, []);
});

test("an inferred rule is told from a stated one, and is not written down as stated", () => {
  const record = readRecord("(;GM[4]GN[renju];B[hh])");
  assert.deepEqual([record.rule, record.ruleClue, record.mainLine().ruleClue], ["renju", "title", "title"]);
  assert.deepEqual([record.audit().ruleClue, record.audit({ rule: "caro" }).ruleClue], ["title", null]);
  assert.doesNotMatch(record.write().text, /RU\[/);
  assert.equal(readRecord(record.write().text).ruleClue, "title");
  const stated = record.withRule("renju");
  assert.deepEqual([stated.ruleClue, /RU\[renju\]/.test(stated.write().text)], [null, true]);
  assert.throws(() => record.withRule("go"), /not a rule/);
});

test("a branch becomes the main line, and the old moves a variation", () => {
  const record = readRecord("(;GM[4]SZ[5]RE[B+R];B[aa]C[one](;W[bb];B[cc])(;W[dd]))");
  const nodes = (options) =>
    record
      .branch(options)
      .write()
      .text.replace(/^.*SZ\[5\]|\s/g, "");
  assert.equal(nodes({ after: 1, moves: ["e1", "pass"] }), ";B[aa]C[one](;W[ee];B[])(;W[bb];B[cc])(;W[dd]))");
  assert.equal(
    nodes({ after: 2, board: new Board(5), turn: "white" }),
    ";B[aa]C[one](;W[bb](;AE[aa][bb]PL[W])(;B[cc]))(;W[dd]))",
  );
  assert.equal(
    GameRecord.fromBoard(new Board(5))
      .branch({ moves: ["a1", "a1"] })
      .audit().ending,
    "illegal",
  );
  assert.throws(() => record.branch({ board: new Board(6) }), /5x5/);
  assert.throws(() => record.branch({ moves: ["f1"] }), { code: "off-board" });
});
