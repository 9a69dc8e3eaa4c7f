// The code editor, and its marks on the lines that a report names.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Compartment, EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
  type ViewUpdate,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { SourceLanguage } from "omok-referee/grade";

const cpp = async (): Promise<Extension> => (await import("@codemirror/lang-cpp")).cpp();
const GRAMMARS: Partial<Record<SourceLanguage, () => Promise<Extension>>> = {
  python: async () => (await import("@codemirror/lang-python")).python(),
  javascript: async () => (await import("@codemirror/lang-javascript")).javascript(),
  java: async () => (await import("@codemirror/lang-java")).java(),
  c: cpp,
  cpp,
};

const markLines = StateEffect.define<number[]>();
const FAULTY = Decoration.line({ class: "faulty" });

/** A mark follows its line as the code around it is edited. */
const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marked, { changes, effects, newDoc }) {
    const lines = effects.find((effect) => effect.is(markLines))?.value as number[] | undefined;
    if (!lines) return marked.map(changes);
    const starts = lines.map((line) => newDoc.line(Math.min(line, newDoc.lines)).from);
    return Decoration.set(
      [...new Set(starts)].map((start) => FAULTY.range(start)),
      true,
    );
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** Whether most of the code has just come at once, as from a paste, and whether there was none before. */
export type Change = "edit" | "replaced" | "first";

function changeOf({ changes, startState, state }: ViewUpdate): Change {
  let inserted = 0;
  changes.iterChanges((_from, _to, start, end) => {
    inserted += end - start;
  });
  if (inserted < 2 || inserted * 2 < state.doc.length) return "edit";
  return startState.doc.toString().trim() ? "replaced" : "first";
}

export class Editor {
  readonly #view: EditorView;
  readonly #grammar = new Compartment();
  readonly #labels = new Compartment();
  #language: SourceLanguage | null = null;

  constructor(parent: HTMLElement, code: string, on: { change(change: Change): void; submit(): void }) {
    const submit = (): boolean => {
      on.submit();
      return true;
    };
    const extensions = [
      [lineNumbers(), history(), highlightSpecialChars(), bracketMatching(), indentOnInput()],
      [indentUnit.of("    "), EditorState.tabSize.of(4), syntaxHighlighting(classHighlighter)],
      keymap.of([{ key: "Mod-Enter", run: submit }, indentWithTab, ...defaultKeymap, ...historyKeymap]),
      [marks, this.#grammar.of([]), this.#labels.of([])],
      EditorView.updateListener.of((update) => update.docChanged && on.change(changeOf(update))),
    ];
    this.#view = new EditorView({ parent, doc: code, extensions });
  }

  get code(): string {
    return this.#view.state.doc.toString();
  }

  set code(insert: string) {
    const changes = { from: 0, to: this.#view.state.doc.length, insert };
    this.#view.dispatch({ changes, effects: markLines.of([]) });
  }

  label(name: string, invitation: string): void {
    const labels = [
      EditorView.contentAttributes.of({ "aria-label": name, tabindex: "0" }),
      placeholder(invitation),
    ];
    this.#view.dispatch({ effects: this.#labels.reconfigure(labels) });
  }

  async highlight(language: SourceLanguage | null): Promise<void> {
    if (language === this.#language) return;
    this.#language = language;
    // Without the network, the code just stays plain.
    const grammar = await (language && GRAMMARS[language]?.().catch(() => null));
    if (language === this.#language)
      this.#view.dispatch({ effects: this.#grammar.reconfigure(grammar ?? []) });
  }

  /** Marks these lines, counted from 1, and scrolls the editor, but not the page, to the first. */
  mark(lines: number[]): void {
    this.#view.dispatch({ effects: markLines.of(lines) });
    if (lines[0] === undefined) return;
    const { scrollDOM } = this.#view;
    scrollDOM.scrollTop = this.#view.lineBlockAt(this.#startOf(lines[0])).top - scrollDOM.clientHeight / 2;
  }

  goTo(line: number): void {
    const anchor = this.#startOf(line);
    this.#view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
    this.#view.focus();
  }

  #startOf(line: number): number {
    const { doc } = this.#view.state;
    return doc.line(Math.min(line, doc.lines)).from;
  }
}
