import { COSTS, EASILY_LOST, LOOKALIKES, MISREADINGS, SAME_SHAPE_IN_BOTH_CASES, SPECKS } from "./confusion-table.ts";
import type { Lattice, Spelling, Step } from "./search/lattice.ts";
import { Tallies } from "./search/tally.ts";
import { spellingOfWord } from "./search/word-tree.ts";

/** The cost of each text that may have been printed where one thing is seen. */
type Readings = Map<string, number>;

/** How many of a listing's own characters weigh as much as the table. */
const STRENGTH = { character: 10, extra: 400, word: 4 };
/** However often a character is read rightly, its mistakes keep this share of their usual chance. */
const LEAST_SHARE = 0.35;
const BROKEN_RING = /^\( {0,8}\)/;
const UNSETTLING = 6;
const READ_RIGHTLY = 0.97;
/** Stands in the tally of extra characters for each one that is not. */
const NO_EXTRA = "none";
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
function usualReadings(seen: string): Readings {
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

/** How likely one text is to have been misread as another, in one listing. OCR makes the same mistake again. */
export class Confusions {
  /** By what was printed, what was seen. */
  private readonly own = new Tallies();
  private readonly settled = new Map<string, string>();
  private readonly words = new Tallies();
  /** By what is seen, what may have been printed, with its chance before any is learnt. */
  private readonly priors = new Map<string, Map<string, number>>();

  /** Takes note of how some of `seen` was printed, or with a `weight` of -1 forgets it. */
  learn(seen: string, { text, changes }: Pick<Spelling, "text" | "changes">, weight: number, isProven = false): void {
    const { own } = this;
    for (const character of text) own.of(character).add(character, weight);
    own.of("").add(NO_EXTRA, text.length * weight);
    for (const { start, end, text: printed } of changes) {
      const misread = seen.slice(start, end);
      // One digit for another is too easily supposed in a number to be learnt from it.
      if (!isProven && /^\d+$/.test(misread + printed)) continue;
      if (printed !== "") own.of(printed).add(printed, -weight);
      own.of(printed).add(misread, weight);
      const priors = this.priorsOf(misread);
      if (misread !== "" && printed !== "" && !priors.has(printed)) priors.set(printed, Math.exp(-COSTS.wild));
    }
  }

  /** Likewise for a name or keyword as a whole. */
  learnWord(seen: string, { start, end, text }: Spelling, weight: number): void {
    this.words.of(text).add(seen.slice(start, end), weight);
  }

  /** Has a word read as another wherever it is seen. */
  settle(seen: string, printed: string): void {
    this.settled.set(seen, printed);
  }

  /** How many times the listing has shown this mistake. */
  timesMade(seen: string, printed: string): number {
    return this.own.of(printed).count(seen);
  }

  /** Its costs are those of what has been learnt when each is first asked for. */
  latticeOf(text: string): Lattice {
    const steps: Step[][] = [];
    let losses: { mark: string; cost: number }[] | undefined;
    return {
      text,
      wildCost: COSTS.wild,
      costOfWord: ({ start, end, text: word, cost }) => {
        const settled = this.settled.get(text.slice(start, end));
        if (settled !== undefined && !/\w/.test(text[end] ?? "")) return word === settled ? 0 : cost + UNSETTLING;
        const tally = this.words.contexts.get(word);
        return tally ? -Math.log(tally.chance(text.slice(start, end), Math.exp(-cost), STRENGTH.word)) : cost;
      },
      stepsAt: (offset) => {
        steps[offset] ??= this.stepsAt(text, offset);
        return steps[offset];
      },
      lossesAt: (offset) => {
        losses ??= [...EASILY_LOST].map((mark) => ({ mark, cost: this.cost("", mark, Math.exp(-COSTS.lostMark)) }));
        return losses.map(({ mark, cost }) => ({ start: offset, end: offset, text: mark, cost, isSame: false }));
      },
    };
  }

  /** The cost of `printed` being read as `seen`; infinite if that is far-fetched. */
  distance(seen: string, printed: string): number {
    return spellingOfWord(this.latticeOf(seen), printed, 0, seen.length)?.cost ?? Number.POSITIVE_INFINITY;
  }

  private stepsAt(text: string, start: number): Step[] {
    if (start >= text.length) return [];
    const character = text[start];
    const same = this.cost(character, character, READ_RIGHTLY);
    const extra = this.cost(character, "", Math.exp(-usualCost(character, "")));
    const steps = [
      { start, end: start + 1, text: character, cost: same, isSame: true },
      { start, end: start + 1, text: "", cost: extra, isSame: false },
    ];
    const ring = character === "(" ? BROKEN_RING.exec(text.slice(start, start + 10))?.[0] : undefined;
    for (let length = 1; length <= 2 && start + length <= text.length; length++) {
      const end = start + (length === 2 && ring ? ring.length : length);
      const seen = length === 2 && ring ? "()" : text.slice(start, end);
      for (const [printed, prior] of this.priorsOf(seen)) {
        const isDouble = length === 1 && text.startsWith("1l", start - 1) && start > 0;
        steps.push({
          start,
          end,
          text: printed,
          cost: this.cost(seen, printed, prior) + (isDouble ? COSTS.besideItsDouble : 0),
          isSame: false,
        });
      }
    }
    return steps;
  }

  private cost(seen: string, printed: string, prior: number): number {
    const chance = this.own.of(printed).chance(seen, prior, printed === "" ? STRENGTH.extra : STRENGTH.character);
    return -Math.log(seen === printed ? chance : Math.max(chance, prior * LEAST_SHARE));
  }

  private priorsOf(seen: string): Map<string, number> {
    let priors = this.priors.get(seen);
    if (!priors) {
      priors = new Map([...usualReadings(seen)].map(([printed, cost]) => [printed, Math.exp(-cost)]));
      this.priors.set(seen, priors);
    }
    return priors;
  }
}
