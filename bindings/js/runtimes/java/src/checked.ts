// Finds where a program uses more of the library than the tests compare with a real JDK.

import { type ClassFile, type Code, lineAt, type Reference, TAG } from "./classfile.js";
import { LINKERS } from "./dynamic.js";
import { instructions, OP, within } from "./instructions.js";

export interface Use {
  /** As a line of the list of members has it. */
  key: string;
  file: string;
  line: number;
}

export const keyOf = ({ owner, name, type }: Reference): string =>
  `${owner}.${name}${type.startsWith("(") ? "" : ":"}${type}`;

/** As its author would call it. */
export function nameOf({ key }: Use): string {
  const [owner = "", member = ""] = key.split(/[.(:]/);
  const type = owner.replace(/.*\//, "").replaceAll("$", ".");
  return member === "<init>" ? `new ${type}` : [type, member].filter(Boolean).join(".");
}

/** The library's members that a reference may stand for. There are none if it is the program's own. */
function inLibrary(program: Map<string, ClassFile>, reference: Reference): Reference[] {
  const file = program.get(reference.owner);
  if (!file)
    return [reference.owner.startsWith("[") ? { ...reference, owner: "java/lang/Object" } : reference];
  if (
    [...file.fields, ...file.methods].some(
      ({ name, type }) => name === reference.name && type === reference.type,
    )
  )
    return [];
  const above = [file.parent ?? [], file.interfaces]
    .flat()
    .map((owner) => inLibrary(program, { ...reference, owner }));
  return above.some((found) => found.length === 0) ? [] : above.flat();
}

/** Each instruction that needs the library, with the members that would serve it. */
export function* uses(program: Map<string, ClassFile>): Generator<Use[]> {
  for (const file of program.values()) {
    const source = file.text(file.attribute("SourceFile") ?? 0);
    for (const code of file.methods.flatMap((method): Code | [] => file.code(method) ?? [])) {
      for (const { opcode, operand, offset } of instructions(code)) {
        const use = (key: string): Use => ({ key, file: source, line: lineAt(code, offset) });
        const site = opcode === OP.invokedynamic ? file.site(operand) : null;
        if (site && !LINKERS[site.linker]) yield [use("switch on a pattern")];
        const handles = site?.constants.filter((index) => file.tag(index) === TAG.handle) ?? [];
        const named = within(opcode, OP.getstatic, OP.invokeinterface) ? [file.reference(operand)] : [];
        for (const reference of [...named, ...handles.map((index) => file.handle(index)[1])]) {
          const found = inLibrary(program, reference).map(keyOf);
          if (found.length > 0) yield found.map(use);
        }
      }
    }
  }
}

/** What every object has may be called through any interface. */
export function firstUnchecked(program: Map<string, ClassFile>, checked: Set<string>): Use | undefined {
  const isChecked = ({ key }: Use): boolean =>
    checked.has(key) || (!key.includes("<init>") && checked.has(key.replace(/^[^.]+/, "java/lang/Object")));
  const unchecked = [...uses(program)].flatMap((ways) => (ways.some(isChecked) ? [] : ways.slice(0, 1)));
  return unchecked.sort((a, b) => a.line - b.line)[0];
}
