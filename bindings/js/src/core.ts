// Starts the WebAssembly, and turns arguments into what it accepts.

import { OmokError } from "./errors.js";
import * as glue from "./wasm/omok.js";

/** The module's functions. Until it has started, any use of them says so. */
export let core: typeof glue = new Proxy({} as typeof glue, {
  get() {
    throw new OmokError("not-loaded", "omok has not been loaded yet; await init() first");
  },
});

export function isStarted(): boolean {
  return core === glue;
}

/** Does nothing after the first time. */
export function start(module: BufferSource | WebAssembly.Module): void {
  if (!isStarted()) glue.initSync({ module });
  core = glue;
}

/** The bytes of hexadecimal in lower case. */
export function fromHex(hex: string): Uint8Array<ArrayBuffer> {
  const digits = new TextEncoder().encode(hex);
  const value = (at: number): number => ((digits[at] ?? 0) & 15) + 9 * ((digits[at] ?? 0) >> 6);
  const bytes = new Uint8Array(digits.length / 2);
  for (let at = 0; at < bytes.length; at++) bytes[at] = (value(2 * at) << 4) | value(2 * at + 1);
  return bytes;
}

/**
 * WebAssembly memory that can be released early. It is a closure because frameworks such as Vue wrap
 * objects in proxies, which private fields and finalizers cannot see through.
 */
export interface Handle<Raw> {
  get(): Raw;
  free(): void;
}

export function handle<Raw extends { free(): void }>(held: Raw): Handle<Raw> {
  let raw: Raw | null = held;
  return {
    get() {
      if (!raw) throw new OmokError("freed", "this object has been freed, and cannot be used again");
      return raw;
    },
    free() {
      raw?.free();
      raw = null;
    },
  };
}

function checkObject(options: object): void {
  if (typeof options !== "object" || Array.isArray(options)) {
    throw new TypeError('options are an object, such as { rule: "renju" }');
  }
}

/** The options over their defaults. A misspelt option is never ignored. */
export function settle<Defaults extends object>(options: object, defaults: Defaults): Defaults {
  checkObject(options);
  const settled = { ...defaults } as Record<string, unknown>;
  for (const [key, value] of Object.entries(options ?? {})) {
    if (value === undefined) continue;
    if (!Object.hasOwn(defaults, key)) {
      const known = Object.keys(defaults).join(", ");
      throw new OmokError("bad-option", `${JSON.stringify(key)} is not an option here; use ${known}`);
    }
    const usual = settled[key];
    if (value !== null && usual !== undefined && typeof value !== typeof usual) {
      throw new OmokError(
        "bad-option",
        `${key} must be a ${typeof usual}, not the ${typeof value} ${String(value)}`,
      );
    }
    settled[key] = value ?? usual;
  }
  return settled as Defaults;
}

/** The caller's options, and any arguments that travel with them, as JSON. */
export function pack(options: object, more: object = {}): string {
  checkObject(options);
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
