// The methods of the library that a JVM supplies, and a few that would need much of the rest of a JDK.

import type { Call, JavaClass, Value } from "./classes.js";
import type { Machine } from "./machine.js";

/** By class, and then by the method's name, or by its name and type. */
export type Natives = Record<string, Record<string, Call>>;

const PRIMITIVES: Record<string, string> = {
  Z: "boolean",
  B: "byte",
  C: "char",
  S: "short",
  I: "int",
  J: "long",
  F: "float",
  D: "double",
  V: "void",
};

export const nothing = (): null => null;
const bits = new DataView(new ArrayBuffer(8));
const reinterpreted = (from: string, to: string) => (value: Value) => {
  (bits as Value)[`set${from}`](0, value);
  return (bits as Value)[`get${to}`](0);
};

function arraycopy(m: Machine, from: Value, start: number, to: Value, at: number, length: number): void {
  const [source, target] = [from.a, to.a];
  const isAlike = from.c === to.c && from.c.element;
  if (!isAlike && [from, to].some(({ c }) => !c.element?.file && !c.element?.parent)) {
    m.raise("ArrayStoreException", "arraycopy: type mismatch");
  }
  if ((start | at | length) < 0 || start + length > source.length || at + length > target.length) {
    m.raise(
      "ArrayIndexOutOfBoundsException",
      `arraycopy: ${length} elements from index ${start} to index ${at} are out of bounds`,
    );
  }
  m.fuel -= length >> 4;
  if (source === target) source.copyWithin(at, start, start + length);
  else if (isAlike) for (let index = 0; index < length; index++) target[at + index] = source[start + index];
  else
    for (let index = 0; index < length; index++) target[at + index] = m.storable(source[start + index], to);
}

/** A field's offset is its place in this list, and an element's is its index. */
function unsafe(m: Machine): Record<string, Call> {
  const properties: string[] = [];
  const place = (object: Value, offset: bigint): [Value, string | number] =>
    object.c.element ? [object.a, Number(offset)] : [object, properties[Number(offset)] ?? ""];
  const get = (object: Value, offset: bigint): Value => Reflect.get(...place(object, offset));
  const put = (object: Value, offset: bigint, value: Value): boolean =>
    Reflect.set(...place(object, offset), value);
  const offsetOf = ({ fields }: JavaClass, name: Value): bigint =>
    BigInt(properties.push(fields.get(m.text(name)) ?? "") - 1);
  const natives: Record<string, Call> = {
    objectFieldOffset0: ({ of, name }) => offsetOf(of, name),
    objectFieldOffset1: ({ of }, name) => offsetOf(of, name),
    arrayBaseOffset0: () => 0,
    arrayIndexScale0: () => 1,
    storeFence: nothing,
    ensureClassInitialized0: ({ of }) => m.initialise(of),
  };
  for (const type of ["Int", "Long", "Reference"]) {
    natives[`compareAndSet${type}`] = (object, offset, old, value) =>
      +(get(object, offset) === old && put(object, offset, value));
    natives[`compareAndExchange${type}`] = (object, offset, old, value) => {
      const found = get(object, offset);
      return found === old && put(object, offset, value) ? old : found;
    };
    for (const way of ["", "Volatile"])
      Object.assign(natives, { [`get${type}${way}`]: get, [`put${type}${way}`]: put });
  }
  return natives;
}

export function natives(m: Machine): Natives {
  let hash = 1;
  const hashOf = (object: Value): number => {
    hash = (hash * 48271) % 0x7fffffff;
    object.hash ??= hash;
    return object.hash;
  };
  const staticOf = (owner: string, name: string): Value => m.initialise(m.load(owner)).static(name)?.value;
  const mirror = (type: JavaClass | null): Value => type && m.mirror(type);
  const isPrimitive = (type: JavaClass): boolean => !type.file && !type.parent;
  const nameOf = (type: JavaClass): string =>
    isPrimitive(type) ? (PRIMITIVES[type.name] ?? "") : type.dottedName;
  const simpleName = (type: JavaClass): string =>
    type.element ? `${simpleName(type.element)}[]` : nameOf(type).replace(/.*[.$]\d*/, "");
  /** For methods that need only the class that their receiver stands for. */
  const ofClass = (
    calls: Record<string, (type: JavaClass, ...args: Value[]) => Value>,
  ): Record<string, Call> =>
    Object.fromEntries(
      Object.entries(calls).map(([name, call]) => [
        name,
        function (this: Value, ...args: Value[]) {
          return call(this.of, ...args);
        },
      ]),
    );
  const patterns = new Map<string, Value>();

  return {
    "java/lang/Object": {
      getClass() {
        return m.mirror(this.c);
      },
      hashCode() {
        return hashOf(this);
      },
      clone() {
        if (!this.c.supers.has(m.load("java/lang/Cloneable")))
          m.raise("CloneNotSupportedException", this.c.dottedName);
        m.room -= this.c.bytes + 4 * (this.a?.length ?? 0);
        const copy = new this.c.Instance(this.a?.slice());
        for (const key of Object.keys(this)) if (key.startsWith("$")) copy[key] = this[key];
        return copy;
      },
    },
    "java/lang/Class": {
      getPrimitiveClass: (name) =>
        m.mirror(m.primitive(Object.keys(PRIMITIVES).find((key) => PRIMITIVES[key] === m.text(name)) ?? "")),
      forName: (name) => m.mirror(m.initialise(m.load(m.text(name).replaceAll(".", "/")))),
      ...ofClass({
        getName: (type) => m.intern(nameOf(type)),
        getSimpleName: (type) => m.intern(simpleName(type)),
        getCanonicalName: (type) => m.intern(nameOf(type).replaceAll("$", ".")),
        getComponentType: (type) => mirror(type.element),
        getSuperclass: (type) => mirror(type.parent),
        getModifiers: (type) => type.file?.access ?? 0,
        isArray: (type) => +(type.element !== null),
        isInterface: (type) => +(((type.file?.access ?? 0) & 0x200) !== 0),
        isPrimitive: (type) => +isPrimitive(type),
        isInstance: (type, object) => +(object?.c.supers.has(type) ?? false),
        isAssignableFrom: (type, other) => +other.of.supers.has(type),
        // The library asks only to learn its offset.
        getDeclaredField: (of, name) => ({ of, name }),
        desiredAssertionStatus: () => 0,
        getEnumConstantsShared: ({ name }) => m.callStatic(name, `values()[L${name};`),
      }),
    },
    "java/lang/reflect/Array": {
      newArray: ({ of }, length) => m.array(m.arrayOf(of), length),
      getLength: (array) => array.a.length,
    },
    "java/lang/System": {
      arraycopy: (from, start, to, at, length) => arraycopy(m, from, start, to, at, length),
      identityHashCode: (object) => (object ? hashOf(object) : 0),
      currentTimeMillis: () => BigInt(Date.now()),
      nanoTime: () => BigInt(Math.round(performance.now() * 1e6)),
      lineSeparator: () => m.intern("\n"),
      getenv: nothing,
      gc: nothing,
    },
    "java/lang/String": {
      intern() {
        return m.intern(m.text(this), this);
      },
    },
    "java/lang/StringUTF16": { isBigEndian: () => 0 },
    "java/lang/Float": {
      floatToRawIntBits: (value) =>
        Number.isNaN(value) ? 0x7fc00000 : reinterpreted("Float32", "Int32")(value),
      intBitsToFloat: reinterpreted("Int32", "Float32"),
    },
    "java/lang/Double": {
      doubleToRawLongBits: (value) =>
        Number.isNaN(value) ? 0x7ff8n << 48n : reinterpreted("Float64", "BigInt64")(value),
      longBitsToDouble: reinterpreted("BigInt64", "Float64"),
    },
    "java/lang/StrictMath": { sqrt: Math.sqrt, log: Math.log, log10: Math.log10 },
    "java/lang/Throwable": {
      "fillInStackTrace(I)Ljava/lang/Throwable;"() {
        return this;
      },
      "printStackTrace(Ljava/io/PrintStream;)V"(stream) {
        m.callVirtual(stream, "print(Ljava/lang/String;)V", m.string(m.describe(this)));
      },
    },
    "java/lang/NullPointerException": { getExtendedNPEMessage: nothing },
    // Nothing is ever collected.
    "java/lang/ref/Reference": {
      "<clinit>": nothing,
      refersTo0(object) {
        return +(this.$referent === object);
      },
      clear0() {
        this.$referent = null;
      },
    },
    "java/nio/charset/Charset": { defaultCharset: () => staticOf("sun/nio/cs/UTF_8", "INSTANCE") },
    "java/security/AccessController": {
      "<clinit>": nothing,
      doPrivileged: (action) => m.callVirtual(action, "run()Ljava/lang/Object;"),
    },
    "java/util/HashMap": {
      comparableClassFor(object) {
        const c = object?.c;
        const generics = c?.file?.attribute("Signature");
        return mirror(
          generics && c.file.text(generics).includes(`Ljava/lang/Comparable<L${c.name};>;`) ? c : null,
        );
      },
    },
    // A judge's locale is that of the United States, for which the library needs no data.
    "java/util/Locale": {
      initDefault: () => m.load("java/util/Locale").static("US")?.value,
      getDefault: () => staticOf("java/util/Locale", "US"),
    },
    "java/util/Scanner": {
      useLocale(locale) {
        return Object.assign(this, { $locale: locale, $infinityString: m.intern("\\Q∞\\E") });
      },
    },
    // A pattern never changes, and takes longer to compile than a board does to read.
    "java/util/regex/Pattern": {
      "compile(Ljava/lang/String;)Ljava/util/regex/Pattern;"(regex) {
        const text = regex.c && m.text(regex);
        if (patterns.size > 100) patterns.clear();
        if (!patterns.has(text))
          patterns.set(text, m.create("java/util/regex/Pattern", "(Ljava/lang/String;I)V", regex, 0));
        return patterns.get(text);
      },
    },
    "java/lang/Runtime": { availableProcessors: () => 1 },
    "java/util/concurrent/atomic/AtomicLong": { VMSupportsCS8: () => 1 },
    "jdk/internal/access/SharedSecrets": {
      "<clinit>": nothing,
      ensureClassInitialized: ({ of }) => m.initialise(of),
    },
    "jdk/internal/misc/CDS": {
      isDumpingClassList0: () => 0,
      isDumpingArchive0: () => 0,
      isSharingEnabled0: () => 0,
      initializeFromArchive: nothing,
      getRandomSeedForDumping: () => 0n,
    },
    "jdk/internal/misc/VM": {
      initialize: nothing,
      getSavedProperty: nothing,
      initLevel: () => 4,
      isBooted: () => 1,
    },
    "jdk/internal/misc/Unsafe": unsafe(m),
    // It leaves the whole comparison to the plain loop that follows it.
    "jdk/internal/util/ArraysSupport": { vectorizedMismatch: (_a, _at, _b, _from, length) => ~length },
  };
}
