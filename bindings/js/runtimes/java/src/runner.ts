// Runs a program's classes, with new streams and files for each input.

import type { JavaProgram, Run, Setting } from "../../../src/grade/protocol.js";
import { Limits, MEMORY_BYTES } from "../../src/limits.js";
import { Lack, type Value } from "./classes.js";
import { PUBLIC, STATIC, unpack } from "./classfile.js";
import { Machine } from "./machine.js";
import { type Natives, natives, nothing } from "./natives.js";

/** The program has called `System.exit`, or has met a limit. No handler catches it. */
class End extends Error {
  constructor(readonly status: number | null) {
    super();
  }
}

/** An open file. Its bytes are signed, as Java's are. */
interface Stream {
  bytes: number[];
  read: number;
}

const STANDARD = ["/dev/stdin", "/dev/stdout", "/dev/stderr"];
const bytesOf = (text: string): number[] => [...new Int8Array(new TextEncoder().encode(text).buffer)];
const textOf = (bytes: number[] = []): string => new TextDecoder().decode(Uint8Array.from(bytes));

export class Runner {
  readonly #library: Map<string, Uint8Array>;
  #machine: Machine | null = null;
  #program: JavaProgram = { classes: new Map(), mainClass: "" };
  #limits = new Limits(Infinity);
  #files = new Map<string, number[]>();
  #streams: Stream[] = [];

  constructor(library: Uint8Array) {
    this.#library = unpack(library);
  }

  load(program: JavaProgram): void {
    this.#program = program;
    this.#machine?.setProgram(program.classes);
  }

  run(input: string, { limitMs, inputFiles, outputFile }: Setting): Run {
    // Starting the machine is not the program's time.
    this.#limits = new Limits(Infinity);
    if (!this.#machine?.isSound) this.#machine = this.#boot();
    this.#files = new Map([STANDARD[0] ?? "", ...inputFiles].map((name) => [name, bytesOf(input)]));
    for (const name of STANDARD.slice(1)) this.#files.set(name, []);
    this.#streams = STANDARD.map((name) => ({ bytes: this.#files.get(name) ?? [], read: 0 }));
    const m = this.#machine;
    m.reset();
    m.callStatic("java/lang/Launcher", "prepare()V");

    this.#limits = new Limits(limitMs);
    let [status, lack]: [number | null, Run["lack"]] = [null, undefined];
    try {
      status = this.#thread(m, "main", () => this.#main(m));
      m.callStatic("java/lang/Thread", "joinAll()V");
    } catch (error) {
      if (error instanceof Lack) lack = { name: error.message.replaceAll("/", "."), ...error.place };
      else if (error instanceof End) status = error.status;
      else throw error;
    }
    const [stdout, stderr] = [1, 2].map((number) => textOf(this.#streams[number]?.bytes));
    const written = outputFile ? textOf(this.#files.get(outputFile)) : "";
    return { ...this.#limits.result(status, stdout + written, stderr ?? ""), lack };
  }

  #main(m: Machine): void {
    const name = this.#program.mainClass.replaceAll(".", "/");
    const main = m.has(name) ? m.load(name).method("main([Ljava/lang/String;)V") : undefined;
    if (!main || (main.access & (PUBLIC | STATIC)) !== (PUBLIC | STATIC)) {
      this.#write(
        2,
        bytesOf(`Error: ${this.#program.mainClass} has no public static void main(String[] args)\n`),
      );
      throw new End(1);
    }
    m.initialise(m.load(name));
    main.call(m.array(m.load("[Ljava/lang/String;"), 0));
  }

  /** Gives 1 if an exception ends it. */
  #thread(m: Machine, name: string, work: () => void): number {
    try {
      work();
      return 0;
    } catch (error) {
      this.#write(2, bytesOf(`Exception in thread "${name}" ${m.describe(m.caught(error))}`));
      return 1;
    }
  }

  #write(number: number, bytes: Iterable<number> & ArrayLike<number>): void {
    if (!this.#limits.allows(bytes.length)) throw new End(null);
    for (const byte of bytes) this.#streams[number]?.bytes.push(byte);
  }

  #boot(): Machine {
    let table: Natives | undefined;
    const machine = new Machine(this.#library, {
      memory: MEMORY_BYTES,
      native: (m, { owner, name, type }) => {
        if (name === "registerNatives" || name === "initIDs") return nothing;
        table ??= this.#natives(m);
        const own = table[owner.name] ?? {};
        return own[name + type] ?? (Object.hasOwn(own, name) ? own[name] : undefined);
      },
      check: (isFull) => {
        // Only a loop that never ends allocates so much, and how much of that is garbage is not known.
        if (isFull) this.#limits.stopped ??= "timed-out";
        if (this.#limits.isOver()) throw new End(null);
      },
    });
    machine.callStatic("java/lang/System", "setJavaLangAccess()V");
    machine.setProgram(this.#program.classes);
    return machine;
  }

  #natives(m: Machine): Natives {
    const runner = this;
    const nameOf = (path: Value): string => m.text(path).replace(/^(\.|\/solution)\//, "");
    const streamOf = ({ $fd }: Value): Stream =>
      this.#streams[$fd.$fd] ?? m.raise("java/io/IOException", "Stream Closed");
    const open = ({ $fd }: Value, path: Value, bytes: number[] | undefined): void => {
      bytes ??= m.raise("java/io/FileNotFoundException", `${m.text(path)} (No such file or directory)`);
      this.#files.set(nameOf(path), bytes);
      $fd.$fd = this.#streams.push({ bytes, read: 0 }) - 1;
    };
    const range = ({ a }: Value, start: number, length: number): void => {
      if ((start | length) < 0 || start + length > a.length) m.raise("IndexOutOfBoundsException", null);
    };
    const setter = (name: string) => (stream: Value) =>
      Object.assign(m.load("java/lang/System").static(name) ?? {}, { value: stream });
    const all = natives(m);
    return {
      ...all,
      "java/lang/System": {
        ...all["java/lang/System"],
        setIn0: setter("in"),
        setOut0: setter("out"),
        setErr0: setter("err"),
        exit(status) {
          throw new End(status & 0xff);
        },
      },
      "java/lang/Thread": {
        runToEnd() {
          runner.#thread(m, "Thread-0", () => m.callVirtual(this, "run()V"));
        },
      },
      "java/lang/Launcher": {
        descriptor(number) {
          const { value } =
            m.initialise(m.load("java/io/FileDescriptor")).static(["in", "out", "err"][number] ?? "") ?? {};
          return Object.assign(value, { $fd: number, $closed: 0, $parent: null, $otherParents: null });
        },
      },
      "java/io/FileDescriptor": {
        getHandle: () => -1n,
        getAppend: () => 0,
        close0() {
          this.$fd = -1;
        },
      },
      "java/io/FileCleanable": { register: nothing, unregister: nothing },
      "java/io/UnixFileSystem": {
        // It exists, and is a plain file.
        getBooleanAttributes0: ({ $path }) => (this.#files.has(nameOf($path)) ? 3 : 0),
      },
      "jdk/internal/util/StaticProperty": { "<clinit>": nothing, userDir: () => m.intern("/solution") },
      "java/util/Scanner": {
        ...all["java/util/Scanner"],
        // The library's own goes through a channel.
        "<init>(Ljava/io/File;)V"(file) {
          const stream = m.create("java/io/FileInputStream", "(Ljava/io/File;)V", file);
          this.c.method("<init>(Ljava/io/InputStream;)V").call.call(this, stream);
        },
      },
      "java/io/FileInputStream": {
        open0(path) {
          open(this, path, runner.#files.get(nameOf(path)));
        },
        length0() {
          return BigInt(streamOf(this).bytes.length);
        },
        position0() {
          return BigInt(streamOf(this).read);
        },
        available0() {
          return streamOf(this).bytes.length - streamOf(this).read;
        },
        read0() {
          const stream = streamOf(this);
          return stream.read < stream.bytes.length ? (stream.bytes[stream.read++] ?? 0) & 0xff : -1;
        },
        readBytes(array, start, length) {
          range(array, start, length);
          const stream = streamOf(this);
          const count = Math.min(length, stream.bytes.length - stream.read);
          for (let at = 0; at < count; at++) array.a[start + at] = stream.bytes[stream.read++];
          return count || (length && -1);
        },
      },
      "java/io/FileOutputStream": {
        open0(path, appends) {
          const isKept = appends || STANDARD.includes(m.text(path));
          open(this, path, (isKept && runner.#files.get(nameOf(path))) || []);
        },
        "write(IZ)V"(byte) {
          runner.#write(streamOf(this) && this.$fd.$fd, [(byte << 24) >> 24]);
        },
        writeBytes(array, start, length) {
          range(array, start, length);
          runner.#write(streamOf(this) && this.$fd.$fd, array.a.slice(start, start + length));
        },
      },
    };
  }
}
