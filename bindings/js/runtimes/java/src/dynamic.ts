// What javac leaves to `invokedynamic`: joined strings, lambdas, and the methods of records.

import { JavaClass, Lack } from "./classes.js";
import { type ClassFile, classOf, PUBLIC, signature } from "./classfile.js";
import { OP } from "./instructions.js";
import { convert, Scope } from "./scope.js";

type Site = ReturnType<ClassFile["site"]>;

const BOXES: Record<string, string> = {
  Z: "Boolean",
  B: "Byte",
  C: "Character",
  S: "Short",
  I: "Integer",
  J: "Long",
  F: "Float",
  D: "Double",
};
const boxOf = (type: string): string => `java/lang/${BOXES[type]}`;
const OBJECT = "Ljava/lang/Object;";

/** The instruction for each kind of method handle. */
const HANDLES: Record<number, number> = { 5: OP.invokevirtual, 6: OP.invokestatic, 9: OP.invokeinterface };
const NEW_HANDLE = 8;

const callStatic = (scope: Scope, owner: string, name: string, type: string, ...args: string[]): string =>
  scope.call(OP.invokestatic, { owner, name, type }, args);

/** The value as JavaScript's text. */
function shown(scope: Scope, value: string, type: string): string {
  if ("BSIJ".includes(type)) return value;
  const takes = `(${type in BOXES ? type : OBJECT})Ljava/lang/String;`;
  return `m.text(${callStatic(scope, "java/lang/String", "valueOf", takes, value)})`;
}

function adapted(scope: Scope, value: string, from: string, to: string): string {
  if (to === "V" || from === to) return value;
  if (from in BOXES) {
    return to in BOXES
      ? convert(value, from, to)
      : callStatic(scope, boxOf(from), "valueOf", `(${from})L${boxOf(from)};`, value);
  }
  if (!(to in BOXES)) return `m.cast(${value},${scope.class(classOf(to))})`;
  const held = Object.keys(BOXES).find((type) => boxOf(type) === classOf(from)) ?? to;
  return convert(`m.cast(${value},${scope.class(boxOf(held))}).$value`, held, to);
}

function joined(scope: Scope, file: ClassFile, { type, constants }: Site, args: string[]): string {
  const [recipe = "", ...texts] = constants.map((index) => file.named(index));
  const values = signature(type).parameters.map((type, index) => shown(scope, args[index] ?? "", type));
  const pieces = recipe.split(/(\p{Cc})/u).map((piece) => {
    return piece === "\u0001" ? values.shift() : scope.constant(piece === "\u0002" ? texts.shift() : piece);
  });
  return `m.string(${pieces.join("+")})`;
}

function lambda(outer: Scope, file: ClassFile, site: Site, args: string[]): string {
  const { machine, owner } = outer;
  const [erased = 0, handle = 0, instantiated = 0] = site.constants;
  const { parameters: captured, result: face } = signature(site.type);
  const faces = [classOf(face), ...(site.linker === "altMetafactory" ? ["java/io/Serializable"] : [])];
  const supers = faces.map((name) => machine.load(name));
  const type = new JavaClass(`${owner.name}$$Lambda`, machine.load("java/lang/Object"), supers, machine.root);

  const scope = new Scope(machine, type);
  const [[kind, target], outward, inward] = [
    file.handle(handle),
    signature(file.named(erased)),
    signature(file.named(instantiated)),
  ];
  const { parameters, result } = signature(target.type);
  const targetType = target.owner.startsWith("[") ? target.owner : `L${target.owner};`;
  if (HANDLES[kind] !== OP.invokestatic && kind !== NEW_HANDLE) parameters.unshift(targetType);
  const names = outward.parameters.map((_, index) => `p${index}`);
  const given = names.map((name, index) => {
    const [from = "", exact = ""] = [outward.parameters[index], inward.parameters[index]];
    const to = parameters[captured.length + index] ?? "";
    return adapted(
      scope,
      adapted(scope, name, from, exact),
      exact,
      to in BOXES || exact in BOXES ? to : exact,
    );
  });
  const values = [...captured.map((_, index) => `this.a[${index}]`), ...given];
  const call = scope.call(
    HANDLES[kind] ?? OP.invokespecial,
    target,
    kind === NEW_HANDLE ? ["t", ...values] : values,
  );
  const value =
    kind === NEW_HANDLE
      ? `(t=${scope.create(target.owner)},${call},t)`
      : adapted(scope, call, result, outward.result);
  const key = { name: site.name, type: file.named(erased), access: PUBLIC, attributes: new Map() };
  type.methods.set(key.name + key.type, {
    ...key,
    owner: type,
    call: scope.compile(names, `let t;return ${value}`),
  });
  return `(m.room-=${type.bytes},new ${outer.constant(type)}.Instance([${args}]))`;
}

function recordMethod(
  scope: Scope,
  file: ClassFile,
  { name, constants }: Site,
  [own = "", other = ""]: string[],
): string {
  const fields = constants.slice(2).map((index) => file.handle(index)[1]);
  if (name === "toString") {
    const pairs = fields.map(
      (field) => `${scope.constant(`${field.name}=`)}+${shown(scope, scope.field(field, own), field.type)}`,
    );
    return `m.string(${scope.constant(file.name.replace(/.*[/$]\d*/, ""))}+"["+[${pairs}].join(", ")+"]")`;
  }
  const terms = fields.map((field) => {
    const { type } = field;
    const values = (name === "equals" ? [own, other] : [own]).map((object) => scope.field(field, object));
    if (!(type in BOXES)) {
      return callStatic(
        scope,
        "java/util/Objects",
        name,
        name === "equals" ? `(${OBJECT}${OBJECT})Z` : `(${OBJECT})I`,
        ...values,
      );
    }
    if (name === "equals")
      return `!${callStatic(scope, boxOf(type), "compare", `(${type}${type})I`, ...values)}`;
    return callStatic(scope, boxOf(type), name, `(${type})I`, ...values);
  });
  if (name === "equals") return `(${[`${other}?.c===${own}.c`, ...terms].join("&&")}?1:0)`;
  return terms.reduce((hash, term) => `(Math.imul(${hash},31)+${term}|0)`, "0");
}

export const LINKERS: Record<string, typeof lambda> = {
  makeConcatWithConstants: joined,
  metafactory: lambda,
  altMetafactory: lambda,
  bootstrap: recordMethod,
};

/** The expression for a call of this site. */
export function dynamic(scope: Scope, file: ClassFile, site: Site, args: string[]): string {
  const link = LINKERS[site.linker];
  if (!link) throw new Lack(site.linker);
  return link(scope, file, site, args);
}
