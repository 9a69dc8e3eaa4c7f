// The package twice: as Node runs it, and as an engine without SIMD does.

import assert from "node:assert/strict";
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const path = require.resolve("../dist/manual.cjs");

/** A fresh copy that has judged its first batch, which is when it tries the module that needs SIMD. */
async function load(compile) {
  delete require.cache[path];
  const omok = require(path);
  await omok.init();
  const { Module } = WebAssembly;
  let compiled = 0;
  WebAssembly.Module = new Proxy(Module, {
    construct(_, [bytes]) {
      const module = compile(Module, bytes);
      compiled++;
      return module;
    },
  });
  try {
    omok.judgeBatch([]);
  } finally {
    WebAssembly.Module = Module;
  }
  return [omok, compiled];
}

export async function engines() {
  const [simd, compiled] = await load((Module, bytes) => new Module(bytes));
  assert.equal(compiled, 1, "Node runs the module that needs SIMD");
  const [portable] = await load(() => {
    throw new WebAssembly.CompileError("this engine has no SIMD");
  });
  return { simd128: simd, portable };
}
