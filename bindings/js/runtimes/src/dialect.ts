// Solutions are written for GCC. This is what it takes for Clang and libc++ to read them the same way.

/** Clang refuses these by default, where GCC only warns. */
const lenient = (...warnings: string[]): string[] => warnings.map((warning) => `-Wno-error=${warning}`);

/** Names that libc++'s `<iostream>` declares, and GCC's leaves to these headers. */
const OWN_HEADERS = { array: "array", bitset: "bitset", count: "algorithm", reverse: "algorithm" };

const includes = (source: string, header: string): boolean =>
  new RegExp(`#\\s*include\\s*[<"](${header}|bits/)`).test(source);

/** The options of each try. As in the command, the first standard that accepts the source wins. */
export function tries(source: string, language: "c" | "cpp"): string[][] {
  if (language === "c") {
    const options = lenient(
      "implicit-function-declaration",
      "implicit-int",
      "int-conversion",
      "incompatible-pointer-types",
      "incompatible-function-pointer-types",
      "return-mismatch",
    );
    return ["-std=gnu11", "-std=gnu2x"].map((standard) => [standard, ...options]);
  }
  // <strings.h> declares `index`, which is also a favourite name for a variable.
  const common = includes(source, "cstring|strings?\\.h") ? [] : ["-D_STRINGS_H"];
  const options = [
    ...common,
    "-Wno-vla-cxx-extension",
    ...lenient("register", "c++11-narrowing", "reserved-user-defined-literal"),
  ];
  return [
    // Otherwise every header would declare `visit`, `stack` and `queue`, which solutions use as names.
    ["-std=gnu++17", "-D_LIBCPP_REMOVE_TRANSITIVE_INCLUDES", ...options],
    ["-std=gnu++20", ...options],
    ["-std=gnu++14", ...options],
  ];
}

/** The source with what Clang needs in place of what GCC allows. */
export function forClang(source: string, language: "c" | "cpp"): string {
  // WebAssembly cannot call a `main` of the wrong type.
  if (language === "c") return source.replace(/\bvoid(?=\s+main\s*\()/g, "int ");
  return source.replace(/\b__(gcd|lg)\b/g, "omok_$1").replace(/^main(?=\s*\()/m, "int main");
}

/** libc++ sorts with a constant `<`, where GCC's library takes any. */
export function withConstOrder(source: string, messages: string): string {
  if (!/__algorithm\/comp\.h:\d+:\d+: error/.test(messages)) return source;
  return source.replace(/(operator\s*<\s*\()([^()]*)\)( *const)?/g, (_, start: string, list: string) => {
    const parameters = list
      .split(",")
      .map((one) => (/&/.test(one) && !/\bconst\b/.test(one) ? `const ${one}` : one));
    return `${start}${parameters})${parameters.length === 1 ? " const" : ""}`;
  });
}

/** Clang gives no first value to an array of variable length, so one more variable's clears it. */
export function withClearedArrays(source: string, file: string, messages: string): string {
  const errors = [...messages.matchAll(/^(.*):(\d+):\d+: error: variable-sized object may not be/gm)];
  const lines = new Set(
    errors.flatMap(([, path, line]) => (path === `./${file}` || path === file ? Number(line) : [])),
  );
  const zeroed = /(\w+)((?:\s*\[[^=;\]]*\])+)\s*=?\s*\{[\s{]*(?:0|false)?[\s,]*\}(?:[\s,]*\})*/g;
  const cleared = "$1$2, *omok_$1 = (__builtin_memset($1, 0, sizeof $1), nullptr)";
  const isPlain = (line: string): boolean =>
    /^\s*(int|long|short|char|bool|unsigned|double|float|ll)\b/.test(line);
  return source
    .split("\n")
    .map((line, index) =>
      file.endsWith(".c") || !lines.has(index + 1) || !isPlain(line) ? line : line.replace(zeroed, cleared),
    )
    .join("\n");
}

/** The source with `::` before each of its own global names that the messages show to clash only in libc++. */
export function withoutClashes(source: string, file: string, messages: string): string {
  // Clang counts columns in bytes.
  const lines = source.split("\n").map((line) => [...new TextEncoder().encode(line)]);
  const clashes = [
    ...messages.matchAll(/^(?:\.\/)?(.*):(\d+):(\d+): error: reference to '(\w+)' is ambiguous/gm),
  ].filter(([, path]) => path === file);
  const places = new Map(
    clashes.map(([text, , line, column, name]) => [
      text,
      { line: Number(line), column: Number(column), name },
    ]),
  );
  for (const { line, column, name } of [...places.values()].sort((a, b) => b.column - a.column)) {
    const header = Object.entries(OWN_HEADERS).find(([known]) => known === name)?.[1];
    const bytes = lines[line - 1] ?? [];
    // A name that comes out of a macro is not at this place.
    const isHere = String.fromCharCode(...bytes.slice(column - 1, column + 9)).startsWith(`${name}`);
    const isBare = bytes[column - 2] !== ":".charCodeAt(0);
    if (header && !includes(source, header) && isHere && isBare)
      bytes.splice(column - 1, 0, ...new TextEncoder().encode("::"));
  }
  return lines.map((bytes) => new TextDecoder().decode(new Uint8Array(bytes))).join("\n");
}
