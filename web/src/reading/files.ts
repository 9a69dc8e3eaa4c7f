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

export function pickedFiles(files: Iterable<File>): NamedFile[] {
  const named = [...files].map((blob) => ({ path: blob.webkitRelativePath || blob.name, blob }));
  return sorted(named.filter(({ path }) => !isHidden(path)));
}

export function fileOf(entry: FileSystemEntry): Promise<File> {
  return new Promise((...settle) => (entry as FileSystemFileEntry).file(...settle));
}

export async function childrenOf(folder: FileSystemEntry): Promise<FileSystemEntry[]> {
  const reader = (folder as FileSystemDirectoryEntry).createReader();
  const children: FileSystemEntry[] = [];
  // A folder's entries come a hundred at a time.
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    if (some.length === 0) return children;
    children.push(...some);
  }
}

async function filesIn(entry: FileSystemEntry): Promise<NamedFile[]> {
  const path = entry.fullPath.slice(1);
  if (isHidden(path)) return [];
  if (entry.isFile) return [{ path, blob: await fileOf(entry) }];
  return (await Promise.all((await childrenOf(entry)).map(filesIn))).flat();
}

/** Must be called within the drop's event, after which the browser empties `items`. */
export async function droppedFiles({ items }: DataTransfer): Promise<NamedFile[]> {
  const found = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesIn(entry) : pickedFiles(file ? [file] : []);
  });
  return sorted((await Promise.all(found)).flat());
}
