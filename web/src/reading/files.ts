// The files of a drop or a picker, folders included.

import type { NamedFile } from "./messages.js";

/** In the order of a file manager, so that 2.in comes before 10.in. */
function sorted(files: NamedFile[]): NamedFile[] {
  const { compare } = new Intl.Collator("en", { numeric: true });
  return files.sort((a, b) => compare(a.path, b.path));
}

/** Inside a folder, hidden files belong to the system and not to the visitor. */
function isHidden(path: string): boolean {
  return path.includes("/.");
}

/** A folder has no blob. */
export type Listed = NamedFile | { path: string };

export const picked = (files: Iterable<File>): NamedFile[] =>
  [...files].map((blob) => ({ path: blob.webkitRelativePath || blob.name, blob }));

/** The files of the visitor's own, in order. */
export const visible = (all: Listed[]): NamedFile[] =>
  sorted(all.filter((file): file is NamedFile => "blob" in file && !isHidden(file.path)));

async function childrenOf(folder: FileSystemEntry): Promise<FileSystemEntry[]> {
  const reader = (folder as FileSystemDirectoryEntry).createReader();
  const children: FileSystemEntry[] = [];
  // A folder's entries come a hundred at a time.
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    if (some.length === 0) return children;
    children.push(...some);
  }
}

/** A folder is listed too, as an empty one may be a student's. */
async function listed(entry: FileSystemEntry, depth: number): Promise<Listed[]> {
  const path = entry.fullPath.slice(1);
  if (entry.isFile) {
    return [
      { path, blob: await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle)) },
    ];
  }
  // These can hold a hundred thousand files, of which none is wanted.
  const isSkipped = depth > 0 && /^(\..*|node_modules|site-packages)$/.test(entry.name);
  const children = isSkipped ? [] : await childrenOf(entry);
  const below = await Promise.all(children.map((child) => listed(child, depth + 1)));
  return [{ path: `${path}/` }, ...below.flat()];
}

/** Must be called within the drop's event, after which the browser empties `items`. */
export async function dropped({ items }: DataTransfer): Promise<Listed[]> {
  const found = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? listed(entry, 0) : picked(file ? [file] : []);
  });
  return (await Promise.all(found)).flat();
}
