// Builds the runtimes into dist/. OMOK_WITHOUT_C=1 leaves the compiler for C and C++ out.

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
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

/** As in ../src/grade/protocol.ts. */
const PROTOCOL = 1;

const folder = process.argv[2] ? `${process.argv[2]}/` : fileURLToPath(new URL("dist/", import.meta.url));
const here = (path) => fileURLToPath(new URL(path, import.meta.url));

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
    logLevel: "error",
  });
  return outputFiles[0].text;
}

/** @param {string} from @param {string[]} names */
const copies = (from, ...names) =>
  Object.fromEntries(names.map((name) => [name, readFileSync(here(`node_modules/${from}/${name}`))]));

const runtimes = {
  python: {
    "python.js": await bundle("python.ts"),
    ...copies("pyodide", "pyodide.asm.wasm", "python_stdlib.zip"),
  },
  javascript: {
    "javascript.js": await bundle("javascript.ts", { NODE: JSON.stringify(await bundle("guest/node.js")) }),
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
writeFileSync(`${folder}licenses.txt`, [readFileSync(here("NOTICE.txt"), "utf8"), ...notices].join("\n\n"));
