import { COSTS } from "./confusion-table.ts";
import { Confusions, READ_RIGHTLY, usualCost, usualReadings } from "./confusions.ts";
import { COMPANIES, companyOf, countedReadings } from "./counted-confusions.ts";
import type { Lattice, Spelling } from "./search/lattice.ts";
import { Tallies, Tally } from "./search/tally.ts";

/** What one text that is seen may have been, with its chance in each company before any is learnt. */
type Priors = Map<string, readonly number[]>;

/** How many of a scan's own characters weigh as much as the tables. */
const STRENGTH = { anywhere: 10, inCompany: 6, inLineNumbers: 5, extra: 400, word: 4 };
/** Other OCR than that which was counted makes other mistakes, so every likeness keeps this share of its chance. */
const LIKENESS = { single: 0.6, doubled: 0.2 };
/** A dearer reading of two characters as one is only supposed from the likeness of each. */
const LISTED_PAIR = 5.6;
/** A mistake that a scan makes in one company is this likely in another. */
const CARRIED_OVER = 0.5;
/** However often a character is read rightly, its mistakes keep this share of their usual chance. */
const LEAST_SHARE = 0.25;
const LEAST_PRIOR = Math.exp(-9.5);
export const TIMES_THAT_PROVE = 2;
const MARKED_ZERO = "@®©Øø689";
/** The counts are of all faces, but a plain zero is seldom read as another digit and a marked one often. */
const ZERO_AS_DIGIT = { plain: 0.3, marked: 1.5 };
const UNSETTLING = 6;
/** Stands in the tally of extra characters for each one that is not. */
const NO_EXTRA = "none";

/** A change that costs more than this is made to a lawful statement only with proof that the scan makes it. */
export const FAMILIAR = 5.2;

/** The cost of a change in a scan that has shown no mistakes yet. */
export function costInScans(text: string, { start, end, text: printed }: Omit<Spelling, "cost" | "changes">): number {
  const seen = text.slice(start, end);
  const counted = countedReadings(seen)?.get(printed)?.[companyOf(text, start, end)] ?? 0;
  return Math.min(usualCost(seen, printed), -Math.log(counted));
}

/** How likely one text is to have been misread as another, in one scan. OCR makes the same mistake again. */
export class ScanConfusions extends Confusions {
  /** By what was printed, what was seen: anywhere, and in each company. */
  private readonly own = new Tallies();
  private readonly inCompany = COMPANIES.map(() => new Tallies());
  /** Only in a line's number can one digit be shown to be another, so only there is the rate of that fair. */
  private readonly inLineNumbers = new Tallies();
  private readonly extras = new Tally();
  private readonly settled = new Map<string, string>();
  private readonly words = new Tallies();
  private readonly priors = new Map<string, Priors>();

  /** Takes note of how some of `seen` was printed, or with a `weight` of -1 forgets it. */
  learn(seen: string, spelling: Omit<Spelling, "cost" | "text">, weight: number): void {
    this.pair(seen, spelling, (misread, printed, company) => {
      // One digit for another is too easily supposed in a number to be learnt from it.
      if (misread === printed || !/^\d+$/.test(misread + printed)) this.note(misread, printed, company, weight);
    });
  }

  /** Likewise for a line's number. */
  learnNumber(seen: string, spelling: Omit<Spelling, "cost" | "text">, weight: number, isProven: boolean): void {
    this.pair(seen, spelling, (misread, printed, company) => {
      if (!isProven && misread !== printed && /^\d+$/.test(misread + printed)) return;
      this.note(misread, printed, company, weight);
      this.inLineNumbers.of(printed).add(misread, weight);
    });
  }

  /** Likewise for a name or keyword as a whole. */
  learnWord(seen: string, { start, end, text }: Spelling, weight: number): void {
    this.words.of(text).add(seen.slice(start, end), weight);
  }

  /** Has a word read as another wherever it is seen. */
  settle(seen: string, printed: string): void {
    this.settled.set(seen, printed);
  }

  /** How many times the scan has shown this mistake. */
  timesMade(seen: string, printed: string): number {
    return printed === "" ? this.extras.count(seen) : this.own.of(printed).count(seen);
  }

  /** Whether its zeros have a slash or a dot, and so are apt to be read as other digits. */
  hasMarkedZeros(): boolean {
    const zeros = this.own.of("0");
    return [...MARKED_ZERO].reduce((sum, seen) => sum + zeros.count(seen), 0) >= TIMES_THAT_PROVE;
  }

  override latticeOf(text: string): Lattice {
    return {
      ...super.latticeOf(text),
      costOfWord: ({ start, end, text: word, cost }) => {
        const settled = this.settled.get(text.slice(start, end));
        if (settled !== undefined && !/\w/.test(text[end] ?? "")) return word === settled ? 0 : cost + UNSETTLING;
        const tally = this.words.contexts.get(word);
        return tally ? -Math.log(tally.chance(text.slice(start, end), Math.exp(-cost), STRENGTH.word)) : cost;
      },
    };
  }

  protected override costOfLoss(mark: string): number {
    const prior = Math.exp(-COSTS.lostMark);
    return -Math.log(Math.max(prior * LEAST_SHARE, this.own.of(mark).chance("", prior, STRENGTH.anywhere)));
  }

  protected override readingsOf(seen: string, text: string, start: number, end: number): [string, number][] {
    const company = companyOf(text, start, end);
    const readings: [string, number][] = [];
    for (const [printed, priors] of this.priorsOf(seen)) {
      const chance = this.chanceOf(seen, printed, company, priors[company]);
      if (chance >= LEAST_PRIOR || printed === "" || printed === seen) readings.push([printed, -Math.log(chance)]);
    }
    return readings;
  }

  private chanceOf(seen: string, printed: string, company: number, prior: number): number {
    if (printed === "") return Math.max(prior * LEAST_SHARE, this.extras.chance(seen, prior, STRENGTH.extra));
    const [anywhere, here] = [this.own.of(printed), this.inCompany[company].of(printed)];
    if (seen === printed) return here.chance(seen, prior, STRENGTH.inCompany);
    if (printed === "0" && /^\d$/.test(seen)) {
      const usual = prior * ZERO_AS_DIGIT[this.hasMarkedZeros() ? "marked" : "plain"];
      return Math.max(
        usual * LEAST_SHARE * 2,
        this.inLineNumbers.of(printed).chance(seen, usual, STRENGTH.inLineNumbers),
      );
    }
    const elsewhere = (anywhere.count(seen) - here.count(seen)) / (anywhere.total - here.total + STRENGTH.anywhere);
    const chance = here.chance(seen, prior + CARRIED_OVER * elsewhere, STRENGTH.inCompany);
    const inNumbers = this.inLineNumbers.contexts.get(printed)?.chance(seen, 0, STRENGTH.inLineNumbers) ?? 0;
    return Math.max(chance, prior * LEAST_SHARE, seen >= "0" && seen <= "9" ? inNumbers : 0);
  }

  /** Calls `visit` with each part of what was seen, and what it was in print. */
  private pair(
    seen: string,
    { start, end, changes }: Omit<Spelling, "cost" | "text">,
    visit: (misread: string, printed: string, company: number) => void,
  ): void {
    let at = start;
    for (const change of [...changes, undefined]) {
      for (; at < (change?.start ?? end); at++) visit(seen[at], seen[at], companyOf(seen, at, at + 1));
      if (!change) break;
      visit(seen.slice(change.start, change.end), change.text, companyOf(seen, change.start, change.end));
      at = change.end;
    }
  }

  private note(seen: string, printed: string, company: number, weight: number): void {
    this.extras.add(printed === "" ? seen : NO_EXTRA, weight);
    if (printed === "") return;
    this.own.of(printed).add(seen, weight);
    this.inCompany[company].of(printed).add(seen, weight);
    if (seen === "" || seen === printed || this.priorsOf(seen).has(printed)) return;
    this.priorsOf(seen).set(
      printed,
      COMPANIES.map(() => Math.exp(-COSTS.wild)),
    );
  }

  private priorsOf(seen: string): Priors {
    let priors = this.priors.get(seen);
    if (priors) return priors;
    priors = new Map();
    const everywhere = (chance: number): number[] => COMPANIES.map(() => chance);
    if (seen.length === 1)
      priors.set(seen, everywhere(READ_RIGHTLY)).set("", everywhere(Math.exp(-usualCost(seen, ""))));
    for (const [printed, cost] of usualReadings(seen)) {
      priors.set(
        printed,
        everywhere(Math.exp(-cost) * (seen.length > 1 && cost > LISTED_PAIR ? LIKENESS.doubled : LIKENESS.single)),
      );
    }
    for (const [printed, rates] of countedReadings(seen) ?? []) {
      const least = printed === seen ? 0 : (priors.get(printed)?.[0] ?? 0);
      priors.set(
        printed,
        rates.map((rate) => Math.max(rate, least)),
      );
    }
    this.priors.set(seen, priors);
    return priors;
  }
}
