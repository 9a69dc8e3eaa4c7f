// Classes as the machine holds them. An object is a JavaScript object whose prototype has its class as `c`.

import { ABSTRACT, type ClassFile, type Member, STATIC } from "./classfile.js";

// biome-ignore lint/suspicious/noExplicitAny: the bytecode knows the types, and translated code has none
export type Value = any;
export type Call = (this: Value, ...args: Value[]) => Value;

/** The program needs something that the machine has not. No handler catches it. */
export class Lack extends Error {
  /** The innermost place in the program's own code. */
  place?: { file: string; line: number };
}

export interface Method extends Member {
  owner: JavaClass;
  /** At first it translates the method. */
  call: Call;
}

export interface Static {
  owner: JavaClass;
  member: Member;
  value: Value;
}

export const zeroOf = (type: string): Value => (type === "J" ? 0n : type.length === 1 ? 0 : null);

export class JavaClass {
  /** Itself, and every class and interface that it is one of. */
  readonly supers: Set<JavaClass>;
  /** By name and type. */
  readonly methods = new Map<string, Method>();
  readonly statics = new Map<string, Static>();
  /** The property and the type of each field of an instance, by the name that it has from here. */
  readonly fields: Map<string, string>;
  readonly #properties: [string, string][];
  /** An array takes its elements, and a lambda what it captures. Both have them as `a`. */
  readonly Instance: new (
    elements?: ArrayLike<Value>,
  ) => Value;
  /** Whether its static initialiser has begun. */
  isReady = false;
  /** Its `java.lang.Class`. */
  mirror: Value = null;
  array: JavaClass | null = null;
  element: JavaClass | null = null;

  /** `root` is what all instances inherit. A primitive type has its letter as its name, and no parent. */
  constructor(
    readonly name: string,
    readonly parent: JavaClass | null,
    readonly interfaces: JavaClass[],
    root: object,
    readonly file: ClassFile | null = null,
    /** Whether it is the program's, and not the library's. */
    readonly isOwn = false,
  ) {
    this.supers = new Set([this, ...[parent ?? [], interfaces].flat().flatMap(({ supers }) => [...supers])]);
    this.fields = new Map(parent?.fields);
    this.#properties = parent ? [...parent.#properties] : [];
    for (const member of file?.fields ?? []) {
      if (member.access & STATIC)
        this.statics.set(member.name, { owner: this, member, value: zeroOf(member.type) });
      else this.#addField(member);
    }
    const fields = this.#properties.map(
      ([key, type]) => `this.${key}=${type === "J" ? "0n" : zeroOf(type)};`,
    );
    this.Instance = (file ? new Function(fields.join("")) : new Function("a", "this.a=a")) as Value;
    this.Instance.prototype = Object.assign(Object.create(root), { c: this });
  }

  #addField({ name, type }: Member): void {
    let key = `$${name.replace(/\W/g, (letter) => `$${letter.charCodeAt(0)}$`)}`;
    while (this.#properties.some(([taken]) => taken === key)) key += "$";
    this.fields.set(name, key);
    this.#properties.push([key, type]);
  }

  /** About what an instance takes. */
  get bytes(): number {
    return 16 + 8 * this.#properties.length;
  }

  /** As `Class.getName` gives it. */
  get dottedName(): string {
    return this.name.replaceAll("/", ".");
  }

  /** Its own or an inherited one. Of an interface's, one with code is taken that no other overrides. */
  method(key: string): Method | undefined {
    for (let at: JavaClass | null = this; at; at = at.parent) {
      if (at.methods.has(key)) return at.methods.get(key);
    }
    const all = [...this.supers].flatMap(({ methods }) => methods.get(key) ?? []);
    const latest = all.filter(
      (one) => !all.some((other) => other !== one && other.owner.supers.has(one.owner)),
    );
    return latest.find(({ access }) => !(access & (ABSTRACT | STATIC))) ?? latest[0];
  }

  static(name: string): Static | undefined {
    return [...this.supers].find(({ statics }) => statics.has(name))?.statics.get(name);
  }
}
