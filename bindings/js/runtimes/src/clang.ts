// Compiles C and C++ to WebAssembly, with Clang.

import "./serve.js";
import { commands, Exit, runLLVM, type Tree } from "@yowasp/clang";
import type { Compilation, Program, Sources } from "../../src/grade/protocol.js";
import { CHECKS, LONG_CHECKS, LONG_SANITIZERS, SANITIZERS } from "./checks.js";
import { forClang, tries, withClearedArrays, withConstOrder, withoutClashes } from "./dialect.js";
import { headersFor } from "./headers.js";
import { lackIn } from "./lacks.js";
import { MEMORY_BYTES, STACK_BYTES } from "./limits.js";
import { serve } from "./serve.js";

const MESSAGE_CHARACTERS = 1 << 16;
const IMPORTS = [...Object.keys(CHECKS), ...LONG_CHECKS.map(([name]) => name), "__wrap_sbrk"].join("\n");

const OPTIONS = [
  // Without optimisation the build is quickest, and no check is folded away.
  ["-O0", "-gline-tables-only", "-DONLINE_JUDGE", "-DBOJ", "-I.headers", "-D_WASI_EMULATED_PROCESS_CLOCKS"],
  [`-fsanitize=${SANITIZERS}`, "-fno-sanitize-recover=all", "-fsanitize-coverage=trace-pc,bb,no-prune"],
].flat();

const LINKING = [
  ["-o.main", "-lwasi-emulated-process-clocks", "-lc-printscan-long-double"],
  // With the stack first, its overflow traps instead of overwriting the variables.
  [`-Wl,--stack-first,-z,stack-size=${STACK_BYTES},--max-memory=${MEMORY_BYTES}`],
  // What it takes to put the program back as it was, between runs.
  ["-Wl,--export=__stack_pointer,--wrap=sbrk"],
  ["-Wl,--allow-undefined-file=.imports"],
].flat();

/** The C++ library here is built without exceptions. */
const CPP_OPTIONS = ["-fno-exceptions", "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST"];
/** No other standard mends these, and each try takes seconds. */
const HOPELESS =
  /error: (expected ';'|cannot use '\w+' with exceptions)|file not found|wasm-ld: error|undefined reference/;

/** Runs a tool. It made no files if it failed. */
async function use(
  tool: typeof runLLVM,
  args: string[],
  files: Tree,
): Promise<{ made?: Tree; said: string }> {
  const decoder = new TextDecoder();
  let said = "";
  const hear = (bytes: Uint8Array | null): void => {
    if (bytes && said.length < MESSAGE_CHARACTERS) said += decoder.decode(bytes, { stream: true });
  };
  try {
    const made = await tool(args, files, { stdout: hear, stderr: hear, decodeASCII: false });
    return { made, said };
  } catch (error) {
    if (error instanceof Exit) return { said };
    throw error;
  }
}

function treeOf(files: Sources["files"]): Tree {
  const tree: Tree = {};
  for (const [path, text] of files) {
    const steps = path.split("/");
    const folder = steps.slice(0, -1).reduce((above, step) => {
      if (!Object.hasOwn(above, step)) Object.defineProperty(above, step, { value: {}, enumerable: true });
      return above[step] as Tree;
    }, tree);
    folder[steps.at(-1) ?? ""] = text;
  }
  return tree;
}

/** The library's headers, which take most of the time of a build, for all the edits of one source. */
let precompiled: { key: string; header?: Tree[string] } = { key: "" };

async function compileWith(sources: Sources, units: string[], standard: string[]): Promise<Compilation> {
  const { language, entry, recipe } = sources;
  const all = sources.files.map(([, text]) => text).join("\n");
  const tool = language === "c" ? commands.clang : commands["clang++"];
  const hasLong = /(?<!long\s+)\blong\b(?!\s+(long|double))|\d[uU]?[lL]\b/.test(all);
  const options = [
    [...standard, ...OPTIONS, ...(language === "c" ? [] : CPP_OPTIONS)],
    hasLong ? [`-fsanitize=${LONG_SANITIZERS}`, `-fsanitize-recover=${LONG_SANITIZERS}`] : [],
    sources.files
      .slice(1)
      .flatMap(([path]) =>
        ["-iquote", "-idirafter"].flatMap((flag) => [flag, `./${path}`.replace(/[^/]*$/, "")]),
      ),
  ].flat();
  const files: Tree = { ...treeOf(sources.files), ".headers": headersFor(all), ".imports": IMPORTS };

  let prelude = ["-include.headers/checks.h"];
  if (recipe && language === "cpp") {
    const library = ['#include "checks.h"', ...(all.match(/^\s*#\s*include\s*<.*>/gm) ?? [])].join("\n");
    (files[".headers"] as Tree)["library.h"] = library;
    const args = [
      ...options,
      "-xc++-header",
      ".headers/library.h",
      "-Xclang",
      "-fno-pch-timestamp",
      "-fpch-instantiate-templates",
      "-o.pch",
    ];
    const key = library + args;
    if (precompiled.key !== key) precompiled = { key, header: (await use(tool, args, files)).made?.[".pch"] };
    if (precompiled.header) [files[".pch"], prelude] = [precompiled.header, ["-include-pch", ".pch"]];
  }
  const paths = [entry, ...units].map((path) => (/^\w/.test(path) ? path : `./${path}`));
  const { made, said } = await use(tool, [...paths, ...options, ...prelude, ...LINKING], files);
  if (made) {
    const program = made[".main"] as Uint8Array<ArrayBuffer>;
    // The linker leaves a trap in its place.
    const lacksMain = new TextDecoder("latin1").decode(program).includes("undefined_weak:main");
    return lacksMain
      ? { messages: `${said}error: undefined reference to \`main'\n`, program: null }
      : { messages: said, program, recipe: [units, standard] };
  }
  const mended = sources.files.map(([path, text]): [string, string] => [
    path,
    withConstOrder(withClearedArrays(withoutClashes(text, path, said), path, said), said),
  ]);
  const isSame = mended.every(([, text], index) => text === sources.files[index]?.[1]);
  return isSame
    ? { messages: said, program: null }
    : compileWith({ ...sources, files: mended }, units, standard);
}

async function compile(given: Sources): Promise<Compilation> {
  const language = given.language === "c" ? "c" : "cpp";
  const sources: Sources = {
    ...given,
    files: given.files.map(([path, text]) => [path, forClang(text, language)]),
  };
  if (sources.recipe) return compileWith(sources, ...sources.recipe);
  const standards = tries(sources.files.map(([, text]) => text).join("\n"), language);
  let first: string | undefined;
  // As in the command, a file that nothing names may be a part of the program, or a broken draft.
  for (const units of sources.units.length > 0 ? [sources.units, []] : [[]]) {
    for (const standard of standards) {
      const compilation = await compileWith(sources, units, standard);
      if (compilation.program) return compilation;
      first ??= compilation.messages;
      if (HOPELESS.test(compilation.messages)) break;
    }
  }
  return { messages: first ?? "", program: null, lack: lackIn(first ?? "", language === "c") };
}

/** Where a module's code begins. Its line table counts from there, and a browser's stack trace from 0. */
function codeOffset(binary: Uint8Array): number {
  const [HEADER_BYTES, CODE_SECTION] = [8, 10];
  for (let at = HEADER_BYTES; at < binary.length; ) {
    const section = binary[at++];
    let size = 0;
    for (let shift = 0, byte = 0x80; byte & 0x80; shift += 7) {
      byte = binary[at++] ?? 0;
      size += (byte & 0x7f) * 2 ** shift;
    }
    if (section === CODE_SECTION) return at;
    at += size;
  }
  return 0;
}

async function locate(program: Program, frames: number[], file: string): Promise<string | null> {
  const binary = program as Uint8Array;
  const addresses = frames.map((offset) => `0x${(offset - codeOffset(binary)).toString(16)}`);
  const { said } = await use(commands.addr2line, ["--obj=main", "--basenames", ...addresses], {
    main: binary,
  });
  const name = `${file.replace(/.*\//, "")}:`;
  return said.split("\n").find((place) => place.startsWith(name) && !place.startsWith(`${name}0`)) ?? null;
}

serve({ start: async () => void (await runLLVM(undefined, {}, { fetchProgress() {} })), compile, locate });
