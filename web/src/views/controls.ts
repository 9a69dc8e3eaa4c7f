// The buttons, the slider and the keys that move through a game and its history.

import type { Desk } from "../desk.js";
import { byId, isTextField, onClick, setAttribute, setEnabled, setText } from "../dom.js";
import { cleared, withOtherTurn } from "../model/edits.js";
import { frameOf } from "../model/study.js";
import { lang } from "../preferences.js";
import { words } from "../words/index.js";

/** What the slider moves through: the line of a search if one is on show, and else the game. */
function stepsOf({ scene, study }: Desk): { at: number; last: number } {
  return study ? { at: study.move, last: study.answer.line.length } : scene.steps;
}

function seek(desk: Desk, wanted: number): void {
  const { at, last } = stepsOf(desk);
  if (wanted === at || wanted < 0 || wanted > last) return;
  if (desk.study) desk.present({ ...desk.study, move: wanted });
  else desk.seek(wanted);
}

function step(desk: Desk, by: number): void {
  seek(desk, stepsOf(desk).at + by);
}

function shortcut(desk: Desk, event: KeyboardEvent): void {
  const target = event.target as Element;
  if (event.defaultPrevented || event.altKey || isTextField(target)) return;
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) {
    // By the key's place if it types no Latin letter, as with a Korean layout.
    const letter = /^[a-z]$/.test(key) ? key : event.code.replace("Key", "").toLowerCase();
    if (letter !== "z" && letter !== "y") return;
    desk.go(letter === "y" || event.shiftKey ? 1 : -1);
  } else if (/^arrow(left|right)$/.test(key) && !target.matches("input, select")) {
    step(desk, key === "arrowleft" ? -1 : 1);
  } else {
    return;
  }
  event.preventDefault();
}

function renderStepper(desk: Desk): void {
  const [{ at, last }, { study, scene }] = [stepsOf(desk), desk];
  const slider = byId("move", HTMLInputElement);
  const count = study ? `${at} / ${last}` : `${scene.line.move} / ${scene.line.last}`;
  const note = study && at > 0 && frameOf(study)[lang].notes[at - 1]?.text;
  setAttribute(slider, "aria-valuetext", note || (scene.opening ? count : ""));
  byId("stepper").hidden = last === 0;
  slider.max = `${last}`;
  slider.value = `${at}`;
  setText(byId("move-count"), count);
  setEnabled("back", at > 0);
  setEnabled("forward", at < last);
}

/** Once there are moves, the verdict says whose turn it is. Until then it can be changed. */
function renderTurn({ scene: { line, openGame, opening }, study }: Desk): void {
  byId("turn").hidden = line.last > 0 || !openGame || opening !== null || study !== null;
  if (!openGame) return;
  byId("turn-stone").className = `stone ${openGame.turn}`;
  setText(byId("turn-text"), words().toMove(openGame.turn));
  setText(byId("swap"), words().letMove(openGame.turn === "black" ? "white" : "black"));
}

export function startControls(desk: Desk): void {
  onClick("undo", () => desk.go(-1));
  onClick("redo", () => desk.go(1));
  onClick("clear", () => desk.show(cleared(desk.scene)));
  onClick("back", () => step(desk, -1));
  onClick("forward", () => step(desk, 1));
  onClick("swap", () => desk.scene.position && desk.edit(withOtherTurn(desk.scene, desk.scene.position)));
  const slider = byId("move", HTMLInputElement);
  slider.addEventListener("input", () => seek(desk, slider.valueAsNumber));
  document.addEventListener("keydown", (event) => shortcut(desk, event));
  desk.watch((scene) => {
    setEnabled("undo", desk.history.can(-1));
    setEnabled("redo", desk.history.can(1));
    setEnabled("pass", scene.openGame !== null && !scene.isInOpening && !desk.study?.move);
    renderStepper(desk);
    renderTurn(desk);
  });
}
