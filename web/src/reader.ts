import type { Reply, Request } from "./messages.js";

/** A worker for one input. Stopping it cancels the reading and frees the records. */
export class Reader {
  onReply: (reply: Reply) => void = () => {};
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #ready: Promise<void>;

  constructor() {
    this.#ready = new Promise((resolve, reject) => {
      this.#worker.onmessage = ({ data }: MessageEvent<Reply>) =>
        data.kind === "ready" ? resolve() : this.onReply(data);
      this.#worker.onerror = ({ message = "the page's reader could not be loaded" }) => {
        this.onReply({ kind: "mistake", message });
        reject(message);
      };
    });
    // A spare reader may fail before anything is asked of it.
    this.#ready.catch(() => {});
  }

  ask(request: Request): void {
    this.#ready.then(
      () => this.#worker.postMessage(request),
      (message: string) => this.onReply({ kind: "mistake", message }),
    );
  }

  stop(): void {
    this.onReply = () => {};
    this.#worker.terminate();
  }
}
