// A worker that can reach neither the network nor any site's storage.
//
// It is started by a sandboxed frame, from which it inherits an origin of its own and a content
// security policy that allows no request. All that it needs is handed to it.

import { GradeError } from "./error.js";
import type { Calls, Reply, Request } from "./protocol.js";

const FRAME_LIMIT_MS = 30_000;

/** A call was not answered in time, so its worker was ended. */
export class Unanswered extends GradeError {}

/** Adds the hidden frame to the document, and waits until it listens. */
export async function openFrame(folder: URL, signal: AbortSignal): Promise<HTMLIFrameElement> {
  signal.throwIfAborted();
  const frame = document.createElement("iframe");
  frame.sandbox.add("allow-scripts");
  frame.style.display = "none";
  frame.src = new URL("sandbox.html", folder).href;
  const settled = new AbortController();
  try {
    await new Promise((resolve, reject) => {
      addEventListener("message", ({ source }) => source === frame.contentWindow && resolve(null), settled);
      signal.addEventListener("abort", () => reject(signal.reason), settled);
      setTimeout(reject, FRAME_LIMIT_MS, new GradeError("download", `cannot load ${frame.src} in a frame`));
      document.body.append(frame);
    });
    return frame;
  } catch (error) {
    frame.remove();
    throw error;
  } finally {
    settled.abort();
  }
}

export class Sandbox {
  readonly #calls = new MessageChannel();
  readonly #control = new MessageChannel();
  readonly #ending = new AbortController();

  constructor(frame: HTMLIFrameElement, script: string) {
    frame.contentWindow?.postMessage(script, "*", [this.#calls.port2, this.#control.port2]);
    this.#control.port1.onmessage = ({ data }) => this.end(new GradeError("runtime", String(data)));
  }

  get isEnded(): boolean {
    return this.#ending.signal.aborted;
  }

  /** One call at a time. If it is aborted, or not answered within the limit, the worker is ended. */
  async call<Name extends keyof Calls>(
    { signal, limitMs }: { signal: AbortSignal; limitMs: number },
    name: Name,
    ...args: Parameters<Calls[Name]>
  ): Promise<ReturnType<Calls[Name]>> {
    const ending = this.#ending.signal;
    if (signal.aborted) this.end(signal.reason);
    ending.throwIfAborted();
    const answered = new AbortController();
    signal.addEventListener("abort", () => this.end(signal.reason), answered);
    const timer = setTimeout(() => this.end(new Unanswered("runtime", `${name} did not end`)), limitMs);
    const reply = await new Promise<Reply>((resolve, reject) => {
      ending.addEventListener("abort", () => reject(ending.reason), answered);
      this.#calls.port1.onmessage = ({ data }) => resolve(data);
      this.#calls.port1.postMessage({ name, args } satisfies Request);
    }).finally(() => {
      clearTimeout(timer);
      answered.abort();
    });
    if ("value" in reply) return reply.value as ReturnType<Calls[Name]>;
    this.end(new GradeError("runtime", String(reply.error)));
    throw ending.reason;
  }

  /** Ends the worker at once. Its call fails with this cause. */
  end(cause?: unknown): void {
    this.#ending.abort(cause);
    this.#control.port1.postMessage("end");
    this.#calls.port1.close();
  }
}
