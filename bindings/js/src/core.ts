// Loads the WebAssembly, and turns arguments into what it accepts.

import * as core from "./wasm/omok.js";

/** Node's file system, reached in a way that bundlers for browsers leave alone. */
interface NodeGlobals {
  process?: { getBuiltinModule?(name: "node:fs"): { readFileSync(url: URL): BufferSource } };
}

async function load(url: URL): Promise<BufferSource> {
  const files = (globalThis as NodeGlobals).process?.getBuiltinModule?.("node:fs");
  if (files && url.protocol === "file:") return files.readFileSync(url);
  // Not streamed, since that needs a host that knows the media type of .wasm.
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url}: status ${response.status}`);
  return response.arrayBuffer();
}

await core.default({ module_or_path: await load(new URL("./wasm/omok_bg.wasm", import.meta.url)) });

export { core };

/** The caller's options, and any arguments that travel with them, as JSON. */
export function pack(options: object, more: object = {}): string {
  if (typeof options !== "object" || Array.isArray(options)) {
    throw new TypeError('options are an object, such as { rule: "renju" }');
  }
  // JSON would turn NaN and Infinity into null, which means "not given".
  return JSON.stringify({ ...options, ...more }, (_, value) =>
    typeof value === "number" && !Number.isFinite(value) ? String(value) : value,
  );
}

export function bytes(data: string | Uint8Array | ArrayBuffer): Uint8Array {
  if (typeof data === "string") return new TextEncoder().encode(data);
  // By tag, because `instanceof` fails for values from another frame or a test runner's sandbox.
  const tag = Object.prototype.toString.call(data);
  if (tag === "[object Uint8Array]") return data as Uint8Array;
  if (tag === "[object ArrayBuffer]") return new Uint8Array(data);
  throw new TypeError("expected a string, a Uint8Array or an ArrayBuffer");
}
