// Runs a compiled program: from its start, with new files, for each input.

import { File, OpenFile, PreopenDirectory, WASI } from "@bjorn3/browser_wasi_shim";
import type { Lack, Program, Run, Setting } from "../../src/grade/protocol.js";
import { CHECKS, LONG_CHECKS, Memory } from "./checks.js";
import { Limits } from "./limits.js";
import { type Host, Process } from "./process.js";
import { inSlices, serve } from "./serve.js";

/** Enough to get out of the C++ library and into the solution. */
const FRAMES = 24;
Object.assign(Error, { stackTraceLimit: FRAMES });

const WINDOWS_COMMANDS = /^\s*(pause|cls|color|title|mode|chcp)\b[^;&|]*$/i;
/** The status of a shell that has not found its command. */
const NOT_FOUND = 127 << 8;

let loaded: Process;

/** A check failed, or the run met a limit. */
class Halt extends Error {
  constructor(
    message = "",
    readonly place?: string,
  ) {
    super(message);
  }
}

function halt(message?: string, place?: string): never {
  throw new Halt(message, place);
}

/** Where the program was, from the browser's own stack trace. Safari's has no offsets. */
function framesOf(error: Partial<Error>): number[] {
  const places = (error.stack ?? "").matchAll(/wasm-function\[\d+\]:(0x[0-9a-f]+)/g);
  return [...places].slice(0, FRAMES).map(([, offset]) => Number(offset));
}

function run(input: string, { limitMs, inputFiles, outputFile, hasClearStack }: Setting): Run {
  const limits = new Limits(limitMs);
  const bytes = new TextEncoder().encode(input);
  const [stdout, stderr] = [new File([]), new File([])];
  const folder = new PreopenDirectory(".", new Map(inputFiles.map((name) => [name, new File(bytes)])));
  const devices = new PreopenDirectory(
    "/dev",
    new Map(Object.entries({ stdin: new File(bytes), stdout, stderr })),
  );
  const streams = [new File(bytes), stdout, stderr].map((file) => new OpenFile(file));
  const wasi = new WASI(["main"], [], [...streams, folder, devices], { debug: false });

  const memory = (): Memory => new Memory(wasi.inst.exports.memory.buffer);
  const write = (fd: number, pieces: number, count: number, written: number): unknown => {
    for (let piece = 0; piece < count; piece++) {
      if (!limits.allows(memory().word(pieces + 8 * piece + 4))) halt();
    }
    return wasi.wasiImport.fd_write?.(fd, pieces, count, written);
  };
  const checks = Object.entries(CHECKS).map(([name, describe]) => [
    name,
    (data: number, value: number) => {
      const now = memory();
      const place = `${now.text(now.word(data))}:${now.word(data + 4)}:${now.word(data + 8)}`;
      halt(describe(now, data, value), place.startsWith("/") ? undefined : place);
    },
  ]);
  let lack: Lack | undefined;
  const refuse = (what: Lack): never => {
    lack = what;
    return halt();
  };
  const longChecks = LONG_CHECKS.map(([name, type]) => [
    name,
    (data: number) => {
      const now = memory();
      const [file, line] = [now.text(now.word(data)), now.word(data + 4)];
      const isLong = /^'(unsigned )?long'$/.test(now.text(now.word(data + type) + 4));
      if (isLong && !file.startsWith("/")) refuse({ name: "a long of more than 32 bits", file, line });
    },
  ]);
  const host: Host = {
    wasi_snapshot_preview1: { ...wasi.wasiImport, fd_write: write },
    env: Object.fromEntries([...checks, ...longChecks]),
    omok: {
      tick: () => limits.isOver() && halt(),
      system(text: number) {
        const command = memory().text(text);
        return WINDOWS_COMMANDS.test(command) ? NOT_FOUND : refuse({ name: `system("${command}")` });
      },
      fail: (message: number) =>
        halt(
          memory()
            .text(message)
            .replace(/^.*? failed: /, "")
            .trim(),
        ),
    },
  };
  loaded.reset(host, hasClearStack);

  let exitCode: number | null = null;
  let fault: Partial<Halt> | undefined;
  try {
    exitCode = wasi.start(loaded);
  } catch (error) {
    if (error instanceof WebAssembly.LinkError) lack = { name: error.message };
    fault = error instanceof Error ? error : { message: String(error) };
  }
  const text = (file: unknown): string => (file instanceof File ? new TextDecoder().decode(file.data) : "");
  const said = text(stderr);
  if (exitCode !== 0 && (loaded.isFull || /bad_alloc/.test(said))) limits.stopped ??= "out-of-memory";
  const output = text(stdout) + text(outputFile && folder.dir.contents.get(outputFile));
  const result = limits.result(exitCode, output, said);
  if (!fault || limits.stopped) return result;
  // `abort()` is a bare trap. Its caller, such as `assert`, has just said why.
  const lastWords =
    said
      .trimEnd()
      .split("\n")
      .at(-1)
      ?.replace(/ in -fno-exceptions mode.*/, "") || "abort() was called";
  const message = /unreachable/i.test(`${fault.message}`) ? lastWords : `${fault.message}`;
  return { ...result, lack, trap: { message, place: fault.place ?? framesOf(fault) } };
}

async function load(program: Program): Promise<null> {
  loaded = new Process(await WebAssembly.compile(program as Uint8Array<ArrayBuffer>));
  return null;
}

serve({ start() {}, load, run: inSlices(run) });
