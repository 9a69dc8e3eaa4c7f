// Turns jumps into JavaScript's loops and blocks, or else into one switch.

/** An instruction's code, in which `@12@` stands for a jump to offset 12. */
export interface Step {
  offset: number;
  code: string;
}

const JUMP = /@(\d+)@/g;
/** Every loop spends fuel, and the machine looks at its limits when there is none. */
export const TICK = "if(--m.fuel<0)m.tick();";

export const targetsOf = (code: string): number[] => [...code.matchAll(JUMP)].map(([, to]) => Number(to));

/**
 * Each jump forward leaves a block that ends at its target, and starts with the innermost loop around that.
 * `null` if something jumps into the middle of a loop.
 */
export function structured(steps: Step[]): string | null {
  const jumps = steps.flatMap(({ offset, code }) => targetsOf(code).map((to) => ({ from: offset, to })));
  /** The last offset of the loop that starts at each. */
  const loops = new Map(jumps.filter(({ from, to }) => to <= from).map(({ from, to }) => [to, from]));
  const starts = [...loops.keys()].sort((a, b) => b - a);
  const endOf = (start: number): number => loops.get(start) ?? Infinity;
  for (const start of starts) {
    for (const inner of starts.toReversed()) {
      if (start < inner && inner <= endOf(start)) loops.set(start, Math.max(endOf(start), endOf(inner)));
    }
  }
  const loopAround = (offset: number): number =>
    starts.find((start) => start < offset && offset <= endOf(start)) ?? -1;
  const forward = jumps.filter(({ from, to }) => to > from);
  if (forward.some(({ from, to }) => from < loopAround(to))) return null;

  const ends = [...new Set(forward.map(({ to }) => to))].sort((a, b) => b - a);
  const blocks = (loop: number): string =>
    ends.map((end) => (loopAround(end) === loop ? `b${end}:{` : "")).join("");
  const lines = steps.map(({ offset, code }) => {
    const before =
      (ends.includes(offset) ? "}" : "") +
      (loops.has(offset) ? `l${offset}:for(;;){${TICK}${blocks(offset)}` : "");
    const after = starts.map((start) => (endOf(start) === offset ? "break}" : "")).join("");
    return (
      before + code.replace(JUMP, (_, to) => (to > offset ? `break b${to};` : `continue l${to};`)) + after
    );
  });
  return blocks(-1) + lines.join("\n");
}

/** `pc` always lies in the same ranges between `marks` as the instruction that is running. */
export function dispatched(steps: Step[], marks: number[], handling: string): string {
  const labels = new Set([0, ...marks, ...steps.flatMap(({ code }) => targetsOf(code))]);
  const lines = steps.map(
    ({ offset, code }) => (labels.has(offset) ? `case ${offset}:pc=${offset};` : "") + code,
  );
  const body = `${TICK}switch(pc){${lines.join("\n")}}`;
  return `let pc=0;jump:for(;;)try{${body}}catch(e){${handling}}`.replace(JUMP, "{pc=$1;continue jump}");
}
