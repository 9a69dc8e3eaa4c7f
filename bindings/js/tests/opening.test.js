import assert from "node:assert/strict";
import { test } from "node:test";
import { GameRecord, Opening, openings, readRecord, toNotation } from "omok-referee";

// The first stored form, which must open for good.
const OFFERING =
  '{"v":1,"opening":"rif","rule":"renju","size":15,"choices":["h8","h9","h10","swap","h7","offer:g9"]}';

test("a whole game is played from legal choices alone, under every opening rule", () => {
  assert.throws(() => new Opening(""), {
    code: "bad-option",
    message: new RegExp(`${openings.join(", ")}$`),
  });
  for (const name of openings) {
    const opening = new Opening(name);
    for (let turn = 1; opening.task; turn++) {
      const choices = opening.legalChoices().filter((choice) => choice !== "pass");
      opening.choose(choices[(turn * turn * 7) % choices.length]);
    }
    assert.equal(opening.winner, opening.seats[opening.game.outcome.winner]);
    assert.deepEqual(Opening.fromJSON(JSON.stringify(opening)).choices, opening.choices);
    const record = readRecord(GameRecord.fromOpening(opening).write().text);
    assert.deepEqual([record.openingRule, record.swapped], [name, opening.seats.black === "second"]);
    assert.deepEqual((record.offers ?? []).map(toNotation).sort(), opening.offers.map(toNotation).sort());
    assert.equal(record.audit({ opening: "recorded" }).status, "confirmed");
    while (opening.undo());
    assert.deepEqual(opening.toJSON(), new Opening(name).toJSON());
  }
});

test("a refusal has its code and facts, and changes nothing", () => {
  const opening = Opening.fromJSON(OFFERING);
  const { points, ...task } = opening.task;
  assert.deepEqual(task, { seat: "second", color: "black", kind: "offer", stone: null, count: 1 });
  assert.equal(points.length, 225 - 6);
  const messages = { en: "the offers g9 and i9 are symmetric", ko: "후보 g9, i9는 서로 대칭입니다" };
  assert.throws(() => opening.choose("i9"), {
    code: "symmetric",
    point: { row: 6, col: 8 },
    other: { row: 6, col: 6 },
    messages,
  });
  assert.throws(() => opening.choose("swap"), { code: "unexpected" });
  assert.throws(() => opening.choose(112), { code: "occupied" });
  assert.throws(() => opening.choose("swop"), { code: "bad-point" });
  assert.throws(() => Opening.fromJSON(OFFERING.replace("h10", "a1")), { code: "bad-json" });
  assert.deepEqual(opening.toJSON(), JSON.parse(OFFERING));
});

test("an audit names the pattern and the breach", () => {
  const { opening, status, at } = readRecord("h8g8g9").audit({ opening: "pro" });
  assert.deepEqual([opening, status, at], ["D4", "irregular", 3]);
});
