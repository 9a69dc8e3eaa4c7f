// The bytes of opened files, kept in the browser so that a reload or an undo can list them again.

import { createStore, delMany, get, keys, set } from "idb-keyval";

/** Another tab's history may hold files that this one's does not, so they are not dropped at once. */
const GRACE_MS = 7 * 24 * 3600 * 1000;

export interface Shelved {
  path: string;
  /** Not a `File`, which goes bad when the one on the disk changes. */
  bytes: ArrayBuffer;
}

const store = createStore("omok", "files-1");
/** What the browser would not store still lasts for the visit. */
const unkept = new Map<string, Shelved[]>();

export function newKey(): string {
  return `${Date.now()}-${Math.random().toString(36).slice(2)}`;
}

/** False if the files will not outlast the visit. */
export async function shelve(key: string, files: Shelved[]): Promise<boolean> {
  try {
    await set(key, files, store);
    return true;
  } catch {
    unkept.set(key, files);
    return false;
  }
}

export async function fetchShelved(key: string): Promise<Shelved[] | undefined> {
  try {
    return unkept.get(key) ?? (await get<Shelved[]>(key, store));
  } catch {
    return undefined;
  }
}

/** Drops old files that no step of the history needs. */
export async function sweep(needed: ReadonlySet<string>): Promise<void> {
  const isStale = (key: string): boolean =>
    !needed.has(key) && Date.now() - Number.parseInt(key, 10) > GRACE_MS;
  try {
    await delMany((await keys<string>(store)).filter(isStale), store);
  } catch {
    // Where nothing can be stored, nothing is left over.
  }
}
