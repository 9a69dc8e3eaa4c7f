// One instance of a compiled program, which is put back as it was before each run.
//
// A browser has room for about a hundred memories, and a worker can collect only its own. With a new
// instance for each board, one worker's garbage would leave no room for another's.

import { MEMORY_BYTES, PAGE_BYTES, STACK_BYTES } from "./limits.js";

/** How many words at the top of the stack start as 1, as they do under the command. */
const FILLED_WORDS = 4096;

/** The functions that a program imports, by module and name. */
export type Host = Record<string, Record<string, (...args: number[]) => unknown>>;

interface Exports {
  memory: WebAssembly.Memory;
  __stack_pointer: WebAssembly.Global;
  _start(): unknown;
}

export class Process {
  readonly exports: Exports;
  /** The first values of the variables above the stack, without the zeros at their end. */
  readonly #variables: Int32Array;
  readonly #firstBytes: number;
  #usedBytes = 0;
  #host: Host = {};

  constructor(compiled: WebAssembly.Module) {
    const imports: Host = {};
    for (const { module, name } of WebAssembly.Module.imports(compiled)) {
      imports[module] = { ...imports[module], [name]: (...args) => this.#call(module, name, args) };
    }
    imports.env = { ...imports.env, __wrap_sbrk: (bytes) => this.#extendHeap(bytes) };
    this.exports = new WebAssembly.Instance(compiled, imports).exports as unknown as Exports;
    const { buffer } = this.exports.memory;
    const words = new Int32Array(buffer, STACK_BYTES);
    this.#variables = words.slice(0, words.findLastIndex(Boolean) + 1);
    this.#firstBytes = buffer.byteLength;
  }

  /** Whether this run has taken nearly all the memory that it may. */
  get isFull(): boolean {
    return this.#usedBytes > MEMORY_BYTES * 0.95;
  }

  reset(host: Host, hasClearStack = false): void {
    const { buffer } = this.exports.memory;
    new Uint8Array(buffer, 0, this.#firstBytes).fill(0);
    new Int32Array(buffer, STACK_BYTES).set(this.#variables);
    if (!hasClearStack) new Int32Array(buffer, STACK_BYTES - 4 * FILLED_WORDS, FILLED_WORDS).fill(1);
    this.exports.__stack_pointer.value = STACK_BYTES;
    this.#usedBytes = this.#firstBytes;
    this.#host = host;
  }

  #call(module: string, name: string, args: number[]): unknown {
    const imported = this.#host[module]?.[name];
    if (!imported) throw new WebAssembly.LinkError(name);
    return imported(...args);
  }

  /** C's `sbrk`. The library's own would start beyond all that earlier runs took, as memory cannot shrink. */
  #extendHeap(bytes: number): number {
    const { memory } = this.exports;
    const [start, end] = [this.#usedBytes, this.#usedBytes + bytes];
    if (bytes < 0 || end > MEMORY_BYTES) return -1;
    // New pages are zeros already, and cost nothing until they are touched.
    new Uint8Array(memory.buffer).fill(0, start, end);
    const lacking = end - memory.buffer.byteLength;
    if (lacking > 0) memory.grow(Math.ceil(lacking / PAGE_BYTES));
    this.#usedBytes = end;
    return start;
  }
}
