import type { StoredReport } from "./report.js";

/** The languages that run in a browser. */
export type RunnableLanguage = "python" | "c" | "cpp" | "javascript" | "java";
/** The others are recognised, and need the command `omok grade`. */
export type SourceLanguage = RunnableLanguage | "kotlin" | "rust";

export type Progress =
  /** In bytes. A runtime that is in the cache skips this stage. */
  | { stage: "download"; done: number; total: number }
  | { stage: "start" }
  | { stage: "build" }
  /** In boards. The total grows as failures are followed up. */
  | { stage: "run"; done: number; total: number }
  /** In edits. */
  | { stage: "hint"; done: number; total: number };

export type Language = "en" | "ko";

interface Options {
  /** For one run, in seconds. The default is 5. */
  timeLimit?: number;
  /** Stops the work, which then fails with the signal's reason. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

export interface GradeOptions extends Options {
  /** By default it is told from the code. */
  language?: SourceLanguage;
  /** Whether to look for the faulty line, which then is in `suspect_lines`. */
  hint?: boolean;
}

export interface ClassOptions extends Options {
  /** Of names and sources that are not UTF-8, such as `cp949`. */
  encoding?: string;
  /** Hears of the table before each student and at the end. It stays usable if the work is stopped. */
  onTable?(table: ClassTable): void;
}

/** A file of a class's export. A folder's path ends with a slash, and it has no content. */
export interface ExportFile {
  path: string;
  blob?: Blob;
}

export interface ClassTable {
  /** The folder or file that each student handed in. */
  readonly students: string[];
  /** Those of the first students, as far as they have been graded. */
  readonly reports: Report[];
  /** Whether a name or a source did not decode, so that the option `encoding` may help. */
  readonly garbled: boolean;
  /** How many got each verdict, and made each mistake. */
  summary(lang?: Language): string;
  /** What `omok grade -o FILE.csv` writes. */
  csv(lang?: Language): string;
}

/** A report in a few words. */
export interface TableRow {
  verdict: string;
  mistakes: string;
  /** The reason that there is no verdict, or the notes. */
  remarks: string[];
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
  /** With the option `hint`, the lines on which a small edit helps, likeliest first. */
  suspect_lines: number[];
}

/** The JSON of `omok grade`. */
export interface ReportData {
  /** These three are `null` but in a class. */
  file: string | null;
  student: string | null;
  reason: string | null;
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
  /** With the option `hint`, the lines on which a small edit helps, likeliest first. */
  suspect_lines: number[];
}

export interface Report {
  accepted: boolean;
  /** `null` for a student in whose work there is no program. */
  language: SourceLanguage | null;
  /** How many edits the search for a hint had no time for. */
  untried: number;
  /** What `omok grade --format json` prints. */
  data(lang?: Language): ReportData;
  /** What `omok grade` prints. */
  text(lang?: Language): string;
  row(lang?: Language): TableRow;
  /** `reportFrom` makes the report again from this. */
  toJSON(): StoredReport;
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
