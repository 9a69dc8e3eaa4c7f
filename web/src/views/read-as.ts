// The controls that say what an input cannot say for itself, and the buttons that lead to them.

import { forms, rules, type Setting, sizes } from "omok-referee";
import { byId, linkButton, setOptions } from "../dom.js";
import type { Remark, Told } from "../model/document.js";
import { words } from "../words/index.js";

const ENCODINGS = [
  "UTF-8",
  "CP949",
  "GBK",
  "Big5",
  "Shift_JIS",
  "windows-1251",
  "windows-1252",
  "windows-1258",
  "UTF-16LE",
];
const LISTS = ["form", "encoding", "size", "rule"] as const;

function control(setting: Setting): HTMLInputElement | HTMLSelectElement {
  return byId(setting === "stones" ? setting : `read-${setting}`) as HTMLInputElement;
}

export function openReadAs(): void {
  byId("read-as", HTMLDetailsElement).open = true;
}

/** What the controls say. */
export function told(): Told {
  const chosen = LISTS.filter((name) => control(name).value).map((name) => {
    const { value } = control(name);
    return [name, name === "size" ? Number(value) : value];
  });
  return { stones: control("stones").value.trim() || null, named: Object.fromEntries(chosen) };
}

/** Whether that is meant for every file, and not only for the one on show. */
export function isForAll(): boolean {
  return byId("every-file", HTMLInputElement).checked;
}

/** `scope` is `null` if the input is one file, or a text. */
export function showTold(source: Told | null, scope: "one" | "all" | null): void {
  byId("scope").hidden = scope === null;
  byId("every-file", HTMLInputElement).checked = scope !== "one";
  control("stones").value = source?.stones ?? "";
  for (const name of LISTS) control(name).value = `${source?.named?.[name] ?? ""}`;
}

/** Fills the lists in the language on show. */
export function renderReadAs(): void {
  const options: Record<(typeof LISTS)[number], [string, string][]> = {
    form: forms.map((form) => [form, words().forms[form] ? `${form}: ${words().forms[form]}` : form]),
    encoding: ENCODINGS.map((name) => [
      name,
      words().scripts[name] ? `${words().scripts[name]} (${name})` : name,
    ]),
    size: sizes.map((side) => [`${side}`, `${side}×${side}`]),
    rule: rules.map((rule) => [rule, words().rules[rule]]),
  };
  for (const name of LISTS) {
    const list = control(name) as HTMLSelectElement;
    setOptions(list, [["", words().asGiven], ...options[name]], list.value);
  }
}

/** Buttons that take the symbols which a remark suggests, and that lead to the control which would help. */
export function offersOf({ stones, setting }: Omit<Remark, "text">): (Node | string)[] {
  const take = (): void => {
    control("stones").value = stones ?? "";
    control("stones").dispatchEvent(new Event("change", { bubbles: true }));
  };
  const lead = (name: Setting): void => {
    openReadAs();
    control(name).focus();
  };
  return [
    ...(stones ? [" ", linkButton(words().readAs(stones), take)] : []),
    ...(setting ? [stones ? " · " : " ", linkButton(words().choose[setting], () => lead(setting))] : []),
  ];
}
