import { core, type Handle, handle, pack, settle } from "./core.js";
import { Game } from "./game.js";
import { revive, toNotation } from "./rules/points.js";
import type {
  Color,
  ExplainOptions,
  Explanation,
  OpeningRule,
  Outcome,
  Point,
  PointOrAction,
  Rule,
} from "./types.js";
import type { RawOpening } from "./wasm/omok.js";

/** Every opening rule. */
export const openings: readonly OpeningRule[] = Object.freeze([
  "pro",
  "long-pro",
  "swap2",
  "rif",
  "yamaguchi",
  "soosyrv-8",
  "taraguchi-10",
]);

/** A player, whichever colour they hold. The first starts with Black. */
export type Seat = "first" | "second";

/** What the seat that acts has to do. */
export interface Task {
  seat: Seat;
  /** The colour that the seat holds now. */
  color: Color;
  kind: "place" | "swap" | "swap-or-add-two" | "swap-or-offer" | "announce" | "offer" | "keep" | "play";
  /** The colour of the stone to place. */
  stone: Color | null;
  /** The most that may be announced, or the number of offers still to make. */
  count: number | null;
  /** The points that may be played, offered or kept. */
  points: Point[];
}

/** An opening as plain data. Later versions of the package keep reading it. */
export interface OpeningJSON {
  v: 1;
  opening: OpeningRule;
  rule: Rule;
  size: number;
  choices: string[];
}

interface State {
  task: Task | null;
  offers: Point[];
  winner: Seat | null;
  seats: Record<Color, Seat>;
}

function stateOf({ raw }: Opening): State {
  return revive(raw.state(), raw.size());
}

/**
 * A game between two seats under an opening rule, from its first stone to its end. A choice that is
 * refused throws, and changes nothing.
 */
export class Opening {
  /** @internal Replaced at each change, so that frameworks such as Vue see it. */
  held: Handle<RawOpening>;

  /** The rule is by default `renju` for the Renju openings, and otherwise `standard`. The size is 15 by default. */
  constructor(name: OpeningRule, options: { rule?: Rule; size?: number } = {}) {
    this.held = handle(new core.RawOpening(String(name), pack(options)));
  }

  /** The opening that `toJSON` gave, or its text. Every choice is checked again. */
  static fromJSON(json: OpeningJSON | string): Opening {
    const raw = core.RawOpening.from_json(typeof json === "string" ? json : JSON.stringify(json ?? null));
    return Object.assign(Object.create(Opening.prototype), { held: handle(raw) });
  }

  /** @internal */
  get raw(): RawOpening {
    return this.held.get();
  }

  /** The opening rule. */
  get name(): OpeningRule {
    return this.toJSON().opening;
  }

  /** A copy of the game as it stands. Offers are not among its stones. */
  get game(): Game {
    return Game.wrap(this.raw.game());
  }

  /** Which seat acts, and what it has to do; `null` once the game is over. */
  get task(): Task | null {
    return stateOf(this).task;
  }

  /** Everything that has been chosen, in order. */
  get choices(): string[] {
    return this.toJSON().choices;
  }

  /** The fifth moves that have been offered. */
  get offers(): Point[] {
    return stateOf(this).offers;
  }

  /** The seat that has won. `game.outcome` gives its colour, and the reason. */
  get winner(): Seat | null {
    return stateOf(this).winner;
  }

  /** The seat that holds each colour now. */
  get seats(): Record<Color, Seat> {
    return stateOf(this).seats;
  }

  /** Every choice that `choose` accepts now. */
  legalChoices(): string[] {
    return this.raw.legal_choices();
  }

  /**
   * Makes a choice for the seat that acts, and returns the outcome if that ends the game. A choice is a
   * point, `"swap"`, `"stay"`, `"add-two"`, `"announce:N"` or `"pass"`. Where the task is to offer or to
   * keep, a point does that.
   */
  choose(choice: PointOrAction, options: { allowFoul?: boolean } = {}): Outcome | null {
    const text = typeof choice === "string" ? choice : toNotation(choice, this.raw.size());
    this.raw.choose(text, settle(options, { allowFoul: false }).allowFoul);
    this.held = { ...this.held };
    const { game } = this;
    const { outcome } = game;
    game.free();
    return outcome;
  }

  /** Takes back the last choice and returns it, or `null` if there is none. */
  undo(): string | null {
    this.held = { ...this.held };
    return this.raw.undo() ?? null;
  }

  /** As a game's. It says who must do what, shades where the stone may go and marks the offers. */
  explain(options: ExplainOptions = {}): Explanation {
    return JSON.parse(this.raw.explain(pack(options)));
  }

  /** Both rules, the size and the choices, which `Opening.fromJSON` reads back. */
  toJSON(): OpeningJSON {
    return JSON.parse(this.raw.to_json());
  }

  /** Releases its memory now rather than when it is collected. It cannot be used again. */
  free(): void {
    this.held.free();
  }
}
