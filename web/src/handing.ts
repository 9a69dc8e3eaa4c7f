// Hands text and files to the visitor.

import { create } from "./dom.js";

/** False if the browser refuses. */
export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // The clipboard is closed to pages that are served without HTTPS, but the old command is not.
    const [focused, scratch] = [document.activeElement, create("textarea", {}, text) as HTMLTextAreaElement];
    // Out of the flow and in view, so that selecting it scrolls nothing.
    Object.assign(scratch.style, { position: "fixed", top: "0", opacity: "0" });
    document.body.append(scratch);
    scratch.select();
    const isCopied = document.execCommand("copy");
    scratch.remove();
    if (focused instanceof HTMLElement) focused.focus();
    return isCopied;
  }
  return true;
}

export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  create("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
