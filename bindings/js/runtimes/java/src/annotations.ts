// This javac crashes on annotations, so they are blanked, and `@Override` is checked here.

import { BRIDGE, type ClassFile, type Member, PRIVATE, STATIC } from "./classfile.js";

/** Comments, strings and characters, which may hold anything. */
const QUOTED = /\/\/.*|\/\*[\s\S]*?\*\/|"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;
const ANNOTATION = /@\s*([\w.]+)(\s*\([^()]*\))?/g;
/** They change nothing that a program does. */
const HARMLESS = ["Override", "SuppressWarnings", "FunctionalInterface", "Deprecated", "SafeVarargs"];

export interface Annotation {
  name: string;
  line: number;
  /** The name that stands before the next bracket. */
  method: string;
}

const blank = (text: string): string => text.replace(/[^\n]/g, " ");
const lineOf = (text: string, at: number): number => text.slice(0, at).split("\n").length;

/** The source with spaces in place of its annotations, and those. */
export function withoutAnnotations(source: string): { text: string; annotations: Annotation[] } {
  const code = source.replace(QUOTED, blank);
  // javac reads this escape as the sign itself.
  const escaped = [...code.matchAll(/\\u+0040/g)].map(({ index }) => ({
    name: "",
    line: lineOf(code, index),
    method: "",
  }));
  const bare = code.replace(ANNOTATION, blank);
  const annotations = [...code.matchAll(ANNOTATION)].map(({ index, 1: name = "" }) => ({
    name: name.replace("java.lang.", ""),
    line: lineOf(code, index),
    method: /([\p{L}\w$]+)\s*\(/u.exec(bare.slice(index))?.[1] ?? "",
  }));
  let text = source;
  for (const { 0: written, index } of code.matchAll(ANNOTATION)) {
    text = text.slice(0, index) + blank(written) + text.slice(index + written.length);
  }
  return { text, annotations: [...escaped, ...annotations] };
}

export const isHarmless = ({ name }: Annotation): boolean => HARMLESS.includes(name);

/** Whether the method below an `@Override`, in the classes of one source, overrides nothing. */
export function overridesNothing(
  { name, line, method }: Annotation,
  classes: ClassFile[],
  find: (name: string) => ClassFile | undefined,
): boolean {
  const places = classes.flatMap((file) =>
    file.methods.flatMap((member) => {
      const start = Math.min(...(file.code(member)?.lines.values() ?? []));
      return member.name === method && start >= line && start < Infinity ? { file, member, start } : [];
    }),
  );
  const [first] = places.sort((a, b) => a.start - b.start);
  if (name !== "Override" || !first || first.file.parent === "java/lang/Record") return false;
  const { file, member } = first;
  const isSame = (other: Member): boolean =>
    other.name === method && other.type === member.type && !(other.access & (PRIVATE | STATIC));
  const isInherited = ({ parent, interfaces }: ClassFile): boolean =>
    [parent ?? [], interfaces].flat().some((name) => {
      const above = find(name);
      return above !== undefined && (above.methods.some(isSame) || isInherited(above));
    });
  // Where generics make the types differ, javac adds a bridge.
  return !isInherited(file) && !file.methods.some((other) => other.name === method && other.access & BRIDGE);
}
