// The language and the theme: the visitor's choice, else the browser's.

import type { Language } from "omok-referee";
import { byId, onClick } from "./dom.js";

type Labels = { title: string } & Record<string, unknown>;

/** Storage can be turned off, and then a choice lasts only for the visit. */
function stored(key: string, value?: string): string | null {
  try {
    if (value) localStorage.setItem(`omok-${key}`, value);
    return localStorage.getItem(`omok-${key}`);
  } catch {
    return null;
  }
}

export let lang: Language = /^ko\b/.test(stored("lang") ?? navigator.language) ? "ko" : "en";

/** Fills in the labels that the HTML names by `data-text`, `data-label` and `data-placeholder`. */
function translate(words: Labels): void {
  document.documentElement.lang = lang;
  document.title = words.title;
  for (const element of document.querySelectorAll<HTMLElement>(
    "[data-text], [data-label], [data-placeholder]",
  )) {
    const { text, label, placeholder } = element.dataset;
    const say = (key: string): string => String(words[key]);
    if (text) element.textContent = say(text);
    if (label) element.setAttribute("aria-label", say(label));
    if (placeholder) element.setAttribute("placeholder", say(placeholder));
  }
  const other =
    lang === "en" ? { lang: "ko", textContent: "한국어" } : { lang: "en", textContent: "English" };
  Object.assign(byId("language"), other);
}

export function startPreferences(strings: Record<Language, Labels>, onLanguage: () => void): void {
  translate(strings[lang]);
  onClick("language", () => {
    lang = lang === "en" ? "ko" : "en";
    stored("lang", lang);
    translate(strings[lang]);
    onLanguage();
  });

  const system = matchMedia("(prefers-color-scheme: dark)");
  let theme = stored("theme");
  const isDark = (): boolean => (theme ? theme === "dark" : system.matches);
  const paint = (): void => {
    if (theme) document.documentElement.dataset.theme = theme;
    byId("theme").setAttribute("aria-pressed", String(isDark()));
  };
  paint();
  system.addEventListener("change", paint);
  onClick("theme", () => {
    theme = isDark() ? "light" : "dark";
    stored("theme", theme);
    paint();
  });
}
