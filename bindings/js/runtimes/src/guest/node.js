// The part of Node.js that solutions use. It runs inside QuickJS, before each run.

import { cancel, EventEmitter, iterate, later, turn, watch } from "./events.js";
import { format, inspect } from "./format.js";

const { input, inputFiles, outputFile, entry } = JSON.parse(__setting);
const files = new Map(inputFiles.map((name) => [name, input]));
let unread = input;
/** The paths of the files that are open, by number. */
const opened = [undefined, undefined, undefined];

/** Input is ASCII in this problem, so a character is a byte. */
class Buffer extends Uint8Array {
  static from(data) {
    if (typeof data !== "string") return new Buffer(data);
    const buffer = new Buffer(data.length);
    for (let at = 0; at < data.length; at++) buffer[at] = data.charCodeAt(at);
    return buffer;
  }
  static alloc = (size) => new Buffer(size);
  static allocUnsafe = Buffer.alloc;
  static concat = (parts) => Buffer.from(parts.join(""));
  toString(_encoding, start, end) {
    return String.fromCharCode.apply(null, this.subarray(start, end));
  }
}

const encoded = (text, options) => ((options?.encoding ?? options)?.length ? text : Buffer.from(text));
/** Each file that a solution uses lies in its folder. */
const nameOf = (path) => String(opened[path] ?? path).replace(/^(\.|\/solution).*\//, "");
const failure = (code, message) => Object.assign(new Error(message), { code });

function take(length = unread.length) {
  const text = unread.slice(0, length);
  unread = unread.slice(length);
  return text;
}

function contentOf(path) {
  if (path === 0 || opened[path]) return take();
  if (path === "/dev/stdin") return input;
  if (files.has(nameOf(path))) return files.get(nameOf(path));
  throw failure("ENOENT", `ENOENT: no such file or directory, open '${path}'`);
}

function write(path, data, before = "") {
  if (path === 1 || path === "/dev/stdout" || nameOf(path) === outputFile) __write(1, String(data));
  else if (path === 2 || path === "/dev/stderr") __write(2, String(data));
  else files.set(nameOf(path), before + data);
  return String(data).length;
}

/** Hands over all of its text at once, when someone listens. */
class Readable extends EventEmitter {
  fd = 0;
  #path;
  #encoding;
  #chunk;
  constructor(path, encoding) {
    super();
    [this.#path, this.#encoding] = [path, encoding];
  }
  on(name, listener) {
    if (name === "data" || name === "readable") this.resume();
    return super.on(name, listener);
  }
  resume() {
    this.resume = () => this;
    later(() => {
      const chunk = encoded(contentOf(this.#path), this.#encoding);
      this.#chunk = chunk;
      this.emit("readable");
      this.emit("data", chunk);
      later(() => ["end", "close"].map((name) => this.emit(name)));
    });
    return this;
  }
  read() {
    const chunk = this.#chunk ?? null;
    this.#chunk = null;
    return chunk;
  }
  setEncoding(encoding) {
    this.#encoding = encoding;
    return this;
  }
  pause() {}
  destroy() {}
  [Symbol.asyncIterator]() {
    return iterate(this, "data", "end");
  }
}

class Interface extends EventEmitter {
  #output;
  #prompt = "> ";
  #asker;
  #isClosed = false;
  constructor(options, output) {
    super();
    this.#output = options.output ?? output;
    const source = options.input ?? options;
    // As in Node, the lines of a chunk keep coming after `close()`.
    source.on("data", (chunk) => {
      for (const line of String(chunk).match(/.*\n|.+/g) ?? []) {
        const asker = this.#asker;
        this.#asker = undefined;
        if (asker) watch(asker(line.replace("\n", "")));
        else this.emit("line", line.replace("\n", ""));
      }
    });
    source.on("end", () => this.close());
  }
  question(query, asker) {
    this.#output?.write(query);
    if (!asker) return new Promise((resolve) => this.question("", resolve));
    this.#asker = asker;
  }
  setPrompt(prompt) {
    this.#prompt = prompt;
  }
  prompt() {
    this.#output?.write(this.#prompt);
  }
  pause() {}
  resume() {}
  close() {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.emit("close");
  }
  [Symbol.asyncIterator]() {
    return iterate(this, "line", "close");
  }
}

const soon = (act, ...args) => watch(Promise.resolve().then(() => act(...args)));
const writable = (fd) => ({
  fd,
  write(data, ...rest) {
    if (typeof data !== "string" && !(data instanceof Uint8Array)) {
      throw new TypeError(`The "chunk" argument must be of type string. Received ${inspect(data)}`);
    }
    write(fd, data);
    if (typeof rest.at(-1) === "function") later(rest.at(-1));
    return true;
  },
});

const process = Object.assign(new EventEmitter(), {
  stdin: new Readable(0),
  stdout: writable(1),
  stderr: writable(2),
  exitCode: undefined,
  platform: "linux",
  argv: ["node", `/solution/${entry}`],
  env: {},
  cwd: () => "/solution",
  openStdin: () => process.stdin.resume(),
  nextTick: soon,
  exit(code = process.exitCode ?? 0) {
    process.exit = __exit;
    process.emit("exit", code);
    __exit(code);
    throw new Error("the process has ended");
  },
});

const readFile = async (path, options) => fs.readFileSync(path, options);
const fs = {
  readFileSync: (path, options) => encoded(contentOf(path), options),
  readFile: (path, ...rest) =>
    watch(readFile(path, rest.at(-2)).then((data) => rest.at(-1)(null, data), rest.at(-1))),
  readSync(_fd, buffer, offset = 0, length = buffer.length - offset) {
    const bytes = Buffer.from(take(length));
    buffer.set(bytes, offset);
    return bytes.length;
  },
  openSync(path, flags = "r") {
    const standard = ["/dev/stdin", "/dev/stdout", "/dev/stderr"].indexOf(path);
    if (standard < 0 && flags.startsWith("r")) unread = contentOf(path);
    return standard < 0 ? opened.push(path) - 1 : standard;
  },
  closeSync() {},
  fstatSync: () => ({ size: input.length }),
  createReadStream: (path, options) => new Readable(path, options),
  existsSync: (path) => path === "/dev/stdin" || files.has(nameOf(path)),
  writeSync: (fd, data) => write(fd, data),
  writeFileSync: (path, data) => write(path, data),
  appendFileSync: (path, data) => write(path, data, files.get(nameOf(path))),
  promises: { readFile },
};
const readline = { createInterface: (options, output) => new Interface(options, output) };
const join = (...parts) =>
  parts.reduce((path, part) =>
    part.startsWith("/dev/") ? part : `${path}/${nameOf(part).replace(/^\//, "")}`,
  );
const once = (emitter, name) => new Promise((resolve) => emitter.once(name, (...args) => resolve(args)));
const print =
  (fd) =>
  (...values) =>
    __write(fd, `${format(...values)}\n`);
const console = { log: print(1), info: print(1), debug: print(1), error: print(2), warn: print(2) };
Object.assign(console, {
  assert: (holds, ...values) => holds || console.error("Assertion failed", ...values),
  time() {},
  timeEnd: (label = "default") => console.log(`${label}: 0.001ms`),
});

const MODULES = {
  fs,
  "fs/promises": fs.promises,
  readline,
  "readline/promises": readline,
  process,
  console,
  buffer: { Buffer },
  events: Object.assign(EventEmitter, { EventEmitter, once }),
  path: { join, resolve: join },
  os: { EOL: "\n", platform: () => "linux" },
  util: { format, inspect },
  module: { createRequire: () => load },
};

/** The runner hears of each name that an object is asked for in vain, and knows which of them Node.js has. */
function watchLacks(title, object) {
  const get = (above, name, receiver) => {
    if (typeof name !== "string" || name in above) return Reflect.get(above, name, receiver);
    const report = () => __lacks(`${title}.${name}`, new Error().stack);
    // An editor imports functions by itself, which then are never called.
    return title === "console" && __isReal(`console.${name}`) ? report : report();
  };
  return Object.setPrototypeOf(object, new Proxy(Object.getPrototypeOf(object), { get }));
}

const { stdout, stderr } = process;
const streams = {
  stdin: Readable.prototype,
  stdout,
  stderr,
  rl: Interface.prototype,
  Buffer,
  buffer: Buffer.prototype,
};
for (const [title, object] of Object.entries({ ...MODULES, ...streams })) {
  if (!title.includes("/")) watchLacks(title, object);
}

const loaded = new Map();

/** A module of Node's, or the solution's file at this path. */
function load(name) {
  const key = name.replace(/^node:/, "");
  if (Object.hasOwn(MODULES, key)) return MODULES[key];
  if (key === "assert") return globalThis.__assert ?? __loadAssert() ?? __assert;
  if (!loaded.has(name)) {
    const body = __body(name);
    if (!body) throw failure("MODULE_NOT_FOUND", `Cannot find module '${name}'`);
    const module = { exports: {} };
    loaded.set(name, module);
    const require = Object.assign((other) => load(__resolve(name, other)), { main: loaded.get(entry) });
    body.call(module.exports, module.exports, require, module, `/solution/${name}`, "/solution");
  }
  return loaded.get(name).exports;
}

function clone(value) {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(clone);
  if (Symbol.iterator in value) return new value.constructor(clone([...value]));
  return Object.fromEntries(clone(Object.entries(value)));
}

Object.assign(globalThis, {
  global: globalThis,
  process,
  console,
  Buffer,
  setTimeout: later,
  setImmediate: (act, ...args) => later(act, 0, ...args),
  clearTimeout: cancel,
  queueMicrotask: soon,
  structuredClone: clone,
  performance: { now: Date.now },
  __require: load,
  __watch: watch,
  __watchLacks: watchLacks,
  __turn: () => turn() || process.exit(),
});
