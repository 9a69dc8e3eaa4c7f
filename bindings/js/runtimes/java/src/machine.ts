// Loads classes, and does for translated code what one expression cannot.

import { type Call, JavaClass, Lack, type Method, type Value, zeroOf } from "./classes.js";
import { ABSTRACT, ClassFile, classOf, INTERFACE, STATIC, TAG } from "./classfile.js";
import { translate } from "./translate.js";

/** How many turns of a loop, or calls of the program's own methods, pass between two looks at the limits. */
const FUEL = 20_000;
const MOST_FRAMES = 40;
/** How the engines say that the stack is full. */
const OVERFLOWS = ["call stack", "Stack overflow", "too much recursion"];
/** Longer arrays of numbers are typed. Shorter ones are quicker to make as plain arrays. */
const LONGEST_PLAIN = 1 << 10;
const TYPED: Record<string, { new (length: number): ArrayLike<Value>; BYTES_PER_ELEMENT: number }> = {
  Z: Int8Array,
  B: Int8Array,
  C: Uint16Array,
  S: Int16Array,
  I: Int32Array,
  J: BigInt64Array,
  F: Float32Array,
  D: Float64Array,
};

/** What the machine gets from outside. */
export interface Host {
  /** The bytes that one run may allocate. */
  memory: number;
  /** Stands in for a method of the library, by its class, name and type. */
  native(machine: Machine, method: Method): Call | undefined;
  /** Throws if the run has to stop, or has allocated all that it may. */
  check(isFull: boolean): void;
}

export class Machine {
  /** What every object inherits: for each virtual method, a call that finds the one of its class. */
  readonly root: Record<string, Call> = Object.create(null);
  fuel = FUEL;
  room = 0;
  /** False once a class of the library has been left half initialised. */
  isSound = true;
  readonly #library = new Map<string, JavaClass>();
  #program = new Map<string, JavaClass>();
  #programFiles = new Map<string, Uint8Array>();
  readonly #selectors = new Map<string, string>();
  readonly #interned = new Map<string, Value>();
  readonly #object: JavaClass;
  readonly #string: JavaClass;
  readonly #bytes: JavaClass;
  /** Made beforehand, as there is no room when it is needed. */
  readonly #overflow: Value;
  readonly #unlinked = new WeakSet<Method>();

  constructor(
    readonly libraryFiles: Map<string, Uint8Array>,
    readonly host: Host,
  ) {
    this.#object = this.load("java/lang/Object");
    this.#string = this.load("java/lang/String");
    this.#bytes = this.load("[B");
    this.room = host.memory;
    this.initialise(this.#string);
    this.#overflow = this.create("java/lang/StackOverflowError", "()V");
  }

  setProgram(files: Map<string, Uint8Array>): void {
    [this.#program, this.#programFiles] = [new Map(), files];
  }

  /** Has the program's classes start afresh. The library keeps nothing that a program could notice. */
  reset(): void {
    this.room = this.host.memory;
    for (const type of this.#program.values()) {
      Object.assign(type, { isReady: false, mirror: null });
      for (const field of type.statics.values()) field.value = zeroOf(field.member.type);
    }
  }

  has(name: string): boolean {
    return name.startsWith("[") || this.libraryFiles.has(name) || this.#programFiles.has(name);
  }

  load(name: string): JavaClass {
    if (name.startsWith("[")) {
      return this.arrayOf(
        name.length === 2 ? this.primitive(name.slice(1)) : this.load(classOf(name.slice(1))),
      );
    }
    const isOwn = !this.libraryFiles.has(name);
    const [classes, files] = isOwn ? [this.#program, this.#programFiles] : [this.#library, this.libraryFiles];
    const [known, bytes] = [classes.get(name), files.get(name)];
    if (known) return known;
    const file = new ClassFile(bytes ?? this.lack(name));
    const interfaces = file.interfaces.map((name) => this.load(name));
    const type = new JavaClass(
      name,
      file.parent ? this.load(file.parent) : null,
      interfaces,
      this.root,
      file,
      isOwn,
    );
    const machine = this;
    for (const member of file.methods) {
      const method: Method = {
        ...member,
        owner: type,
        call(...args) {
          return machine.#link(method).apply(this, args);
        },
      };
      type.methods.set(member.name + member.type, method);
      this.#unlinked.add(method);
    }
    classes.set(name, type);
    return type;
  }

  #link(method: Method): Call {
    const { file, isOwn, name } = method.owner;
    if (file && this.#unlinked.has(method)) {
      const native = isOwn ? undefined : this.host.native(this, method);
      method.call =
        native ?? translate(this, method, file, file.code(method) ?? this.lack(`${name}.${method.name}`));
      this.#unlinked.delete(method);
    }
    return method.call;
  }

  primitive(letter: string): JavaClass {
    if (!this.#library.has(letter)) this.#library.set(letter, new JavaClass(letter, null, [], this.root));
    return this.#library.get(letter) as JavaClass;
  }

  arrayOf(element: JavaClass): JavaClass {
    if (element.array) return element.array;
    const name = element.file ? `[L${element.name};` : `[${element.name}`;
    const above = [element.parent ?? [], element.interfaces].flat().map((type) => this.arrayOf(type));
    const faces = ["java/lang/Cloneable", "java/io/Serializable"].map((face) => this.load(face));
    element.array = Object.assign(new JavaClass(name, this.#object, [...faces, ...above], this.root), {
      element,
    });
    return element.array;
  }

  /** The property under which objects have the virtual method of this name and type. */
  selector(key: string): string {
    const known = this.#selectors.get(key);
    if (known) return known;
    const [selector, machine] = [`m${this.#selectors.size}`, this];
    this.#selectors.set(key, selector);
    this.root[selector] = function (...args) {
      const call = machine.#link(this.c.method(key) ?? machine.lack(`${this.c.name}.${key}`));
      this.c.Instance.prototype[selector] = call;
      return call.apply(this, args);
    };
    return selector;
  }

  initialise(type: JavaClass): JavaClass {
    const { file, parent } = type;
    if (type.isReady || !file) return type;
    type.isReady = true;
    try {
      for (const field of type.statics.values()) {
        const index = file.attribute("ConstantValue", field.member);
        if (index)
          field.value = file.tag(index) === TAG.string ? this.intern(file.named(index)) : file.number(index);
      }
      const hasCode = ({ access }: Method): boolean => !(access & (ABSTRACT | STATIC));
      for (const above of file.access & INTERFACE ? [] : type.supers) {
        if (above === parent || [...above.methods.values()].some(hasCode)) this.initialise(above);
      }
      type.methods.get("<clinit>()V")?.call();
      return type;
    } catch (error) {
      this.isSound &&= type.isOwn;
      const thrown = this.caught(error);
      if (thrown.c.supers.has(this.load("java/lang/Error"))) throw thrown;
      throw this.create("java/lang/ExceptionInInitializerError", "(Ljava/lang/Throwable;)V", thrown);
    }
  }

  /** Calls a constructor. */
  create(name: string, type: string, ...args: Value[]): Value {
    const object = new (this.initialise(this.load(name)).Instance)();
    this.load(name)
      .method(`<init>${type}`)
      ?.call.call(object, ...args);
    return object;
  }

  callStatic(name: string, key: string, ...args: Value[]): Value {
    return (this.initialise(this.load(name)).method(key) ?? this.lack(`${name}.${key}`)).call(...args);
  }

  callVirtual(object: Value, key: string, ...args: Value[]): Value {
    return object[this.selector(key)](...args);
  }

  mirror(type: JavaClass): Value {
    type.mirror ??= Object.assign(new (this.initialise(this.load("java/lang/Class")).Instance)(), {
      of: type,
    });
    return type.mirror;
  }

  tick(): void {
    this.fuel = FUEL;
    this.host.check(this.room < 0);
  }

  lack(name: string): never {
    throw new Lack(name);
  }

  // Strings

  string(text: string): Value {
    const isWide = /[^\0-\xff]/.test(text);
    const [string, bytes] = [new this.#string.Instance(), this.array(this.#bytes, text.length << +isWide)];
    for (let at = 0, to = 0; at < text.length; at++) {
      bytes.a[to++] = (text.charCodeAt(at) << 24) >> 24;
      if (isWide) bytes.a[to++] = (text.charCodeAt(at) << 16) >> 24;
    }
    string.$value = bytes;
    string.$coder = +isWide;
    return string;
  }

  text(string: Value): string {
    if (string === null) return "null";
    let text = "";
    for (let { a } = string.$value, at = 0; at < a.length; ) {
      text += String.fromCharCode((a[at++] & 0xff) | (string.$coder && a[at++] << 8));
    }
    return text;
  }

  intern(text: string, string?: Value): Value {
    if (!this.#interned.has(text)) this.#interned.set(text, string ?? this.string(text));
    return this.#interned.get(text);
  }

  // Arrays and types

  array(type: JavaClass, length: number): Value {
    const { name, parent, file } = type.element as JavaClass;
    const Typed = parent || file ? undefined : TYPED[name];
    if (length >>> 0 > LONGEST_PLAIN) {
      const bytes = this.#afford(length, length * (Typed?.BYTES_PER_ELEMENT ?? 4));
      this.room -= bytes;
      this.tick();
      if (Typed) return new type.Instance(new Typed(length));
    } else this.room -= 48 + 4 * length;
    const [elements, zero] = [new Array(length), Typed ? zeroOf(name) : null];
    for (let at = 0; at < length; at++) elements[at] = zero;
    return new type.Instance(elements);
  }

  arrays(type: JavaClass, lengths: number[]): Value {
    const [length = 0, ...rest] = lengths;
    this.#afford(Math.min(...lengths), 4 * lengths.reduce((product, one) => product * one));
    const array = this.array(type, length);
    for (let at = 0; rest.length > 0 && at < length; at++)
      array.a[at] = this.arrays(type.element as JavaClass, rest);
    return array;
  }

  #afford(length: number, bytes: number): number {
    if (length < 0) this.raise("NegativeArraySizeException", `${length}`);
    return bytes > this.host.memory ? this.raise("OutOfMemoryError", "Java heap space") : bytes;
  }

  cast(object: Value, type: JavaClass): Value {
    if (object === null || object.c === type || object.c.supers.has(type)) return object;
    return this.raise(
      "ClassCastException",
      `class ${object.c.dottedName} cannot be cast to class ${type.dottedName}`,
    );
  }

  storable(object: Value, { c: { element } }: Value): Value {
    if (object === null || element === this.#object || object.c.supers.has(element)) return object;
    return this.raise("ArrayStoreException", object.c.dottedName);
  }

  // Numbers

  toInt(value: number): number {
    return Math.max(-(2 ** 31), Math.min(2 ** 31 - 1, value)) | 0;
  }

  toLong(value: number): bigint {
    return value >= 2 ** 63 ? 2n ** 63n - 1n : BigInt(Math.trunc(Math.max(-(2 ** 63), value)) || 0);
  }

  /** The bits that a double would lose are kept as one, so that rounding twice does no harm. */
  toFloat(value: bigint): number {
    const isExact = BigInt.asIntN(53, value) === value || (value & 2047n) === 0n;
    return Math.fround(Number(isExact ? value : (value & ~2047n) | 2048n));
  }

  // Exceptions

  /** Throws an exception of `java.lang`, or of the package that the name has. */
  raise(name: string, message: string | null): never {
    const text = message === null ? null : this.string(message);
    throw this.create(name.includes("/") ? name : `java/lang/${name}`, "(Ljava/lang/String;)V", text);
  }

  outside(index: number, length: number): never {
    this.raise("ArrayIndexOutOfBoundsException", `Index ${index} out of bounds for length ${length}`);
  }

  divideByZero(): never {
    this.raise("ArithmeticException", "/ by zero");
  }

  /** The Java exception for what was thrown. Whatever else ends a run is thrown on. */
  caught(error: Value): Value {
    if (error.c) return error;
    // The stack may be all but full, and then a regular expression can end the engine.
    const message = String(error.message);
    if (error instanceof TypeError && message.includes("null"))
      return this.create("java/lang/NullPointerException", "()V");
    if (OVERFLOWS.some((words) => message.includes(words)))
      return Object.assign(this.#overflow, { frames: [] });
    throw error;
  }

  /** As `caught`. It adds a call of the program's to the trace, unless that call has `seen` the exception. */
  trace(error: Value, { owner, name }: Method, line: number, seen: Value): Value {
    const file = owner.file?.text(owner.file.attribute("SourceFile") ?? 0) ?? "";
    if (error instanceof Lack) error.place ??= { file, line };
    const thrown = this.caught(error);
    thrown.frames ??= [];
    if (thrown !== seen && thrown.frames.length < MOST_FRAMES)
      thrown.frames.push(`${owner.dottedName}.${name}(${file}:${line})`);
    return thrown;
  }

  /** As `printStackTrace` writes it, without the library's calls. */
  describe(thrown: Value, depth = 0): string {
    const frames = (thrown.frames ?? []).map((frame: string) => `\tat ${frame}\n`).join("");
    const cause = depth < 8 ? this.callVirtual(thrown, "getCause()Ljava/lang/Throwable;") : null;
    const title = this.text(this.callVirtual(thrown, "toString()Ljava/lang/String;"));
    return `${title}\n${frames}${cause ? `Caused by: ${this.describe(cause, depth + 1)}` : ""}`;
  }
}
