// Runs a script once for each line read, each time in a new context, and answers with its exit
// status. A run's standard streams are the files .in, .out and .err in the folder above.
const { Console } = require("node:console");
const fs = require("node:fs");
const { createRequire } = require("node:module");
const path = require("node:path");
const { Readable, Writable } = require("node:stream");
const vm = require("node:vm");

const limit = Number(process.argv[2]);
const filename = path.resolve(process.argv[3]);
const WORK = process.cwd();
const [IN, OUT, ERR] = ["../.in", "../.out", "../.err"].map((name) => path.resolve(name));
const NAMES = ["/dev/stdin", "/dev/stdout", "/dev/stderr"];
const FS_CALLS = "readFileSync readSync writeFileSync writeSync fstatSync openSync createReadStream".split(" ");
const EXIT = Symbol("exit");
const SHARED = { Buffer, TextDecoder, TextEncoder, structuredClone, performance, queueMicrotask };
const TIMERS = { setTimeout, setImmediate, clearTimeout, clearImmediate };
let run = null;
const scripts = new Map();

function compile(file) {
  const code = fs.readFileSync(file, "utf8").replace(/^#!/, "//");
  const wrapped = `(function (exports, require, module, __filename, __dirname) {${code}\n})`;
  scripts.set(file, new vm.Script(wrapped, { filename: file }));
}

// Gives the exports of one of the solution's own files, which each run loads anew.
function load(file) {
  if (run.loaded.has(file)) return run.loaded.get(file).exports;
  const module = { exports: {} };
  run.loaded.set(file, module);
  const own = (name) => {
    if (name.startsWith(".")) return load(createRequire(file).resolve(name));
    return run.modules[name.replace(/^node:/, "")] ?? require(name);
  };
  own.main = run.loaded.get(filename);
  if (!scripts.has(file)) compile(file);
  const main = scripts.get(file).runInContext(run.context);
  main.call(module.exports, module.exports, own, module, file, path.dirname(file));
  return module.exports;
}

function end(status) {
  run.status ??= status;
}

function output(number) {
  const { files } = run;
  let written = 0;
  const write = (chunk, _encoding, done) => {
    if (run.status === undefined) written += fs.writeSync(files[number], chunk);
    if (written > limit) process.exit(1);
    done();
  };
  return Object.assign(new Writable({ write }), { fd: number });
}

// The module, with the standard streams' numbers and names standing for this run's files.
function ownFs() {
  const own = Object.create(fs);
  for (const name of FS_CALLS) {
    own[name] = (file, ...rest) => {
      const number = typeof file === "number" ? file : NAMES.indexOf(file);
      return fs[name](file === NAMES[0] ? IN : (run.files[number] ?? file), ...rest);
    };
  }
  return own;
}

function start() {
  // The last run may have removed the folder, which has then been made again.
  process.chdir(WORK);
  run = { files: [fs.openSync(IN, "r"), fs.openSync(OUT, "w"), fs.openSync(ERR, "w")], loaded: new Map() };
  const [stdout, stderr] = [output(1), output(2)];
  const stdin = Readable.from([fs.readFileSync(IN)], { objectMode: false });
  const exit = (status) => {
    end(status ?? run.process.exitCode ?? 0);
    throw EXIT;
  };
  const { platform, env, nextTick } = process;
  const argv = [process.argv[0], filename];
  run.process = { stdin: Object.assign(stdin, { fd: 0 }), stdout, stderr, exit, platform, env, argv, nextTick };
  run.console = new Console({ stdout, stderr });
  run.modules = { fs: ownFs(), process: run.process };
  const globals = { ...SHARED, ...TIMERS, console: run.console, process: run.process };
  globals.global = globals;
  run.context = vm.createContext(globals);
  load(filename);
}

process.on("uncaughtException", (error) => {
  if (error !== EXIT) run.console.error(error);
  end(1);
});

// A run is over when it leaves the event loop nothing to do.
process.on("beforeExit", () => {
  if (run) for (const file of run.files) fs.closeSync(file);
  fs.writeSync(1, `${run ? (run.status ?? run.process.exitCode ?? 0) & 0xff : "ready"}\n`);
  for (const byte = Buffer.alloc(1); byte.toString() !== "\n"; ) {
    if (fs.readSync(0, byte) === 0) process.exit(0);
    if (byte.toString() === "r") scripts.clear();
  }
  setImmediate(start);
});
