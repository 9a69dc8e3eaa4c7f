// What the grader and the workers of omok-referee-runtimes say to each other.

import type { RunnableLanguage } from "./types.js";

/** Raised with each change to these messages, since a site hosts the two sides separately. */
export const PROTOCOL = 2;

export type RuntimeName = "python" | "javascript" | "clang" | "java";
export type WorkerName = RuntimeName | "wasi" | "javac";

/** `runtimes.json`. A runtime that the build left out is absent. */
export interface Manifest {
  protocol: number;
  /** For each file's name, where its gzipped copy is and how long that is. */
  runtimes: Partial<Record<RuntimeName, Record<string, { path: string; bytes: number }>>>;
}

export type Files = Record<string, Blob>;

export interface Sources {
  language: RunnableLanguage;
  /** The path of the file that starts the program. */
  entry: string;
  /** Each path with its text, from the entry's. */
  files: [string, string][];
  /** The other files that a C compiler is given. */
  units: string[];
  mainClass: string;
  /** Python code to run in place of the entry, which then is a module of a package. */
  starter: string | null;
  /** Set for each of many small edits, which are all built as their original was. */
  recipe?: Recipe;
}

/** The files and the options with which C or C++ has compiled. */
export type Recipe = [units: string[], standard: string[]];

export interface JavaProgram {
  classes: Map<string, Uint8Array>;
  mainClass: string;
}

/** A script, or what a compiler has made. */
export type Program = Sources | JavaProgram | Uint8Array<ArrayBuffer>;

/** Something that a solution uses and the runtime has not, so that there can be no verdict. */
export interface Lack {
  name: string;
  file?: string;
  line?: number;
}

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
  lack?: Lack;
}

export interface Compilation {
  /** Errors and warnings. */
  messages: string;
  program: Program | null;
  recipe?: Recipe;
  lack?: Lack;
}

/** Each request, with its arguments and its answer. */
export interface Calls {
  start(files: Files): void;
  /** Answers with the syntax error, if there is one. */
  load(program: Program): string | null;
  /** Runs the program on the first inputs: at least one, and no more than fit a moment. */
  run(inputs: string[], setting: Setting): Run[];
  compile(sources: Sources): Compilation;
  /** The place of the first frame that lies in this file, such as `main.c:7:12`. */
  locate(binary: Program, frames: number[], file: string): string | null;
}

export type Request = { name: keyof Calls; args: unknown[] };
export type Reply = { value: unknown } | { error: string };
