import type { Foul, Language, Outcome, Point, Setting } from "./types.js";

/** What went wrong. Later versions may add codes. */
export type ErrorCode =
  | "off-board"
  | "occupied"
  | "forbidden"
  | "game-over"
  | "illegal-move"
  | "unexpected"
  | "outside-zone"
  | "symmetric"
  | "not-offered"
  | "conflict"
  | "bad-point"
  | "bad-option"
  | "bad-board"
  | "bad-record"
  | "bad-input"
  | "bad-json"
  | "bad-proof"
  | "freed"
  | "not-loaded";

/** Bad input or a refused move. Programs should read `code` and the facts, and not the message. */
export class OmokError extends Error {
  override readonly name = "OmokError";
  readonly code: ErrorCode;
  /** The point of a refused move. */
  declare readonly point?: Point;
  /** The earlier offer that a `symmetric` one mirrors. */
  declare readonly other?: Point;
  /** The board's size, where a point is at fault. */
  declare readonly size?: number;
  /** In a batch, the index of the board that is at fault. */
  declare readonly board?: number;
  /** What a `forbidden` move would make. */
  declare readonly foul?: Foul;
  /** For `game-over`, how the game ended. */
  declare readonly outcome?: Outcome;
  /** The line of the text, from 1. */
  declare readonly line?: number;
  /** A reader's or an opening's message in each language. */
  declare readonly messages?: Readonly<Record<Language, string>>;
  /** A reader's message without the advice on an option. */
  declare readonly reasons?: Readonly<Record<Language, string>>;
  /** The option that would help. */
  declare readonly setting?: Setting;
  /** The value for the option `stones` that the board suggests. */
  declare readonly stones?: string;

  constructor(code: ErrorCode, message: string, facts: object = {}) {
    super(message);
    this.code = code;
    Object.assign(this, facts);
  }
}

/** @internal The WebAssembly makes its errors with this. */
export function errorFromCore(code: ErrorCode, message: string, facts: string): OmokError {
  return new OmokError(code, message, JSON.parse(facts));
}
