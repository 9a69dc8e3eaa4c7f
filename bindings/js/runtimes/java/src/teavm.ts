// Loads a module that TeaVM has compiled from Java to WebAssembly. Its package comes without a loader.

// biome-ignore lint/suspicious/noExplicitAny: the module hands over values of any type
type Value = any;
type Call = (...args: Value[]) => Value;

/** Gives the module's exports. It throws where the browser lacks WebAssembly's garbage collection. */
export async function instantiate(bytes: ArrayBuffer): Promise<Record<string, Value>> {
  let exports: Record<string, Value> = {};
  const JAVA = Symbol("the Java object");
  const [wrappers, foreign] = [new WeakMap<object, object>(), new WeakMap<object, unknown>()];
  const remembered = <T>(known: WeakMap<object, T>, key: object, make: () => T): T =>
    known.get(key) ?? (known.set(key, make()).get(key) as T);
  const same = (value: Value): Value => value;
  const withReceiver = (call: Call): Call =>
    function (this: unknown, ...args) {
      return call(this, ...args);
    };

  const jso: Record<string, Call> = {
    global: (name) => (globalThis as Value)[name],
    getProperty: (object, name) => (object ?? globalThis)[name],
    setProperty: (object, name, value) => Reflect.set(object ?? globalThis, name, value),
    callMethod: (object, name, ...args) => (object ?? globalThis)[name](...args),
    callFunction: (call, ...args) => call(...args),
    construct: (Class, ...args) => new Class(...args),
    createFunction: (...texts) => new Function(...texts),
    asFunction:
      (object, name) =>
      (...args: Value[]) =>
        object[name](...args),
    functionAsObject: (call, name) => (typeof call === "function" ? { [name]: call } : call),
    defineFunction: same,
    defineMethod: (Class, name, call) => Object.assign(Class.prototype, { [name]: withReceiver(call) }),
    defineStaticMethod: (Class, name, call) => Object.assign(Class, { [name]: call }),
    defineProperty: (Class, name, get, set) =>
      Object.defineProperty(Class.prototype, name, { get: withReceiver(get), set: withReceiver(set) }),
    createClass: (_name, Parent) => class extends (Parent ?? Object) {},
    javaObjectToJS: (java, Class) =>
      remembered(wrappers, java, () => Object.assign(new Class(), { [JAVA]: java })),
    unwrapJavaObject: (wrapper) => wrapper[JAVA],
    wrapObject(value) {
      const wrap = (): unknown => exports["teavm.jso.createWrapper"](value);
      if (value === null) return null;
      return Object(value) === value ? remembered(foreign, value, wrap) : wrap();
    },
    wrapInt: same,
    unwrapInt: same,
    unwrapByte: same,
    wrapBoolean: Boolean,
    isUndefined: (value) => value === undefined,
    isPrimitive: (value, type) => typeof value === type,
    instanceOf: (value, Class) => value instanceof Class,
    stringBuiltinsSupported: () => false,
  };
  const ignore = (): null => null;
  const host: Record<string, Record<string, Call>> = {
    teavmJso: jso,
    // Not every browser has these built in. Told that this one has not, the module does without the other two.
    "wasm:js-string": {
      fromCharCode: String.fromCharCode,
      concat: (a, b) => a + b,
      substring: (text, start, end) => text.substring(start, end),
      length: (text) => text.length,
      charCodeAt: (text, at) => text.charCodeAt(at),
      fromCharCodeArray: ignore,
      intoCharCodeArray: ignore,
    },
    teavmDate: { currentTimeMillis: Date.now },
    teavmMath: { ceil: Math.ceil },
    teavmConsole: { putcharStdout: ignore, putcharStderr: ignore },
    teavm: {
      linearMemory: () => exports["teavm.memory"].buffer,
      createWeakRef: (target) => ({ target }),
      deref: ({ target }) => target,
      takeStackTrace: () => ({ getStack: () => [] }),
      decorateException: ignore,
      notifyHeapResized: ignore,
    },
  };
  // There is one import for each number of arguments, and WebKit cannot list them.
  const get = (calls: Record<string, Call>, name: string): Call | undefined => calls[name.replace(/\d$/, "")];
  const imports = Object.fromEntries(
    Object.entries(host).map(([from, calls]) => [from, new Proxy(calls, { get })]),
  );
  exports = (await WebAssembly.instantiate(bytes, imports)).instance.exports;
  return exports;
}
