// The history as it is stored between visits. What was stored must open for good: see docs/web.md.

import { type Doc, type Entry, recordedOf, type Source } from "./document.js";
import { History } from "./history.js";
import { Scene } from "./scene.js";

const VERSION = 1;
/** Each version has a key of its own, so that an older page never overwrites a newer one's work. */
const KEY = `omok-session-${VERSION}`;

export interface Session {
  history: History;
  /** Text in the box that has not been read, or that could not be. */
  draft: string | null;
  /** The fragment that the address had. Any other is a link to open. */
  address: string;
  /** The fragment before that. A reload that began as the address was rewritten may still have it. */
  former?: string;
}

/** Many steps share a source and an entry, so those are stored once, and given by their index. */
interface Stored extends Omit<Session, "history"> {
  v: number;
  sources: Source[];
  entries: Entry[];
  steps: (Omit<Doc, "source" | "entry"> & Record<"source" | "entry", number | null>)[];
  at: number;
}

function encode({ history, draft, address, former }: Session): string {
  const [sources, entries]: [Source[], Entry[]] = [[], []];
  const indexIn = <T>(list: T[], item: T | null): number | null =>
    item && (list.includes(item) ? list.indexOf(item) : list.push(item) - 1);
  const steps = history.docs.map((doc) => ({
    ...doc,
    source: indexIn(sources, doc.source),
    entry: indexIn(entries, doc.entry),
  }));
  return JSON.stringify({
    v: VERSION,
    at: history.at,
    address,
    former,
    draft,
    sources,
    entries,
    steps,
  } satisfies Stored);
}

/** A source may have been stored with choices that were carried over to it from earlier input. */
interface Carried {
  rule?: Doc["rule"];
  size?: Doc["size"];
}

/** Makes those choices the document's own, so that it looks as it did. */
function migrated(doc: Doc): Doc {
  const [source, entry] = [
    doc.source as (Source & Carried) | null,
    doc.entry as { isMoves?: boolean } | null,
  ];
  if (source?.size && entry?.isMoves)
    Object.assign(source, { named: { size: source.size, ...source.named } });
  const hasRule = (recordedOf(doc) as { hasRule?: boolean } | null)?.hasRule;
  return source?.rule && !hasRule ? { ...doc, rule: doc.rule ?? source.rule } : doc;
}

/** Throws if the text is damaged. */
function decode(text: string): Session {
  const { v, sources, entries, steps, at, draft, address, former }: Stored = JSON.parse(text);
  if (v !== VERSION) throw new Error(`version ${v} is stored under ${KEY}`);
  const docs = steps.map((step) =>
    migrated({
      ...step,
      source: sources[step.source ?? -1] ?? null,
      entry: entries[step.entry ?? -1] ?? null,
    }),
  );
  for (const source of sources as (Source & Carried)[]) source.rule = source.size = undefined;
  const history = new History(docs, at);
  // A document that cannot be shown would otherwise stop the page at every visit.
  Scene.of(history.doc);
  return { history, draft, address, former };
}

/** A tab has its own session, so that two do not undo each other. A new tab starts from the latest. */
const STORES = ["sessionStorage", "localStorage"] as const;

export function loadSession(): Session | "damaged" | null {
  let text: string | null;
  try {
    text = sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY);
  } catch {
    return null;
  }
  try {
    return text === null ? null : decode(text);
  } catch {
    return "damaged";
  }
}

/** False if the browser keeps nothing. If it has too little room, it gets the latest steps. */
export function saveSession(session: Session): boolean {
  const history = new History(session.history.docs, session.history.at);
  for (;;) {
    try {
      const text = encode({ ...session, history });
      for (const store of STORES) window[store].setItem(KEY, text);
      return true;
    } catch {
      const half = history.docs.length >> 1;
      if (half === 0) return false;
      while (history.docs.length > half) history.shorten();
    }
  }
}
