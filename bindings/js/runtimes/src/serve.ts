// What every worker does: it answers calls, and fetches only from the files that it was handed.

import type { Calls, Files, Reply, Request, Run, Setting } from "../../src/grade/protocol.js";

type Handlers = {
  [Name in keyof Calls]?: (
    ...args: Parameters<Calls[Name]>
  ) => ReturnType<Calls[Name]> | Promise<ReturnType<Calls[Name]>>;
};

let handed: Files = {};

// Some runtimes take their copy of `fetch` as they load, so each worker imports this module first.
globalThis.fetch = async (address) => {
  const name = String(address).split("/").pop() ?? "";
  if (!Object.hasOwn(handed, name)) throw new TypeError("there is no network here");
  return new Response(handed[name], { headers: { "content-type": "application/wasm" } });
};
// Pyodide tries this to detect a classic worker, where it could not import a script. It imports none here.
Object.assign(globalThis, { importScripts: undefined });

/** The grader hears of progress, and may change the time limit, this often. */
const SLICE_MS = 50;

/** Makes the handler of `run` from a function that runs one input. */
export function inSlices(run: (input: string, setting: Setting) => Run | Promise<Run>) {
  return async (inputs: string[], setting: Setting): Promise<Run[]> => {
    const end = performance.now() + SLICE_MS;
    const runs = [];
    for (const input of inputs) {
      runs.push(await run(input, setting));
      if (performance.now() > end) break;
    }
    return runs;
  };
}

export function serve(handlers: Handlers): void {
  self.onmessage = ({ ports: [port] }) => {
    if (!port) return;
    const answer = async ({ name, args }: Request): Promise<Reply> => {
      try {
        if (name === "start") handed = args[0] as Files;
        return { value: await (handlers[name] as (...args: unknown[]) => unknown)(...args) };
      } catch (error) {
        return { error: String(error) };
      } finally {
        handed = {};
      }
    };
    let queue = Promise.resolve();
    port.onmessage = ({ data }) => {
      queue = queue.then(async () => port.postMessage(await answer(data)));
    };
  };
}
