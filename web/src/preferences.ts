// The language and the theme: the visitor's choice, else the browser's.

import type { Language } from "omok-referee";
import { byId, onClick } from "./dom.js";
import { type Strings, strings } from "./strings.js";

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
export let words: Strings = strings[lang];

function translate(): void {
  document.documentElement.lang = lang;
  document.title = words.title;
  for (const element of document.querySelectorAll<HTMLElement>(
    "[data-text], [data-label], [data-placeholder]",
  )) {
    const { text, label, placeholder } = element.dataset;
    const say = (key: string): string => String(words[key as keyof Strings]);
    if (text) element.textContent = say(text);
    if (label) element.setAttribute("aria-label", say(label));
    if (placeholder) element.setAttribute("placeholder", say(placeholder));
  }
  const other =
    lang === "en" ? { lang: "ko", textContent: "한국어" } : { lang: "en", textContent: "English" };
  Object.assign(byId("language"), other);
}

export function startPreferences(onLanguage: () => void): void {
  translate();
  onClick("language", () => {
    lang = lang === "en" ? "ko" : "en";
    words = strings[lang];
    stored("lang", lang);
    translate();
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
