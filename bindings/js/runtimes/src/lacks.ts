// Tells what Clang in a browser cannot build from what is wrong with the code.

import type { Lack } from "../../src/grade/protocol.js";

/** What GCC on Linux has, and this toolchain has not. */
const HEADERS =
  /^((ext|bits|tr1|sys|linux|arpa|net|netinet|experimental)\/.*|\w*intrin\.h|(pthread|malloc|values|termios|omp|execinfo|netdb|pwd|spawn|ucontext|cpuid|quadmath)\.h)$/;
const NAMES =
  /^(_[_A-Z]\w+|fork|popen|pclose|pipe|dup2?|exec\w+|wait(pid)?|kill|alarm|signal|raise|[gs]etrlimit|getrusage|getpid|m(un)?map|tmpfile|mkstemp|(sig)?(set|long)jmp|pthread_\w+|thread|mutex|async|random_shuffle)$/;

/** Errors that GCC does not give, and what to call the thing that they are about. */
const REFUSALS: [RegExp, string][] = [
  [/cannot use '(\w+)' with exceptions disabled/, "$1"],
  [/variable-sized object may not be initialized/, "int a[n] = {...}"],
  [/function definition is not allowed here/, "a function inside a function"],
  [/in asm|inline asm|invalid instruction/, "asm"],
  [/(\S+) is not supported on this target/, "$1"],
];

/** The first error of a failed build, if it is the browser's doing. */
export function lackIn(messages: string, isC: boolean): Lack | undefined {
  const [, path = "", line, error = ""] =
    /^(?:(.+?):(\d+):\d+|wasm-ld): (?:fatal )?error: (.*)/m.exec(messages) ?? [];
  const place = line ? { file: path, line: Number(line) } : {};
  const header = /'(.*)' file not found/.exec(error)?.[1] ?? "";
  if (HEADERS.test(header)) return { name: `<${header}>`, ...place };

  // Such a header says that WebAssembly lacks what it declares.
  if (path.startsWith("/") && /wasm|wasi|not supported|threads/i.test(error)) {
    const [, file, including] = /^In file included from (?!<)([^/].*):(\d+):/m.exec(messages) ?? [];
    return { name: `<${path.replace(/.*\//, "")}>`, file, line: Number(including) || undefined };
  }
  const unknown =
    /(?:undeclared identifier|no (?:member|type|template) named|unknown type name) '(\w+)'|undefined symbol: (\w+)/.exec(
      error,
    );
  const name = unknown?.[1] ?? unknown?.[2] ?? "";
  if (NAMES.test(name) && !/^_*(main|int64|getch|kbhit|CRT|T?CHAR|tmain)/.test(name))
    return { name, ...place };

  // On a judge, these are one type.
  if (/conflicting types/.test(messages) && /int64_t/.test(messages) && /'(unsigned )?long'/.test(messages))
    return { name: "a long as an int64_t", ...place };

  // A missing brace also puts one function inside another, and C++ allows neither.
  const isGnu = (what: string): boolean =>
    isC ? !/expected '}'|variable-sized/.test(messages) : !what.includes("function");
  for (const [pattern, what] of REFUSALS) {
    const found = pattern.exec(error)?.[0];
    if (found && isGnu(what)) return { name: found.replace(pattern, what), ...place };
  }
  return undefined;
}
