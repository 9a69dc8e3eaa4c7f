import * as core from "../wasm-grade/omok.js";
import { describeBoard } from "./board.js";
import { detectLanguage } from "./detect.js";
import { GradeError } from "./error.js";
import type { Setting } from "./protocol.js";
import { type Job, Runtimes } from "./runtimes.js";
import { type Build, laneCount, RUNTIME_OF, Solution } from "./solution.js";
import type { GradeOptions, Language, Report, RunnableLanguage, SourceLanguage, Trial } from "./types.js";

const MOST_BYTES = 1 << 20;

function languageOf(code: string, given: SourceLanguage | undefined): RunnableLanguage {
  if (code.trim() === "") throw new GradeError("empty", "there is no code");
  if (new Blob([code]).size > MOST_BYTES) throw new GradeError("too-long", "the code is larger than 1 MiB");
  const language = given ?? detectLanguage(code);
  if (!language)
    throw new GradeError("language", "the code does not show its language; name it in the options");
  if (Object.hasOwn(RUNTIME_OF, language)) return language as RunnableLanguage;
  throw new GradeError("unavailable", `${language} cannot run in a browser; use the command omok grade`);
}

interface Session extends Build {
  submission: core.Submission;
  language: RunnableLanguage;
  limitMs: number;
  job: Job;
}

/** Runs each batch that the grading hands out, until it has no more. */
async function drive({ submission, limitMs, job }: Session, solution: Solution): Promise<void> {
  const planned = submission.boards();
  let done = 0;
  for (let json = submission.batch(); json; json = submission.batch()) {
    const { inputs, ...setting }: { inputs: string[] } & Omit<Setting, "limitMs"> = JSON.parse(json);
    const total = Math.max(planned, done + inputs.length);
    job.report({ stage: "run", done, total });
    const runs = await solution.run(inputs, { ...setting, limitMs }, (count) => {
      done += count;
      job.report({ stage: "run", done, total });
    });
    submission.submit(JSON.stringify(runs));
  }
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
    const sizes = Object.entries(RUNTIME_OF).map(([language, runtime]) => [
      language,
      Object.values(runtimes[runtime] ?? {}).reduce((sum, { bytes }) => sum + bytes, 0),
    ]);
    return Object.fromEntries(sizes.filter(([, bytes]) => bytes));
  }

  /** Tests a solution as `omok grade` does. */
  grade(code: string, options: GradeOptions = {}): Promise<Report> {
    return this.#withBuild(code, options, laneCount(), async (session) => {
      const { submission, solution, messages, limitMs, language } = session;
      if (solution) await drive(session, solution);
      const [en, ko] = ["en", "ko"].map((lang) =>
        JSON.parse(submission.report(messages, limitMs / 1000, lang)),
      );
      const said = (lang: Language): { text: string; json: string } => {
        if (lang !== "en" && lang !== "ko") throw new RangeError(`${lang} is not a language; use en or ko`);
        return { en, ko }[lang];
      };
      return {
        accepted: en.accepted,
        language,
        data: (lang = "en") => JSON.parse(said(lang).json),
        text: (lang = "en") => said(lang).text,
      };
    });
  }

  /** Runs a solution once, on a board in the problem's format. */
  async run(code: string, board: string, options: GradeOptions = {}): Promise<Trial> {
    const { input, expected } = describeBoard(board);
    return this.#withBuild(code, options, 1, async ({ submission, solution, messages, limitMs, job }) => {
      job.report({ stage: "run", done: 0, total: 1 });
      const setting = { ...JSON.parse(submission.files()), limitMs, pristine: true };
      const run = (await solution?.run([input], setting, () => {}))?.[0];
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

  /** Stops all work, and gives the runtimes' memory back. Later work starts them again. */
  close(): void {
    this.#closing.abort();
    this.#closing = new AbortController();
    this.#runtimes.close();
  }

  async #withBuild<T>(
    code: string,
    options: GradeOptions,
    lanes: number,
    use: (session: Session) => Promise<T>,
  ): Promise<T> {
    const { timeLimit = 5, onProgress = () => {} } = options;
    if (!(timeLimit >= 0.001 && timeLimit <= 3600))
      throw new RangeError("timeLimit is from 0.001 to 3600 seconds");
    const language = languageOf(code, options.language);
    const signal = AbortSignal.any([this.#closing.signal, ...(options.signal ? [options.signal] : [])]);
    const job = { signal, report: onProgress };
    const work = this.#queue.then(async () => {
      signal.throwIfAborted();
      const submission = new core.Submission(code, language);
      try {
        const build = await Solution.build(this.#runtimes, job, language, submission.text(), lanes);
        return await use({ ...build, submission, language, limitMs: timeLimit * 1000, job });
      } finally {
        submission.free();
      }
    });
    this.#queue = work.catch(() => {});
    return work;
  }
}
