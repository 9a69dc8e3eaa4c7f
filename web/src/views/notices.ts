// Which game the verdict is about, and all that the document holds which the board does not show.

import type { Desk } from "../desk.js";
import { byId, create, linkButton, onClick, setText, withPoints } from "../dom.js";
import { toldOf, withoutBranch } from "../model/document.js";
import { withoutStonesOutside } from "../model/edits.js";
import { moverOf, sizeOf } from "../model/position.js";
import type { Scene } from "../model/scene.js";
import { lang } from "../preferences.js";
import { words } from "../words/index.js";
import { offersOf } from "./read-as.js";

/** Each pass on show, with its move's number. */
function passes({ position, played }: Scene): { text: string; isLast: boolean }[] {
  const moves = position?.moves ?? [];
  return [...moves.entries()].flatMap(([index, move]) => {
    if (move !== "pass" || !position) return [];
    const number = played - moves.length + index + 1;
    return [{ text: words().passed(moverOf(position, index), number), isLast: number === played }];
  });
}

function caption(scene: Scene): (Node | string)[] {
  const { doc, record } = scene;
  const { entry } = doc;
  const [black, white] = [record?.player("black"), record?.player("white")];
  const parts = [
    passes(scene).find(({ isLast }) => isLast)?.text,
    entry && doc.position && words().branch,
    entry && !entry.isAlone && words().number(entry.index + 1),
    (black || white) && `\u2068${black ?? "?"}\u2069 – \u2068${white ?? "?"}\u2069`,
    entry?.file,
  ];
  // A name that runs from right to left must not move the others.
  return parts
    .filter(Boolean)
    .flatMap((part, index) => [index ? " · " : "", create("bdi", {}, part as string)]);
}

function notices(desk: Desk): (Node | string)[][] {
  const { scene, doc } = desk;
  const { line, outside } = scene;
  const [later, home] = [line.given - line.last, sizeOf(line.shown)];
  const content = doc.entry?.content;
  const { stones, named } = doc.source ? toldOf(doc.source, doc.entry?.file) : { stones: null };
  const told = [stones, ...Object.values(named ?? {})].filter(Boolean);
  const said = [
    later > 0 && line.move === line.last && words().laterMoves(later),
    told.length > 0 && words().chosen(told.join(" · ")),
    passes(scene)
      .filter(({ isLast }) => !isLast)
      .map(({ text }) => text)
      .join(" "),
  ];
  const cropped = [
    `${words().outsideKept} `,
    linkButton(words().backToSize(home), () => desk.show({ ...doc, size: home })),
    " ",
    linkButton(words().removeOutside, () => desk.edit(withoutStonesOutside(scene))),
  ];
  return [
    ...(outside > 0 ? [cropped] : []),
    ...(content?.kind === "unreadable" ? [content.error] : (doc.entry?.warnings ?? [])).map((remark) => [
      remark.text[lang],
      ...offersOf(remark),
    ]),
    ...said.flatMap((text) => (text ? [withPoints(text)] : [])),
  ];
}

export function startNotices(desk: Desk): void {
  onClick("return", () => {
    desk.show(withoutBranch(desk.doc), "branchLeft");
    byId("undo").focus({ preventScroll: true });
  });
  desk.watch((scene) => {
    byId("caption").replaceChildren(...caption(scene));
    byId("return").hidden = !(scene.doc.entry && scene.doc.position);
    setText(byId("return"), scene.record ? words().backToRecord : words().backToBoard);
    const [list, items] = [byId("notices"), notices(desk).map((nodes) => create("p", {}, ...nodes))];
    // A live region would repeat what was put in again, but a button must act on the latest document.
    const isSame = list.textContent === items.map((item) => item.textContent).join("");
    if (!isSame || list.querySelector("button")) list.replaceChildren(...items);
  });
}
