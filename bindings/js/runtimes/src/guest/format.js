// `console.log`'s text, as Node.js writes it for short values.

/**
 * @param {unknown} value
 * @returns {string}
 */
export function inspect(value, depth = 0) {
  if (typeof value === "string") return `'${value}'`;
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return `[Function: ${value.name}]`;
  if (Object.is(value, -0)) return "-0";
  if (typeof value !== "object" || value === null || value instanceof Error) return String(value);
  const isList = Symbol.iterator in value;
  if (depth > 2) return isList ? "[Array]" : "[Object]";
  const items = isList
    ? Array.from(value, (item) => inspect(item, depth + 1))
    : Object.entries(value).map(([key, item]) => `${key}: ${inspect(item, depth + 1)}`);
  const inner = items.length > 0 ? ` ${items.join(", ")} ` : "";
  return isList ? `[${inner}]` : `{${inner}}`;
}

/** @param {unknown} value */
const plain = (value) => (typeof value === "string" ? value : inspect(value));
const CONVERSIONS = { s: plain, d: Number, i: Number.parseInt, f: Number.parseFloat, j: JSON.stringify };

/**
 * @param {unknown[]} values
 * @returns {string}
 */
export function format(...values) {
  if (typeof values[0] !== "string" || values.length === 1) return values.map(plain).join(" ");
  const text = values.shift().replace(/%([sdifjoO%])/g, (mark, letter) => {
    if (letter === "%") return "%";
    return values.length > 0 ? (CONVERSIONS[letter] ?? inspect)(values.shift()) : mark;
  });
  return [text, ...values.map(plain)].join(" ");
}
