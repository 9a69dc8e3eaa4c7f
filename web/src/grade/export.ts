// The files of a class's export, from a drop or a picker.

import type { ExportFile } from "omok-referee/grade";
import { childrenOf, fileOf } from "../reading/files.js";

export const pickedExport = (files: Iterable<File>): ExportFile[] =>
  [...files].map((blob) => ({ path: blob.webkitRelativePath || blob.name, blob }));

/** A folder is listed too, as an empty one is a student's. */
async function listed(entry: FileSystemEntry, depth: number): Promise<ExportFile[]> {
  const path = entry.fullPath.slice(1);
  if (entry.isFile) return [{ path, blob: await fileOf(entry) }];
  // These can hold a hundred thousand files, of which none is graded.
  const isSkipped = depth > 0 && /^(\..*|node_modules|site-packages)$/.test(entry.name);
  const children = isSkipped ? [] : await childrenOf(entry);
  return [
    { path: `${path}/` },
    ...(await Promise.all(children.map((child) => listed(child, depth + 1)))).flat(),
  ];
}

/** Must be called within the drop's event, after which the browser empties `items`. */
export async function droppedExport({ items }: DataTransfer): Promise<ExportFile[]> {
  const found = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? listed(entry, 0) : pickedExport(file ? [file] : []);
  });
  return (await Promise.all(found)).flat();
}

/** One loose file is somebody's own solution, unless it is a zip archive. */
export function isExport({ items, files }: DataTransfer): boolean {
  return (
    files.length > 1 ||
    /\.zip$/i.test(files[0]?.name ?? "") ||
    items[0]?.webkitGetAsEntry()?.isDirectory === true
  );
}
