// Translates a method's bytecode to JavaScript. The slots of the stack are the variables s0, s1 and so on,
// and the local variables are v0, v1. A long is a BigInt, and like a double it lies in the first of two slots.

import { type Call, Lack, type Method } from "./classes.js";
import { type ClassFile, type Code, lineAt, STATIC, signature, slotsOf, TAG } from "./classfile.js";
import { dynamic } from "./dynamic.js";
import { dispatched, type Step, structured, TICK, targetsOf } from "./flow.js";
import { type Instruction, instructions, OP, within } from "./instructions.js";
import type { Machine } from "./machine.js";
import { convert, Scope } from "./scope.js";

/** The instructions of a family come in this order of types. `L` is any object. */
const TYPES = "IJFDLBCS";
const COMPARISONS = ["===", "!==", "<", ">=", ">", "<="];
const CONVERSIONS = "IJ IF ID JI JF JD FI FJ FD DI DJ DF".split(" ");
/** From `iconst_m1` to `dconst_1`. */
const SMALL_CONSTANTS = "I-1 I0 I1 I2 I3 I4 I5 J0n J1n F0 F1 F2 D0 D1".split(" ");

function arithmetic(sign: string, type: string, a: string, b: string): string {
  if ("FD".includes(type)) return convert(`${a}${sign}${b}`, "D", type);
  if ("/%".includes(sign)) b = `(${b}||m.divideByZero())`;
  if (type === "I") return sign === "*" ? `Math.imul(${a},${b})` : `${a}${sign}${b}|0`;
  if (sign === ">>>") return `BigInt.asIntN(64,BigInt.asUintN(64,${a})>>BigInt(${b}&63))`;
  return `BigInt.asIntN(64,${a}${sign}${sign.length === 2 ? `BigInt(${b}&63)` : b})`;
}

const literal = (value: number | bigint): string =>
  typeof value === "bigint" ? `${value}n` : Object.is(value, -0) ? "-0" : `${value}`;

class Translator extends Scope {
  /** The slots on the stack now, and the most so far. */
  depth = 0;
  deepest = 1;
  /** Whether the next instruction can follow the last. */
  goesOn = true;

  constructor(
    machine: Machine,
    method: Method,
    readonly file: ClassFile,
  ) {
    super(machine, method.owner);
  }

  pop(type = "I"): string {
    this.depth -= slotsOf(type);
    return `s${this.depth}`;
  }

  /** In the order in which they were pushed. */
  popAll(types: Iterable<string>): string[] {
    return [...types]
      .reverse()
      .map((type) => this.pop(type))
      .reverse();
  }

  /** The value is worked out when the code runs. If that needs what the machine lacks, the run then ends. */
  push(type: string, value: string | (() => string)): string {
    const slot = type === "V" ? "" : `s${this.depth}=`;
    this.depth += slotsOf(type);
    this.deepest = Math.max(this.deepest, this.depth);
    try {
      return `${slot}${typeof value === "string" ? value : value()};`;
    } catch (error) {
      if (error instanceof Lack) return `m.lack(${this.constant(error.message)});`;
      throw error;
    }
  }

  end(code: string): string {
    this.goesOn = false;
    return code;
  }

  translate({ opcode, operand, second, cases }: Instruction): string {
    const typeFrom = (first: number, each = 1): string => TYPES[Math.floor((opcode - first) / each)] ?? "";
    const store = (type: string, local: number): string => `v${local}=${this.pop(type)};`;
    if (opcode === 0) return "";
    if (opcode === 1) return this.push("L", "null");
    if (opcode <= 15)
      return this.push(SMALL_CONSTANTS[opcode - 2]?.[0] ?? "", SMALL_CONSTANTS[opcode - 2]?.slice(1) ?? "");
    if (opcode <= 17) return this.push("I", `${operand}`);
    if (opcode <= 20) return this.push(opcode === 20 ? "J" : "I", () => this.#constantOfPool(operand));
    if (opcode <= 25) return this.push(typeFrom(21), `v${operand}`);
    if (opcode <= 45) return this.push(typeFrom(26, 4), `v${(opcode - 26) % 4}`);
    if (opcode <= 53) return this.#element((element) => this.push(typeFrom(46), element));
    if (opcode <= 58) return store(typeFrom(54), operand);
    if (opcode <= 78) return store(typeFrom(59, 4), (opcode - 59) % 4);
    if (opcode <= 86) return this.#storeElement(typeFrom(79));
    if (opcode <= 95) return this.#shuffle(opcode);
    if (opcode <= 131) return this.#calculate(opcode);
    if (opcode === 132) return `v${operand}=v${operand}+(${second})|0;`;
    if (opcode <= 144) {
      const [from = "", to = ""] = CONVERSIONS[opcode - 133] ?? "";
      return this.push(to, convert(this.pop(from), from, to));
    }
    if (opcode <= 147) return this.push("I", this.pop() + ["<<24>>24", "&65535", "<<16>>16"][opcode - 145]);
    if (opcode <= 152) {
      const [a, b] = this.popAll(("JFFDD"[opcode - 148] ?? "").repeat(2));
      return this.push("I", `${a}===${b}?0:${opcode % 2 ? `${a}>${b}?1:-1` : `${a}<${b}?-1:1`}`);
    }
    if (opcode <= 166) {
      const [a, b = "0"] = this.popAll(opcode <= 158 ? "I" : "II");
      return `if(${a}${COMPARISONS[(opcode - 153) % 6]}${b})@${operand}@`;
    }
    if (opcode === 198 || opcode === 199)
      return `if(${this.pop()}${COMPARISONS[opcode - 198]}null)@${operand}@`;
    if (opcode === 167 || opcode === 200) return this.end(`@${operand}@`);
    if (opcode <= 171) {
      const arms = cases.map(([value, target]) => `case ${value}:@${target}@`);
      return this.end(`switch(${this.pop()}){${arms.join("")}default:@${operand}@}`);
    }
    if (opcode <= 177) return this.end(opcode === 177 ? "return;" : `return ${this.pop(typeFrom(172))};`);
    if (opcode <= OP.putfield) return this.#access(opcode, operand);
    if (opcode <= OP.invokedynamic) return this.#invoke(opcode, operand);
    return this.#onObjects(opcode, operand, second);
  }

  #constantOfPool(index: number): string {
    const tag = this.file.tag(index);
    if (tag === TAG.string) return this.constant(this.machine.intern(this.file.named(index)));
    return tag === TAG.class
      ? `m.mirror(${this.class(this.file.named(index))})`
      : literal(this.file.number(index));
  }

  #element(use: (element: string, array: string) => string): string {
    const [array = "", index] = this.popAll("LI");
    return `t=${array}.a;if(${index}>>>0>=t.length)m.outside(${index},t.length);${use(`t[${index}]`, array)}`;
  }

  /** javac has narrowed a byte, a char or a short already. */
  #storeElement(type: string): string {
    const value = this.pop(type);
    return this.#element(
      (element, array) => `${element}=${type === "L" ? `m.storable(${value},${array})` : value};`,
    );
  }

  /** From `pop` to `swap`. */
  #shuffle(opcode: number): string {
    if (opcode <= 88) return this.pop(opcode === 87 ? "I" : "J") && "";
    const top = `s${this.depth - 1}`;
    if (opcode === 95) return `t=${top};${top}=s${this.depth - 2};s${this.depth - 2}=t;`;
    // All that is involved moves up, and the copy goes below it.
    const [copied, skipped, depth] = [opcode < 92 ? 1 : 2, (opcode - 89) % 3, this.depth];
    const moves = Array.from(
      { length: copied + skipped },
      (_, at) => `s${depth + copied - 1 - at}=s${depth - 1 - at};`,
    );
    const copies = Array.from(
      { length: skipped && copied },
      (_, at) => `s${depth - copied - skipped + at}=s${depth + at};`,
    );
    this.push(copied === 1 ? "I" : "J", "");
    return [...moves, ...copies].join("");
  }

  #calculate(opcode: number): string {
    const type = TYPES[opcode % (opcode < 120 ? 4 : 2)] ?? "";
    if (within(opcode, 116, 119)) {
      const value = this.pop(type);
      return this.push(
        type,
        "FD".includes(type) ? `-${value}` : arithmetic("-", type, type === "J" ? "0n" : "0", value),
      );
    }
    const sign =
      opcode < 116 ? "+-*/%"[(opcode - 96) >> 2] : ["<<", ">>", ">>>", "&", "|", "^"][(opcode - 120) >> 1];
    const [a = "", b = ""] = this.popAll([type, within(opcode, 120, 125) ? "I" : type]);
    return this.push(type, arithmetic(sign ?? "", type, a, b));
  }

  #access(opcode: number, index: number): string {
    const field = this.file.reference(index);
    const value = opcode === OP.putstatic || opcode === OP.putfield ? `=${this.pop(field.type)}` : "";
    const object = opcode >= OP.getfield ? this.pop() : "";
    return this.push(value ? "V" : field.type, () => {
      if (object) return this.field(field, object) + value;
      const found = this.machine.load(field.owner).static(field.name);
      if (!found) throw new Lack(`${field.owner}.${field.name}`);
      return this.ready(found.owner, `${this.constant(found)}.value${value}`);
    });
  }

  #invoke(opcode: number, index: number): string {
    const target = opcode === OP.invokedynamic ? this.file.site(index) : this.file.reference(index);
    const { parameters, result } = signature(target.type);
    const hasReceiver = opcode !== OP.invokestatic && opcode !== OP.invokedynamic;
    const args = this.popAll(hasReceiver ? ["L", ...parameters] : parameters);
    return this.push(result, () =>
      "linker" in target ? dynamic(this, this.file, target, args) : this.call(opcode, target, args),
    );
  }

  #onObjects(opcode: number, operand: number, dimensions: number): string {
    const named = (): string => this.file.named(operand);
    if (opcode === 187) return this.push("L", () => this.create(named()));
    if (opcode === 197) {
      const lengths = this.popAll("I".repeat(dimensions));
      return this.push("L", () => `m.arrays(${this.class(named())},[${lengths}])`);
    }
    const top = this.pop();
    const arrayOf = (element: string): string =>
      this.constant(this.machine.arrayOf(this.machine.load(element)));
    if (opcode === 188) return this.push("L", `m.array(${this.class(`[${"ZCFDBSIJ"[operand - 4]}`)},${top})`);
    if (opcode === 189) return this.push("L", () => `m.array(${arrayOf(named())},${top})`);
    if (opcode === 190) return this.push("I", `${top}.a.length`);
    if (opcode === 191) return this.end(`throw ${top}.c&&${top};`);
    if (opcode === 192) return this.push("L", () => `m.cast(${top},${this.class(named())})`);
    // No object is of a class that the machine lacks.
    if (opcode === 193)
      return this.push(
        "I",
        this.machine.has(named()) ? `${top}?.c.supers.has(${this.class(named())})?1:0` : "0",
      );
    // With one thread, a monitor only has to exist.
    return `${top}.c;`;
  }
}

/** The code of each instruction that can be reached, in order. */
function stepsOf(translator: Translator, code: Code, isOwn: boolean): Step[] {
  const all = instructions(code);
  const indices = new Map(all.map(({ offset }, index) => [offset, index]));
  const steps: Step[] = [];
  const starts = [[0, 0], ...code.handlers.map(({ target }) => [target, 1])];
  const labels = new Set<number>();
  for (const [start = 0, depth = 0] of starts) {
    labels.add(start);
    Object.assign(translator, { depth, goesOn: true });
    for (let at = indices.get(start) ?? 0; translator.goesOn && !steps[at]; at++) {
      const instruction = all[at] as Instruction;
      const step = { offset: instruction.offset, code: translator.translate(instruction) };
      starts.push(...targetsOf(step.code).map((target) => [target, translator.depth]));
      steps[at] = step;
    }
  }
  return steps.flatMap(({ offset, code: text }) => {
    const startsLine = isOwn && (labels.has(offset) || code.lines.has(offset));
    return { offset, code: startsLine ? `line=${lineAt(code, offset)};${text}` : text };
  });
}

export function translate(machine: Machine, method: Method, file: ClassFile, code: Code): Call {
  const translator = new Translator(machine, method, file);
  const { isOwn } = method.owner;
  const steps = stepsOf(translator, code, isOwn);

  // The program's own methods add themselves to the trace of an exception that reaches them.
  const noted = isOwn ? `m.trace(e,${translator.constant(method)},line,seen)` : "m.caught(e)";
  const handlers = code.handlers.filter(({ catches }) => !catches || machine.has(catches));
  const arms = handlers.map(({ start, end, target, catches }) => {
    const fits = catches ? `&&s0.c.supers.has(${translator.class(catches)})` : "";
    return `if(pc>=${start}&&pc<${end}${fits})@${target}@`;
  });
  const marks = handlers.flatMap(({ start, end, target }) => [start, end, target]);
  let body =
    (arms.length === 0 && structured(steps)) ||
    dispatched(steps, marks, `seen=s0=${noted};${arms.join("")}throw s0`);
  if (isOwn) body = `${TICK}try{${body}}catch(e){throw ${noted}}`;

  let slot = method.access & STATIC ? 0 : 1;
  const parameters = signature(method.type).parameters.map((type) => {
    slot += slotsOf(type);
    return `v${slot - slotsOf(type)}`;
  });
  const names = (letter: string, length: number): string[] =>
    Array.from({ length }, (_, index) => letter + index);
  const variables = [
    ...names("v", code.locals).filter((name) => !parameters.includes(name)),
    ...names("s", translator.deepest),
  ];
  const receiver = method.access & STATIC ? "" : "v0=this;";
  return translator.compile(parameters, `let ${["t", "line=0", "seen", ...variables]};${receiver}${body}`);
}
