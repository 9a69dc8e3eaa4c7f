/** The element with this id, which must be of this kind. */
export function byId<T extends HTMLElement = HTMLElement>(id: string, kind?: new () => T): T {
  const element = document.getElementById(id);
  if (!element || (kind && !(element instanceof kind))) throw new Error(`the page lacks #${id}`);
  return element as T;
}

/** A new element. Strings among its children stay text. */
export function create(
  tag: string,
  attributes: Record<string, string>,
  ...children: (Node | string)[]
): HTMLElement {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** Leaves text that is right alone, so that a live region does not repeat itself. */
export function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** An empty value removes it. */
export function setAttribute(element: Element, name: string, value: string | undefined): void {
  if (value) element.setAttribute(name, value);
  else element.removeAttribute(name);
}

/** Unlike `disabled`, this lets a button keep the keyboard's focus. */
export function setEnabled(id: string, enabled: boolean): void {
  byId(id).setAttribute("aria-disabled", String(!enabled));
}

export function onClick(id: string, act: () => unknown): void {
  const button = byId(id);
  button.addEventListener("click", () => {
    if (button.getAttribute("aria-disabled") !== "true") act();
  });
}

/** Gives a list its options, as values and labels. An open list stays open if they are the same. */
export function setOptions(select: HTMLSelectElement, options: [string, string][], value: string): void {
  const current = [...select.options].map((option) => [option.value, option.text]);
  if (JSON.stringify(current) !== JSON.stringify(options)) {
    select.replaceChildren(...options.map(([value, label]) => new Option(label, value)));
  }
  select.value = value;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Brings elements into view. If there is no room for all, the last one wins. */
export function reveal(...ids: string[]): void {
  for (const id of ids) byId(id).scrollIntoView({ block: "nearest" });
}

/** The board or its verdict may have scrolled out of sight. */
export function revealBoard(): void {
  reveal("picture", "ruling");
}

/** A button that reads as a link. */
export function linkButton(label: string, act: () => void): HTMLElement {
  const button = create("button", { type: "button", class: "link" }, label);
  button.addEventListener("click", act);
  return button;
}

/** Text whose names of points are set in a type that tells l12 from I12. */
export function withPoints(text: string): (Node | string)[] {
  return text
    .split(/\b([a-z]\d\d?)\b/)
    .map((part, index) => (index % 2 ? create("span", { class: "point" }, part) : part));
}

/** Keys that are pressed here are typing, and no shortcuts. */
export function isTextField(target: EventTarget | null): boolean {
  return target instanceof Element && target.matches("textarea, [type=search], [type=text]");
}
