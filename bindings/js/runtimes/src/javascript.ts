// Runs JavaScript, in QuickJS. The browser's own engine could be given neither a limit on memory
// nor new globals for each board.

import "./serve.js";
import variant from "@jitl/quickjs-wasmfile-release-sync";
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
  type QuickJSWASMModule,
} from "quickjs-emscripten-core";
import type { Program, Run, Setting } from "../../src/grade/protocol.js";
import { Limits, limitMemory } from "./limits.js";
import { excerpt, FILE, readScript, type Script } from "./script.js";
import { inSlices, serve } from "./serve.js";

/** guest/node.js, bundled by the build. */
declare const NODE: string;
/** QuickJS has to notice a deep recursion before the browser's stack is full. */
const STACK_BYTES = 192 << 10;

let wasmModule: WebAssembly.Module;
let engine: QuickJSWASMModule | null = null;
let source: string;
let script: Script;
let lacksMemory = false;

async function start(): Promise<void> {
  limitMemory(() => {
    lacksMemory = true;
  });
  wasmModule = await WebAssembly.compileStreaming(fetch("quickjs.wasm"));
}

function load(program: Program): string | null {
  const read = readScript(String(program));
  if (typeof read === "string") return read;
  [source, script] = [String(program), read];
  return null;
}

/** An uncaught error, as Node prints it, without the frames of our stand-in for Node. */
function describe(error: unknown): string {
  const { name, message, stack } = Object(error);
  if (typeof message !== "string") return `Uncaught ${JSON.stringify(error)}\n`;
  const frames = `${stack}`
    .split("\n")
    .filter((frame) => frame.includes(`${FILE}:`) && !frame.includes("<eval>"));
  const line = Number(/main\.js:(\d+)/.exec(frames[0] ?? "")?.[1]);
  const start = line ? excerpt(source, line) : "";
  return `${start}${[`${name}: ${message}`, ...frames.slice(0, 10)].join("\n")}\n`;
}

/** Runs the script and its events to the end. Gives the exit code. */
function execute(context: QuickJSContext, setting: string, limits: Limits, output: string[]): number {
  const { runtime } = context;
  let exitCode: number | undefined;
  const fail = (error: QuickJSHandle): void => {
    if (exitCode === undefined && !limits.stopped) output[2] += describe(context.dump(error));
    exitCode ??= 1;
  };
  /** Takes a result's value as JSON, or fails the run with its error. */
  const settle = (result: ReturnType<QuickJSContext["evalCode"]>): unknown => {
    if (result.error) fail(result.error);
    const value = result.error ? undefined : context.dump(result.value);
    result.dispose();
    return value;
  };
  const host: Record<string, (...args: QuickJSHandle[]) => void> = {
    __write(fd, handle) {
      const text = context.getString(handle as QuickJSHandle);
      if (exitCode === undefined && limits.allows(text.length))
        output[context.getNumber(fd as QuickJSHandle)] += text;
    },
    __exit(code) {
      exitCode ??= context.getNumber(code as QuickJSHandle) & 0xff;
    },
    __fail: (error) => fail(error as QuickJSHandle),
  };
  for (const [name, act] of Object.entries(host)) {
    context.newFunction(name, act).consume((handle) => context.setProp(context.global, name, handle));
  }
  context.newString(setting).consume((handle) => context.setProp(context.global, "__setting", handle));
  settle(context.evalCode(NODE, "node", { type: "global" }));

  runtime.setMaxStackSize(STACK_BYTES);
  // A program that catches the exception of `process.exit` is stopped here.
  runtime.setInterruptHandler(() => exitCode !== undefined || limits.isOver());
  runtime.setModuleLoader((name) => {
    const names = context.evalCode(`Object.keys(__require(${JSON.stringify(name)})).join()`);
    const list = context.unwrapResult(names).consume(context.getString);
    return `const all = __require(${JSON.stringify(name)}); export default all; export const { ${list} } = all;`;
  });
  const isModule = script.type === "module";
  const code = isModule
    ? script.code
    : `__main(function (exports, require, module, __filename, __dirname) {${script.code}\n})`;
  const result = context.evalCode(code, FILE, { type: isModule ? "module" : "global" });
  if (result.error) fail(result.error);
  else {
    // A module's result is a promise, if it awaits.
    const watch = context.getProp(context.global, "__watch");
    context.callFunction(watch, context.undefined, result.value).dispose();
    watch.dispose();
  }
  result.dispose();
  while (exitCode === undefined && !limits.isOver()) {
    const jobs = runtime.executePendingJobs();
    if (jobs.error) fail(jobs.error);
    jobs.dispose();
    if (exitCode === undefined) settle(context.evalCode("__turn()", "node", { type: "global" }));
  }
  return exitCode ?? 1;
}

async function run(input: string, { limitMs, inputFiles, outputFile }: Setting): Promise<Run> {
  engine ??= await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmModule }));
  lacksMemory = false;
  const limits = new Limits(limitMs);
  const output = ["", "", ""];
  let exitCode = 1;
  try {
    const context = engine.newContext();
    exitCode = execute(context, JSON.stringify({ input, inputFiles, outputFile }), limits, output);
    // What was cut short may have leaked, so its whole engine goes.
    if (lacksMemory || limits.stopped) engine = null;
    else context.dispose();
  } catch (error) {
    engine = null;
    if (error instanceof RangeError || (error as Error).name === "InternalError") {
      output[2] += "RangeError: Maximum call stack size exceeded\n";
    } else if (!lacksMemory) throw error;
  }
  if (lacksMemory && exitCode !== 0) limits.stopped ??= "out-of-memory";
  return limits.result(exitCode, output[1] ?? "", output[2] ?? "");
}

serve({ start, load, run: inSlices(run) });
