// What the grader and the workers of omok-referee-runtimes say to each other.

/** Raised with each change to these messages, since a site hosts the two sides separately. */
export const PROTOCOL = 1;

export type RuntimeName = "python" | "javascript" | "clang";
export type WorkerName = RuntimeName | "wasi";

/** `runtimes.json`. A runtime that the build left out is absent. */
export interface Manifest {
  protocol: number;
  /** For each file's name, where its gzipped copy is and how long that is. */
  runtimes: Partial<Record<RuntimeName, Record<string, { path: string; bytes: number }>>>;
}

export type Files = Record<string, Blob>;

/** A source text, or what the compiler made of one. */
export type Program = string | Uint8Array<ArrayBuffer>;

/** How to run a program. */
export interface Setting {
  limitMs: number;
  /** Whether not even the interpreter may have run the program before. */
  pristine: boolean;
  /** Whether the stack of C and C++ starts as zeros, which hides a variable that is never set. */
  hasClearStack?: boolean;
  /** Files that hold the input too. */
  inputFiles: string[];
  /** A file whose content counts as printed. */
  outputFile: string | null;
}

export interface Run {
  ending: "finished" | "crashed" | "timed-out" | "flooded" | "out-of-memory";
  /** The exit code of a crash, or `null` for a trap. */
  exitCode: number | null;
  stdout: string;
  stderr: string;
  milliseconds: number;
  /** Why a compiled program stopped, and where: its place in the source, or else offsets into its module. */
  trap?: { message: string; place: string | number[] };
}

export interface Compilation {
  /** Errors and warnings. */
  messages: string;
  binary: Uint8Array<ArrayBuffer> | null;
}

/** Each request, with its arguments and its answer. */
export interface Calls {
  start(files: Files): void;
  /** Answers with the syntax error, if there is one. */
  load(program: Program): string | null;
  /** Runs the program on the first inputs: at least one, and no more than fit a moment. */
  run(inputs: string[], setting: Setting): Run[];
  compile(source: string, language: "c" | "cpp"): Compilation;
  /** The place of the first frame that lies in the source, such as `main.c:7:12`. */
  locate(binary: Uint8Array<ArrayBuffer>, frames: number[]): string | null;
}

export type Request = { name: keyof Calls; args: unknown[] };
export type Reply = { value: unknown } | { error: string };
