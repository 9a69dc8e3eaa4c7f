// The compiler's checks for undefined behaviour, and what each says when it fails.
// The layout of their arguments is that of Clang's UndefinedBehaviorSanitizer.

export const SANITIZERS = "array-bounds,null,return,integer-divide-by-zero,vla-bound";

/** A `long` has 32 bits here and 64 on a judge. Where a source has one, these notice when that matters. */
export const LONG_SANITIZERS = "shift,signed-integer-overflow,implicit-integer-truncation";
/** Each with the offset of the type at which it looks. They return. */
export const LONG_CHECKS = Object.entries({
  add_overflow: 12,
  sub_overflow: 12,
  mul_overflow: 12,
  negate_overflow: 12,
  shift_out_of_bounds: 12,
  implicit_conversion: 16,
}).map(([name, offset]) => [`__ubsan_handle_${name}`, offset] as const);

export class Memory {
  constructor(readonly buffer: ArrayBuffer) {}

  word(at: number): number {
    return new DataView(this.buffer).getUint32(at, true);
  }

  text(at: number): string {
    const bytes = new Uint8Array(this.buffer, at).subarray(0, 1000);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  /** A number, given the description of its type. One of 64 bits comes by its address. */
  number(type: number, value: number): number | bigint {
    const view = new DataView(this.buffer);
    const info = view.getUint16(type + 2, true);
    const [bits, isSigned] = [1 << (info >> 1), (info & 1) === 1];
    const raw = bits > 32 ? view.getBigUint64(value, true) : BigInt(value);
    return (isSigned ? BigInt.asIntN : BigInt.asUintN)(bits, raw);
  }
}

/** `data` points to a file, a line and a column, and then to the check's own facts. */
type Check = (memory: Memory, data: number, value: number) => string;

export const CHECKS: Record<string, Check> = {
  __ubsan_handle_out_of_bounds_abort: (memory, data, index) =>
    `index ${memory.number(memory.word(data + 16), index)} out of bounds for type ${memory.text(memory.word(data + 12) + 4)}`,
  __ubsan_handle_type_mismatch_v1_abort: () => "use of a null pointer",
  __ubsan_handle_missing_return: () =>
    "execution reached the end of a value-returning function without returning a value",
  __ubsan_handle_divrem_overflow_abort: () => "division by zero",
  __ubsan_handle_divrem_overflow: () => "division by zero",
  __ubsan_handle_vla_bound_not_positive_abort: () =>
    "variable length array bound evaluates to a non-positive value",
};
