import { Board } from "./board.js";
import { core, pack } from "./core.js";
import type { FileEntry } from "./read.js";
import { type AuditOptions, GameRecord } from "./record.js";

/** The table of `omok audit -o audit.csv` for the games among these entries. Boards are left out. */
export function auditTable(entries: Iterable<FileEntry>, options: AuditOptions = {}): string {
  // Without this mark, Excel reads a file in the system's code page.
  const [lines, packed] = [["\ufeff", core.table_header()], pack(options)];
  for (const { file, number, content } of entries) {
    if (content instanceof GameRecord) lines.push(core.table_game(content.raw, file, number, packed));
    else if (!(content instanceof Board) && content.code !== "bad-board" && content.kind !== "other")
      lines.push(core.table_error(content.reasons[options?.lang ?? "en"] ?? "", file, number, packed));
  }
  return lines.join("");
}
