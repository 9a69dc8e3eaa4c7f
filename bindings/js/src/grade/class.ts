// A class's export, split into students.

import * as core from "../wasm-grade/omok.js";
import { GradeError } from "./error.js";
import { inLanguage } from "./report.js";
import type { ClassOptions, ClassTable, ExportFile, Language, Report } from "./types.js";

/** A zip archive is held in memory. Any other file is cut just past the largest that a student may have. */
const [MOST_ZIP_BYTES, MOST_FILE_BYTES] = [1 << 30, (256 << 20) + 1];

const bytesOf = async (blob: Blob): Promise<Uint8Array> => new Uint8Array(await blob.arrayBuffer());

/** The name of the one folder or zip archive that all the files are in, with a slash. */
function rootOf(files: ExportFile[]): string {
  const path = files[0]?.path ?? "";
  const folder = path.slice(0, path.indexOf("/") + 1);
  if (!folder) return files.length === 1 && /\.zip$/i.test(path) ? `${path}/` : "";
  return files.every(({ path }) => path.startsWith(folder)) ? folder : "";
}

export class Roster implements ClassTable {
  students: string[] = [];
  readonly reports: Report[] = [];
  garbled = false;
  #summary: Record<Language, string> = { en: "", ko: "" };
  readonly #files: ExportFile[];
  readonly #class: core.Class;

  constructor(files: ExportFile[], { encoding }: ClassOptions) {
    this.#files = files;
    this.#class = new core.Class(rootOf(files), encoding);
  }

  async split(): Promise<void> {
    const [root, [first]] = [rootOf(this.#files), this.#files];
    const zip = first?.blob && `${first.path}/` === root ? first.blob : null;
    if (zip && zip.size > MOST_ZIP_BYTES)
      throw new GradeError("too-long", "the zip archive is larger than 1 GiB");
    const bytes = zip && (await bytesOf(zip));
    try {
      if (bytes) this.#class.add_zip(first?.path ?? "", bytes);
      else
        for (const [number, { path }] of this.#files.entries())
          this.#class.add(path.slice(root.length), number);
      this.students = this.#class.split();
      this.garbled = this.students.some((name) => name.includes("\ufffd"));
    } catch (error) {
      const said = JSON.parse((error as Error).message);
      throw new GradeError("export", said.en, { said });
    }
  }

  async submission(index: number): Promise<core.Submission> {
    for (;;) {
      const submission = this.#class.submission(index);
      if (submission) return submission;
      for (const number of this.#class.wanted()) {
        this.#class.supply(
          number,
          await bytesOf(this.#files[number]?.blob?.slice(0, MOST_FILE_BYTES) ?? new Blob()),
        );
      }
    }
  }

  add(submission: core.Submission, report: Report): void {
    this.#summary = JSON.parse(this.#class.count(submission));
    this.garbled ||= submission.is_garbled();
    this.reports.push(report);
  }

  free(): void {
    this.#class.free();
  }

  summary(lang?: Language): string {
    return inLanguage(this.#summary, lang);
  }

  csv(lang?: Language): string {
    const rows = this.reports.map((report) => inLanguage(report.toJSON().said, lang).csv);
    // Without this mark, Excel reads a file in the system's code page.
    return `\ufeff${core.Class.csv_header()}${rows.join("")}`;
  }
}
