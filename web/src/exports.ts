// Copying, sharing and downloading what is on the table.

import { GameRecord } from "omok-referee";
import { byId, create, onClick, toast } from "./dom.js";
import { toFragment } from "./link.js";
import { words } from "./preferences.js";
import { boardOf, gameOf, type Scene } from "./scene.js";
import type { Table } from "./table.js";

async function copy(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // The clipboard is closed to pages that are served without HTTPS, but the old command is not.
    const [focused, scratch] = [document.activeElement, create("textarea", {}, text) as HTMLTextAreaElement];
    byId("toast").append(scratch);
    scratch.select();
    const isCopied = document.execCommand("copy");
    scratch.remove();
    if (focused instanceof HTMLElement) focused.focus();
    if (!isCopied) {
      prompt(words.copyByHand, text);
      return;
    }
  }
  toast(words.copied);
}

function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  create("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The picture with two pixels to a unit, as the command line draws it. */
async function png(svg: Blob): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(2 * image.width, 2 * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

function recordOf(scene: Scene): GameRecord {
  if (scene.kind === "record") return scene.record;
  return scene.kind === "game"
    ? GameRecord.fromGame(gameOf(scene))
    : GameRecord.fromBoard(scene.board, { rule: scene.rule });
}

export function startExports(table: Table): void {
  const svg = (): Blob => new Blob([table.explanation.svg], { type: "image/svg+xml" });
  onClick("copy-answer", () => copy(byId("answer").textContent));
  onClick("copy-board", () => copy(boardOf(table.scene).toString()));
  onClick("share", () => copy(new URL(toFragment(table.scene), location.href).href));
  onClick("svg", () => download("omok.svg", svg()));
  onClick("png", async () => download("omok.png", await png(svg())));
  onClick("sgf", () =>
    download(
      "omok.sgf",
      new Blob([recordOf(table.scene).write("sgf").text], { type: "application/x-go-sgf" }),
    ),
  );
}
