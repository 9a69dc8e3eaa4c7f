// What the WebAssembly's readers give, before it is a board or a record.

import { bytes, pack } from "./core.js";
import type { OmokError } from "./errors.js";
import type { Form, Labels, ReadRemark } from "./types.js";
import type { RawEntry, RawRecord } from "./wasm/omok.js";

interface Unpacked {
  file: string;
  number: number;
  form: Form | null;
  labels: Labels | null;
  warnings: ReadRemark[];
  /** A board's cells, a record or an error. */
  read: Int8Array | RawRecord | (OmokError & ReadRemark);
}

/** A reader's arguments. A string has been decoded already, whatever encoding it declares. */
export function source(data: string | Uint8Array | ArrayBuffer, options: object): [Uint8Array, string] {
  return [bytes(data), pack(options, typeof data === "string" ? { encoding: "utf-8" } : {})];
}

/** Frees the entry. */
export function unpack(entry: RawEntry): Unpacked {
  return { form: null, labels: null, warnings: [], ...JSON.parse(entry.facts()), read: entry.into_content() };
}

/** Adds what a reader knew. It is not enumerable, so that equal boards stay equal however they were made. */
export function annotate<T extends object>(target: T, facts: Partial<T>): T {
  for (const [key, value] of Object.entries(facts)) Object.defineProperty(target, key, { value });
  return target;
}
