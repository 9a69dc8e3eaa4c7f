// Wires the grading view together. Code runs only when the visitor asks, and nothing is read from the address.

import {
  describeBoard,
  detectLanguage,
  GradeError,
  type GradeOptions,
  Grader,
  type Progress,
  type Report,
  type SourceLanguage,
  type Trial,
} from "omok-referee/grade";
import exampleBoard from "../../../examples/board.txt" with { type: "text" };
import exampleCode from "../../../examples/solutions/wrong.py" with { type: "text" };
import { byId, messageOf, onClick, setEnabled, setOptions, setText } from "../dom.js";
import { lang, startPreferences } from "../preferences.js";
import { keepDraft, readDraft } from "./draft.js";
import { Editor } from "./editor.js";
import { picture, reportFindings, trialFindings } from "./findings.js";
import { Guidance } from "./guidance.js";
import { LANGUAGES } from "./languages.js";
import { showProgress } from "./progress.js";
import { strings, words } from "./strings.js";

const example = describeBoard(exampleBoard);
const draft = readDraft();
const grader = new Grader("runtimes/");
const editor = new Editor(byId("editor"), draft.code, { change: edited, submit: grade });
const guidance = new Guidance(grader, () => draft.code, showState);
const languageList = byId("code-language", HTMLSelectElement);
const boardBox = byId("board", HTMLTextAreaElement);

let detected = detectLanguage(draft.code);
let work: { stop: AbortController; progress: Progress } | null = null;
let graded: { code: string; report: Report } | null = null;
let trial: Trial | null = null;
/** A function, so that it can be said again in the other language. */
let notice: { id: "notice" | "board-notice"; say(): string } | null = null;

const language = (): SourceLanguage | null => draft.language ?? detected;

function showState(): void {
  const names = Object.entries(LANGUAGES).map(([key, { name }]): [string, string] => [key, name]);
  const automatic = detected ? words().detected(LANGUAGES[detected].name) : words().automatic;
  setOptions(languageList, [["", automatic], ...names], draft.language ?? "");
  editor.highlight(language());

  const current = graded?.code === draft.code && graded.report.language === language() ? graded.report : null;
  byId("stale").hidden = !graded || current !== null;
  guidance.show(language(), current?.data().compiler_message ?? null);
  for (const id of ["notice", "board-notice"]) setText(byId(id), notice?.id === id ? notice.say() : "");
  // The example never takes the place of the visitor's own code.
  byId("example").hidden = draft.code.trim() !== "";
  setEnabled("grade", !work);
  setEnabled("run", !work);
  setEnabled("stop", work !== null);
  showProgress(work?.progress ?? null);
}

const goTo = (line: number): void => editor.goTo(line);

function showReport(): void {
  setText(byId("verdict"), graded?.report.data(lang).headline ?? "");
  byId("verdict").className = graded?.report.accepted ? "good" : "bad";
  byId("findings").replaceChildren(...(graded ? reportFindings(graded.report, goTo) : []));
}

function showTrial(): void {
  setText(byId("trial-verdict"), trial ? words().trials[trial.correct ? "right" : trial.ending] : "");
  byId("trial-verdict").className = trial?.correct ? "good" : "bad";
  byId("trial").replaceChildren(...(trial ? trialFindings(trial, goTo) : []));
}

/** By the id of its headline. Each is drawn only when it changes. */
const RESULTS = { verdict: showReport, "trial-verdict": showTrial };

function showResults(result: keyof typeof RESULTS): void {
  RESULTS[result]();
  showState();
}

function showAll(): void {
  editor.label(words().codeLabel, words().invitation);
  byId("example-picture").replaceChildren(picture(example));
  showReport();
  showTrial();
  showState();
}

function keep(): void {
  notice = keepDraft(draft) ? null : { id: "notice", say: () => words().notKept };
  showState();
}

function edited(): void {
  const before = detected;
  draft.code = editor.code;
  detected = detectLanguage(draft.code);
  // A choice was about the code of that time, and does not bind code in another language.
  if (detected && detected !== before) draft.language = null;
  keep();
}

/** Why the text is not a board of the problem, in the page's language. */
function objectionTo(board: string): string {
  try {
    describeBoard(board, { lang });
    return "";
  } catch (error) {
    return messageOf(error);
  }
}

function explain(error: unknown): string {
  if (!(error instanceof GradeError)) return `${words().errors.runtime} (${messageOf(error)})`;
  switch (error.code) {
    case "board":
      return objectionTo(draft.board);
    case "unavailable":
      return words().useCommand;
    case "download":
    case "runtime":
      return `${words().errors[error.code]} (${error.message})`;
    case "empty":
    case "too-long":
    case "language":
      return words().errors[error.code];
  }
}

/** Does one piece of work at a time, with a progress bar, and then brings its result into view. */
async function perform(
  result: keyof typeof RESULTS,
  task: (code: string, options: GradeOptions) => Promise<(number | null)[]>,
): Promise<void> {
  if (work) return;
  const current = { stop: new AbortController(), progress: { stage: "start" } as Progress };
  const { signal } = current.stop;
  const { code } = draft;
  [work, notice] = [current, null];
  editor.mark([]);
  showResults(result);
  byId("working").scrollIntoView({ block: "nearest" });
  const onProgress = (progress: Progress): void => {
    current.progress = progress;
    if (work === current) showProgress(progress);
  };
  let shown: string = result;
  try {
    const lines = await task(code, { language: language() ?? undefined, signal, onProgress });
    if (code === draft.code) editor.mark(lines.filter((line) => line !== null));
  } catch (error) {
    const id = error instanceof GradeError && error.code === "board" ? "board-notice" : "notice";
    notice = { id, say: () => (signal.aborted ? words().stopped : explain(error)) };
    shown = id;
  }
  work = null;
  showResults(result);
  // The page stays put under a visitor who has gone on typing.
  const { top } = byId(shown).getBoundingClientRect();
  if (code === draft.code && (top < 0 || top > innerHeight * 0.7)) {
    byId(shown).scrollIntoView({ block: shown === result ? "start" : "nearest" });
  }
}

function grade(): Promise<void> {
  if (!work) graded = null;
  return perform("verdict", async (code, options) => {
    graded = { code, report: await grader.grade(code, options) };
    const { line, mistakes } = graded.report.data();
    return [line, ...mistakes.map((mistake) => mistake.line)];
  });
}

function setBoard(text: string): void {
  draft.board = text;
  keep();
}

onClick("grade", grade);
onClick("stop", () => work?.stop.abort());
onClick("run", () => {
  trial = null;
  return perform("trial-verdict", async (code, options) => {
    trial = await grader.run(code, draft.board, options);
    return [trial.line];
  });
});
onClick("example", () => {
  editor.code = exampleCode;
});
onClick("example-board", () => {
  boardBox.value = exampleBoard;
  setBoard(exampleBoard);
});
boardBox.addEventListener("input", () => setBoard(boardBox.value));
languageList.addEventListener("change", () => {
  draft.language = (languageList.value as SourceLanguage) || null;
  keep();
});

boardBox.value = draft.board;
setText(byId("example-input"), exampleBoard.trimEnd());
setText(byId("example-output"), example.expected);
startPreferences(strings, showAll);
document.querySelector("main")?.removeAttribute("hidden");
showAll();
