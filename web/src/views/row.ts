// One row of the list.

import { create } from "../dom.js";
import { lang } from "../preferences.js";
import type { Row } from "../reading/messages.js";
import { words } from "../words/index.js";

/** The row's file, without the `root` that the list's heading names. */
export function fileOf({ file }: Row, root: string): string {
  return file.startsWith(`${root}/`) ? file.slice(root.length + 1) : file;
}

// A name that runs from right to left must not move the others.
const isolated = (text: string | null): HTMLElement => create("bdi", {}, text ?? "?");

function joined(parts: (string | false | null | undefined)[]): (Node | string)[] {
  return parts.filter(Boolean).flatMap((part, index) => [index ? " · " : "", isolated(part as string)]);
}

/** The line under the names, and the smaller one under that. */
function facts(row: Row, file: string | null): [string[], (string | false | null | undefined)[]] {
  if (row.kind === "unreadable") return [[], [row.error.text[lang], row.isLast && words().notAllRead]];
  if (row.kind === "board")
    return [[], [`${row.size}×${row.size}`, words().answerIs(row.answer.trim().replace("\n", ", "))]];
  const { date, round, event } = row.about;
  const recorded = words().results[row.recorded ?? (row.isUnclear ? "unclear" : "none")];
  const rule = `${words().rules[row.rule]}${row.doubt ? ` (${words()[row.doubt]})` : ""}`;
  return [
    [words().recordedIs(recorded), words().resultIs(words().results[row.result ?? "none"])],
    [date, round && words().round(round), event, words().moves(row.moves), rule, file],
  ];
}

export function drawRow(row: Row, number: number, root: string): HTMLElement {
  const players =
    row.kind === "record" && (row.black || row.white)
      ? [isolated(row.black), " – ", isolated(row.white)]
      : null;
  const file = fileOf(row, root);
  const unnamed =
    row.kind === "board" ? words().boardNumber(number) : row.kind === "record" ? words().unnamed : "";
  const [results, others] = facts(row, players && file !== root ? file : null);
  const warning = row.warnings.length > 0 ? [create("b", { class: "warned" }, `${words().warning} `)] : [];
  return create(
    "div",
    { role: "option", title: [...others, players ? "" : row.file].filter(Boolean).join("\n") },
    create("span", { class: "number" }, `${number}`),
    create("span", {}, ...(players ?? [isolated(file || unnamed)])),
    create("span", { class: `status ${row.status}` }, words().filters[row.status]),
    create("span", { class: "results" }, results.join(" · ")),
    create("span", { class: "hint" }, ...warning, ...joined(others)),
  );
}
