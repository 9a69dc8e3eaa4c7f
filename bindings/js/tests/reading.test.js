import assert from "node:assert/strict";
import { test } from "node:test";
import {
  auditTable,
  Board,
  forms,
  Game,
  GameRecord,
  judge,
  judgeBatch,
  OmokError,
  readEntries,
  readInput,
  readLink,
  readRecord,
  readRecords,
  toNotation,
} from "../dist/index.js";

const DOUBTFUL = "O O O O O\n. . . . .\nX X X X .\n. . . . .\n. . . . .\n";
const FROM_TOP = "  A B C D E\n1 x x x x x\n2 . . . . .\n3 o o o o .\n4 . . . . .\n5 . . . . .\n";
const HANGUL = /[가-힣]/;

test("symbols in doubt are refused, and `stones` settles them", () => {
  for (const read of [Board.parse, Board.from, (...given) => [...readInput(...given).boards][0]]) {
    const refusal = { code: "bad-board", setting: "stones", stones: "o,x" };
    assert.throws(() => read(DOUBTFUL), { ...refusal, message: /as in \{ stones: "o,x" \}$/ });
    assert.throws(() => read(DOUBTFUL, { lang: "ko" }), { ...refusal, message: HANGUL });
    assert.equal(read(DOUBTFUL, { stones: "o,x" }).judge().winner, "black");
    assert.throws(() => read(DOUBTFUL, { stones: "o" }), { code: "bad-option" });
  }
  assert.equal(judge(DOUBTFUL, { stones: "x,o", rule: "freestyle" }).winner, "white");
  assert.doesNotMatch([...readEntries(DOUBTFUL)][0].content.reasons.en, /stones:/);
  assert.deepEqual([FROM_TOP, FROM_TOP].map(Board.parse)[1], Board.from(Board.parse(FROM_TOP).toCells()));
});

test("a doubtful -1 among cells is refused, in a batch too", () => {
  const wonByBlack = (black, white, empty) => new Array(25).fill(empty).fill(black, 0, 5).fill(white, 10, 14);
  const winners = [
    (cells, options) => judge(cells, options).answer[0],
    (cells, options) => Board.from(cells, options).judge().answer[0],
    (cells, options) => judgeBatch(cells, { size: 5, ...options }).winner[0],
    (cells, options) => judgeBatch(Int8Array.from(cells), { size: 5, ...options }).winner[0],
    (cells, options) => judgeBatch([cells], options).winner[0],
  ];
  for (const winner of winners) {
    for (const [stones, cells] of [
      ["0,1,-1", wonByBlack(0, 1, -1)],
      ["1,2,-1", wonByBlack(1, 2, -1)],
      ["-1,1", wonByBlack(-1, 1, 0)],
    ]) {
      assert.throws(() => winner(cells, {}), { code: "bad-board", setting: "stones", stones });
      assert.equal(Number(winner(cells, { stones })), 1);
    }
    assert.equal(Number(winner(wonByBlack(1, -1, 0), {})), 1);
    assert.equal(Number(winner(wonByBlack(-1, 1, 0), { stones: "1,-1" })), 2);
    assert.throws(() => winner(wonByBlack(0, 2, -1), { stones: "0,1" }), /the number 2, not -1, 0, 1/);
    assert.throws(() => winner(wonByBlack(1, 2, 0), { stones: "1,1" }), { code: "bad-option" });
  }
  assert.throws(() => new Game({ board: wonByBlack(0, 1, -1) }), { setting: "stones" });
});

test("a refusal names the option that settles it", () => {
  for (const [text, setting, value, moves] of [
    ["h8 h9 i8 i9 j8 j9\nk8 k9 l8\n", "form", "sheet", 9],
    ["(;GM[4]RU[house rules];B[hh])", "rule", "renju", 1],
  ]) {
    assert.throws(() => readRecord(text), { setting, message: new RegExp(`with options.${setting}$`) });
    assert.equal(readRecord(text, { [setting]: value }).moves.length, moves);
  }
  const table = `1,,,,,\n${",,2,,,\n".repeat(4)}`;
  assert.throws(() => Board.parse(table), { setting: "size" });
  assert.equal(Board.parse(table, { size: 5 }).get(0), "black");
  assert.throws(() => readRecord("h8", { form: "go" }), { message: new RegExp(`of ${forms.join(", ")}$`) });
});

test("a game is written whole or not at all, and never garbled", () => {
  assert.throws(() => readRecord("h8 pass i9").write("psq"), { code: "bad-record", message: /a pass/ });
  const gbk = Buffer.from("(;GM[4]PB[\xd5\xc5\xc8\xfd];B[hh])", "latin1");
  const garbled = readRecord(gbk);
  assert.equal(garbled.warnings[0].setting, "encoding");
  for (const record of [garbled, garbled.mainLine(), garbled.branch({}), garbled.withRule("caro")]) {
    assert.throws(() => record.write(), { code: "bad-record", setting: "encoding" });
  }
  assert.match(garbled.write("sgf", { allowGarbled: true }).text, /PB\[\ufffd/);
  assert.match(readRecord(gbk, { encoding: "gbk" }).write().text, /PB\[张三\]/);
  assert.equal(readRecord("(;GM[4]CA[GBK]PB[张三];B[hh])").player("black"), "张三");
});

test("the record of a board with two fives loads back", () => {
  const board = Board.parse("11111\n00000\n22222\n00000\n00000");
  const { text } = GameRecord.fromBoard(board).write();
  assert.deepEqual([Board.parse(text), readRecord(text).start()], [board, board]);
  assert.throws(() => readRecord(text).game(), { code: "bad-record" });
  assert.throws(() => Board.parse("h8 i9"), /use readRecords/);
});

test("a forbidden move loses, and an illegal one is an error", () => {
  const game = readRecord("g8 a1 i8 a3 h7 a5 h9 a7 h8").game({ rule: "renju" });
  const { winner, reason, answer } = judge(game);
  assert.deepEqual([winner, reason, answer], ["white", "foul", "2\n8 8\n"]);
  assert.deepEqual([judge(game, { rule: "standard" }).reason, judge(FROM_TOP).reason], [null, "five"]);
  const record = readRecord("1. h8 h9\n2. h8 i9\n");
  assert.equal(record.game({ moves: 2 }).moves.length, 2);
  for (const moves of [undefined, 3])
    assert.throws(() => record.game({ moves }), { code: "bad-record", line: 2 });
});

test("a board's own labels name its points", () => {
  const board = Board.parse(FROM_TOP);
  const coordinates = board.labels;
  assert.deepEqual(coordinates, { rows: [..."12345"], cols: [..."abcde"] });
  assert.match(board.explain().text, /a1 to e1/);
  assert.match(board.explain({ at: "a1" }).summary, /a1.*black/i);
  assert.deepEqual(
    [
      board.names()[1],
      board.names({ coordinates: "notation" })[1],
      board.names({ coordinates: "row-col" })[1],
    ],
    ["b1", "b5", "1,2"],
  );
  assert.deepEqual(
    [board.get("a1"), Board.from(board).get("a5"), board.analyze("a2").point.row],
    ["black", null, 1],
  );
  assert.equal(Board.parse(String(board)).labels, null);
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
  assert.equal(paths(board.draw({ moves: ["a1", "pass", "b1"] })) - paths(board.draw()), 2);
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

test("a record's warnings come with it, and a result that is not understood is not confirmed", () => {
  const [clean, odd] = readRecords("(;GM[4];B[aa])(;GM[4]RE[gibberish];B[hh])");
  assert.deepEqual(clean.warnings, []);
  assert.match(odd.warnings[0].message, /gibberish/);
  const won = readRecord("(;GM[4]RE[gibberish];B[aa];W[ab];B[ba];W[bb];B[ca];W[cb];B[da];W[db];B[ea])");
  for (const { status, winner, reason } of [won.audit(), won.mainLine().audit()]) {
    assert.deepEqual([status, winner, typeof reason], ["unverifiable", "black", "string"]);
  }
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

test("a link gives its stones, moves and opening, or says what is wrong with it", () => {
  const link = readLink("#v=1&size=9&moves=e5.e6.e7&opening=swap2&choices=e5.e6.e7.swap");
  assert.deepEqual([link.rule, link.board.size, link.moves.map(toNotation)], [null, 9, ["e5", "e6", "e7"]]);
  assert.equal(link.opening.seats.black, "second");
  assert.deepEqual([readLink("#top"), readLink("#v=1&black=a1").moves], [null, null]);
  assert.throws(() => readLink("#v=1&moves=h8.h8"), { code: "bad-input", message: /h8.*moves/ });
});

test("the table of an audit has a line for each game, and keeps names as text", () => {
  const entries = readEntries("(;GM[4]PB[=1+1];B[hh])(;GM[4]SZ[99])", { name: "a.sgf" });
  const [header, first, second] = auditTable(entries, { rule: "renju" }).split("\n");
  assert.match(header, /^\ufefffile,game,size,/);
  assert.equal(first, "a.sgf,1,15,renju,1,,,,,unverifiable,'=1+1,,false,,,,,");
  assert.match(second, /^a.sgf,2,,,,,,,,unreadable,.*99/);
});

test("the table calls a game unreadable if its result did not decode, as the command does", () => {
  const bytes = Buffer.from("(;GM[4]RE[\xc8\xe6\xbd\xc2];B[hh])", "latin1");
  assert.match(auditTable(readEntries(bytes, { name: "a.sgf" })), /a\.sgf,1,.*unreadable/);
});

test("a changed copy of a record that breaks off still gives no game", () => {
  const [record] = readRecords('[Black "a"]\n[White "b"]\n[GameType "61,15"]\n\n1. h8 i9 2. h9');
  for (const copy of [record, record.withRule("renju"), record.with({ black: "Kim" })])
    assert.throws(() => copy.game(), { code: "bad-record" });
});

test("a game keeps its own rule under any spelling of the name", () => {
  const game = new Game({ rule: "renju" });
  for (const move of "g8 a1 i8 a3 h7 a5 h9 a7 h8".split(" ")) game.play(move, { allowFoul: true });
  assert.equal(judge(game, { rule: "Renju" }).winner, "white");
});
