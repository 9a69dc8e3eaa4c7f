// Keeps the visitor's work over a reload, and the address in step with the board.

import type { Desk } from "./desk.js";
import { byId, setText } from "./dom.js";
import type { Doc } from "./model/document.js";
import { History } from "./model/history.js";
import { fromFragment, toFragment } from "./model/link.js";
import { Scene } from "./model/scene.js";
import { loadSession, saveSession } from "./model/session.js";
import { sweep } from "./reading/shelf.js";
import type { Input } from "./views/input.js";
import { words } from "./words/index.js";

/** Browsers limit how often a page may rewrite its address. */
const ADDRESS_PAUSE_MS = 400;

function isReload(): boolean {
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return visit?.type === "reload";
}

export class Memory {
  readonly history: History;
  readonly draft: string | null;
  /** Merely looking at the first example is no work, and leaves no trace. */
  #example: Doc;
  #trouble: "damagedSession" | "unsaved" | null;
  #timer = 0;

  /** Starts from the stored session, a link in the address, or else the `example`. */
  constructor(example: Doc) {
    const stored = loadSession();
    const session = stored === "damaged" ? null : stored;
    const isOwn =
      session &&
      [session.address, isReload() && session.former, toFragment(Scene.of(session.history.doc))].includes(
        location.hash,
      );
    const linked = isOwn ? null : fromFragment(location.hash);
    if (linked) session?.history.push(linked);
    this.history = session?.history ?? History.of(linked ?? example);
    this.draft = session?.draft ?? null;
    this.#example = example;
    this.#trouble = stored === "damaged" ? "damagedSession" : null;
    const data = this.history.docs.map(({ source }) => source?.data);
    sweep(new Set(data.flatMap((files) => (files && "key" in files ? [files.key] : []))));
  }

  follow(desk: Desk, input: Input): void {
    const isUntouched = (): boolean => desk.doc === this.#example && !desk.history.can(1) && !location.hash;
    let former: string | undefined;
    const save = (): void => {
      if (!isUntouched() || input.draft !== null) {
        const isSaved = saveSession({
          history: desk.history,
          draft: input.draft,
          address: location.hash,
          former,
        });
        if (!isSaved) this.#trouble = "unsaved";
        else if (this.#trouble === "unsaved") this.#trouble = null;
      }
      setText(byId("memory"), this.#trouble ? words()[this.#trouble] : "");
    };
    const writeAddress = (): void => {
      const fragment = toFragment(desk.scene);
      if (fragment !== location.hash) former = location.hash;
      history.replaceState(null, "", fragment || location.pathname + location.search);
      save();
    };
    input.onDraft = save;
    desk.watch(() => {
      save();
      clearTimeout(this.#timer);
      if (!isUntouched()) this.#timer = setTimeout(writeAddress, ADDRESS_PAUSE_MS);
    });
    // The address may have been rewritten again by the time that this is heard.
    addEventListener("hashchange", ({ newURL }) => {
      const linked = fromFragment(new URL(newURL).hash);
      if (linked) desk.show(linked);
    });
  }
}
