import { COSTS, EASILY_LOST, LOOKALIKES, MISREADINGS, SAME_SHAPE_IN_BOTH_CASES, SPECKS } from "./confusion-table.ts";
import type { Lattice, Step } from "./search/lattice.ts";
import { spellingOfWord } from "./search/word-tree.ts";

/** The cost of each text that may have been printed where one thing is seen. */
type Readings = Map<string, number>;

const BROKEN_RING = /^\( {0,8}\)/;
export const READ_RIGHTLY = 0.97;
/** Two characters for one are tried only where that is this likely. */
const DEAREST_DOUBLING = 9;

const DEAREST_DOUBLED = 5.5;

const TABLE = new Map<string, Readings>();

function lower(readings: Readings, printed: string, cost: number): Readings {
  return readings.set(printed, Math.min(cost, readings.get(printed) ?? cost));
}

function otherCase(letter: string): string {
  return letter === letter.toUpperCase() ? letter.toLowerCase() : letter.toUpperCase();
}

function fillTable(): void {
  const add = (cost: number, seen: string, printed: string): void => {
    TABLE.set(seen, lower(TABLE.get(seen) ?? new Map(), printed, cost));
  };
  for (const [cost, groups] of LOOKALIKES) {
    for (const group of groups.split(" ")) {
      for (const seen of group) for (const printed of group.replace(seen, "")) add(cost, seen, printed);
    }
  }
  for (const [cost, seen, printed] of MISREADINGS) for (const each of seen.split(" ")) add(cost, each, printed);
  for (const letter of "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ") {
    add(SAME_SHAPE_IN_BOTH_CASES.includes(letter) ? COSTS.sameShapeCase : COSTS.otherCase, letter, otherCase(letter));
  }
}

/** What the table says of one or two characters. */
export function usualReadings(seen: string): Readings {
  if (TABLE.size === 0) fillTable();
  const readings = new Map(TABLE.get(seen));
  if (seen.length !== 2) return readings;
  const [first, second] = [...seen].map((character) => new Map(TABLE.get(character)).set(character, 0));
  for (const [printed, cost] of second ? first : []) {
    const other = second.get(printed);
    if (other === undefined || printed === " " || Math.max(cost, other) > DEAREST_DOUBLED) continue;
    const both = Math.max(cost, other) + Math.min(cost, other) / 2 || COSTS.repeat;
    const total = both + (/\d\d/.test(seen) ? COSTS.doublingOfDigits : COSTS.doubling);
    if (total <= DEAREST_DOUBLING) lower(readings, printed, total);
  }
  return readings;
}

/** The cost of a change in a listing that has shown no mistakes. */
export function usualCost(seen: string, printed: string): number {
  if (printed === "") return seen === " " ? COSTS.space : SPECKS.includes(seen) ? COSTS.speck : COSTS.anyExtra;
  if (seen === "") return printed === " " ? 0 : EASILY_LOST.includes(printed) ? COSTS.lostMark : COSTS.wild;
  return usualReadings(seen.replace(BROKEN_RING, "()")).get(printed) ?? COSTS.wild;
}

/** How likely one text is to have been misread as another, by the likeness of their characters alone. */
export class Confusions {
  private readonly known = new Map<string, Readings>();

  /** Each cost is worked out when it is first asked for. */
  latticeOf(text: string): Lattice {
    const steps: Step[][] = [];
    let losses: { mark: string; cost: number }[] | undefined;
    return {
      text,
      wildCost: COSTS.wild,
      stepsAt: (offset) => {
        steps[offset] ??= this.stepsAt(text, offset);
        return steps[offset];
      },
      lossesAt: (offset) => {
        losses ??= [...EASILY_LOST].map((mark) => ({ mark, cost: this.costOfLoss(mark) }));
        return losses.map(({ mark, cost }) => ({ start: offset, end: offset, text: mark, cost, isSame: false }));
      },
    };
  }

  /** The cost of `printed` being read as `seen`; infinite if that is far-fetched. */
  distance(seen: string, printed: string): number {
    return spellingOfWord(this.latticeOf(seen), printed, 0, seen.length)?.cost ?? Number.POSITIVE_INFINITY;
  }

  protected costOfLoss(_mark: string): number {
    return COSTS.lostMark;
  }

  /** Of `seen`, and where it stands. A single character's first two are itself and nothing. */
  protected readingsOf(seen: string, _text: string, _start: number, _end: number): Iterable<[string, number]> {
    let readings = this.known.get(seen);
    if (!readings) {
      readings = new Map(
        seen.length === 1
          ? [
              [seen, -Math.log(READ_RIGHTLY)],
              ["", usualCost(seen, "")],
            ]
          : [],
      );
      for (const [printed, cost] of usualReadings(seen)) readings.set(printed, cost);
      this.known.set(seen, readings);
    }
    return readings;
  }

  private stepsAt(text: string, start: number): Step[] {
    const steps: Step[] = [];
    const ring = text[start] === "(" ? BROKEN_RING.exec(text.slice(start, start + 10))?.[0] : undefined;
    for (let length = 1; length <= 2 && start + length <= text.length; length++) {
      const end = start + (length === 2 && ring ? ring.length : length);
      const seen = length === 2 && ring ? "()" : text.slice(start, end);
      const isDouble = length === 1 && start > 0 && text.startsWith("1l", start - 1);
      for (const [printed, cost] of this.readingsOf(seen, text, start, end)) {
        const isSame = printed === seen;
        const extra = isDouble && !isSame && printed !== "" ? COSTS.besideItsDouble : 0;
        steps.push({ start, end, text: printed, cost: cost + extra, isSame });
      }
    }
    return steps;
  }
}
