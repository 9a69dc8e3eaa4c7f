// Wires the grading view together. Code runs only when the visitor asks, and nothing is read from the address.

import {
  describeBoard,
  detectLanguage,
  GradeError,
  type GradeOptions,
  Grader,
  type Progress,
  type SourceLanguage,
  type Trial,
} from "omok-referee/grade";
import exampleBoard from "../../../examples/board.txt" with { type: "text" };
import exampleCode from "../../../examples/solutions/wrong.py" with { type: "text" };
import { byId, create, messageOf, onClick, setEnabled, setOptions, setText } from "../dom.js";
import { offerDownloads } from "../downloads.js";
import { lang, startPreferences } from "../preferences.js";
import { ClassView } from "./class-view.js";
import { type Draft, keepDraft, keepGraded, readDraft, readGraded } from "./draft.js";
import { type Change, Editor } from "./editor.js";
import { lineButton, picture, reportFindings, trialFindings } from "./findings.js";
import { Guidance } from "./guidance.js";
import { LANGUAGES } from "./languages.js";
import { showProgress } from "./progress.js";
import { strings, words } from "./words.js";

const TIME_LIMITS = [5, 15, 60];

const example = describeBoard(exampleBoard);
const draft = readDraft();
const grader = new Grader("runtimes/");
const editor = new Editor(byId("editor"), draft.code, { change: edited, submit: grade });
const guidance = new Guidance(grader, () => draft.code, showState);
const languageList = byId("code-language", HTMLSelectElement);
const limitList = byId("time-limit", HTMLSelectElement);
const timeLimit = (): number => Number(limitList.value);
const classView = new ClassView(grader, explain, timeLimit);
const boardBox = byId("board", HTMLTextAreaElement);

let detected = detectLanguage(draft.code);
let work: { stop: AbortController; progress: Progress } | null = null;
let graded = readGraded();
/** Whether a hint has been looked for, for that report. */
let isHinted = (graded?.report.data().suspect_lines.length ?? 0) > 0;
/** The code that was last found to use something that cannot run here. */
let lacking: string | null = null;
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
  byId("find-hint").hidden = isHinted || current?.data().verdict !== "wrong";
  setOptions(
    limitList,
    TIME_LIMITS.map((seconds) => [`${seconds}`, words().seconds(seconds)]),
    limitList.value || "5",
  );
  guidance.show(language(), lacking === draft.code);
  for (const id of ["notice", "board-notice"]) setText(byId(id), notice?.id === id ? notice.say() : "");
  // The example never takes the place of the visitor's own code.
  byId("example").hidden = draft.code.trim() !== "";
  for (const id of ["grade", "run", "find-hint"]) setEnabled(id, !work);
  setEnabled("stop", work !== null);
  showProgress(work?.progress ?? null);
}

const goTo = (line: number): void => editor.goTo(line);

function showReport(): void {
  setText(byId("verdict"), graded?.report.data(lang).headline ?? "");
  byId("verdict").className = graded?.report.accepted ? "good" : "bad";
  const lines = graded?.report.data().suspect_lines ?? [];
  const untried = graded?.report.untried ? ` ${words().untried(graded.report.untried)}` : "";
  const said = create("span", {}, lines.length > 0 ? words().hintFound : words().noHint + untried);
  byId("hint").replaceChildren(
    ...(isHinted ? [said, ...lines.flatMap((line) => lineButton(line, null, goTo))] : []),
  );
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
  classView.show();
}

/** A run was that of the code and the board of its time. */
function keep(change: Partial<Draft>): void {
  notice = keepDraft(draft, change) ? null : { id: "notice", say: () => words().notKept };
  trial = null;
  showResults("trial-verdict");
}

function edited(change: Change): void {
  const before = detected;
  detected = detectLanguage(editor.code);
  // A choice was about the code of that time. One that came before any code settles only what looks alike.
  const isAlike = [detected, draft.language].every((name) => name === "c" || name === "cpp");
  const isOutdated =
    change === "replaced" || (detected && (change === "first" ? !isAlike : detected !== before));
  keep({ code: editor.code, language: isOutdated || !editor.code ? null : draft.language });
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
    case "unsupported":
    case "export":
      return error.details.said?.[lang].replaceAll("`", "") ?? error.message;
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
  if (classView.isBusy) return byId("class").scrollIntoView();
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
    const lines = await task(code, {
      language: language() ?? undefined,
      timeLimit: timeLimit(),
      signal,
      onProgress,
    });
    if (code === draft.code) editor.mark(lines.filter((line) => line !== null));
  } catch (error) {
    const id = error instanceof GradeError && error.code === "board" ? "board-notice" : "notice";
    notice = { id, say: () => (signal.aborted ? words().stopped : explain(error)) };
    shown = id;
    if (error instanceof GradeError && error.code === "unsupported" && code === draft.code) {
      lacking = code;
      editor.mark(error.details.line ? [error.details.line] : []);
    }
  }
  work = null;
  showResults(result);
  // The page stays put under a visitor who has gone on typing.
  const { top } = byId(shown).getBoundingClientRect();
  if (code === draft.code && (top < 0 || top > innerHeight * 0.7)) {
    byId(shown).scrollIntoView({ block: shown === result ? "start" : "nearest" });
  }
}

function grade(hint = false): Promise<void> {
  return perform("verdict", async (code, options) => {
    // While a hint is looked for, the report stays.
    if (!hint) [graded, isHinted] = [null, false];
    keepGraded(graded);
    showResults("verdict");
    [graded, isHinted] = [{ code, report: await grader.grade(code, { ...options, hint }) }, hint];
    keepGraded(graded);
    return faultyLines();
  });
}

function faultyLines(): (number | null)[] {
  const { line = null, mistakes = [], suspect_lines = [] } = graded?.report.data() ?? {};
  return [...suspect_lines, line, ...mistakes.map((mistake) => mistake.line)];
}

onClick("grade", grade);
onClick("find-hint", () => grade(true));
onClick("stop", () => work?.stop.abort());
onClick("run", () => {
  trial = null;
  return perform("trial-verdict", async (code, options) => {
    const { board } = draft;
    const done = await grader.run(code, board, options);
    if (code === draft.code && board === draft.board) trial = done;
    return [done.line];
  });
});
onClick("example", () => {
  editor.code = exampleCode;
});
onClick("example-board", () => {
  boardBox.value = exampleBoard;
  keep({ board: exampleBoard });
});
boardBox.addEventListener("input", () => keep({ board: boardBox.value }));
languageList.addEventListener("change", () => {
  keep({ language: (languageList.value as SourceLanguage) || null });
});

boardBox.value = draft.board;
setText(byId("example-input"), exampleBoard.trimEnd());
setText(byId("example-output"), example.expected);
startPreferences(strings, showAll);
document.querySelector("main")?.removeAttribute("hidden");
showAll();
if (graded?.code === draft.code) editor.mark(faultyLines().filter((line) => line !== null));
offerDownloads();
