// Runs Python, in Pyodide.

import "./serve.js";
import { loadPyodide, type PyodideAPI } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import lock from "pyodide/pyodide-lock.json" with { type: "json" };
import type { Program, Run, Setting, Sources } from "../../src/grade/protocol.js";
import harness from "./guest/harness.py" with { type: "text" };
import { Limits, limitMemory } from "./limits.js";
import { inSlices, serve } from "./serve.js";

const FOLDER = "/solution";
/** Where a program of several files lies. */
const OWN = "/own";
const STREAMS = ["/dev/stdin", "/dev/stdout", "/dev/stderr"] as const;
const SIGINT = 2;

/** The parts of Emscripten that Pyodide's types leave out. */
interface Internals {
  _module: {
    HEAPU8: Uint8Array;
    _PyObject_CallNoArgs(callable: number): number;
    _sbrk(increment: number): number;
    _PyLong_AsLong(value: number): number;
    _emscripten_stack_get_current(): number;
    __emscripten_stack_restore(pointer: number): void;
  };
  FS: { streams: (object | null)[] };
}

let python: PyodideAPI & Internals;
/** The harness's two functions, the second by its address. */
let guest: { load(path: string, source: string, starter?: string): string | undefined; run: number };
let limits: Limits | null = null;
let lacksMemory = false;
/** The interpreter's whole memory, before any program and before this one's first run. */
let booted: Uint8Array;
let loaded: Uint8Array;
let isSound = true;
let parts: Sources["files"] = [];

const snapshot = (): Uint8Array => python._module.HEAPU8.slice(0, python._module._sbrk(0));

async function start(): Promise<void> {
  limitMemory(() => {
    lacksMemory = true;
  });
  python = (await loadPyodide({
    indexURL: "https://runtime.invalid/",
    createPyodideModule,
    lockFileContents: JSON.stringify({ info: lock.info, packages: {} }),
    jsglobals: Object.create(null),
    // A fixed hash seed keeps the order of sets, and so the report, the same.
    env: { HOME: FOLDER, PYTHONHASHSEED: "0", PYTHONINSPECT: "" },
  })) as typeof python;
  const scope = python.runPython("{}");
  python.runPython(harness, { globals: scope, filename: "<harness>" });
  guest = { load: scope.get("load"), run: python.runPython("id(run)", { globals: scope }) };

  // Python reads this every few instructions, so it can be a clock in place of shared memory.
  const signals = {
    get 0() {
      return limits && !limits.stopped && limits.isOver() ? SIGINT : 0;
    },
    set 0(_) {},
  };
  python.setInterruptBuffer(signals as unknown as Int32Array);
  const { FS } = python;
  const { write } = FS;
  // The signal's handler writes too. No `except:` can catch what is thrown here, through the interpreter.
  FS.write = (...args: Parameters<typeof write>) => {
    if (limits && (!limits.allows(args[3]) || limits.stopped)) throw new Error("stopped");
    return write(...args);
  };
  for (const path of STREAMS) FS.unlink(path);
  booted = snapshot();
}

/** Gives the program an empty folder, and real files for its streams, so that every way to read works. */
function layFiles(input: string, inputFiles: string[]): void {
  const { FS } = python;
  for (const stream of FS.streams) if (stream) FS.close(stream as never);
  // The last run may have removed them.
  for (const folder of [FOLDER, OWN, "/tmp"]) FS.mkdirTree(folder);
  FS.chdir(FOLDER);
  empty(FOLDER);
  empty("/tmp");
  empty(OWN);
  for (const [path, text] of parts) {
    FS.mkdirTree(`${OWN}/${path}`.replace(/[^/]*$/, ""));
    FS.writeFile(`${OWN}/${path}`, text);
  }
  const beside = parts
    .slice(0, 1)
    .flatMap(([path]) => inputFiles.map((name) => `${OWN}/${path}`.replace(/[^/]*$/, name)));
  for (const path of [STREAMS[0], ...inputFiles, ...beside]) FS.writeFile(path, input);
  FS.open(STREAMS[0], "r");
  FS.open(STREAMS[1], "w");
  FS.open(STREAMS[2], "w");
}

function empty(folder: string): void {
  const { FS } = python;
  for (const name of FS.readdir(folder)) {
    if (name === "." || name === "..") continue;
    const path = `${folder}/${name}`;
    if (FS.isDir(FS.lstat(path).mode)) {
      empty(path);
      FS.rmdir(path);
    } else FS.unlink(path);
  }
}

function read(path: string): string {
  const { FS } = python;
  return FS.analyzePath(path, false).exists ? new TextDecoder().decode(FS.readFile(path)) : "";
}

function load(program: Program): string | null {
  python._module.HEAPU8.set(booted);
  const { entry, files, starter } = program as Sources;
  parts = files.length > 1 ? files : [];
  layFiles("", []);
  const error = guest.load(
    parts.length > 0 ? `${OWN}/${entry}` : entry,
    files[0]?.[1] ?? "",
    starter ?? undefined,
  );
  loaded = snapshot();
  isSound = true;
  return error ?? null;
}

function run(input: string, { limitMs, pristine, inputFiles, outputFile }: Setting): Run {
  if (pristine || !isSound) python._module.HEAPU8.set(loaded);
  layFiles(input, inputFiles);
  lacksMemory = false;
  const current = new Limits(limitMs);
  limits = current;
  let exitCode: number | null = null;
  let fatal = "";
  const { _module: module } = python;
  const stack = module._emscripten_stack_get_current();
  try {
    // Called through Pyodide, an overflow of the browser's stack would end the interpreter for good.
    exitCode = module._PyLong_AsLong(module._PyObject_CallNoArgs(guest.run));
  } catch (error) {
    module.__emscripten_stack_restore(stack);
    if (!current.stopped)
      fatal =
        error instanceof RangeError ? "RecursionError: maximum recursion depth exceeded\n" : `${error}\n`;
  }
  limits = null;
  if (lacksMemory && exitCode !== 0) current.stopped ??= "out-of-memory";
  isSound = current.stopped === null && !lacksMemory && !fatal && exitCode !== -1;
  const stdout = read(STREAMS[1]) + (outputFile ? read(outputFile) : "");
  const lack = read("/tmp/.lack");
  return {
    ...current.result(exitCode, stdout, read(STREAMS[2]) + fatal),
    lack: lack ? JSON.parse(lack) : undefined,
  };
}

serve({ start, load, run: inSlices(run) });
