import type { Edit } from "../text/traced.ts";
import { COSTS, EASILY_LOST, LOOKALIKES, MISREADINGS, SAME_SHAPE_IN_BOTH_CASES, SPECKS } from "./confusion-table.ts";

export interface CostedEdit extends Edit {
  cost: number;
}

/** For each text that may be seen, the cost of each text that may have been printed. */
type Table = Map<string, Map<string, number>>;

/** OCR makes the same mistake again, so one that is proven in a listing costs this share of its usual cost there. */
const PROVEN_DISCOUNT = 0.7;
const LONGEST_MISREADING = 2;

let sharedTable: Table | undefined;

function buildTable(): Table {
  const table: Table = new Map();
  const add = (cost: number, seen: string, printed: string): void => {
    const row = table.get(seen) ?? new Map<string, number>();
    table.set(seen, row.set(printed, Math.min(cost, row.get(printed) ?? cost)));
  };
  for (const [cost, groups] of LOOKALIKES) {
    for (const group of groups.split(" ")) {
      for (const seen of group) for (const printed of group.replace(seen, "")) add(cost, seen, printed);
    }
  }
  for (const letter of SAME_SHAPE_IN_BOTH_CASES) add(COSTS.sameShapeCase, letter, otherCase(letter));
  for (const [cost, seen, printed] of MISREADINGS) add(cost, seen, printed);
  return table;
}

function otherCase(letter: string): string {
  return letter === letter.toUpperCase() ? letter.toLowerCase() : letter.toUpperCase();
}

/** How likely one text is to have been misread as another, in one listing. */
export class Confusions {
  private readonly table: Table;
  private readonly proven = new Set<string>();

  constructor() {
    sharedTable ??= buildTable();
    this.table = sharedTable;
  }

  /** Takes note of a repair that is sure, if it is of one character into a look-alike. */
  learn(seen: string, printed: string): void {
    if (seen.length !== printed.length) return;
    const differences = [...seen].flatMap((character, index) =>
      character === printed[index] ? [] : [character + printed[index]],
    );
    if (differences.length === 1 && this.table.get(differences[0][0])?.has(differences[0][1]))
      this.proven.add(differences[0]);
  }

  /** Whether the two differ only by mistakes that are proven in this listing. */
  isProven(seen: string, printed: string): boolean {
    const isExplained = (character: string, index: number): boolean =>
      character === printed[index] || this.proven.has(character + printed[index]);
    return seen.length === printed.length && [...seen].every(isExplained);
  }

  /** Every likely misreading of one or two characters that starts at `index`, and the loss or gain of one there. */
  editsAt(text: string, index: number): CostedEdit[] {
    const edits = [...EASILY_LOST].map((mark) => ({
      start: index,
      end: index,
      text: mark,
      cost: COSTS.lostMark as number,
    }));
    if (index >= text.length) return edits;
    edits.push({ start: index, end: index + 1, text: "", cost: this.extraCost(text, index) });
    if (/\w\w/.test(text.slice(index - 1, index + 1)))
      edits.push({ start: index, end: index, text: " ", cost: COSTS.space });
    for (let end = index + 1; end <= Math.min(text.length, index + LONGEST_MISREADING); end++) {
      const seen = text.slice(index, end);
      for (const printed of this.table.get(seen)?.keys() ?? []) {
        edits.push({ start: index, end, text: printed, cost: this.substitutionCost(seen, printed) });
      }
    }
    return edits;
  }

  /** The cheapest way in which `printed` comes to be read as `seen`, or infinity if that is over `limit`. */
  distance(seen: string, printed: string, limit: number): number {
    if (printed.replaceAll(" ", "").length - seen.length > limit / COSTS.lostMark) return Number.POSITIVE_INFINITY;
    const lossOf = (character: string): number =>
      character === " " ? COSTS.space : EASILY_LOST.includes(character) ? COSTS.lostMark : COSTS.anyLoss;
    const first = [0];
    for (const character of printed) first.push(first[first.length - 1] + lossOf(character));
    const rows = [first];
    for (let read = 1; read <= seen.length; read++) {
      const above = rows[read - 1];
      const extra = this.extraCost(seen, read - 1);
      const pair = read > 1 ? this.table.get(seen.slice(read - 2, read)) : undefined;
      const row = [above[0] + extra];
      for (let written = 1; written <= printed.length; written++) {
        const character = printed[written - 1];
        row[written] = Math.min(
          above[written - 1] + this.substitutionCost(seen[read - 1], character),
          above[written] + extra,
          row[written - 1] + lossOf(character),
          pair
            ? rows[read - 2][written - 1] + (pair.get(character) ?? Number.POSITIVE_INFINITY)
            : Number.POSITIVE_INFINITY,
        );
      }
      if (Math.min(...row) > limit && Math.min(...above) > limit) return Number.POSITIVE_INFINITY;
      rows.push(row);
    }
    const cost = rows[seen.length][printed.length];
    return cost <= limit ? cost : Number.POSITIVE_INFINITY;
  }

  /** The cheapest reading of `seen` as digits alone, where every character is a digit or like one. */
  asDigits(seen: string): { digits: string; cost: number }[] {
    let readings = [{ digits: "", cost: 0 }];
    for (const [index, character] of [...seen].entries()) {
      const options = /\d/.test(character)
        ? [{ text: character, cost: 0 }]
        : this.editsAt(seen, index).filter(
            ({ start, end, text, cost }) => end === start + 1 && /^\d?$/.test(text) && cost < COSTS.anyExtra,
          );
      readings = readings
        .flatMap(({ digits, cost }) =>
          options.map((option) => ({ digits: digits + option.text, cost: cost + option.cost })),
        )
        .sort((a, b) => a.cost - b.cost)
        .slice(0, 6);
    }
    return readings.filter(({ digits }) => digits !== "");
  }

  substitutionCost(seen: string, printed: string): number {
    if (seen === printed) return 0;
    const row = this.table.get(seen);
    const usual =
      row?.get(printed) ??
      (seen === otherCase(printed)
        ? COSTS.otherCase
        : Math.min(COSTS.anySubstitution, (row?.get(otherCase(printed)) ?? COSTS.anySubstitution) + COSTS.otherCase));
    return this.proven.size > 0 && this.proven.has(seen + printed) ? usual * PROVEN_DISCOUNT : usual;
  }

  /** The cost of the character at `index` not having been printed at all. */
  private extraCost(text: string, index: number): number {
    const character = text[index];
    if (character === " ") return COSTS.space;
    let cost: number = SPECKS.includes(character) ? COSTS.speck : COSTS.anyExtra;
    for (const neighbour of [text[index - 1], text[index + 1]]) {
      const isAlike = this.table.get(character)?.has(neighbour);
      const likeness = isAlike ? this.substitutionCost(character, neighbour) : Number.POSITIVE_INFINITY;
      const areDigits = /\d\d/.test(character + neighbour);
      cost = Math.min(cost, neighbour === character ? COSTS.repeat : COSTS.doubling + likeness * (areDigits ? 1 : 0.5));
    }
    return cost;
  }
}
