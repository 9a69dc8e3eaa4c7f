// The games of a file, with filters. Only the rows in view are in the document.

import type { AuditStatus } from "omok-referee";
import { byId, create, revealBoard, setOptions, setText } from "./dom.js";
import type { Summary } from "./messages.js";
import { lang, words } from "./preferences.js";

const FINDINGS: readonly AuditStatus[] = ["contradicted", "irregular", "unreadable"];
const STATUSES: readonly AuditStatus[] = ["confirmed", "unverifiable", ...FINDINGS];
/** Rows to draw: those in view, and a few on either side. */
const WINDOW = 16;
const PAGE = 4;

export class GameList {
  #games: Summary[] = [];
  /** The indices of the games that pass the filters. */
  #shown: number[] = [];
  #selected = -1;
  #done = false;
  #onChoose: (index: number) => void;
  #list = byId("games");
  #search = byId("search", HTMLInputElement);
  #status = byId("status", HTMLSelectElement);

  constructor(onChoose: (index: number) => void) {
    this.#onChoose = onChoose;
    for (const filter of [this.#search, this.#status]) {
      filter.addEventListener("input", () => {
        this.#list.scrollTop = 0;
        this.render();
      });
    }
    this.#list.addEventListener("scroll", () => this.#drawRows());
    this.#list.addEventListener("click", ({ target }) => {
      const row = (target as Element).closest<HTMLElement>("[role=option]");
      if (!row) return;
      this.#choose(Number(row.ariaPosInSet) - 1);
      revealBoard();
    });
    this.#list.addEventListener("keydown", (event) => {
      const steps: Record<string, number> = {
        ArrowDown: 1,
        ArrowUp: -1,
        PageDown: PAGE,
        PageUp: -PAGE,
        End: Infinity,
        Home: -Infinity,
        Enter: 0,
      };
      const step = steps[event.key];
      if (step === undefined) return;
      event.preventDefault();
      this.#choose(Math.max(0, Math.min(this.#shown.indexOf(this.#selected) + step, this.#shown.length - 1)));
    });
  }

  /** Starts an empty list under this name, or hides the list. */
  reset(name: string | null): void {
    byId("library").hidden = name === null;
    setText(byId("library-name"), name ?? "");
    [this.#games, this.#selected, this.#search.value, this.#status.value] = [[], -1, "", ""];
    this.#list.scrollTop = 0;
  }

  update(from: number, games: Summary[], done: boolean): void {
    for (const [offset, game] of games.entries()) this.#games[from + offset] = game;
    this.#done = done;
    this.render();
  }

  select(index: number): void {
    this.#selected = index;
    this.#drawRows();
  }

  render(): void {
    const [wanted, search] = [this.#status.value, this.#search.value.trim().toLowerCase()];
    const counts = new Map<AuditStatus, number>();
    this.#shown = [];
    for (const [index, { status, black, white }] of this.#games.entries()) {
      counts.set(status, (counts.get(status) ?? 0) + 1);
      const hasStatus = !wanted || wanted === status || (wanted === "findings" && FINDINGS.includes(status));
      if (
        hasStatus &&
        (!search ||
          search === `${index + 1}` ||
          `${black ?? ""}\n${white ?? ""}`.toLowerCase().includes(search))
      ) {
        this.#shown.push(index);
      }
    }
    const option = (value: string, label: string, of: readonly AuditStatus[]): [string, string] => {
      const count = of.reduce((sum, status) => sum + (counts.get(status) ?? 0), 0);
      return [value, `${label} (${count.toLocaleString(lang)})`];
    };
    const each = STATUSES.map((status) => option(status, words.statuses[status], [status]));
    setOptions(
      this.#status,
      [["", words.allGames], option("findings", words.findings, FINDINGS), ...each],
      wanted,
    );
    const count = words.gameCount(
      this.#shown.length.toLocaleString(lang),
      this.#games.length.toLocaleString(lang),
    );
    setText(byId("library-count"), this.#done ? count : `${words.reading} ${count}`);
    this.#list.hidden = this.#shown.length === 0;
    byId("no-games").hidden = this.#shown.length > 0;
    this.#list.style.setProperty("--count", `${this.#shown.length}`);
    this.#list.replaceChildren();
    this.#drawRows();
  }

  get #rowHeight(): number {
    return this.#list.scrollHeight / this.#shown.length || 1;
  }

  #choose(place: number): void {
    const index = this.#shown[place];
    if (index === undefined) return;
    const [list, height] = [this.#list, this.#rowHeight];
    list.scrollTop = Math.max(
      Math.min(list.scrollTop, place * height),
      (place + 1) * height - list.clientHeight,
    );
    this.select(index);
    this.#onChoose(index);
  }

  #drawRows(): void {
    const first = Math.max(0, Math.floor(this.#list.scrollTop / this.#rowHeight) - PAGE);
    const rows = this.#shown.slice(first, first + WINDOW).map((index, offset) => {
      // A row that is drawn already stays, so that a click on it is not lost.
      const row = document.getElementById(`game-${index}`) ?? this.#row(index, first + offset);
      row.ariaSelected = `${index === this.#selected}`;
      return row;
    });
    this.#list.replaceChildren(...rows);
    const active = rows.find((row) => row.ariaSelected === "true");
    if (active) this.#list.setAttribute("aria-activedescendant", active.id);
    else this.#list.removeAttribute("aria-activedescendant");
  }

  #row(index: number, place: number): HTMLElement {
    const {
      status,
      black,
      white,
      rule,
      ruleAssumed,
      moves = 0,
      winner,
      error,
    } = this.#games[index] as Summary;
    // A name that runs from right to left must not move the other.
    const names = [black, white].map((name) => create("bdi", {}, name ?? "?"));
    const players =
      black || white
        ? names.flatMap((name, side) => (side ? [" – ", name] : [name]))
        : [error ? "" : words.unnamed];
    const ruleName = rule && `${words.rules[rule]}${ruleAssumed ? ` (${words.assumed})` : ""}`;
    const facts = [winner && words.won[winner], words.moves(moves), ruleName].filter(Boolean);
    const row = create(
      "div",
      {
        id: `game-${index}`,
        role: "option",
        "aria-posinset": `${place + 1}`,
        "aria-setsize": `${this.#shown.length}`,
      },
      create("span", { class: "number" }, `${index + 1}`),
      create("span", {}, ...players),
      create("span", { class: `status ${status}` }, words.statuses[status]),
      create("span", { class: "hint" }, error ?? facts.join(" · ")),
    );
    row.style.setProperty("--place", `${place}`);
    return row;
  }
}
