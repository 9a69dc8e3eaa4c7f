// What a language needs: a download, or the command.

import type { Grader, SourceLanguage } from "omok-referee/grade";
import { byId, onClick, setText } from "../dom.js";
import { download } from "../handing.js";
import { lang } from "../preferences.js";
import { LANGUAGES } from "./languages.js";
import { megabytes } from "./progress.js";
import { words } from "./words.js";

export class Guidance {
  #sizes: Partial<Record<SourceLanguage, number>> | null = null;
  #file = "";

  constructor(grader: Grader, code: () => string, onReady: () => void) {
    // If the sizes do not come, grading will say what is wrong.
    grader.downloads().then(
      (sizes) => {
        this.#sizes = sizes;
        onReady();
      },
      () => {},
    );
    onClick("save-code", () => download(this.#file, new Blob([code()])));
  }

  /** `lacks` says that the code, as it stands, uses something that cannot run here. */
  show(language: SourceLanguage | null, lacks: boolean): void {
    const { name, file, tools } = language ? LANGUAGES[language] : { name: "", file: "", tools: "" };
    const size = language ? this.#sizes?.[language] : undefined;
    const isCompiled = language === "c" || language === "cpp";
    const lacksCompiler = this.#sizes !== null && !this.#sizes.c;

    let why = "";
    if (isCompiled && lacksCompiler) why = words().leftOut;
    else if (language === "java" && this.#sizes && !size) why = words().javaLeftOut;
    else if (language && this.#sizes && !size) why = words().cannotRun(name);
    else if (lacks) why = words().commandCan;
    byId("command").hidden = !why;
    this.#file = file;
    setText(byId("command-why"), why);
    // Rust's own tools came with the first step.
    byId("command-tools").hidden = language === "rust";
    Object.assign(byId("tools-link"), { href: tools, textContent: words().commandTools(name) });
    setText(byId("save-code"), words().commandSave(file));
    setText(byId("command-line"), `omok grade ${lang === "ko" ? "--lang ko " : ""}${file}`);

    const hints = [
      size && words().runtimeSize(name, megabytes(size)),
      size && isCompiled && `${words().nativeDiffers} ${words().eitherC}`,
    ];
    setText(
      byId("runtime"),
      !language && lacksCompiler ? words().noCompiler : hints.filter(Boolean).join(" "),
    );
  }
}
