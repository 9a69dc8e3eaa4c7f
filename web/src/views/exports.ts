// Copying, sharing and downloading, with a word wherever one of them holds less or more than is on show.

import { readRecord } from "omok-referee";
import type { Desk } from "../desk.js";
import { byId, messageOf, onClick, setEnabled, setText } from "../dom.js";
import { copy, download } from "../handing.js";
import { recordedOf } from "../model/document.js";
import { toFragment } from "../model/link.js";
import type { Scene } from "../model/scene.js";
import { isApart, sgfSize, toSgf } from "../model/sgf.js";
import { words } from "../words/index.js";
import type { Library } from "./library.js";
import { offersOf } from "./read-as.js";
import type { Table } from "./table.js";

/** The picture with two pixels to a unit, as the command line draws it. */
async function png(svg: Blob): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(2 * image.width, 2 * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

function flash(message: string): void {
  setText(byId("flash"), message);
}

function renderAnswer({ verdict, rule }: Scene): void {
  const foulWinner = verdict?.reason === "foul" && verdict.winner;
  setText(byId("answer-title"), words()[rule === "standard" ? "answer" : "answerUnderRule"]);
  setText(byId("answer"), verdict?.answer ?? "");
  setText(byId("answer-note"), foulWinner ? words().wonByFoul(foulWinner) : "");
  setEnabled("copy-answer", verdict !== null);
}

function caveats(scene: Scene): string[] {
  const { line, record, doc, outside, opening, rule } = scene;
  const size = sgfSize(scene);
  const isOpenAtEnd = !doc.position && line.move === line.last && !scene.fault && scene.openGame;
  return [
    isOpenAtEnd && record?.game({ rule }).outcome && words().endingNotInLink,
    opening?.offers.length && opening.game.moves.length < 5 && words().offersNotInSgf,
    line.move < line.last && words().sgfIsWhole(line.move, line.last),
    outside > 0 ? words().wholeInLink : size !== scene.size && words().sgfSize(size),
    record && doc.position && (isApart(scene) ? words().sgfWithoutRecord : words().sgfOfBranch),
  ].filter((text) => typeof text === "string");
}

export function startExports(desk: Desk, table: Table, library: Library): void {
  const offer = (id: string, act: (scene: Scene) => unknown): void =>
    onClick(id, async () => {
      flash("");
      try {
        await act(desk.scene);
      } catch (error) {
        flash(messageOf(error));
      }
    });
  const offerCopy = (id: string, text: (scene: Scene) => string, said = (_: Scene) => words().copied): void =>
    offer(id, async (scene) => {
      const wanted = text(scene);
      if (!(await copy(wanted))) prompt(words().copyByHand, wanted);
      else if (scene === desk.scene) flash(said(scene));
    });
  const svg = (): Blob => new Blob([table.picture], { type: "image/svg+xml" });

  offerCopy("copy-answer", () => byId("answer").textContent);
  offerCopy("share", (scene) => new URL(toFragment(scene), location.href).href);
  offerCopy(
    "copy-board",
    ({ board }) => board.toString(),
    ({ rule }) => (rule === "standard" ? words().copied : words().copiedWithoutRule(words().rules[rule])),
  );
  offer("svg", () => download("omok.svg", svg()));
  offer("png", async () => download("omok.png", await png(svg())));
  offer("sgf", async (scene) => {
    const [recorded, { entry }] = [recordedOf(scene.doc), scene.doc];
    if (entry?.warnings.some(({ setting }) => setting === "encoding")) {
      byId("flash").replaceChildren(words().garbled, ...offersOf({ setting: "encoding", stones: null }));
      return;
    }
    // The document holds a record's main line, and the worker its variations.
    const whole = recorded && entry && (await library.sgf(entry.index));
    if (recorded && !whole) flash(words().mainLineOnly);
    const text = toSgf(scene, whole ? readRecord(whole) : scene.record);
    download("omok.sgf", new Blob([text], { type: "application/x-go-sgf" }));
  });

  desk.watch((scene) => {
    flash("");
    renderAnswer(scene);
    const hasPosition = scene.position !== null;
    for (const id of ["copy-board", "svg", "png"]) setEnabled(id, hasPosition);
    for (const id of ["share", "sgf"]) setEnabled(id, hasPosition || scene.outside > 0);
    setText(byId("caveats"), caveats(scene).join(" "));
  });
}
