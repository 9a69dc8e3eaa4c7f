// The release files that the site's host has put beside the page.

import { byId } from "./dom.js";

/** Their checksums are their list. A name of any other shape is no release file. */
const NAME = /(?<=^[0-9a-f]{64} [ *])omok[\w.-]+$/gm;

/** Links to them in the list `release-files`, and shows the element `downloads` if there are any. */
export async function offerDownloads(): Promise<void> {
  const list = await fetch("downloads/SHA256SUMS").then(
    (response) => response.text(),
    () => "",
  );
  for (const name of list.match(NAME) ?? []) {
    const link = Object.assign(document.createElement("a"), { href: `downloads/${name}`, download: name });
    link.textContent = name;
    byId("release-files").appendChild(document.createElement("li")).append(link);
    byId("downloads").hidden = false;
  }
}
