// One row of the list.

import { create } from "../dom.js";
import { lang } from "../preferences.js";
import type { Row } from "../reading/messages.js";
import { words } from "../words/index.js";

/** The row's file, without the `root` that the list's heading names. */
function fileOf({ file }: Row, root: string): string {
  return file.startsWith(`${root}/`) ? file.slice(root.length + 1) : file;
}

export function searchText(row: Row, root: string): string {
  const names = row.kind === "record" ? [row.black, row.white] : [];
  return [...names, row.file === root ? "" : fileOf(row, root)].join("\n").toLowerCase();
}

function facts(row: Row): string {
  if (row.kind === "unreadable") return row.error.text[lang];
  if (row.kind === "board")
    return `${row.size}×${row.size} · ${words().answerIs(row.answer.trim().replace("\n", ", "))}`;
  const rule = `${words().rules[row.rule]}${row.doubt ? ` (${words()[row.doubt]})` : ""}`;
  return [row.winner && words().won[row.winner], words().moves(row.moves), rule].filter(Boolean).join(" · ");
}

export function drawRow(row: Row, number: number, root: string): HTMLElement {
  // A name that runs from right to left must not move the others.
  const isolated = (text: string | null): HTMLElement => create("bdi", {}, text ?? "?");
  const players =
    row.kind === "record" && (row.black || row.white)
      ? [isolated(row.black), " – ", isolated(row.white)]
      : null;
  const file = fileOf(row, root);
  const unnamed =
    row.kind === "board" ? words().boardNumber(number) : row.kind === "record" ? words().unnamed : "";
  const warning = row.warnings.length > 0 ? [create("b", { class: "warned" }, `${words().warning} `)] : [];
  return create(
    "div",
    { role: "option", title: row.file },
    create("span", { class: "number" }, `${number}`),
    create("span", {}, ...(players ?? [isolated(file || unnamed)])),
    create("span", { class: `status ${row.status}` }, words().filters[row.status]),
    create(
      "span",
      { class: "hint" },
      ...warning,
      ...(players && file && file !== root ? [isolated(file), " · "] : []),
      facts(row),
    ),
  );
}
