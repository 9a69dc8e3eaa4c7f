import * as core from "../wasm-grade/omok.js";
import { describeBoard } from "./board.js";
import { Roster } from "./class.js";
import { detectLanguage } from "./detect.js";
import { GradeError } from "./error.js";
import { findHint } from "./hint.js";
import type { Lack, Setting, Sources } from "./protocol.js";
import { reportFrom } from "./report.js";
import { type Job, Runtimes } from "./runtimes.js";
import { allLanes, type Build, Lacking, Solution, TOOLS } from "./solution.js";
import type {
  ClassOptions,
  ClassTable,
  ExportFile,
  GradeOptions,
  Report,
  RunnableLanguage,
  SourceLanguage,
  Trial,
} from "./types.js";

const MOST_BYTES = 1 << 20;

function submissionOf(code: string, given: SourceLanguage | undefined): core.Submission {
  if (code.trim() === "") throw new GradeError("empty", "there is no code");
  if (new Blob([code]).size > MOST_BYTES) throw new GradeError("too-long", "the code is larger than 1 MiB");
  const language = given ?? detectLanguage(code);
  if (!language)
    throw new GradeError("language", "the code does not show its language; name it in the options");
  return new core.Submission(code, language);
}

const sourcesOf = (submission: core.Submission): Sources | null => JSON.parse(submission.sources() ?? "null");

const reportOf = (submission: core.Submission, language: SourceLanguage | null, untried = 0): Report =>
  reportFrom({ v: 1, language, untried, said: JSON.parse(submission.report()) });

/** Leaves the submission without a verdict. */
function refusal(submission: core.Submission, { name, file, line }: Lack): GradeError {
  const isEntry = !file || `/${sourcesOf(submission)?.entry}`.endsWith(`/${file.replace(/.*\//, "")}`);
  submission.lacks(JSON.stringify({ name, line, file: isEntry ? null : file }));
  const [en = "", ko = ""] = (["en", "ko"] as const).map(
    (lang) => reportOf(submission, null).data(lang).headline,
  );
  return new GradeError("unsupported", en, { said: { en, ko }, line: isEntry ? line : undefined });
}

/** A job, with the limit of one run. */
interface Task extends Job {
  limitMs: number;
}

/** Grades solutions, one after another. It keeps each runtime warm until it is closed. */
export class Grader {
  readonly #runtimes: Runtimes;
  #queue: Promise<unknown> = Promise.resolve();
  #closing = new AbortController();

  /** `runtimes` is the address at which the site serves the folder `dist` of omok-referee-runtimes. */
  constructor(runtimes: string | URL) {
    this.#runtimes = new Runtimes(new URL(String(runtimes).replace(/\/?$/, "/"), document.baseURI));
  }

  /** The languages that the site can run, each with the bytes that its first use downloads. */
  async downloads(): Promise<Partial<Record<RunnableLanguage, number>>> {
    const { runtimes } = await this.#runtimes.manifest();
    const sizes = Object.entries(TOOLS).map(([language, { runtime }]) => [
      language,
      Object.values(runtimes[runtime] ?? {}).reduce((sum, { bytes }) => sum + bytes, 0),
    ]);
    return Object.fromEntries(sizes.filter(([, bytes]) => bytes));
  }

  /** Tests a solution as `omok grade` does. */
  grade(code: string, options: GradeOptions = {}): Promise<Report> {
    return this.#alone(code, options, (submission, task) => this.#examine(submission, task, options.hint));
  }

  /** Runs a solution once, on a board in the problem's format. */
  async run(code: string, board: string, options: GradeOptions = {}): Promise<Trial> {
    const { input, expected } = describeBoard(board);
    return this.#alone(code, options, async (submission, task) => {
      const { solution, messages } = await this.#build(submission, task, [0]);
      task.report({ stage: "run", done: 0, total: 1 });
      const setting = { ...JSON.parse(submission.files() ?? ""), limitMs: task.limitMs, pristine: true };
      const run = (await solution?.run([input], setting))?.[0];
      if (run) await solution?.addTrap(run);
      const { ending, stdout, stderr } = run ?? {
        ending: "compile-error" as const,
        stdout: "",
        stderr: messages,
      };
      const correct = run !== undefined && core.solves(JSON.stringify(run), input);
      const line = ending === "finished" ? null : (submission.line(stderr) ?? null);
      return { board: input, expected, correct, ending, stdout, stderr, line };
    });
  }

  /** Grades what a class has handed in, as `omok grade` does: one zip archive, or the files of a folder. */
  gradeClass(files: ExportFile[], options: ClassOptions = {}): Promise<ClassTable> {
    return this.#inTurn(options, async (task) => {
      const roster = new Roster(files, options);
      try {
        await roster.split();
        for (const index of roster.students.keys()) {
          options.onTable?.(roster);
          task.signal.throwIfAborted();
          const submission = await roster.submission(index);
          try {
            roster.add(submission, await this.#examineOneOfMany(submission, task));
          } finally {
            submission.free();
          }
        }
        options.onTable?.(roster);
        return roster;
      } finally {
        roster.free();
      }
    });
  }

  /** Stops all work, and gives the runtimes' memory back. Later work starts them again. */
  close(): void {
    this.#closing.abort();
    this.#closing = new AbortController();
    this.#runtimes.close();
  }

  async #build(
    submission: core.Submission,
    task: Task,
    lanes: number[],
  ): Promise<Build & { sources: Sources }> {
    const sources = sourcesOf(submission) as Sources;
    if (!Object.hasOwn(TOOLS, sources.language)) {
      throw new GradeError(
        "unavailable",
        `${sources.language} cannot run in a browser; use the command omok grade`,
      );
    }
    await this.#runtimes.fetch(TOOLS[sources.language].runtime, task);
    return { sources, ...(await Solution.build(this.#runtimes, task, sources, lanes)) };
  }

  async #examine(submission: core.Submission, task: Task, wantsHint = false): Promise<Report> {
    const { sources, solution, messages, recipe } = await this.#build(submission, task, allLanes());
    const { limitMs, report } = task;
    submission.built(messages, limitMs / 1000);
    if (!solution) return reportOf(submission, sources.language);

    const planned = submission.boards();
    let done = 0;
    for (let json = submission.batch(); json; json = submission.batch()) {
      const { inputs, ...setting }: { inputs: string[] } & Omit<Setting, "limitMs"> = JSON.parse(json);
      const total = Math.max(planned, done + inputs.length);
      report({ stage: "run", done, total });
      const runs = await solution.run(inputs, { ...setting, limitMs }, (count) => {
        done += count;
        report({ stage: "run", done, total });
      });
      for (const run of runs) await solution.addTrap(run);
      submission.submit(JSON.stringify(runs));
    }
    const search = {
      runtimes: this.#runtimes,
      job: task,
      sources: { ...sources, recipe },
      pace: solution.pace,
      limitMs,
    };
    return reportOf(submission, sources.language, wantsHint ? await findHint(submission, search) : 0);
  }

  /** What keeps one student from a verdict is that student's row. */
  async #examineOneOfMany(submission: core.Submission, task: Task): Promise<Report> {
    const language = sourcesOf(submission)?.language ?? null;
    try {
      if (language) return await this.#examine(submission, task);
    } catch (error) {
      task.signal.throwIfAborted();
      if (error instanceof Lacking) refusal(submission, error.lack);
      else if (!(error instanceof GradeError) || error.code === "download") throw error;
      else submission.fails(error.code === "runtime" ? error.message : undefined);
    } finally {
      // Python can reach into its worker, and so could change the next student's runs.
      this.#runtimes.end("python");
    }
    return reportOf(submission, language);
  }

  #alone<T>(
    code: string,
    options: GradeOptions,
    use: (submission: core.Submission, task: Task) => Promise<T>,
  ): Promise<T> {
    return this.#inTurn(options, async (task) => {
      const submission = submissionOf(code, options.language);
      try {
        return await use(submission, task);
      } catch (error) {
        throw error instanceof Lacking ? refusal(submission, error.lack) : error;
      } finally {
        submission.free();
      }
    });
  }

  async #inTurn<T>(options: ClassOptions, work: (task: Task) => Promise<T>): Promise<T> {
    const { timeLimit = 5, onProgress = () => {} } = options;
    if (!(timeLimit >= 0.001 && timeLimit <= 3600))
      throw new RangeError("timeLimit is from 0.001 to 3600 seconds");
    const signal = AbortSignal.any([this.#closing.signal, ...(options.signal ? [options.signal] : [])]);
    const done = this.#queue.then(() => {
      signal.throwIfAborted();
      return work({ signal, report: onProgress, limitMs: timeLimit * 1000 });
    });
    this.#queue = done.catch(() => {});
    return done;
  }
}
