// Node's `assert`. It is a script of its own, since all of node.js is parsed again for each board.

const assert = (holds, message = "Assertion failed") => {
  if (!holds) throw Object.assign(new Error(message), { name: "AssertionError", code: "ERR_ASSERTION" });
};

const entriesOf = (value) => new Map(value.entries?.() ?? Object.entries(value));

function isDeeplyEqual(a, b) {
  if (Object(a) !== a || Object(b) !== b || a.constructor !== b.constructor) return Object.is(a, b);
  const [own, other] = [entriesOf(a), entriesOf(b)];
  return own.size === other.size && [...own].every(([key, value]) => isDeeplyEqual(value, other.get(key)));
}

// biome-ignore lint/suspicious/noDoubleEquals: that is what assert.equal does
const COMPARISONS = { Equal: (a, b) => a == b, StrictEqual: Object.is, DeepStrictEqual: isDeeplyEqual };
for (const [name, holds] of Object.entries(COMPARISONS)) {
  assert[name[0].toLowerCase() + name.slice(1)] = (a, b, message) => assert(holds(a, b), message);
  assert[`not${name}`] = (a, b, message) => assert(!holds(a, b), message);
}

globalThis.__assert = __watchLacks("assert", Object.assign(assert, { ok: assert }));
