import type { Span } from "../../../tokenizers/dialect.ts";
import type { MachineDefinition } from "../../machines/definition.ts";
import { chooseLineNumbers, type NumberChoice, type NumberReading, slashedZerosIn } from "./line-numbers.ts";
import { renameAll } from "./renaming.ts";
import { costInScans, FAMILIAR, type ScanConfusions } from "./scan-confusions.ts";
import type { Lattice, Spelling } from "./search/lattice.ts";
import { searchFamiliarLine, searchLine } from "./search/line-search.ts";
import { walk } from "./search/observations.ts";
import type { Path } from "./search/path.ts";
import { type Statement, statementsOf } from "./search/reading.ts";
import { isSetting } from "./search/situation.ts";
import { Tally } from "./search/tally.ts";
import { isFreeText, isName, SYMBOL, type Token } from "./search/token.ts";
import { Usage } from "./search/usage.ts";
import { type SeenLine, Vocabulary } from "./search/vocabulary.ts";
import { doubtTwins } from "./twins.ts";

/** The lines to be read, and where the other readings of their characters come from. */
export interface Sight {
  length: number;
  latticeOf(index: number): Lattice;
  /** Where the lattices learn from the mistakes that are found. */
  confusions?: ScanConfusions;
}

export interface LineReading {
  /** As it was seen. */
  text: string;
  numbering: NumberChoice;
  statements: Statement[];
  /** The statements that the grammar refuses as they were seen. */
  faults: Span[];
}

/**
 * Each round's readings teach the next more of the program's names and of the scan's mistakes. After each, the lines
 * that have a rival this near are read again.
 */
const OPEN_MARGINS = [4, 2, 0];
/** So many line numbers that one mistake puts out of step are proof of it, though each is in order. */
const NUMBERS_OUT_OF_STEP = 3;
/** After so many characters of faulty lines, or four times as many of others, little more is learnt of a scan. */
const STUDY = 5000;
const NEIGHBOURS = 4;
/** No machine here can store a longer line of code, so no time is spent on one. */
const LONGEST_LINE = 5000;

/** The parts of a token whose true text the grammar knows: of a string, only its quotes. */
function codeOf(token: Token): Omit<Spelling, "cost" | "text">[] {
  if (!isFreeText(token)) return [token];
  if (token.symbol !== SYMBOL.string) return [];
  if (token.changes.length > 0) return token.changes.map((change) => ({ ...change, changes: [change] }));
  return [token.start, token.end - 1].map((start) => ({ start, end: start + 1, changes: [] }));
}

/** Reads each line of a listing in the light of all the others. */
export class Survey {
  readonly vocabulary: Vocabulary;
  readonly usage: Usage;
  readonly lines: LineReading[];
  readonly sight: Sight;
  /** Each line's tokens, as far as they are counted in `usage`. */
  readonly tokens: Token[][];

  /** The spellings that are set, and those that are read, in the lawful statements as they were seen. */
  readonly seenNames = { set: new Set<string>(), read: new Set<string>() };
  /** By a spelling that was seen, the name that it is taken for wherever it stands. */
  readonly renamings = new Map<string, string>();
  private studied = 0;
  /** The lines that were read once the scan was familiar, and so need no second reading. */
  private readonly settled = new Set<number>();
  private learntNumbers: { text: string; best: NumberReading; isProof: boolean }[] = [];

  constructor(machine: MachineDefinition, notation: string | undefined, sight: Sight) {
    this.vocabulary = new Vocabulary(machine.dialect, notation);
    this.usage = new Usage(this.vocabulary, machine.family);
    this.sight = sight;
    for (const digit of slashedZerosIn(
      Array.from({ length: sight.length }, (_, index) => sight.latticeOf(index).text),
    )) {
      const zero = { start: 1, end: 2, text: "0", cost: 0, isSame: false };
      sight.confusions?.learnNumber(`1${digit}`, { ...zero, changes: [zero] }, 1, true);
    }
    this.lines = this.numberings().map((numbering, index) => ({
      text: sight.latticeOf(index).text,
      numbering,
      statements: [],
      faults: [],
    }));
    this.tokens = this.lines.map(() => []);
    const faulty = new Set<number>();
    for (const [index, { numbering }] of this.lines.entries()) {
      const { tokens, faults } = this.vocabulary.tokensOf(sight.latticeOf(index), numbering.best.end);
      if (faults.length > 0) faulty.add(index);
      this.tokens[index] = tokens.filter(
        ({ start, end }) =>
          !faults.some((fault) => start > fault.start && end <= fault.end) && faults[0]?.start !== start,
      );
      this.usage.count(this.tokens[index], 1);
      walk(this.tokens[index], this.vocabulary.keywords, (situation, token) => {
        if (token && isName(token)) this.seenNames[isSetting(situation) ? "set" : "read"].add(token.text);
      });
    }
    this.learnNumbers();
    // The faulty lines show what mistakes to expect in the others, which need no reading if there are none.
    const all = [...this.lines.keys()];
    let pending = [
      ...faulty,
      ...all.filter((index) => !faulty.has(index) && (!sight.confusions || this.isSuspect(index))),
    ];
    for (const [round, margin] of OPEN_MARGINS.entries()) {
      for (const index of pending) this.reread(index);
      if (round === 0) this.renumber();
      if (margin === 0) break;
      const renamed = sight.confusions ? renameAll(this) : new Set<number>();
      for (const index of sight.confusions && round === 0 ? doubtTwins(this) : []) renamed.add(index);
      const isDamaged = this.lines.some(({ numbering }, index) =>
        [numbering.best, ...this.tokens[index]].some(({ changes }) => changes.length > 0),
      );
      pending = all.filter((index) => renamed.has(index) || (isDamaged && this.isOpen(index, margin)));
    }
  }

  /** Whether the digits that begin a line put it between its neighbours. */
  isSeenInOrder(index: number): boolean {
    const [before, after] = [index - 1, index + 1].map((at) => this.lines[at]?.numbering.best.number);
    const seen = Number.parseInt(this.lines[index].text, 10);
    return seen > (before ?? -1) && seen < (after ?? Number.POSITIVE_INFINITY);
  }

  /** Puts other tokens in the place of a line's, in all that has been learnt from it. */
  replaceTokens(index: number, tokens: Token[]): void {
    this.count(index, -1);
    this.tokens[index] = tokens;
    this.count(index, 1);
  }

  /** What a line would cost if it were seen as this lattice, with its statements from `start`. */
  costOf(index: number, lattice: Lattice, start: number): number {
    this.count(index, -1);
    const { cost } = this.search(index, lattice, this.vocabulary.tokensOf(lattice, start));
    this.count(index, 1);
    return cost;
  }

  private isFamiliar(): boolean {
    return this.sight.confusions !== undefined && this.studied > STUDY;
  }

  private search(index: number, lattice: Lattice, seen: SeenLine): Path {
    const before = this.tokens.slice(Math.max(0, index - NEIGHBOURS), index);
    this.usage.names.moveTo([...before, ...this.tokens.slice(index + 1, index + 1 + NEIGHBOURS)].flat());
    return (this.isFamiliar() ? searchFamiliarLine : searchLine)(lattice, seen, this.vocabulary, this.usage);
  }

  private reread(index: number): void {
    const line = this.lines[index];
    if (line.text.length > LONGEST_LINE) return;
    this.count(index, -1);
    const lattice = this.sight.latticeOf(index);
    const seen = this.vocabulary.tokensOf(lattice, line.numbering.best.end);
    if (this.isFamiliar()) this.settled.add(index);
    else if (line.statements.length === 0) this.studied += line.text.length * (seen.faults.length > 0 ? 1 : 0.25);
    line.faults = seen.faults;
    line.statements = statementsOf(this.search(index, lattice, seen), this.vocabulary);
    const lawful = line.statements.filter(({ isLawful }) => isLawful).flatMap(({ tokens }) => tokens);
    this.tokens[index] = lawful.at(-1)?.symbol === SYMBOL.end ? lawful.slice(0, -1) : lawful;
    this.count(index, 1);
  }

  /** Whether a lawful line has a name that is never set or never read, or a jump to no line. */
  private isSuspect(index: number): boolean {
    const { set, read } = this.seenNames;
    return this.tokens[index].some((token) =>
      isName(token)
        ? !(set.has(token.text) && read.has(token.text))
        : token.symbol === SYMBOL.line && !this.usage.hasLine(token.text),
    );
  }

  /** Whether more knowledge might change the line's reading. */
  private isOpen(index: number, margin: number): boolean {
    const { statements } = this.lines[index];
    if (this.settled.has(index)) return false;
    return statements.length === 0 || statements.some(({ rivals }) => rivals[0]?.margin < margin);
  }

  private count(index: number, weight: number): void {
    const { text, statements, faults } = this.lines[index];
    this.usage.count(this.tokens[index], weight);
    for (const token of statements.length > 0 ? this.tokens[index] : []) {
      // A far-fetched reading of a lawful statement must not become its own proof.
      const isForced = faults.some(({ start, end }) => token.start >= start && token.end <= end);
      if (token.twin || (!isForced && token.changes.some((change) => costInScans(text, change) > FAMILIAR))) continue;
      for (const part of codeOf(token)) this.sight.confusions?.learn(text, part, weight);
      if (!isFreeText(token) && /^[A-Za-z]/.test(token.text)) this.sight.confusions?.learnWord(text, token, weight);
    }
  }

  private numberings(): NumberChoice[] {
    const lattices = Array.from({ length: this.sight.length }, (_, index) => this.sight.latticeOf(index));
    return chooseLineNumbers(lattices, this.vocabulary, (number) => this.usage.isTarget(number));
  }

  private renumber(): void {
    const starts = this.lines.map(({ numbering }) => numbering.best.end);
    for (const [index, numbering] of this.numberings().entries()) this.lines[index].numbering = numbering;
    this.learnNumbers();
    for (const [index, start] of starts.entries())
      if (start !== this.lines[index].numbering.best.end) this.reread(index);
  }

  private learnNumbers(): void {
    for (const { text, best, isProof } of this.learntNumbers)
      this.sight.confusions?.learnNumber(text, best, -1, isProof);
    const mistakesIn = ({ text, numbering }: LineReading): string[] =>
      numbering.best.changes.map((change) =>
        change.text === "0" && /\d/.test(text[change.start]) ? "0" : text[change.start] + change.text,
      );
    const mistakes = new Tally();
    for (const mistake of this.lines.flatMap(mistakesIn)) mistakes.add(mistake, 1);
    this.learntNumbers = this.lines.map((line, index) => {
      const isHabit = mistakesIn(line).some((mistake) => mistakes.count(mistake) >= NUMBERS_OUT_OF_STEP);
      return { text: line.text, best: line.numbering.best, isProof: isHabit || !this.isSeenInOrder(index) };
    });
    for (const { text, best, isProof } of this.learntNumbers)
      this.sight.confusions?.learnNumber(text, best, 1, isProof);
    // Where a number is in order as it was seen, a jump to that is no sign of a misreading.
    const seen = this.learntNumbers.flatMap(({ text, isProof }) =>
      isProof ? [] : Number(/^\s*(\d+) /.exec(text)?.[1] ?? 0) || [],
    );
    this.usage.setLineNumbers([...seen, ...this.learntNumbers.flatMap(({ best }) => best.number ?? [])]);
  }
}
