// The parts that each translated function is made of. In its code, `m` is the machine.

import type { JavaClass } from "./classes.js";
import { type Call, Lack } from "./classes.js";
import { PRIVATE, type Reference } from "./classfile.js";
import { OP } from "./instructions.js";
import type { Machine } from "./machine.js";

export class Scope {
  readonly #constants = new Map<unknown, string>();

  constructor(
    readonly machine: Machine,
    /** The class that the function is in. */
    readonly owner: JavaClass,
  ) {}

  /** A name by which the code can use a value. No text of the program's ever becomes code. */
  constant(value: unknown): string {
    if (!this.#constants.has(value)) this.#constants.set(value, `k${this.#constants.size}`);
    return this.#constants.get(value) ?? "";
  }

  class(name: string): string {
    return this.constant(this.machine.load(name));
  }

  /** The expression, once the class is initialised. The program's own classes start afresh in each run. */
  ready(type: JavaClass, expression: string): string {
    if (type === this.owner || (type.isReady && !type.isOwn)) return expression;
    return `(${this.constant(type)}.isReady||m.initialise(${this.constant(type)}),${expression})`;
  }

  create(name: string): string {
    const type = this.machine.load(name);
    return this.ready(type, `(m.room-=${type.bytes},new ${this.constant(type)}.Instance)`);
  }

  field({ owner, name }: Reference, object: string): string {
    return `${object}.${this.machine.load(owner).fields.get(name)}`;
  }

  /** Unless the method is static, the first argument is its receiver. */
  call(opcode: number, { owner, name, type }: Reference, args: string[]): string {
    const method = this.machine.load(owner).method(name + type);
    if (!method) throw new Lack(`${owner}.${name}`);
    const [known, [receiver, ...rest]] = [this.constant(method), args];
    if (opcode === OP.invokestatic) return this.ready(method.owner, `${known}.call(${args})`);
    if (opcode === OP.invokespecial) return `${known}.call.call(${args})`;
    // A null has no class.
    if (method.access & PRIVATE) return `(${receiver}.c,${known}.call.call(${args}))`;
    return `${receiver}.${this.machine.selector(name + type)}(${rest})`;
  }

  compile(parameters: string[], body: string): Call {
    const make = new Function(
      "m",
      ...this.#constants.values(),
      `"use strict";return function(${parameters}){${body}}`,
    );
    return make(this.machine, ...this.#constants.keys());
  }
}

/** Converts between the primitive types. Those that are narrower than an int count as one. */
export function convert(value: string, from: string, to: string): string {
  const isInt = (type: string): boolean => !"JFD".includes(type);
  if (from === to || (isInt(from) && isInt(to))) return value;
  if (to === "J") return isInt(from) ? `BigInt(${value})` : `m.toLong(${value})`;
  if (isInt(to)) return from === "J" ? `Number(BigInt.asIntN(32,${value}))` : `m.toInt(${value})`;
  if (to === "D") return `Number(${value})`;
  return from === "J" ? `m.toFloat(${value})` : `Math.fround(${value})`;
}
