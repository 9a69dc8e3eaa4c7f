// The progress bar.

import type { Progress } from "omok-referee/grade";
import { byId, setText } from "../dom.js";
import { words } from "./words.js";

export const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(1)} MB`;

export function amountOf(progress: Progress): string {
  if (progress.stage === "download") return `${megabytes(progress.done)} / ${megabytes(progress.total)}`;
  if (progress.stage === "hint") return words().editCount(progress.done, progress.total);
  return progress.stage === "run" ? words().boardCount(progress.done, progress.total) : "";
}

/** With `null`, nothing is under way. */
export function showProgress(progress: Progress | null): void {
  byId("working").hidden = progress === null;
  if (progress === null) return;
  setText(byId("stage"), words().stages[progress.stage]);
  setText(byId("amount"), amountOf(progress));
  const bar = byId("progress", HTMLProgressElement);
  if ("total" in progress) bar.value = progress.done / progress.total;
  else bar.removeAttribute("value");
}
