// Fetches a runtime's files, and keeps them for the next visit.

import { GradeError } from "./error.js";
import { type Files, type Manifest, PROTOCOL, type RuntimeName } from "./protocol.js";

async function fetched(url: URL, init: RequestInit): Promise<Response> {
  const response = await fetch(url, init).catch((error: unknown) => {
    init.signal?.throwIfAborted();
    throw new GradeError("download", `cannot load ${url}: ${error}`);
  });
  if (!response.ok) throw new GradeError("download", `cannot load ${url}: status ${response.status}`);
  return response;
}

export async function readManifest(folder: URL, signal?: AbortSignal): Promise<Manifest> {
  const url = new URL("runtimes.json", folder);
  const manifest = await (await fetched(url, { cache: "no-cache", signal })).json().catch(() => null);
  signal?.throwIfAborted();
  if (manifest?.protocol !== PROTOCOL) {
    throw new GradeError("download", `${url} is not from this version of omok-referee-runtimes`);
  }
  return manifest;
}

/** The folder's cache, without the files of earlier builds. A private window or plain HTTP may have none. */
async function openCache(folder: URL, manifest: Manifest): Promise<Cache | undefined> {
  const cache = await globalThis.caches?.open(`omok-runtimes ${folder}`).catch(() => undefined);
  const files = Object.values(manifest.runtimes).flatMap((runtime) => Object.values(runtime));
  const current = new Set(files.map(({ path }) => new URL(path, folder).href));
  for (const request of (await cache?.keys()) ?? []) {
    if (!current.has(request.url)) await cache?.delete(request);
  }
  return cache;
}

export async function download(
  folder: URL,
  manifest: Manifest,
  name: RuntimeName,
  signal: AbortSignal,
  onProgress: (done: number, total: number) => void,
): Promise<Files> {
  const entries = Object.entries(manifest.runtimes[name] ?? {});
  const total = entries.reduce((sum, [, { bytes }]) => sum + bytes, 0);
  const cache = await openCache(folder, manifest);
  let done = 0;

  const one = async (path: string, bytes: number): Promise<Blob> => {
    const url = new URL(path, folder);
    const kept = await cache?.match(url);
    if (kept) done += bytes;
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, controller) {
        done += chunk.length;
        onProgress(done, total);
        controller.enqueue(chunk);
      },
    });
    const response = kept ?? new Response((await fetched(url, { signal })).body?.pipeThrough(counter));
    try {
      const packed = await response.blob();
      const unpacked = packed.stream().pipeThrough(new DecompressionStream("gzip"));
      const file = await new Response(unpacked).blob();
      // Only what passed gzip's checksum is kept. A full disk costs no more than another download.
      if (!kept) await cache?.put(url, new Response(packed)).catch(() => {});
      return file;
    } catch (error) {
      signal.throwIfAborted();
      await cache?.delete(url);
      throw new GradeError("download", `${url} is incomplete or damaged: ${error}`);
    }
  };
  return Object.fromEntries(
    await Promise.all(entries.map(async ([file, { path, bytes }]) => [file, await one(path, bytes)])),
  );
}
