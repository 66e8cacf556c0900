import type { Pair } from "./align.ts";
import type { Renumbering } from "./comparison.ts";
import type { Line, Side } from "./side.ts";

/** Fewer lines in a row with other numbers are more likely mistyped than renumbered. */
const SHORTEST_RUN = 3;

type Numbers = readonly [a: number, b: number];

function isMoved(numbers?: Numbers): boolean {
  return numbers !== undefined && numbers[0] !== numbers[1];
}

/** A renumbering neither makes nor mends a repeated number, or a line that is out of order. */
function keepsOrder(before: Numbers | undefined, [a, b]: Numbers): boolean {
  return !before || Math.sign(a - before[0]) === Math.sign(b - before[1]);
}

/** How one program's line numbers stand to the other's. */
export class Numbering {
  readonly renumbered: Renumbering[] = [];
  /** A's lines whose numbers a renumbering explains. */
  private readonly seenThrough = new Set<Line>();
  /** Of every pair, in the order of each side's numbers. */
  private readonly ordered: readonly [Numbers[], Numbers[]];
  private readonly present: readonly Set<number | null>[];
  private readonly jumpsNeedExactLine: boolean;

  constructor(pairs: readonly Pair[], a: Side, b: Side) {
    const numbered = pairs.filter(([x, y]) => x.number !== null && y.number !== null);
    const numbers = numbered.map(([x, y]): Numbers => [x.number ?? 0, y.number ?? 0]);
    this.ordered = [numbers.toSorted((x, y) => x[0] - y[0]), numbers.toSorted((x, y) => x[1] - y[1])];
    this.present = [a, b].map(({ lines }) => new Set(lines.map(({ number }) => number)));
    this.jumpsNeedExactLine = b.dialect.jumpsNeedExactLine;

    const isWholesale = numbers.filter(isMoved).length * 2 > Math.min(a.lines.length, b.lines.length);
    for (let start = 0, end = 0; start < numbers.length; start = end + 1) {
      for (end = start; isMoved(numbers[end]); ) end++;
      if (end - start < (isWholesale ? 1 : SHORTEST_RUN)) continue;
      for (let at = start; at < end; at++)
        if (keepsOrder(numbers[at - 1], numbers[at])) this.seenThrough.add(numbered[at][0]);
      const [a, b] = [0, 1].map((side) => ({ first: numbers[start][side], last: numbers[end - 1][side] }));
      this.renumbered.push({ a, b, lines: end - start });
    }
  }

  /** Whether the pair's numbers are equal, or differ only by a renumbering. */
  agreesOn(pair: Pair): boolean {
    return pair[0].number === pair[1].number || this.seenThrough.has(pair[0]);
  }

  /** Whether a jump to `inA` in A and one to `inB` in B are the same jump. */
  isSameJump(inA: number, inB: number): boolean {
    const [x, y] = [this.landing(0, inA), this.landing(1, inB)];
    if (inA === inB && inA === 0) return true;
    const canRun = !this.jumpsNeedExactLine || (this.present[0].has(inA) && this.present[1].has(inB));
    if (!x && !y) return inA === inB || (canRun && isMoved(this.ordered[0].at(-1)));
    if (!isMoved(x) && !isMoved(y)) return inA === inB;
    // RENUM leaves a jump to a missing line as it is.
    const isLeft = inA === inB && this.jumpsNeedExactLine && !this.present[0].has(inA) && !this.present[1].has(inB);
    return isLeft || (x === y && (!this.jumpsNeedExactLine || (x?.[0] === inA) === (y?.[1] === inB)));
  }

  /** What a jump to `target` in the other program is in this one. */
  jumpIn(side: "a" | "b", target: number): number {
    const own = side === "a" ? 0 : 1;
    const numbers = this.landing(own === 0 ? 1 : 0, target);
    const isKept = !numbers || !isMoved(numbers) || (numbers[1 - own] !== target && this.isSameJump(target, target));
    return isKept ? target : numbers[own];
  }

  /** The number in B of the line that is `number` in A, if B has it. */
  inB(number: number): number | undefined {
    const numbers = this.landing(0, number);
    return numbers?.[0] === number ? numbers[1] : undefined;
  }

  /** The first line that both programs have, from this number on. */
  private landing(side: 0 | 1, number: number): Numbers | undefined {
    const ordered = this.ordered[side];
    let [low, high] = [0, ordered.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (ordered[middle][side] < number) low = middle + 1;
      else high = middle;
    }
    return ordered[low];
  }
}
