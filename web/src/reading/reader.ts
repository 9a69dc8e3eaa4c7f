// The page's side of the worker.

import type { Rule } from "omok-referee";
import type { Source } from "../model/document.js";
import type { Addressed, Answers, Failure, NamedFile, Order, Question, Report, Row } from "./messages.js";

const listeners = new Map<number, (report: Report) => void>();
let readings = 0;
/** Started ahead, so that reading begins at once, and works after the network has gone. */
let worker: Promise<Worker> | null = start();

function start(): Promise<Worker> {
  return new Promise((resolve) => {
    const started = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    // A worker that failed, or ran out of memory, is of no more use. The next reading tries another.
    const fail = (failure: Failure): void => {
      started.terminate();
      worker = null;
      for (const listen of [...listeners.values()]) listen({ kind: "failed", failure });
    };
    started.onerror = () => fail({ cause: "notLoaded" });
    started.onmessage = ({ data }: MessageEvent<"ready" | Addressed<Report>>) => {
      if (data === "ready") resolve(started);
      else if (data.kind === "failed" && data.failure.cause === "broke" && data.failure.isFatal)
        fail(data.failure);
      else listeners.get(data.reading)?.(data);
    };
  });
}

/** A source as the worker reads it: rows that grow, and entries on request. */
export class Reading {
  readonly source: Source;
  readonly rows: Row[] = [];
  /** The files that hold neither boards nor games. */
  skipped: string[] = [];
  done = false;
  /** Whether the source holds more rows than the page lists. */
  truncated = false;
  /** Whether the source will be there after a reload. */
  isKept = true;
  failure: Failure | null = null;
  onChange: () => void = () => {};
  #id = ++readings;
  #rule: Rule | null;
  #tickets: ((answer: never) => void)[] = [];

  /** Without `files`, the source's files come from the shelf. */
  constructor(source: Source, rule: Rule | null, files: NamedFile[] | null = null) {
    [this.source, this.#rule] = [source, rule];
    worker ??= start();
    listeners.set(this.#id, (report) => this.#hear(report));
    this.#send({ kind: "read", source, files, rule });
  }

  /** Judges the rows under this rule, or as they were given. */
  judge(rule: Rule | null): void {
    if (rule === this.#rule || this.failure) return;
    [this.#rule, this.done] = [rule, false];
    this.#send({ kind: "judge", rule });
  }

  /** `null` if there is no such thing, or if the reading fails or is stopped first. */
  ask<Asked extends Question>(question: Asked): Promise<Answers[Asked["wanted"]] | null> {
    if (!listeners.has(this.#id)) return Promise.resolve(null);
    return new Promise((resolve) =>
      this.#send({ kind: "ask", question, ticket: this.#tickets.push(resolve) - 1 }),
    );
  }

  stop(): void {
    this.#send({ kind: "stop" });
    listeners.delete(this.#id);
    for (const resolve of this.#tickets) resolve(null as never);
  }

  #send(order: Order): void {
    worker?.then((ready) => ready.postMessage({ ...order, reading: this.#id }));
  }

  #hear(report: Report): void {
    if (report.kind === "answer") {
      this.#tickets[report.ticket]?.(report.answer as never);
      return;
    }
    if (report.kind === "rows") {
      for (const [offset, row] of report.rows.entries()) this.rows[report.from + offset] = row;
      [this.done, this.truncated, this.skipped] = [report.done, report.truncated, report.skipped];
    } else if (report.kind === "unkept") {
      this.isKept = false;
    } else {
      [this.failure, this.done] = [report.failure, true];
      this.stop();
    }
    this.onChange();
  }
}
