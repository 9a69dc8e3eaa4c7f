// A host's runtimes: each is fetched when it is first needed, and its workers are kept for the next time.

import { download, readManifest } from "./download.js";
import { GradeError } from "./error.js";
import type { Files, Manifest, RuntimeName, WorkerName } from "./protocol.js";
import { openFrame, Sandbox } from "./sandbox.js";
import type { Progress } from "./types.js";

/** For starting a runtime or compiling, on a slow phone. */
export const SETUP_LIMIT_MS = 180_000;

/** One piece of work for a caller. */
export interface Job {
  signal: AbortSignal;
  report(progress: Progress): void;
}

export class Runtimes {
  readonly #folder: URL;
  #manifest: Manifest | undefined;
  #frame: HTMLIFrameElement | undefined;
  readonly #files: Files = {};
  readonly #workers = new Map<string, Sandbox>();

  constructor(folder: URL) {
    this.#folder = folder;
  }

  async manifest(signal?: AbortSignal): Promise<Manifest> {
    this.#manifest ??= await readManifest(this.#folder, signal);
    return this.#manifest;
  }

  /** Gets all that a runtime's workers need. */
  async fetch(name: RuntimeName, { signal, report }: Job): Promise<void> {
    const manifest = await this.manifest(signal);
    if (!manifest.runtimes[name]) throw new GradeError("unavailable", `${this.#folder} lacks ${name}`);
    if (!this.#files[`${name}.js`]) {
      const onProgress = (done: number, total: number): void => report({ stage: "download", done, total });
      Object.assign(this.#files, await download(this.#folder, manifest, name, signal, onProgress));
    }
    report({ stage: "start" });
    if (!this.#frame?.isConnected) {
      this.close();
      this.#frame = await openFrame(this.#folder, signal);
    }
  }

  /** One of the workers of a runtime that has been fetched. It is started if it is not running. */
  async worker(name: WorkerName, lane: number, signal: AbortSignal): Promise<Sandbox> {
    const key = `${name} ${lane}`;
    const running = this.#workers.get(key);
    if (running && !running.isEnded) return running;
    const script = await this.#files[`${name}.js`]?.text();
    if (!script || !this.#frame) throw new GradeError("runtime", `${name} has not been fetched`);
    const worker = new Sandbox(this.#frame, script);
    this.#workers.set(key, worker);
    await worker.call({ signal, limitMs: SETUP_LIMIT_MS }, "start", this.#files);
    return worker;
  }

  /** Ends the workers of this name. */
  end(name: WorkerName): void {
    for (const [key, worker] of this.#workers) if (key.startsWith(`${name} `)) worker.end();
  }

  close(): void {
    for (const worker of this.#workers.values()) worker.end();
    this.#frame?.remove();
  }
}
