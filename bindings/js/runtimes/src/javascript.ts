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
import type { Lack, Program, Run, Setting, Sources } from "../../src/grade/protocol.js";
import { Limits, limitMemory } from "./limits.js";
import { excerpt, readScript, type Script } from "./script.js";
import { inSlices, serve } from "./serve.js";

/** guest/node.js and guest/assert.js, bundled by the build. */
declare const NODE: string, ASSERT: string;
/** The names that the real Node.js has, with spaces between them. */
declare const NODE_NAMES: string;
const REAL_NAMES = new Set(NODE_NAMES.split(" "));
/** How an error says that a name is missing, and that name as the list has it. */
const MISSING: [RegExp, string][] = [
  [/^'?(\w+)'? is not defined$/, "globalThis.$1"],
  [/^Could not find export '(\w+)' in module '(?:node:)?(\w+)'$/, "$2.$1"],
  [/^Cannot find module '(?:node:)?(.*)'$/, "node:$1"],
];
/** QuickJS has to notice a deep recursion before the browser's stack is full. */
const STACK_BYTES = 192 << 10;

let wasmModule: WebAssembly.Module;
let engine: QuickJSWASMModule | null = null;
let entry: string;
/** By path. A text is a syntax error. */
let scripts: Map<string, Script | string>;
let lack: Lack | undefined;
let lacksMemory = false;

async function start(): Promise<void> {
  limitMemory(() => {
    lacksMemory = true;
  });
  wasmModule = await WebAssembly.compileStreaming(fetch("quickjs.wasm"));
}

function load(program: Program): string | null {
  const sources = program as Sources;
  const files = sources.files.filter(([path]) => !path.endsWith(".json"));
  [entry, scripts] = [sources.entry, new Map(files.map(([path, text]) => [path, readScript(path, text)]))];
  const script = scripts.get(entry);
  return typeof script === "string" ? script : null;
}

/** The path of the solution's file that another asks for by this name, or else the name. */
function resolve(from: string, name: string): string {
  if (!name.startsWith(".")) return name;
  const steps = from.split("/").slice(0, -1);
  for (const step of name.split("/")) {
    if (step === "..") steps.pop();
    else if (step !== "." && step !== "") steps.push(step);
  }
  return (
    ["", ".js", "/index.js"].map((end) => steps.join("/") + end).find((path) => scripts.has(path)) ?? name
  );
}

/** The calls in a stack trace that are the solution's, and not of our stand-in for Node. */
function ownFrames(stack: unknown): { frame: string; file: string; line: number }[] {
  return `${stack}`.split("\n").flatMap((frame) => {
    const [, file = "", line] = /at (?:.*? \()?(.*?):(\d+)(:\d+)?\)?$/.exec(frame) ?? [];
    return scripts.has(file) && !frame.includes("<eval>") ? { frame, file, line: Number(line) } : [];
  });
}

function noteLack(name: string, stack: unknown): void {
  const { file, line } = ownFrames(stack)[0] ?? {};
  if (REAL_NAMES.has(name)) lack ??= { name: name.replace("globalThis.", ""), file, line };
}

/** An uncaught error, as Node prints it. */
function describe(error: unknown): string {
  const { name, message, stack } = Object(error);
  if (typeof message !== "string") return `Uncaught ${JSON.stringify(error)}\n`;
  for (const [pattern, lacked] of MISSING) noteLack(message.replace(pattern, lacked), stack);
  const frames = ownFrames(stack);
  const start = frames
    .slice(0, 1)
    .map(({ file, line }) => excerpt(file, (scripts.get(file) as Script).source, line));
  return `${start}${[`${name}: ${message}`, ...frames.slice(0, 10).map(({ frame }) => frame)].join("\n")}\n`;
}

const wrapped = ({ code }: Script): string =>
  `function (exports, require, module, __filename, __dirname) {${code}\n}`;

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
  const host: Record<string, Parameters<QuickJSContext["newFunction"]>[1] & object> = {
    __write(fd, handle) {
      const text = context.getString(handle as QuickJSHandle);
      if (exitCode === undefined && limits.allows(text.length))
        output[context.getNumber(fd as QuickJSHandle)] += text;
    },
    __exit(code) {
      exitCode ??= context.getNumber(code as QuickJSHandle) & 0xff;
    },
    __fail: (error) => fail(error as QuickJSHandle),
    __lacks: (...args) => noteLack(...(args.map(context.getString) as [string, string])),
    __isReal: (name) =>
      REAL_NAMES.has(context.getString(name as QuickJSHandle)) ? context.true : context.false,
    __resolve: (...args) => context.newString(resolve(...(args.map(context.getString) as [string, string]))),
    __loadAssert: () => context.evalCode(ASSERT, "node", { type: "global" }),
    __body(handle) {
      const path = context.getString(handle as QuickJSHandle);
      const script = scripts.get(path);
      if (typeof script === "string")
        return context.evalCode(`throw new SyntaxError(${JSON.stringify(script)})`);
      return script && context.evalCode(`(${wrapped(script)})`, path, { type: "global" });
    },
  };
  for (const [name, act] of Object.entries(host)) {
    context.newFunction(name, act).consume((handle) => context.setProp(context.global, name, handle));
  }
  context.newString(setting).consume((handle) => context.setProp(context.global, "__setting", handle));
  settle(context.evalCode(NODE, "node", { type: "global" }));

  runtime.setMaxStackSize(STACK_BYTES);
  // A program that catches the exception of `process.exit` is stopped here.
  runtime.setInterruptHandler(() => exitCode !== undefined || limits.isOver());
  const loadModule = (name: string): string => {
    const script = scripts.get(name);
    if (typeof script === "object" && script.type === "module") return script.code;
    const names = context.evalCode(`Object.keys(__require(${JSON.stringify(name)})).join()`);
    const list = context.unwrapResult(names).consume(context.getString);
    return `const all = __require(${JSON.stringify(name)}); export default all; export const { ${list} } = all;`;
  };
  runtime.setModuleLoader(loadModule, resolve);
  const script = scripts.get(entry) as Script;
  const isModule = script.type === "module";
  const result = isModule
    ? context.evalCode(script.code, entry, { type: "module" })
    : context.evalCode(`void __require(${JSON.stringify(entry)})`, "node");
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
  [lacksMemory, lack] = [false, undefined];
  const limits = new Limits(limitMs);
  const output = ["", "", ""];
  let exitCode = 1;
  try {
    const context = engine.newContext();
    exitCode = execute(context, JSON.stringify({ input, inputFiles, outputFile, entry }), limits, output);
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
  return { ...limits.result(exitCode, output[1] ?? "", output[2] ?? ""), lack };
}

serve({ start, load, run: inSlices(run) });
