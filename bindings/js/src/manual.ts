// The entry that loads its WebAssembly from a file, when it is told to.

import { isStarted, start } from "./core.js";
import { OmokError } from "./errors.js";

export * from "./api.js";

/** Node's file system, reached in a way that bundlers for browsers leave alone. */
interface NodeGlobals {
  process?: { getBuiltinModule?(name: "node:fs"): { readFileSync(url: URL): BufferSource } };
}

async function compile(url: URL | string): Promise<WebAssembly.Module> {
  try {
    const files = (globalThis as NodeGlobals).process?.getBuiltinModule?.("node:fs");
    if (files && String(url).startsWith("file:"))
      return await WebAssembly.compile(files.readFileSync(new URL(url)));
    // Not streamed, since that needs a host that knows the media type of .wasm.
    const response = await fetch(url);
    if (!response.ok) throw new Error(`status ${response.status}`);
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch (cause) {
    const message = `cannot load ${url}: ${(cause as Error).message}; give init the address of omok-referee/omok.wasm`;
    throw new OmokError("not-loaded", message, { cause });
  }
}

/**
 * Loads the WebAssembly, which must be done before anything else. `source` is the address of
 * `omok-referee/omok.wasm`, its bytes or its compiled module; by default it is found beside this script.
 */
export async function init(source?: URL | string | BufferSource | WebAssembly.Module): Promise<void> {
  if (isStarted()) return;
  const given = source ?? new URL("./wasm/omok_bg.wasm", import.meta.url);
  start(typeof given === "string" || given instanceof URL ? await compile(given) : given);
}

/** As `init`, at once, from the bytes or the compiled module. */
export function initSync(source: BufferSource | WebAssembly.Module): void {
  start(source);
}
