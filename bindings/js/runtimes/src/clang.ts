// Compiles C and C++ to WebAssembly, with Clang.

import "./serve.js";
import { commands, Exit, runLLVM, type Tree } from "@yowasp/clang";
import type { Compilation } from "../../src/grade/protocol.js";
import { CHECKS, SANITIZERS } from "./checks.js";
import { tries, withIntMain, withoutClashes } from "./dialect.js";
import { headersFor } from "./headers.js";
import { MEMORY_BYTES, STACK_BYTES } from "./limits.js";
import { serve } from "./serve.js";

const MESSAGE_CHARACTERS = 1 << 16;
const IMPORTS = [...Object.keys(CHECKS), "__wrap_sbrk"].join("\n");

const OPTIONS = [
  // Without optimisation the build is quickest, and no check is folded away.
  ["-O0", "-gline-tables-only", "-DONLINE_JUDGE", "-DBOJ", "-Iheaders", "-includeheaders/checks.h"],
  [`-fsanitize=${SANITIZERS}`, "-fno-sanitize-recover=all", "-fsanitize-coverage=trace-pc,bb,no-prune"],
  ["-D_WASI_EMULATED_PROCESS_CLOCKS", "-lwasi-emulated-process-clocks", "-lc-printscan-long-double"],
  // With the stack first, its overflow traps instead of overwriting the variables.
  [`-Wl,--stack-first,-z,stack-size=${STACK_BYTES},--max-memory=${MEMORY_BYTES}`],
  // What it takes to put the program back as it was, between runs.
  ["-Wl,--export=__stack_pointer,--wrap=sbrk"],
  ["-Wl,--allow-undefined-file=imports.txt"],
].flat();

/** The C++ library here is built without exceptions. */
const CPP_OPTIONS = ["-fno-exceptions", "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST"];
/** No other standard mends these, and each try takes seconds. */
const HOPELESS = /error: (expected ';'|cannot use '\w+' with exceptions)|file not found|wasm-ld: error/;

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

async function compileWith(source: string, language: "c" | "cpp", options: string[]): Promise<Compilation> {
  const name = `main.${language}`;
  const files = { [name]: source, headers: headersFor(source), "imports.txt": IMPORTS };
  const args = [name, "-omain", ...options, ...OPTIONS];
  const { made, said } = await (language === "c"
    ? use(commands.clang, args, files)
    : use(commands["clang++"], [...args, ...CPP_OPTIONS], files));
  if (made) return { messages: said, binary: made.main as Uint8Array<ArrayBuffer> };
  const mended = withoutClashes(source, said);
  return mended === source ? { messages: said, binary: null } : compileWith(mended, language, options);
}

async function compile(source: string, language: "c" | "cpp"): Promise<Compilation> {
  let first: string | undefined;
  for (const options of tries(source, language)) {
    const compilation = await compileWith(language === "c" ? withIntMain(source) : source, language, options);
    if (compilation.binary) return compilation;
    first ??= compilation.messages;
    if (HOPELESS.test(compilation.messages)) break;
  }
  return { messages: first ?? "", binary: null };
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

async function locate(binary: Uint8Array, frames: number[]): Promise<string | null> {
  const addresses = frames.map((offset) => `0x${(offset - codeOffset(binary)).toString(16)}`);
  const { said } = await use(commands.addr2line, ["--obj=main", "--basenames", ...addresses], {
    main: binary,
  });
  return /^main\.c(pp)?:[1-9][\d:]*/m.exec(said)?.[0] ?? null;
}

serve({ start: async () => void (await runLLVM(undefined, {}, { fetchProgress() {} })), compile, locate });
