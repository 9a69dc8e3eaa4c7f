// The buttons that search for a forced win or for defences, and those that act on the answer.

import type { Desk } from "../desk.js";
import { byId, onClick, revealBoard, setText } from "../dom.js";
import { download } from "../handing.js";
import { withMoves } from "../model/edits.js";
import type { Scene } from "../model/scene.js";
import { studyOf } from "../model/study.js";
import type { Question } from "../solving/messages.js";
import { Searcher } from "../solving/searcher.js";
import { words } from "../words/index.js";

/** How many times the work of the last search a longer one may do. */
const LONGER = 10;

export function startSolving(desk: Desk): void {
  const searcher = new Searcher();
  /** The scene of the latest search, and what to say if that gave no answer. */
  let asked: Scene | null = null;
  let trouble: (() => string) | null = null;

  const render = (): void => {
    const [{ scene, study }, { isBusy }] = [desk, searcher];
    const [group, isIdle] = [byId("solving"), !isBusy && !study];
    const hadFocus = group.contains(document.activeElement);
    const shown = {
      solving: scene.openGame && !scene.isInOpening,
      "find-win": isIdle,
      "find-defences": isIdle,
      searching: isBusy,
      "stop-search": isBusy,
      "leave-study": study,
      "search-longer": study?.answer.exhausted,
      "play-line": study?.answer.kind === "win" && study.move > 0,
      "save-proof": study?.answer.proof,
    };
    for (const [id, isShown] of Object.entries(shown)) byId(id).hidden = !isShown;
    setText(byId("search-note"), isBusy ? words().searching : (trouble?.() ?? ""));
    // A button that goes hands the keyboard to the first that is left.
    if (hadFocus && !group.querySelector(":focus:not([hidden])")) {
      group.querySelector<HTMLElement>("button:not([hidden])")?.focus({ preventScroll: true });
    }
  };

  const ask = (kind: Question["kind"], nodes?: number): void => {
    const { openGame, coordinates } = desk.scene;
    if (!openGame) return;
    [asked, trouble] = [desk.scene, null];
    searcher.ask({ kind, game: openGame.toJSON(), coordinates, nodes }, (reply) => {
      if ("failure" in reply) trouble = () => words().searchFailed[reply.failure];
      desk.present("answer" in reply ? studyOf(reply.answer) : null);
      if (desk.study) revealBoard();
    });
    desk.present(null);
  };

  onClick("find-win", () => ask("win"));
  onClick("find-defences", () => ask("defences"));
  onClick("search-longer", () => {
    const answer = desk.study?.answer;
    if (answer?.exhausted) ask(answer.kind, answer.exhausted * LONGER);
  });
  onClick("stop-search", () => {
    searcher.stop();
    trouble = () => words().searchStopped;
    render();
  });
  onClick("leave-study", () => desk.present(null));
  document.addEventListener("keydown", ({ key }) => key === "Escape" && desk.study && desk.present(null));
  onClick("play-line", () => {
    const { scene, study } = desk;
    if (scene.position && study)
      desk.edit(withMoves(scene, scene.position, study.answer.line.slice(0, study.move)));
  });
  onClick("save-proof", () =>
    download("omok-proof.sgf", new Blob([desk.study?.answer.proof ?? ""], { type: "application/x-go-sgf" })),
  );

  desk.watch((scene) => {
    // An answer about another position must never arrive.
    if (scene !== asked) {
      searcher.stop();
      trouble = null;
    }
    render();
  });
}
