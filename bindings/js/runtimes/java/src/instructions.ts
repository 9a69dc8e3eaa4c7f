// Splits a method's code into instructions.

import type { Code } from "./classfile.js";

export interface Instruction {
  offset: number;
  opcode: number;
  /** A local variable, a constant of the pool, a number, or the offset that it jumps to. */
  operand: number;
  /** What `iinc` adds, or how many dimensions an array gets. */
  second: number;
  /** Of a switch, whose operand is its default: each value and its offset. */
  cases: [number, number][];
}

export const OP = {
  getstatic: 178,
  putstatic: 179,
  getfield: 180,
  putfield: 181,
  invokevirtual: 182,
  invokespecial: 183,
  invokestatic: 184,
  invokeinterface: 185,
  invokedynamic: 186,
};
const [BIPUSH, SIPUSH, IINC, TABLESWITCH, LOOKUPSWITCH, WIDE, MULTIANEWARRAY, GOTO_W] = [
  16, 17, 132, 170, 171, 196, 197, 200,
];

export const within = (opcode: number, first: number, last: number): boolean =>
  first <= opcode && opcode <= last;

export function instructions({ bytes }: Code): Instruction[] {
  const all: Instruction[] = [];
  let at = 0;
  const signed = (size: 1 | 2 | 4): number => {
    at += size;
    return size === 1 ? bytes.getInt8(at - 1) : size === 2 ? bytes.getInt16(at - 2) : bytes.getInt32(at - 4);
  };
  const unsigned = (size: 1 | 2): number => signed(size) & (size === 1 ? 0xff : 0xffff);
  while (at < bytes.byteLength) {
    const offset = at;
    const size = bytes.getUint8(at) === WIDE && at++ >= 0 ? 2 : 1;
    const opcode = unsigned(1);
    let [operand, second, cases] = [0, 0, [] as [number, number][]];
    if (opcode === BIPUSH || opcode === SIPUSH) operand = signed(opcode === BIPUSH ? 1 : 2);
    else if (opcode === IINC) [operand, second] = [unsigned(size), signed(size)];
    else if (opcode === 18 || opcode === 188 || within(opcode, 21, 25) || within(opcode, 54, 58))
      operand = unsigned(size);
    else if (within(opcode, 153, 167) || within(opcode, 198, GOTO_W))
      operand = offset + signed(opcode === GOTO_W ? 4 : 2);
    else if (opcode === TABLESWITCH || opcode === LOOKUPSWITCH) {
      at = (at + 3) & ~3;
      operand = offset + signed(4);
      const low = opcode === TABLESWITCH ? signed(4) : 1;
      cases = Array.from({ length: signed(4) - low + 1 }, (_, index) => [
        opcode === TABLESWITCH ? low + index : signed(4),
        offset + signed(4),
      ]);
    } else if (
      [19, 20, 189, 192, 193, MULTIANEWARRAY].includes(opcode) ||
      within(opcode, OP.getstatic, 187)
    ) {
      operand = unsigned(2);
      if (opcode === MULTIANEWARRAY) second = unsigned(1);
      if (opcode === OP.invokeinterface || opcode === OP.invokedynamic) at += 2;
    }
    all.push({ offset, opcode, operand, second, cases });
  }
  return all;
}
