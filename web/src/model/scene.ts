// What a document looks like under its rule, at its size and at its move. It is derived, and never stored.

import {
  type Audit,
  Board,
  type Color,
  type Coordinates,
  type Explanation,
  type Game,
  type GameRecord,
  judge,
  type Labels,
  type Language,
  type Move,
  type Opening,
  type Point,
  type Rule,
  readRecord,
  type Verdict,
} from "omok-referee";
import { type Doc, type Recorded, recordedOf } from "./document.js";
import { openingOf } from "./opening.js";
import {
  bare,
  boardOf,
  conflictOf,
  countOutside,
  crop,
  emptyGame,
  isMove,
  type Position,
  positionOf,
  recentre,
  replay,
  resize,
  sizeOf,
  stepsOf,
  upTo,
} from "./position.js";

/** The size of the boards of Baekjoon problem 2615. */
const PROBLEM_SIZE = 19;

export type RuleBasis = "chosen" | "stated" | "inferred" | "assumed";

export interface Mark {
  kind: "forbidden" | "apparentFoul";
  colors: Color[];
}

export interface Wording {
  lang: Language;
  numbers: boolean;
  at?: Point;
}

/** A line of play, and the move that it is shown at. */
interface Line {
  /** Every move, at the size that it was given or played at. */
  whole: Position;
  /** The part on show, at that size. */
  shown: Position;
  move: number;
  /** The move at which play stops, and the count of all that were given. */
  last: number;
  given: number;
}

/** A record that has been read, with its audits. */
class OpenRecord {
  static #latest: OpenRecord | undefined;
  readonly #recorded: Recorded;
  readonly record: GameRecord;
  readonly #audits: Partial<Record<Rule, Audit>> = {};

  private constructor(recorded: Recorded) {
    this.#recorded = recorded;
    this.record = readRecord(recorded.sgf);
  }

  /** The latest is kept, so that stepping through a game reads and audits it once. */
  static of(recorded: Recorded): OpenRecord {
    const latest = OpenRecord.#latest;
    OpenRecord.#latest = latest && latest.#recorded === recorded ? latest : new OpenRecord(recorded);
    return OpenRecord.#latest;
  }

  audit(rule: Rule): Audit {
    this.#audits[rule] ??= this.record.audit({ rule });
    return this.#audits[rule];
  }
}

function ruleOf(doc: Doc, record: GameRecord | null): [Rule, RuleBasis | null] {
  if (doc.rule) return [doc.rule, "chosen"];
  if (record?.rule) return [record.rule, record.ruleClue ? "inferred" : "stated"];
  return [doc.usualRule, record && "assumed"];
}

function recordLine(open: OpenRecord, rule: Rule, wanted: number | null): Line {
  const { at, ending, moves: given } = open.audit(rule);
  const last = at ?? given;
  const move = Math.min(wanted ?? last, last);
  const legal = ending === "illegal" ? Math.min(move, last - 1) : move;
  const shown = legal < 0 ? bare(open.record.start()) : positionOf(open.record.game({ rule, moves: legal }));
  return { whole: shown, shown, move, last, given };
}

function positionLine(whole: Position, rule: Rule, size: number, { move: wanted, decided }: Doc): Line {
  const given = whole.moves?.length ?? 0;
  const fitting = resize(whole, size);
  const game = fitting && replay(fitting, rule);
  let last = game?.moves.length ?? 0;
  // Past the last move that fits, the game goes on as it does at its own size.
  if (!game?.outcome && last < given) last = Math.max(last, replay(whole, rule)?.moves.length ?? given);
  const move = Math.min(wanted ?? last, last);
  return { whole, shown: upTo(whole, move, wanted === null ? Infinity : decided), move, last, given };
}

export class Scene {
  static #latest: Scene | undefined;
  readonly doc: Doc;
  readonly rule: Rule;
  readonly ruleBasis: RuleBasis | null;
  readonly size: number;
  /** The entry's main line, even if a branch is shown in its place. */
  readonly record: GameRecord | null;
  readonly line: Line;
  /** How many stones do not fit at this size. */
  readonly outside: number;
  /** What is judged; `null` if stones do not fit, or if nothing could be read. */
  readonly position: Position | null;
  readonly game: Game | null;
  /** The same game, if it is played under an opening rule. */
  readonly opening: Opening | null;
  /** The stones to draw. */
  readonly board: Board;
  /** Explaining a hard position can take most of a second, so nothing is explained twice. */
  #explanations = new Map<string, Explanation>();
  #marks: Map<number, Mark> | undefined;
  readonly #open: OpenRecord | null;

  /** The latest is kept, since several parts of the page ask for the first. */
  static of(doc: Doc): Scene {
    if (Scene.#latest?.doc !== doc) Scene.#latest = new Scene(doc);
    return Scene.#latest;
  }

  constructor(doc: Doc) {
    const [recorded, content] = [recordedOf(doc), doc.entry?.content];
    this.doc = doc;
    const open = recorded && OpenRecord.of(recorded);
    [this.rule, this.ruleBasis] = ruleOf(doc, open?.record ?? null);
    const conflict = open && conflictOf(open.record, this.rule);
    this.#open = conflict ? null : open;
    this.record = this.#open?.record ?? null;
    const cells = content?.kind === "board" ? content.cells : conflict && bare(conflict).cells;
    const given = doc.position ?? (cells ? { cells, turn: null, moves: null } : null);
    this.size = doc.size ?? (given ? sizeOf(given) : (this.record?.size ?? new Board().size));
    this.line =
      this.#open && !given
        ? recordLine(this.#open, this.rule, doc.move)
        : positionLine(given ?? emptyGame(this.size), this.rule, this.size, doc);
    const stones = boardOf(this.line.shown);
    this.outside = countOutside(stones, this.size);
    this.position = this.outside === 0 && (given || this.record) ? resize(this.line.shown, this.size) : null;
    this.game = this.position && replay(this.position, this.rule);
    this.opening = this.position && openingOf(this.position, this.rule);
    this.board = crop(stones, this.size);
  }

  get isRuleChosen(): boolean {
    return this.ruleBasis === "chosen";
  }

  /** The game, if there is one that can go on. */
  get openGame(): Game | null {
    return this.game?.outcome === null ? this.game : null;
  }

  /** Whether an opening rule still decides what may be done. */
  get isInOpening(): boolean {
    return (this.opening?.task?.kind ?? "play") !== "play";
  }

  /** Why the record has no verdict at the move on show, if it has none. */
  get fault(): "illegal" | "cut" | null {
    if (this.doc.position || !this.#open || this.line.move < this.line.last) return null;
    const { ending } = this.#open.audit(this.rule);
    return ending === "illegal" ? ending : !ending && recordedOf(this.doc)?.isCut ? "cut" : null;
  }

  get verdict(): Verdict | null {
    return this.position && !this.fault ? judge(this.game ?? this.board, { rule: this.rule }) : null;
  }

  get winner(): Color | null {
    return this.verdict?.winner ?? null;
  }

  /** How many of the entry's or the visitor's moves have been played. An illegal one has not. */
  get played(): number {
    return Math.max(this.line.move - Number(this.fault === "illegal"), 0);
  }

  /** Where the slider stands, and its end. Under an opening rule, each choice is a step. */
  get steps(): { at: number; last: number } {
    const { whole, shown, move, last } = this.line;
    if (!whole.opening) return { at: move, last };
    return { at: stepsOf(shown).length, last: stepsOf(upTo(whole, last, Infinity)).length };
  }

  /** The change to the document that shows this step. */
  atStep(step: number): Pick<Doc, "move" | "decided"> {
    const choices = this.line.whole.opening?.choices.slice(0, step);
    if (step >= this.steps.last) return { move: null, decided: undefined };
    if (!choices) return { move: step, decided: undefined };
    return { move: choices.filter(isMove).length, decided: step - 1 - choices.findLastIndex(isMove) };
  }

  /** The visitor's steps after the one on show, named as on a board of this size if they fit it. */
  get laterSteps(): readonly string[] {
    const [{ whole }, { at }] = [this.line, this.steps];
    if (!this.doc.position) return [];
    const fitting = stepsOf(resize(whole, this.size) ?? whole);
    const all = stepsOf(upTo(whole, this.line.given, Infinity));
    return [...fitting, ...all.slice(fitting.length)].slice(at);
  }

  /** The visitor's moves after the one on show, as far as they fit beside the stones that are judged. */
  get laterMoves(): readonly Move[] {
    const { whole, move } = this.line;
    const sized = this.position ? resize(whole, this.size) : whole;
    return this.doc.position ? (sized?.moves?.slice(move) ?? []) : [];
  }

  get comment(): string | null {
    const [{ fork }, { move }] = [this.doc, this.line];
    if (!fork) return this.record?.comment(move) ?? null;
    const isShared = fork.shared > 0 && move <= fork.shared;
    return isShared ? (this.record?.comment(fork.after - fork.shared + move) ?? null) : null;
  }

  /** The labels that a pasted diagram came with, if they fit this size. */
  get ownLabels(): Labels | null {
    const content = this.doc.entry?.content;
    return content?.kind === "board" && sizeOf(content) === this.size ? content.labels : null;
  }

  /** Unless the visitor says otherwise, a board for the problem is labelled as the problem is. */
  get labels(): Coordinates | "own" {
    const { labels, entry } = this.doc;
    if (labels && labels !== "own") return labels;
    if (this.ownLabels) return "own";
    const isPasted = entry?.content.kind === "board" && this.rule === "standard";
    // An opening's choices and refusals name their points in notation.
    const isGame = this.record || this.doc.position?.opening;
    return isPasted || (this.size === PROBLEM_SIZE && !isGame) ? "row-col" : "notation";
  }

  get coordinates(): Coordinates | Labels {
    const { labels } = this;
    return labels === "own" ? (this.ownLabels as Labels) : labels;
  }

  /** The points that are or seem forbidden, by their place in reading order. */
  get marks(): ReadonlyMap<number, Mark> {
    this.#marks ??= this.#findMarks();
    return this.#marks;
  }

  markAt({ row, col }: Point): Mark | undefined {
    return this.marks.get(row * this.size + col);
  }

  /** `null` if there is no position to judge. */
  explain(wording: Wording): Explanation | null {
    if (!this.position) return null;
    const key = JSON.stringify([wording.lang, wording.numbers, wording.at]);
    const explanation = this.#explanations.get(key) ?? this.#explainAfresh(wording);
    this.#explanations.set(key, explanation);
    return explanation;
  }

  /** The package's picture. Without a verdict it marks no line, since a cut six would look like a five. */
  picture(wording: Wording): string {
    const { shown } = this.line;
    const moves = wording.numbers
      ? shown.moves?.map((move) => recentre(move, sizeOf(shown), this.size) ?? "pass")
      : [];
    return this.explain(wording)?.svg ?? this.board.draw({ coordinates: this.coordinates, moves });
  }

  #explainAfresh(wording: Wording): Explanation {
    const { rule, record, game, doc } = this;
    const options = { ...wording, coordinates: this.coordinates };
    if (record?.size === this.size && !doc.position) {
      // Left to itself, a record says when a finding rests on an inferred rule.
      return record.explain({
        ...options,
        rule: this.isRuleChosen ? rule : undefined,
        moves: this.line.move,
      });
    }
    if (this.opening) return this.opening.explain(options);
    return game && this.position?.moves ? game.explain(options) : this.board.explain({ ...options, rule });
  }

  #findMarks(): Map<number, Mark> {
    const marks = new Map<number, Mark>();
    if (!this.position || (this.position.moves && this.game?.outcome)) return marks;
    const finders = { apparentFoul: "apparentFouls", forbidden: "forbidden" } as const;
    for (const kind of ["apparentFoul", "forbidden"] as const) {
      for (const color of ["black", "white"] as const) {
        for (const { row, col } of this.board[finders[kind]]({ rule: this.rule, color })) {
          const other = marks.get(row * this.size + col);
          marks.set(row * this.size + col, {
            kind,
            colors: other?.kind === kind ? [...other.colors, color] : [color],
          });
        }
      }
    }
    return marks;
  }
}
