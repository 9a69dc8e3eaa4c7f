import { lang } from "../preferences.js";
import { english, type Words } from "./english.js";
import { korean } from "./korean.js";

export const allWords = { en: english, ko: korean };

/** In the language on show. */
export function words(): Words {
  return allWords[lang];
}
