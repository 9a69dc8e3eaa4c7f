// The rows of a source, with filters. Only the rows in view are in the page.

import { byId, revealBoard, setOptions, setText } from "../dom.js";
import { lang } from "../preferences.js";
import type { Row } from "../reading/messages.js";
import { words } from "../words/index.js";
import { drawRow } from "./row.js";
import { searchFor } from "./search.js";

const FINDINGS: readonly string[] = ["contradicted", "irregular", "unreadable"];
/** In the order of the menu. Only those that some row passes are offered. */
const FILTERS = [
  "findings",
  "warned",
  "confirmed",
  "unverifiable",
  "contradicted",
  "irregular",
  "black",
  "white",
  "nobody",
  "both",
  "unreadable",
  "badBoard",
] as const;
type Filter = (typeof FILTERS)[number];
/** Rows to draw: those in view, and a few on either side. */
const WINDOW = 16;
const PAGE = 4;

function filtersOf(row: Row): Filter[] {
  const { status, warnings } = row;
  const filters: Filter[] = [status];
  if (FINDINGS.includes(status) || (row.kind === "record" && row.isUnclear)) filters.push("findings");
  if (warnings.length > 0) filters.push("warned");
  return filters;
}

export class GameList {
  #rows: readonly Row[] = [];
  /** The name of the file or folder that holds every row, which no row need repeat. */
  #root = "";
  #shown: number[] = [];
  #selected = -1;
  /** Whether the selected row has yet to be brought into view. */
  #isSought = false;
  /** Whether a row is held down. Drawing it again would lose the click. */
  #isPressed = false;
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
    this.#list.addEventListener("pointerdown", ({ target, button }) => {
      this.#isPressed = button === 0 && target !== this.#list;
    });
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, () => {
        if (this.#isPressed) setTimeout(() => this.render());
        this.#isPressed = false;
      });
    }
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

  /** The indices of the rows that pass the filters. */
  get shown(): readonly number[] {
    return this.#shown;
  }

  /** Starts on other rows, which may still grow. */
  reset(rows: readonly Row[], root: string): void {
    [this.#rows, this.#root, this.#shown, this.#selected] = [rows, root, [], -1];
    [this.#search.value, this.#status.value] = ["", ""];
    this.#list.scrollTop = 0;
  }

  /** Highlights the row on show, and says whether that is a change. A filter that hides the row gives way. */
  select(index: number): boolean {
    if (index === this.#selected) return false;
    [this.#selected, this.#isSought] = [index, true];
    if (!this.#shown.includes(index)) [this.#search.value, this.#status.value] = ["", ""];
    return true;
  }

  render(): void {
    const [wanted, isFound] = [this.#status.value as Filter | "", searchFor(this.#search.value, this.#root)];
    const counts = new Map<Filter, number>();
    let [boards, isCut] = [0, false];
    this.#shown = [];
    for (const [index, row] of this.#rows.entries()) {
      const filters = filtersOf(row);
      for (const filter of filters) counts.set(filter, (counts.get(filter) ?? 0) + 1);
      boards += Number(row.kind === "board" || row.status === "badBoard");
      isCut ||= row.kind === "unreadable" && row.isLast;
      if ((!wanted || filters.includes(wanted)) && isFound(row, index + 1)) this.#shown.push(index);
    }
    const options = FILTERS.filter((filter) => counts.has(filter) || filter === wanted).map(
      (filter): [string, string] => [
        filter,
        `${words().filters[filter]} (${(counts.get(filter) ?? 0).toLocaleString(lang)})`,
      ],
    );
    setOptions(this.#status, [["", words().all], ...options], wanted);
    const [shown, all] = [this.#shown.length, this.#rows.length];
    const noun = boards === 0 ? "game" : boards < all ? "item" : "board";
    const summary = [
      words().rowCount(shown, all, noun),
      noun !== "board" && shown === all && words().findingCount(counts.get("findings") ?? 0),
      isCut && words().notAllRead,
    ];
    setText(byId("library-count"), summary.filter(Boolean).join(" · "));
    byId("save-table").hidden = noun === "board" || shown === 0;
    setText(byId("save-table"), shown === all ? words().saveTable : words().saveShown);
    this.#list.classList.toggle("of-boards", noun === "board");
    this.#list.hidden = this.#shown.length === 0;
    byId("no-games").hidden = this.#shown.length > 0 || this.#rows.length === 0;
    this.#list.style.setProperty("--count", `${this.#shown.length}`);
    if (this.#isPressed) return;
    this.#list.replaceChildren();
    if (this.#isSought && this.#shown.includes(this.#selected))
      this.#reveal(this.#shown.indexOf(this.#selected));
    this.#drawRows();
  }

  get #rowHeight(): number {
    return this.#list.scrollHeight / this.#shown.length || 1;
  }

  #reveal(place: number): void {
    const [list, height] = [this.#list, this.#rowHeight];
    list.scrollTop = Math.max(
      Math.min(list.scrollTop, place * height),
      (place + 1) * height - list.clientHeight,
    );
    this.#isSought = false;
  }

  #choose(place: number): void {
    const index = this.#shown[place];
    if (index === undefined) return;
    this.#selected = index;
    this.#reveal(place);
    this.#drawRows();
    this.#onChoose(index);
  }

  #drawRows(): void {
    if (this.#isPressed) return;
    const first = Math.max(0, Math.floor(this.#list.scrollTop / this.#rowHeight) - PAGE);
    const rows = this.#shown.slice(first, first + WINDOW).map((index, offset) => {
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
    const row = drawRow(this.#rows[index] as Row, index + 1, this.#root);
    Object.assign(row, {
      id: `game-${index}`,
      ariaPosInSet: `${place + 1}`,
      ariaSetSize: `${this.#shown.length}`,
    });
    row.style.setProperty("--place", `${place}`);
    return row;
  }
}
