/** A rule set. `standard` is exactly five, as in Baekjoon problem 2615. */
export type Rule =
  | "standard"
  | "freestyle"
  | "renju"
  | "caro"
  | "caro-overline"
  | "korean"
  | "caro-blocked"
  | "four-in-a-row"
  | "six-in-a-row";
export type OpeningRule = "pro" | "long-pro" | "swap2" | "rif" | "yamaguchi" | "soosyrv-8" | "taraguchi-10";
export type Color = "black" | "white";
export type Foul = "overline" | "double-four" | "double-three";
export type Direction = "horizontal" | "vertical" | "diagonal" | "anti-diagonal";
export type Language = "en" | "ko";
/** The players' `h8`, or the problem's row and column from 1 at the top left. */
export type Coordinates = "notation" | "row-col";

/** The names of a board's rows from the top and of its columns from the left. */
export interface Labels {
  readonly rows: readonly string[];
  readonly cols: readonly string[];
}

/** A way to write boards or games. */
export type Form =
  | "grid"
  | "array"
  | "moves"
  | "sheet"
  | "pairs"
  | "json"
  | "csv"
  | "sgf"
  | "psq"
  | "rec"
  | "rif"
  | "playok"
  | "bdt"
  | "lib"
  | "pos"
  | "sav"
  | "ccgc"
  | "jsonl";

/** An option that says what an input cannot say for itself. */
export type Setting = "form" | "size" | "rule" | "encoding" | "stones";

export interface StonesOption {
  /** The symbols or values of Black, White and perhaps an empty point, such as `"o,x"` or `"0,1,-1"`. */
  stones?: string;
}

/** A reader's warning. Its errors have the same fields. */
export interface ReadRemark {
  /** In the `lang` that was asked for. */
  readonly message: string;
  readonly messages: Readonly<Record<Language, string>>;
  /** The same without the advice on an option, for a program that has controls of its own. */
  readonly reasons: Readonly<Record<Language, string>>;
  /** `other`: the file holds neither boards nor games. `io`: it is damaged, and its rest is lost. */
  readonly kind: "other" | "malformed" | "io";
  /** The option that would help. */
  readonly setting?: Setting;
  /** The line of the text, from 1. */
  readonly line?: number;
  /** The value for the option `stones` that the board suggests. */
  readonly stones?: string;
}

/** What a rule or a result that a record does not state was inferred from. Later versions may add clues. */
export type Clue = "title" | "event" | "file-name";

/** An intersection, counted from 0 at the top left. */
export interface Point {
  readonly row: number;
  readonly col: number;
}

/** A point, or its name in the players' notation, such as `"h8"`. */
export type PointLike = Point | string;

/** A point in any form: also its action, `row * size + col`. */
export type PointOrAction = PointLike | number;

/** A stone's point, or a pass. */
export type Move = Point | "pass";

/** An unbroken run that is long enough to win. */
export interface Line {
  color: Color;
  /** The left-most stone, or the top one of a vertical line. */
  anchor: Point;
  direction: Direction;
  length: number;
  status: "wins" | "too-long" | "enclosed";
  stones: Point[];
}

export interface JudgeOptions {
  /** `standard` by default. */
  rule?: Rule;
  /** If both colours have a winning line: most lines win (the default), the first wins, or throw. */
  conflict?: "count" | "first" | "error";
}

export interface Verdict {
  size: number;
  rule: Rule;
  winner: Color | null;
  /** The anchor of the winner's first line in reading order, or the forbidden move that lost a game. */
  anchor: Point | null;
  reason: "five" | "foul" | null;
  /** Whether both colours have a winning line. */
  conflict: boolean;
  /** Every run that is long enough, winning or not. */
  lines: Line[];
  /** The output that Baekjoon problem 2615 wants, which counts from 1. */
  answer: string;
}

export interface Outcome {
  /** `null` for a draw. */
  winner: Color | null;
  reason: "five" | "foul" | "full-board" | "two-passes" | "no-move" | "resignation" | "time" | "agreement";
  foul: Foul | null;
}

export interface FoulOptions {
  /** `renju` by default. */
  rule?: Rule;
  /** `black` by default. */
  color?: Color;
}

/** What one stone would make. The extensions of its threes are analyses too, so this is a tree. */
export interface Analysis {
  point: Point;
  color: Color;
  ruling: "wins" | "forbidden" | "allowed";
  foul: Foul | null;
  /** The foul that the move seems to be, if it is none. */
  apparentFoul: Foul | null;
  lines: Line[];
  fours: { direction: Direction; stones: Point[]; completions: Point[] }[];
  threes: { direction: Direction; stones: Point[]; live: boolean; extensions: Analysis[] }[];
  /** What only looks like a three or a four. */
  lookalikes: {
    direction: Direction;
    stones: Point[];
    flaw: "four-makes-overline" | "three-makes-overline" | "three-lacks-room";
  }[];
}

export interface ExplainOptions {
  /** `en` by default. */
  lang?: Language;
  /** Explain this one point. */
  at?: PointOrAction;
  /** Whose stone goes on `at`. By default, whichever colours the point matters to. */
  color?: Color;
  /** By default a board's own `labels`, else `notation`. A name in `at` is read by those labels too. */
  coordinates?: Coordinates | Labels;
  /** `false` leaves the move numbers out. */
  numbers?: boolean;
}

export interface Explanation {
  /** The verdict, in a sentence. */
  summary: string;
  /** The reasons. A deeper note supports the last one above it that is less deep. */
  notes: { depth: number; text: string }[];
  /** The summary and the notes, as an indented list. */
  text: string;
  /** The marked board as ASCII text. */
  diagram: string;
  /** The marked board as SVG that needs no font. */
  svg: string;
}

export type AuditStatus = "confirmed" | "unverifiable" | "contradicted" | "irregular" | "unreadable";

/** The replay of a record's main line, set against what the record claims. */
export interface Audit {
  size: number;
  rule: Rule;
  /** Whether neither the caller nor the record stated a rule. */
  ruleAssumed: boolean;
  /** What the rule and the recorded result were inferred from, if they were. */
  ruleClue: Clue | null;
  recordedClue: Clue | null;
  moves: number;
  ending: "five" | "foul" | "illegal" | "draw" | "no-move" | null;
  /** The number of the ending's move, from 1. */
  at: number | null;
  winner: Color | null;
  recorded: Color | "draw" | null;
  status: Exclude<AuditStatus, "unreadable">;
  /** For a finding, another rule under which it would be none. */
  explainedBy: Rule | null;
  /** The pattern of the first three stones, such as `D4`. */
  opening: string | null;
  /** For a finding, or a recorded result that is not understood, what is wrong, in words. */
  reason: string | null;
}
