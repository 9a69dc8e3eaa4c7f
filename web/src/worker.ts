// Reads and judges input off the page's thread. One worker lasts the whole visit, so it needs the network once.

import { OmokError, type Rule } from "omok-referee";
import { Catalogue } from "./reading/catalogue.js";
import {
  type Addressed,
  type Failure,
  MAX_ROWS,
  type Order,
  type Report,
  type Row,
} from "./reading/messages.js";
import { fetchShelved, shelve } from "./reading/shelf.js";

/** How long to work before reporting progress and hearing new orders. */
const SLICE_MS = 60;

function failureOf(error: unknown): Failure {
  // Every other option comes from a list.
  if (error instanceof OmokError && error.code === "bad-option") return { cause: "badStones" };
  return { cause: "broke", detail: String(error), isFatal: error instanceof WebAssembly.RuntimeError };
}

/** One reading of a source. Its orders are carried out in turn. */
class Job {
  #reading: number;
  #catalogue: Catalogue | null = null;
  #rule: Rule | null = null;
  /** The first row that the page has no current summary of. */
  #next = 0;
  #timer = 0;
  #queue = Promise.resolve();

  constructor(reading: number) {
    this.#reading = reading;
  }

  take(order: Order): void {
    this.#enqueue(() => this.#carryOut(order));
  }

  #enqueue(task: () => void | Promise<void>): void {
    this.#queue = this.#queue
      .then(task)
      .catch((error) => this.#report({ kind: "failed", failure: failureOf(error) }));
  }

  #report(report: Report): void {
    postMessage({ ...report, reading: this.#reading });
  }

  async #carryOut(order: Order): Promise<void> {
    if (order.kind === "ask") {
      const answer = this.#catalogue?.answer(order.question, this.#rule) ?? null;
      this.#report({ kind: "answer", ticket: order.ticket, answer });
    } else if (order.kind === "stop") {
      this.#catalogue?.free();
      this.#catalogue = null;
    } else {
      if (order.kind === "read") this.#catalogue = await this.#open(order);
      [this.#rule, this.#next] = [order.rule, 0];
      this.#work();
    }
  }

  async #open({ source, files }: Extract<Order, { kind: "read" }>): Promise<Catalogue | null> {
    const key = "key" in source.data ? source.data.key : null;
    const loading = files?.map(async ({ path, blob }) => ({ path, bytes: await blob.arrayBuffer() }));
    const shelved = loading ? await Promise.all(loading) : key ? await fetchShelved(key) : [];
    if (!shelved) {
      this.#report({ kind: "failed", failure: { cause: "gone" } });
      return null;
    }
    const catalogue = new Catalogue(source, shelved);
    const failure = catalogue.failure();
    if (failure) {
      this.#report({ kind: "failed", failure });
      return null;
    }
    if (key && files && !(await shelve(key, shelved))) this.#report({ kind: "unkept" });
    return catalogue;
  }

  #work(): void {
    clearTimeout(this.#timer);
    const catalogue = this.#catalogue;
    if (!catalogue) return;
    const [from, until] = [this.#next, performance.now() + SLICE_MS];
    const hasMore = (): boolean => this.#next < MAX_ROWS && catalogue.has(this.#next);
    const rows: Row[] = [];
    do rows.push(catalogue.row(this.#next++, this.#rule));
    while (hasMore() && performance.now() < until);
    const done = !hasMore();
    const truncated = done && catalogue.has(this.#next);
    this.#report({ kind: "rows", from, rows, skipped: catalogue.skipped, done, truncated });
    if (!done) this.#timer = setTimeout(() => this.#enqueue(() => this.#work()));
  }
}

const jobs = new Map<number, Job>();

self.onmessage = ({ data: order }: MessageEvent<Addressed<Order>>): void => {
  if (order.kind === "read") jobs.set(order.reading, new Job(order.reading));
  jobs.get(order.reading)?.take(order);
  if (order.kind === "stop") jobs.delete(order.reading);
};

// An order that came while the package was loading would have been lost.
postMessage("ready");
