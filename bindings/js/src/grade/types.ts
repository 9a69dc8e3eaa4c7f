/** The languages that run in a browser. */
export type RunnableLanguage = "python" | "c" | "cpp" | "javascript";
/** The others are recognised, and need the command `omok grade`. */
export type SourceLanguage = RunnableLanguage | "java" | "kotlin" | "rust";

export type Progress =
  /** In bytes. A runtime that is in the cache skips this stage. */
  | { stage: "download"; done: number; total: number }
  | { stage: "start" }
  | { stage: "build" }
  /** In boards. The total grows as failures are followed up. */
  | { stage: "run"; done: number; total: number };

export type Language = "en" | "ko";

export interface GradeOptions {
  /** By default it is told from the code. */
  language?: SourceLanguage;
  /** For one run, in seconds. The default is 5. */
  timeLimit?: number;
  /** Stops the work, which then fails with the signal's reason. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

/** A mistake, as in the JSON of `omok grade`. Boards and outputs are text in the problem's format. */
export interface Mistake {
  kind: string;
  title: string;
  summary: string;
  advice: string;
  /** The summary and the advice together. */
  explanation: string;
  conditions: string[];
  board: string;
  /** All that the program was given: the board, after a count if it reads one. */
  input: string;
  passing_board: string | null;
  expected: string;
  got: string;
  stderr: string;
  ending: string;
  ending_text: string | null;
  repeats: boolean;
  /** The line of the source at which it crashed. */
  line: number | null;
  fault: string | null;
  warnings: string[];
  /** Always empty in a browser. */
  suspect_lines: number[];
}

/** The JSON of `omok grade`. */
export interface ReportData {
  /** Always `null` in a browser. */
  file: string | null;
  /** The seed of the test boards. */
  seed: number;
  verdict: string;
  headline: string;
  boards: number;
  complete: boolean;
  notes: string[];
  compiler_message: string | null;
  /** The line of the compile error. */
  line: number | null;
  mistakes: Mistake[];
  /** Always empty in a browser. */
  suspect_lines: number[];
}

export interface Report {
  accepted: boolean;
  language: RunnableLanguage;
  /** What `omok grade --format json` prints. */
  data(lang?: Language): ReportData;
  /** What `omok grade` prints. */
  text(lang?: Language): string;
}

/** One run on a board of the caller's. */
export interface Trial {
  /** In the problem's format, as the program got it. */
  board: string;
  expected: string;
  correct: boolean;
  ending: "finished" | "crashed" | "timed-out" | "flooded" | "out-of-memory" | "compile-error";
  stdout: string;
  /** Or the compiler's message. */
  stderr: string;
  /** The line of the source at which it crashed, or does not compile. */
  line: number | null;
}

export interface BoardDescription {
  /** In the problem's format. */
  input: string;
  /** The right output. */
  expected: string;
  /** A picture, with the problem's coordinates. */
  svg: string;
  /** The stones, in the players' notation. */
  black: string[];
  white: string[];
}
