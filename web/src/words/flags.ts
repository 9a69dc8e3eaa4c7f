// The readers name the command's flag that settles a doubt. The page has a field or a list in its place.

import type { Language } from "omok-referee";

/** In Korean, each ends as the flag does when it is read aloud, so that the particle after it still fits. */
interface Controls {
  stones(value: string | undefined): string;
  rule: string;
  size: string;
  encoding: string;
}

const CONTROLS: Record<Language, Controls> = {
  en: {
    stones: (value) => `${value ? `“${value}” in ` : ""}the field “Symbols of Black, White”`,
    rule: "the list “Rule”",
    size: "the list “Size”",
    encoding: "the omok command's --encoding",
  },
  ko: {
    stones: (value) => `“흑, 백의 기호” 칸${value ? `에 “${value}” 값` : ""}`,
    rule: "“규칙” 메뉴",
    size: "“크기” 메뉴",
    encoding: "omok 명령의 --encoding",
  },
};

/** A reader's sentence as the page says it. */
export function onPage(said: Readonly<Record<Language, string>>, lang: Language): string {
  const controls = CONTROLS[lang];
  return said[lang]
    .replace(/--stones(?: '(.*)'| (\S+,\S+))?(?: 옵션)?/, (_, quoted, plain) =>
      controls.stones(quoted ?? plain),
    )
    .replace(/--(rule|size|encoding)\b/, (_, flag: "rule" | "size" | "encoding") => controls[flag]);
}
