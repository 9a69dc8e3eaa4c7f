// What the WebAssembly's readers give, before it is a board or a record.

import { type ErrorCode, OmokError } from "./errors.js";
import type { Labels, Language, ReadRemark } from "./types.js";
import type { RawEntry, RawRecord } from "./wasm/omok.js";

type RawRemark = Omit<ReadRemark, "message" | "line" | "stones"> & {
  line: number | null;
  stones: string | null;
};

interface Facts {
  file: string;
  format?: string | null;
  labels?: Labels | null;
  warnings?: RawRemark[];
  code?: ErrorCode;
  error?: RawRemark;
}

export interface Unpacked {
  file: string;
  format: string | null;
  labels: Labels | null;
  warnings: ReadRemark[];
  /** A board's cells, a record or an error. */
  read: Int8Array | RawRecord | (OmokError & ReadRemark);
}

/** Frees the entry. */
export function unpack(entry: RawEntry, lang: Language | undefined): Unpacked {
  const word = ({ messages, line, stones }: RawRemark): ReadRemark => ({
    message: messages[lang ?? "en"],
    messages,
    ...(line !== null && { line }),
    ...(stones !== null && { stones }),
  });
  const { file, format = null, labels = null, warnings = [], code, error }: Facts = JSON.parse(entry.facts());
  const found = entry.cells() ?? entry.take_record();
  entry.free();
  const failure = (): OmokError & ReadRemark => {
    const { message, ...facts } = word(error as RawRemark);
    return new OmokError(code as ErrorCode, message, facts) as OmokError & ReadRemark;
  };
  return { file, format, labels, warnings: warnings.map(word), read: found ?? failure() };
}

/** Adds what a reader knew. It is not enumerable, so that equal boards stay equal however they were made. */
export function annotate<T extends object>(target: T, facts: Partial<T>): T {
  for (const [key, value] of Object.entries(facts)) Object.defineProperty(target, key, { value });
  return target;
}
