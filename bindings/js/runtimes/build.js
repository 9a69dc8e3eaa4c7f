// Builds the runtimes into dist/. OMOK_WITHOUT_C=1 and OMOK_WITHOUT_JAVA=1 each leave a compiler out.

import { createHash } from "node:crypto";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { builtinModules, createRequire } from "node:module";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { javaFiles, javaNotices } from "./java/build.js";

/** As in ../src/grade/protocol.ts. */
const PROTOCOL = 2;

const folder = process.argv[2] ? `${process.argv[2]}/` : fileURLToPath(new URL("dist/", import.meta.url));
const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** Clang's host copies a whole file for each 4 KiB that is written, so a large one takes minutes. */
const growingFiles = {
  name: "growing files",
  setup(bundler) {
    bundler.onLoad({ filter: /@yowasp.clang.gen.bundle\.js$/ }, ({ path }) => {
      const copying =
        /const newData = new Uint8Array\((Math\.max\(.*\))\);\s+newData\.set\(this\.file\.data\);/;
      const growing = `const length = $1;
        if (this.room !== this.file.data.buffer || this.room.byteLength < length) {
          new Uint8Array((this.room = new ArrayBuffer(2 * length))).set(this.file.data);
        }
        const newData = new Uint8Array(this.room, 0, length);`;
      const source = readFileSync(path, "utf8");
      if (!copying.test(source)) throw new Error(`${path} has changed`);
      return { contents: source.replace(copying, growing) };
    });
  },
};

/**
 * @param {string} entry
 * @param {Record<string, string>} define
 * @returns {Promise<string>}
 */
async function bundle(entry, define = {}) {
  const { outputFiles } = await build({
    entryPoints: [here(`src/${entry}`)],
    bundle: true,
    minify: true,
    write: false,
    format: "iife",
    target: "es2022",
    external: ["node:*", "ws"],
    // No such host exists. A worker's `fetch` looks only at the file's name.
    define: { "import.meta.url": '"https://runtime.invalid/"', ...define },
    plugins: [growingFiles],
    logLevel: "error",
  });
  return outputFiles[0].text;
}

/** @param {string} from @param {string[]} names */
const copies = (from, ...names) =>
  Object.fromEntries(names.map((name) => [name, readFileSync(here(`node_modules/${from}/${name}`))]));

/**
 * The names that the real Node.js has, by which the imitation tells what it lacks from a misspelling.
 * @returns {string}
 */
function namesInNode() {
  const require = createRequire(import.meta.url);
  const modules = "fs readline process console events assert path os util module".split(" ");
  const [stream, rl] = [require("node:net").Socket.prototype, require("node:readline").Interface.prototype];
  const objects = {
    ...Object.fromEntries(modules.map((name) => [name, require(name)])),
    ...{ globalThis, Buffer, buffer: Buffer.prototype, stdin: stream, stdout: stream, stderr: stream, rl },
  };
  const names = new Set(builtinModules.map((name) => `node:${name}`));
  for (let [title, object] of Object.entries(objects)) {
    for (; object; object = Object.getPrototypeOf(object)) {
      for (const name of Object.getOwnPropertyNames(object)) names.add(`${title}.${name}`);
    }
  }
  return [...names].sort().join(" ");
}

const runtimes = {
  python: {
    "python.js": await bundle("python.ts"),
    ...copies("pyodide", "pyodide.asm.wasm", "python_stdlib.zip"),
  },
  javascript: {
    "javascript.js": await bundle("javascript.ts", {
      NODE: JSON.stringify(await bundle("guest/node.js")),
      ASSERT: JSON.stringify(await bundle("guest/assert.js")),
      NODE_NAMES: JSON.stringify(namesInNode()),
    }),
    "quickjs.wasm": readFileSync(
      fileURLToPath(import.meta.resolve("@jitl/quickjs-wasmfile-release-sync/wasm")),
    ),
  },
};
if (!process.env.OMOK_WITHOUT_C) {
  const modules = ["", "2", "3", "4"].map((part) => `llvm.core${part}.wasm`);
  runtimes.clang = {
    "clang.js": await bundle("clang.ts"),
    "wasi.js": await bundle("wasi.ts"),
    ...copies("@yowasp/clang/gen", "llvm-resources.tar", ...modules),
  };
}

if (!process.env.OMOK_WITHOUT_JAVA) {
  runtimes.java = {
    "java.js": await bundle("../java/src/java.ts"),
    "javac.js": await bundle("../java/src/javac.ts"),
    ...(await javaFiles()),
  };
}

mkdirSync(folder, { recursive: true });
const kept = new Set();
for (const files of Object.values(runtimes)) {
  for (const [name, content] of Object.entries(files)) {
    // Named by its content, so that it can be cached for good. Not .gz, which some hosts unpack.
    const path = `${name}.${createHash("sha256").update(content).digest("hex").slice(0, 12)}.bin`;
    if (!existsSync(folder + path)) {
      writeFileSync(`${folder}packing.bin`, gzipSync(content));
      renameSync(`${folder}packing.bin`, folder + path);
    }
    files[name] = { path, bytes: statSync(folder + path).size };
    kept.add(path);
  }
}
for (const name of readdirSync(folder)) if (name.endsWith(".bin") && !kept.has(name)) rmSync(folder + name);
writeFileSync(`${folder}runtimes.json`, JSON.stringify({ protocol: PROTOCOL, runtimes }));
copyFileSync(here("src/sandbox.html"), `${folder}sandbox.html`);

const notices = [
  ...readdirSync(here("licenses")).map((name) => `licenses/${name}`),
  ...["@jitl/quickjs-wasmfile-release-sync", "quickjs-emscripten-core", "acorn", "acorn-walk"].map(
    (name) => `node_modules/${name}/LICENSE`,
  ),
  "node_modules/@bjorn3/browser_wasi_shim/LICENSE-MIT",
].map((path) => `==== ${path.replace(/^\w+\//, "")} ====\n\n${readFileSync(here(path), "utf8")}`);
for (const path of runtimes.java ? javaNotices() : []) {
  notices.push(`==== Java: ${basename(path)} ====\n\n${readFileSync(path, "utf8")}`);
}
writeFileSync(`${folder}licenses.txt`, [readFileSync(here("NOTICE.txt"), "utf8"), ...notices].join("\n\n"));
