// A search's answer, laid over the scene that was asked about. It is never part of the document.

import { Board, type Color } from "omok-referee";
import type { Answer, Frame } from "../solving/messages.js";
import type { Scene } from "./scene.js";

export interface Study {
  readonly answer: Answer;
  /** How many moves of the line are on show. */
  readonly move: number;
}

/** A win is shown whole. Defences are shown before the threat that they stop. */
export function studyOf(answer: Answer): Study {
  return { answer, move: answer.kind === "win" ? answer.line.length : 0 };
}

export function frameOf({ answer, move }: Study): Frame {
  return answer.frames[move] as Frame;
}

/** The side that begins the line. */
export function attackerOf({ answer }: Study, { game }: Scene): Color {
  return (game?.turn === "black") === (answer.kind === "win") ? "black" : "white";
}

/** The scene's stones, and those of the line so far. */
export function boardOfStudy(study: Study, scene: Scene): Board {
  const [board, first] = [Board.from(scene.board), attackerOf(study, scene) === "black" ? 0 : 1];
  for (const [index, move] of study.answer.line.slice(0, study.move).entries()) {
    if (move !== "pass") board.set(move, (first + index) % 2 ? "white" : "black");
  }
  return board;
}
