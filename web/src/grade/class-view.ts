// Grades a class's export into a table, with each student's report.

import type { ClassTable, ExportFile, Grader, Progress, Report } from "omok-referee/grade";
import { byId, create, linkButton, onClick, setEnabled, setOptions, setText } from "../dom.js";
import { download } from "../handing.js";
import { lang } from "../preferences.js";
import { dropped, picked } from "../reading/files.js";
import { reportFindings, sentence } from "./findings.js";
import { amountOf } from "./progress.js";
import { words } from "./words.js";

const ENCODINGS = ["cp949", "gbk", "big5", "shift_jis", "windows-1258", "windows-1252", "windows-1251"];

/** One loose file is somebody's own solution, unless it is a zip archive. */
function isExport({ items, files }: DataTransfer): boolean {
  const isFolder = items[0]?.webkitGetAsEntry()?.isDirectory === true;
  return isFolder || files.length > 1 || /\.zip$/i.test(files[0]?.name ?? "");
}

export class ClassView {
  readonly #grader: Grader;
  readonly #explain: (error: unknown) => string;
  readonly #timeLimit: () => number;
  readonly #encodings = byId("class-encoding", HTMLSelectElement);
  /** The encoding belongs to these files. */
  #input: { files: ExportFile[]; encoding: string } = { files: [], encoding: "" };
  #table: ClassTable | null = null;
  #work: { stop: AbortController; progress: Progress } | null = null;
  #notice: (() => string) | null = null;
  #isSaved = true;

  constructor(grader: Grader, explain: (error: unknown) => string, timeLimit: () => number) {
    [this.#grader, this.#explain, this.#timeLimit] = [grader, explain, timeLimit];
    for (const kind of ["zip", "folder"]) {
      const picker = byId(`class-${kind}`, HTMLInputElement);
      onClick(`choose-${kind}`, () => picker.click());
      picker.addEventListener("change", () => {
        this.#grade(picked(picker.files ?? []));
        picker.value = "";
      });
    }
    addEventListener(
      "dragover",
      (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
    );
    // It comes before the editor, which would take a zip archive for text.
    addEventListener("drop", (event) => this.#dropped(event), { capture: true });
    addEventListener("beforeunload", (event) => this.#isSaved || event.preventDefault());
    this.#encodings.addEventListener("change", () => this.#grade(this.#input.files, this.#encodings.value));
    onClick("class-stop", () => this.#work?.stop.abort());
    onClick("class-csv", () => {
      download("omok-grades.csv", new Blob([this.#table?.csv(lang) ?? ""], { type: "text/csv" }));
      this.#isSaved = this.#work === null;
    });
  }

  get isBusy(): boolean {
    return this.#work !== null;
  }

  #dropped(event: DragEvent): void {
    const { dataTransfer, target } = event;
    if (!dataTransfer?.files.length) return;
    if (!isExport(dataTransfer) && target instanceof Element && target.closest("#editor")) return;
    event.preventDefault();
    event.stopPropagation();
    this.#grade(dropped(dataTransfer));
  }

  async #grade(files: ExportFile[] | Promise<ExportFile[]>, encoding = ""): Promise<void> {
    this.#work?.stop.abort();
    const work = { stop: new AbortController(), progress: { stage: "start" } as Progress };
    const { signal } = work.stop;
    [this.#work, this.#table, this.#notice] = [work, null, null];
    this.show();
    byId("class").scrollIntoView({ block: "start" });
    try {
      this.#input = { files: await files, encoding };
      await this.#grader.gradeClass(this.#input.files, {
        signal,
        encoding: encoding || undefined,
        timeLimit: this.#timeLimit(),
        onProgress: (progress) => {
          work.progress = progress;
          this.#showState();
        },
        onTable: (table) => {
          if (this.#work !== work) return;
          [this.#table, this.#isSaved] = [table, table.reports.length === 0];
          this.#showRows();
          this.#showState();
        },
      });
    } catch (error) {
      if (this.#work === work) this.#notice = () => (signal.aborted ? words().stopped : this.#explain(error));
    }
    if (this.#work === work) this.#work = null;
    this.#showState();
  }

  /** Draws it anew, as in another language. */
  show(): void {
    byId("class-rows").replaceChildren();
    this.#showRows();
    this.#showState();
  }

  /** Rows that are there stay, so that an open report does. */
  #showRows(): void {
    const body = byId("class-rows");
    const { students = [], reports = [] } = this.#table ?? {};
    for (let index = body.querySelectorAll(".student").length; index < reports.length; index++) {
      body.append(studentRow(students[index] ?? "", reports[index] as Report));
    }
  }

  #showState(): void {
    const [table, work] = [this.#table, this.#work];
    const [done, total] = [table?.reports.length ?? 0, table?.students.length ?? 0];
    byId("class-working").hidden = !work;
    byId("class-table").hidden = byId("class-csv").hidden = done === 0;
    Object.assign(byId("class-progress"), { max: Math.max(total, 1), value: done });
    setText(byId("class-stage"), work && total ? words().studentCount(done, total) : "");
    setText(
      byId("class-amount"),
      work ? `${words().stages[work.progress.stage]} ${amountOf(work.progress)}` : "",
    );
    setEnabled("class-stop", work !== null);
    const left = !work && done < total ? words().notGraded(total - done) : "";
    setText(byId("class-notice"), [this.#notice?.(), left].filter(Boolean).join(" "));
    setText(byId("class-summary"), done ? (table?.summary(lang).trimEnd() ?? "") : "");

    byId("class-reading").hidden = !table?.garbled && !this.#input.encoding;
    setOptions(
      this.#encodings,
      [["", "UTF-8"], ...ENCODINGS.map((name): [string, string] => [name, name])],
      this.#input.encoding,
    );
  }
}

function studentRow(name: string, report: Report): HTMLElement {
  const { verdict, mistakes, remarks } = report.row(lang);
  const { file, reason, headline } = report.data(lang);
  const details = create("tr", { class: "report" });
  const toggle = linkButton(name, () => {
    const isOpen = !details.isConnected;
    toggle.setAttribute("aria-expanded", String(isOpen));
    if (!isOpen) return details.remove();
    const findings = [
      create("p", { class: "hint" }, file ?? ""),
      create("h3", {}, headline),
      ...reportFindings(report),
    ];
    details.replaceChildren(create("td", { colspan: "3" }, create("article", {}, ...findings)));
    row.after(details);
  });
  toggle.setAttribute("aria-expanded", "false");
  const row = create(
    "tr",
    { class: "student" },
    create("th", { scope: "row" }, reason ? name : toggle),
    create("td", { class: report.accepted ? "good" : reason ? "" : "bad" }, verdict),
    create("td", {}, mistakes, ...remarks.map((remark) => sentence("p", remark))),
  );
  return row;
}
