// Turns a report, or one run, into elements. All that a program printed stays text.

import {
  type BoardDescription,
  describeBoard,
  type Mistake,
  type Report,
  type Trial,
} from "omok-referee/grade";
import { create } from "../dom.js";
import { copy } from "../handing.js";
import { lang } from "../preferences.js";
import { words } from "./words.js";

const SHOWN_CHARACTERS = 4000;

/** There is none for code that is not in the editor. */
type GoTo = ((line: number) => void) | undefined;

/** A sentence of the report, in which backticks enclose code. */
export function sentence(tag: string, text: string): HTMLElement {
  const parts = text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? create("code", {}, part) : part));
  return create(tag, {}, ...parts);
}

function list(items: string[]): HTMLElement[] {
  return items.length > 0 ? [create("ul", {}, ...items.map((item) => sentence("li", item)))] : [];
}

function printed(text: string, style = ""): HTMLElement {
  const shown = text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text;
  return create("pre", { tabindex: "0", class: style }, shown.trimEnd() || words().nothing);
}

const figure = (caption: string, content: HTMLElement): HTMLElement =>
  create("figure", {}, create("figcaption", {}, caption), content);

function button(style: string, label: string, act: (button: HTMLElement) => unknown): HTMLElement {
  const element = create("button", { type: "button", class: style }, label);
  element.addEventListener("click", () => act(element));
  return element;
}

function copyButton(label: string, text: string): HTMLElement {
  return button("copy", label, async (element) => {
    element.setAttribute("aria-live", "polite");
    const isCopied = await copy(text);
    element.textContent = isCopied ? words().copied : words().notCopied;
    if (!isCopied) element.parentElement?.after(printed(text, "grid"));
    element.addEventListener("blur", () => element.replaceChildren(label), { once: true });
  });
}

/** What a screen reader says for a picture. */
function stonesOf(board: string): string {
  const cells = board
    .trim()
    .split("\n")
    .flatMap((row, r) => row.split(" ").map((cell, c) => [cell, `(${r + 1}, ${c + 1})`]));
  const places = (color: string): string =>
    cells.flatMap(([cell, place]) => (cell === color ? [place] : [])).join(" ");
  return words().stones(places("1"), places("2"));
}

export function picture({ svg, input }: BoardDescription): HTMLElement {
  const element = create("div", { class: "picture" });
  element.innerHTML = svg;
  element.firstElementChild?.setAttribute("aria-label", stonesOf(input));
  return element;
}

/** A board, with what is expected for it and what the program printed. */
function boardCase(
  caption: string,
  board: string,
  got: { text?: string; isRight: boolean; input?: string },
): HTMLElement {
  const description = describeBoard(board);
  const { expected, black, white } = description;
  const link = new URLSearchParams({
    v: "1",
    rule: "standard",
    size: "19",
    black: black.join("."),
    white: white.join("."),
  });
  const outputs = [
    figure(words().expected, printed(expected)),
    figure(words().actual, printed(got.text ?? expected, got.isRight ? "good" : "bad")),
  ];
  return create(
    "div",
    { class: "case" },
    figure(caption, picture(description)),
    create("div", { class: "outputs" }, ...outputs),
    create(
      "div",
      { class: "row" },
      copyButton(words().copyInput, got.input ?? board),
      create("a", { href: `./#${link}`, target: "_blank" }, words().openBoard),
    ),
  );
}

export function lineButton(line: number | null, fault: string | null, goTo: GoTo): HTMLElement[] {
  if (line === null) return fault ? [printed(fault, "bad")] : [];
  const label = [words().line(line), fault].filter(Boolean).join(": ");
  return [goTo ? button("link fault", label, () => goTo(line)) : printed(label, "bad")];
}

function mistakeCard(mistake: Mistake, index: number, goTo: GoTo): HTMLElement {
  const { kind, title, summary, advice, board, input, passing_board, got, stderr, ending_text } = mistake;
  const cases = [boardCase(words().counterexample, board, { text: got, isRight: false, input })];
  if (passing_board) cases.push(boardCase(words().passing, passing_board, { isRight: true }));
  return create(
    "article",
    { class: "card", "data-kind": kind },
    create("h3", {}, `${index + 1}. ${title} `, create("code", { class: "kind" }, kind)),
    sentence("p", summary),
    ...list(mistake.conditions),
    ...(ending_text && !mistake.fault ? [sentence("p", ending_text)] : []),
    ...lineButton(mistake.line, mistake.fault, goTo),
    ...mistake.suspect_lines.flatMap((line) => lineButton(line, words().suspect, goTo)),
    ...mistake.warnings.map((warning) => printed(warning)),
    create("div", { class: "pair" }, ...cases),
    ...(advice ? [sentence("p", advice)] : []),
    ...(stderr.trim() ? [create("details", {}, create("summary", {}, words().stderr), printed(stderr))] : []),
  );
}

export function reportFindings(report: Report, goTo?: GoTo): HTMLElement[] {
  const { notes, compiler_message, line, mistakes } = report.data(lang);
  return [
    ...lineButton(line, null, goTo),
    ...(compiler_message ? [printed(compiler_message)] : []),
    ...list(notes),
    ...mistakes.map((mistake, index) => mistakeCard(mistake, index, goTo)),
    create("div", { class: "row" }, copyButton(words().copyReport, report.text(lang))),
  ];
}

export function trialFindings(
  { board, stdout, correct, stderr, line, ending }: Trial,
  goTo: GoTo,
): HTMLElement[] {
  const result = boardCase(words().ownBoard, board, { text: stdout, isRight: correct });
  return [
    ...lineButton(line, null, goTo),
    ...(stderr.trim() ? [printed(stderr)] : []),
    ...(ending === "compile-error" ? [] : [create("div", { class: "pair" }, result)]),
  ];
}
