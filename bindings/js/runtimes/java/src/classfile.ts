// Reads class files, as chapter 4 of the Java Virtual Machine Specification lays them out.

export const [PUBLIC, PRIVATE, STATIC, BRIDGE, INTERFACE, ABSTRACT] = [1, 2, 8, 0x40, 0x200, 0x400];

/** The tags of the constant pool. */
export const TAG = {
  text: 1,
  int: 3,
  float: 4,
  long: 5,
  double: 6,
  class: 7,
  string: 8,
  field: 9,
  handle: 15,
};
/** By tag, the bytes of an entry that is no text. */
const SIZES = [0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2];

/** A field or a method, as code names it. */
export interface Reference {
  owner: string;
  name: string;
  type: string;
}

export interface Member {
  access: number;
  name: string;
  type: string;
  attributes: Attributes;
}

/** Where the content of each starts. */
type Attributes = Map<string, number>;

export interface Code {
  bytes: DataView;
  locals: number;
  handlers: { start: number; end: number; target: number; catches: string | null }[];
  /** The line that starts at each offset. */
  lines: Map<number, number>;
}

/** Class files by their names, from a run of names and contents that each follow their length. */
export function unpack(archive: Uint8Array): Map<string, Uint8Array> {
  const [files, view] = [new Map<string, Uint8Array>(), viewOf(archive)];
  for (let at = 0; at < archive.length; ) {
    const start = at + 2 + view.getUint16(at) + 4;
    const name = new TextDecoder().decode(archive.subarray(at + 2, start - 4));
    at = start + view.getUint32(start - 4);
    files.set(name.replace(/\.class$/, ""), archive.subarray(start, at));
  }
  return files;
}

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** The types of a method's parameters, and that of its result. */
export function signature(type: string): { parameters: string[]; result: string } {
  const parameters: string[] = type.match(/\[*(?:L[^;]+;|[A-Z])/g) ?? [];
  return { result: parameters.pop() ?? "V", parameters };
}

/** A long and a double take two slots of the stack and of the local variables. */
export const slotsOf = (type: string): number => (type === "V" ? 0 : type === "J" || type === "D" ? 2 : 1);

/** The name of the class or array of a type that is not primitive. */
export const classOf = (type: string): string => (type.startsWith("L") ? type.slice(1, -1) : type);

export class ClassFile {
  readonly access: number;
  readonly name: string;
  readonly parent: string | null;
  readonly interfaces: string[];
  readonly fields: Member[];
  readonly methods: Member[];
  readonly #attributes: Attributes;
  readonly #view: DataView;
  /** Where each entry of the constant pool has its tag. */
  readonly #pool = [0];
  #sites: number[][] | undefined;
  #at = 8;

  constructor(bytes: Uint8Array) {
    this.#view = viewOf(bytes);
    for (const count = this.#next(); this.#pool.length < count; ) {
      const tag = this.#view.getUint8(this.#at);
      this.#pool.push(this.#at++, ...(tag === TAG.long || tag === TAG.double ? [0] : []));
      const size = tag === TAG.text ? this.#next() : (SIZES[tag] ?? 0);
      this.#at += size;
    }
    const member = (): Member => ({
      access: this.#next(),
      name: this.text(this.#next()),
      type: this.text(this.#next()),
      attributes: this.#readAttributes(),
    });
    this.access = this.#next();
    this.name = this.named(this.#next());
    this.parent = this.#nextClass();
    this.interfaces = this.#list(() => this.named(this.#next()));
    this.fields = this.#list(member);
    this.methods = this.#list(member);
    this.#attributes = this.#readAttributes();
  }

  #next(): number {
    this.#at += 2;
    return this.#view.getUint16(this.#at - 2);
  }

  #nextClass(): string | null {
    const index = this.#next();
    return index ? this.named(index) : null;
  }

  #list<T>(item: () => T): T[] {
    return Array.from({ length: this.#next() }, item);
  }

  #readAttributes(): Attributes {
    return new Map(
      this.#list(() => {
        const [name, start] = [this.text(this.#next()), this.#at + 4];
        this.#at = start + this.#view.getUint32(start - 4);
        return [name, start];
      }),
    );
  }

  #entry(index: number): number {
    return (this.#pool[index] ?? 0) + 1;
  }

  /** One of an entry's fields of two bytes. */
  #field(index: number, number: number): number {
    return this.#view.getUint16(this.#entry(index) + 2 * number);
  }

  tag(index: number): number {
    return this.#view.getUint8(this.#entry(index) - 1);
  }

  /** Class files have a UTF-8 of their own, in which each half of a surrogate pair stands alone. */
  text(index: number): string {
    let text = "";
    for (let at = this.#entry(index) + 2, end = at + this.#field(index, 0); at < end; ) {
      let unit = this.#view.getUint8(at++);
      const more = unit < 0x80 ? 0 : unit < 0xe0 ? 1 : 2;
      if (more) unit &= 0x3f >> more;
      for (let count = 0; count < more; count++) unit = (unit << 6) | (this.#view.getUint8(at++) & 0x3f);
      text += String.fromCharCode(unit);
    }
    return text;
  }

  /** The text of a class, a string or a method type. */
  named(index: number): string {
    return this.text(this.#field(index, 0));
  }

  number(index: number): number | bigint {
    const [view, at, tag] = [this.#view, this.#entry(index), this.tag(index)];
    if (tag === TAG.long) return view.getBigInt64(at);
    return tag === TAG.int
      ? view.getInt32(at)
      : tag === TAG.float
        ? view.getFloat32(at)
        : view.getFloat64(at);
  }

  reference(index: number): Reference {
    return { owner: this.named(this.#field(index, 0)), ...this.#nameAndType(index) };
  }

  #nameAndType(index: number): { name: string; type: string } {
    const pair = this.#field(index, 1);
    return { name: this.text(this.#field(pair, 0)), type: this.text(this.#field(pair, 1)) };
  }

  /** A method handle's kind, and what it stands for. */
  handle(index: number): [number, Reference] {
    const at = this.#entry(index);
    return [this.#view.getUint8(at), this.reference(this.#view.getUint16(at + 1))];
  }

  /** What an `invokedynamic` calls: the name of the method that links it, and that one's constants. */
  site(index: number): { name: string; type: string; linker: string; constants: number[] } {
    this.#at = this.#attributes.get("BootstrapMethods") ?? 0;
    this.#sites ??= this.#list(() => [this.#next(), ...this.#list(() => this.#next())]);
    const [linker = 0, ...constants] = this.#sites[this.#field(index, 0)] ?? [];
    return { ...this.#nameAndType(index), linker: this.handle(linker)[1].name, constants };
  }

  /** The constant that an attribute consists of, such as `SourceFile` or a field's `ConstantValue`. */
  attribute(name: string, member?: Member): number | null {
    const at = (member?.attributes ?? this.#attributes).get(name);
    return at === undefined ? null : this.#view.getUint16(at);
  }

  code(method: Member): Code | null {
    const at = method.attributes.get("Code");
    if (at === undefined) return null;
    const { buffer, byteOffset } = this.#view;
    const bytes = new DataView(buffer, byteOffset + at + 8, this.#view.getUint32(at + 4));
    this.#at = at + 8 + bytes.byteLength;
    const handlers = this.#list(() => ({
      start: this.#next(),
      end: this.#next(),
      target: this.#next(),
      catches: this.#nextClass(),
    }));
    this.#at = this.#readAttributes().get("LineNumberTable") ?? 0;
    const lines = new Map(this.#at ? this.#list(() => [this.#next(), this.#next()] as const) : []);
    return { bytes, locals: this.#view.getUint16(at + 2), handlers, lines };
  }
}

/** The line of the instruction at this offset, or 0. */
export function lineAt({ lines }: Code, offset: number): number {
  while (offset > 0 && !lines.has(offset)) offset--;
  return lines.get(offset) ?? 0;
}
