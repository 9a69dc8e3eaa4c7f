// Tells a solution's language from its text.

import type { SourceLanguage } from "./types.js";

/** Strings and comments, which may quote any language. `#` starts one only where it starts no directive. */
const QUOTED =
  /"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\/\*[\s\S]*?\*\/|\/\/.*|#(?![ \t]*include[ \t]*[<"]|define |pragma ).*/g;

/** The language with the most signs wins, and the earlier one a tie. */
const SIGNS: [SourceLanguage, RegExp[]][] = [
  [
    "c",
    [
      /^[ \t]*#[ \t]*include\b/m,
      /^[ \t]*#[ \t]*(define|pragma)\b/m,
      /^[ \t]*((int|signed|void)\s+)?main[ \t]*\([^()]*\)\s*\{/m,
      /(?<![.\w])(scanf|printf|puts)\w*[ \t]*\(/,
    ],
  ],
  [
    "java",
    [
      /^[ \t]*import (static )?java[^\n]*;/m,
      /\bstatic\s+void\s+main\b/,
      /\bSystem\.out\b.*;/,
      /\bnew (Scanner|BufferedReader)\b/,
      /\bpublic class\b/,
    ],
  ],
  ["kotlin", [/\bfun \w+[ \t]*\(/, /\bval \w+/, /\breadln\(|\breadLine\(\)!!/, /\b\d+ until \w/]],
  ["rust", [/\bfn main[ \t]*\(/, /\blet mut\b/, /\bprintln!/, /^use std::/m]],
  [
    "python",
    [
      /^[ \t]*(def|for|while|if|class) .*:[ \t]*$/m,
      /^(import [\w, ]+|from [\w.]+ import .*)$/m,
      /(?<![.\w])print[ \t]*\(/,
      /\b(input|open)\(|\bsys\./,
      /\bin range\(/,
    ],
  ],
  [
    "javascript",
    [
      /\brequire[ \t]*\(/,
      /\bconsole\.log\b|\bprocess\.std/,
      /\b(const|let|var) ([\w$]+ ?=|[[{])/,
      /\bfunction\b[ \w$]*\(|\) ?=>/,
      /\bfrom ""/,
      /===|!==/,
    ],
  ],
];

/** Whatever C lacks. */
const CPP =
  /#[ \t]*include[ \t]*<(\w+|bits\/.*)>|\b(namespace|template|constexpr|nullptr|class|using)\b|::|\bauto\b|\bnew \w+[[(]|[(,][ \t]*(const )?\w+ ?& ?\w+[,)]/;
/** In C, a struct's name alone is no type. */
const BARE_STRUCT = /(?<!typedef )\bstruct (\w+)\s*\{[\s\S]*?^ *\1[ *]+\w/m;
/** C has these only from a header. */
const BOOLEANS = /\b(bool|true|false)\b/;
const DEFINES_BOOLEANS = /stdbool\.h|\b(typedef|define|enum)\b.*\b(bool|true)\b/;

/** What C++ refuses, or its writers do not write. Code that fits both languages is more often C++. */
const C_HABITS =
  /\bmain *\( *void *\)|^ *(void +)?main *\(|= *(m|c|re)alloc *\(|stdbool\.h|\b(_Bool|restrict|typedef (struct|enum))\b/m;

/** The language of a solution, or `null` if its text shows none. */
export function detectLanguage(source: string): SourceLanguage | null {
  // Long lines are data, and would make the patterns slow.
  const lines = source
    .slice(0, 1 << 16)
    .split(/\r\n?|\n/)
    .map((line) => line.slice(0, 400));
  const code = lines
    .join("\n")
    .replace(/[^\S\n]/g, " ")
    .replace(QUOTED, (text) => (/^["']/.test(text) ? '""' : ""));
  const scores = SIGNS.map(([, signs]) => signs.filter((sign) => sign.test(code)).length);
  const best = Math.max(...scores);
  const hasIncludes = /^ *# *include\b/m.test(code);
  const language = hasIncludes ? "c" : best > 0 ? SIGNS[scores.indexOf(best)]?.[0] : null;
  if (language !== "c") return language ?? null;
  const needsCpp =
    CPP.test(code) || BARE_STRUCT.test(code) || (BOOLEANS.test(code) && !DEFINES_BOOLEANS.test(code));
  return needsCpp || (hasIncludes && !C_HABITS.test(code)) ? "cpp" : "c";
}
