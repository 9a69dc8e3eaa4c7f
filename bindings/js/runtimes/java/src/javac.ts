// The worker that compiles Java, with javac.

import "../../src/serve.js";
import type { Compilation, Lack, Sources } from "../../../src/grade/protocol.js";
import { serve } from "../../src/serve.js";
import { isHarmless, overridesNothing, withoutAnnotations } from "./annotations.js";
import { firstUnchecked, nameOf } from "./checked.js";
import { ClassFile, unpack } from "./classfile.js";
import { instantiate } from "./teavm.js";

interface Diagnostic {
  severity: string;
  fileName: string;
  lineNumber: number;
  message: string;
}

interface Javac {
  setSdk(declarations: Int8Array): void;
  onDiagnostic(listen: (diagnostic: Diagnostic) => void): void;
  clearSourceFiles(): void;
  clearOutputFiles(): void;
  addSourceFile(name: string, text: string): void;
  compile(): boolean;
  listOutputFiles(): string[];
  getOutputFile(name: string): Int8Array;
}

/** The packages of a JDK that are not declared here. */
const UNDECLARED =
  /(?:javax|jdk|sun|com\.sun|org\.(?:w3c|xml|ietf)|java\.(?:awt\.(?!geom)[a-z]+|applet|beans|rmi|sql|net\.[a-z]+|security\.[a-z]+|util\.(?:zip|jar|logging|prefs)))\b[\w.]*/
    .source;
/** An IDE adds such imports by itself, and mostly nothing uses them. */
const STRAY_IMPORT = new RegExp(
  `^[ \\t]*import +(?:static +)?(?!(?:com\\.)?sun\\.(?!source)|jdk)(${UNDECLARED})\\*? *;`,
  "gm",
);

/** Errors that a newer or a whole JDK would not give, each with the name of what is missing. */
const LACKS = [
  new RegExp(`^package (${UNDECLARED}) `),
  /symbol: +method ((?:get|add|remove)(?:First|Last)|reversed|clamp)\(.*\s+location:.*(?:List<|Set<|Math)/,
  /^cannot access (\S+)/,
  /^(.*) (?:is|are) (?:a preview|not supported in)/,
];

let javac: Javac;
let declarations: Map<string, Uint8Array>;
let checked: Set<string>;
let errors: Diagnostic[] = [];

async function start(): Promise<void> {
  const files = ["javac.wasm", "declarations.bin", "checked.txt"].map(async (name) =>
    (await fetch(name)).arrayBuffer(),
  );
  const [module, sdk, list] = (await Promise.all(files)) as [ArrayBuffer, ArrayBuffer, ArrayBuffer];
  declarations = unpack(new Uint8Array(sdk));
  checked = new Set(new TextDecoder().decode(list).split("\n"));
  javac = (await instantiate(module)).createCompiler.value();
  javac.setSdk(new Int8Array(sdk));
  javac.onDiagnostic(({ severity, fileName, lineNumber, message }) => {
    if (severity === "error") errors.push({ severity, fileName, lineNumber, message });
  });
}

function failed({ files }: Sources): Compilation {
  const texts = new Map(files);
  for (const { fileName: file, lineNumber: line, message } of errors) {
    const [name] = LACKS.flatMap((pattern) => pattern.exec(message)?.[1] ?? []);
    if (name) return lacking({ name, file, line });
    const symbol = /^cannot find symbol\s+symbol: +\w+ (\w+)/.exec(message)?.[1];
    const imports = [...(texts.get(file) ?? "").matchAll(STRAY_IMPORT)].map(([, imported = ""]) => imported);
    const provider =
      symbol && imports.find((imported) => imported.endsWith(`.${symbol}`) || imported.endsWith("."));
    if (provider) return lacking({ name: provider.replace(/\.$/, ".*"), file, line });
  }
  const messages = errors.map(({ fileName, lineNumber, message }) => {
    const [title, ...details] = message.split("\n");
    const code = texts.get(fileName)?.split("\n")[lineNumber - 1] ?? "";
    return [`${fileName}:${lineNumber}: error: ${title}`, code, ...details, ""].join("\n");
  });
  return { messages: messages.join(""), program: null };
}

const lacking = (lack: Lack): Compilation => ({ messages: "", program: null, lack });

function compile(sources: Sources): Compilation {
  const files = sources.files.map(([path, source]) => ({ path, ...withoutAnnotations(source) }));
  javac.clearSourceFiles();
  javac.clearOutputFiles();
  errors = [];
  for (const { path, text, annotations } of files) {
    const other = annotations.find((annotation) => !isHarmless(annotation));
    if (other) return lacking({ name: `@${other.name}`, file: path, line: other.line });
    javac.addSourceFile(path, text.replace(STRAY_IMPORT, ""));
  }
  if (!javac.compile()) return failed(sources);

  const classes = new Map(
    javac
      .listOutputFiles()
      .map((name) => [name.replace(/\.class$/, ""), new Uint8Array(javac.getOutputFile(name))]),
  );
  const program = new Map([...classes].map(([name, bytes]) => [name, new ClassFile(bytes)]));
  const find = (name: string): ClassFile | undefined => {
    const declared = declarations.get(name);
    return declared ? new ClassFile(declared) : program.get(name);
  };
  for (const { path, annotations } of files) {
    const own = [...program.values()].filter((file) =>
      `/${path}`.endsWith(`/${file.text(file.attribute("SourceFile") ?? 0)}`),
    );
    for (const { line } of annotations.filter((annotation) => overridesNothing(annotation, own, find))) {
      const message = "method does not override or implement a method from a supertype";
      errors.push({ severity: "error", fileName: path, lineNumber: line, message });
    }
  }
  if (errors.length > 0) return failed(sources);
  const use = firstUnchecked(program, checked);
  if (use) return lacking({ name: nameOf(use), file: use.file, line: use.line });
  return { messages: "", program: { classes, mainClass: sources.mainClass } };
}

serve({ start, compile });
