// Reads a JavaScript solution as Node.js would, and readies it for QuickJS.

import { type Node, parse } from "acorn";
import { simple } from "acorn-walk";

export interface Script {
  type: "commonjs" | "module";
  source: string;
  /** Its lines are those of the source. */
  code: string;
}

/** The start of Node's report of an error. */
export function excerpt(file: string, source: string, line: number): string {
  return `${file}:${line}\n${source.split("\n")[line - 1] ?? ""}\n\n`;
}

/** QuickJS drops a rejected promise silently, so each call whose result is unused is handed to a watcher. */
function watchPromises(source: string, tree: Node): string {
  if (!/\b(async|Promise|promises)\b/.test(source)) return source;
  const insertions: [number, string][] = [];
  simple(tree, {
    ExpressionStatement({ expression }) {
      if (expression.type !== "CallExpression") return;
      insertions.push([expression.start, "__watch("], [expression.end, ")"]);
    },
  });
  insertions.sort(([a], [b]) => a - b);
  const pieces = insertions.map(
    ([at, text], index) => source.slice(insertions[index - 1]?.[0] ?? 0, at) + text,
  );
  return pieces.join("") + source.slice(insertions.at(-1)?.[0] ?? 0);
}

/** Gives the script, or its syntax error. */
export function readScript(file: string, text: string): Script | string {
  const source = text.replace(/^#!/, "//");
  const errors: { pos: number; message: string; loc?: { line: number } }[] = [];
  for (const type of ["commonjs", "module"] as const) {
    try {
      return {
        type,
        source,
        code: watchPromises(source, parse(source, { ecmaVersion: "latest", sourceType: type })),
      };
    } catch (error) {
      errors.push(error as (typeof errors)[number]);
    }
  }
  // The reading that got further is the one that was meant.
  const { message, loc } = errors.reduce((first, second) => (second.pos > first.pos ? second : first));
  return `${excerpt(file, source, loc?.line ?? 1)}SyntaxError: ${message.replace(/ \(\d+:\d+\)$/, "")}\n`;
}
