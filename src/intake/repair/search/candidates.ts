import type { Span } from "../../../../tokenizers/dialect.ts";
import { asSeen, emptySpelling, followedBy, type Lattice, type Spelling, type Step, spellingsAt } from "./lattice.ts";
import { isFreeText, isName, numberSymbol, SYMBOL, type Token, tokenOf } from "./token.ts";
import type { Usage } from "./usage.ts";
import type { SeenLine, Tail, Vocabulary } from "./vocabulary.ts";

/** Each of these fits every beginning of what it is for. */
const NAME = /^[A-Za-z][A-Za-z\d]{0,23}[$%!]?$/;
const NUMBER = /^(\d{0,9}(\.\d{0,9})?|&[\dA-F]{0,4}|&[\da-f]{0,4})$/;
const BINARY = /^[01]{0,16}$/;
/** What follows the bar of a CPC's external command. */
const BAR_COMMAND = /^[A-Z][A-Z\d.]+/;
const SPELLINGS_KEPT = { name: 3, number: 6 };
const MOST_COST = { name: 7, number: 8.2, numberIfBold: 14, binary: 24 };
/** A string may have lost its closing quote before one of these. */
const AFTER_STRING = /[:;,)+]| (THEN|AND|OR|ELSE) /y;
const STRAY_SPACE = 1;
const ENDINGS_KEPT = 8;

/** The tokens that may begin at each place in one line. */
export class Candidates {
  private readonly lattice: Lattice;
  private readonly vocabulary: Vocabulary;
  private readonly usage: Usage;
  private readonly parsed: Map<number, Token>;
  /** The statements that the grammar refuses. Only these are tried for misreadings that no likeness explains. */
  private readonly faults: readonly Span[];

  constructor(lattice: Lattice, seen: SeenLine, vocabulary: Vocabulary, usage: Usage) {
    this.lattice = lattice;
    this.vocabulary = vocabulary;
    this.usage = usage;
    this.parsed = new Map(seen.tokens.map((token) => [token.start, token]));
    this.faults = seen.faults;
  }

  isFaultyAt(offset: number): boolean {
    return this.faults.some(({ start, end }) => offset >= start && offset <= end);
  }

  at(start: number): Token[] {
    const { lattice, vocabulary, usage } = this;
    const isFaulty = this.isFaultyAt(start);
    const parsed = this.parsed.get(start);
    const asWord = (word: Spelling): number =>
      /^[A-Za-z]/.test(word.text) && lattice.costOfWord ? lattice.costOfWord(word) : word.cost;
    const tokens = parsed ? [{ ...parsed, cost: isFreeText(parsed) ? 0 : asWord(parsed) }] : [];
    // A remark often holds code, which would be the likelier reading.
    if (parsed && parsed.text !== "." && vocabulary.tails.has(parsed.symbol)) return tokens;
    const add = (spelling: Spelling, symbol: string): void => {
      const isParsed = parsed?.end === spelling.end && parsed.symbol === symbol && parsed.text === spelling.text;
      if (isParsed) return;
      const token = tokenOf(spelling, symbol);
      token.cost = asWord(spelling);
      if (Number.isFinite(token.cost)) tokens.push(token);
    };
    for (const word of vocabulary.tree.wordsAt(lattice, start, isFaulty)) {
      add(word, vocabulary.symbolOf.get(word.text) ?? SYMBOL.other);
    }
    const known = usage.names.tree.wordsAt(
      lattice,
      start,
      isFaulty || (parsed !== undefined && isName(parsed) && !usage.names.isSet(parsed.text)),
    );
    const unknown = spellingsAt(lattice, start, NAME, SPELLINGS_KEPT.name, MOST_COST.name).filter(
      ({ end, text, changes }) =>
        (changes.length === 0 || !/\w/.test(lattice.text[end] ?? "")) &&
        !known.some((name) => name.end === end && name.text === text),
    );
    for (const name of [...known, ...unknown]) {
      if (vocabulary.symbols.has(name.text.toUpperCase())) continue;
      add(name, name.text.endsWith("$") ? SYMBOL.stringName : SYMBOL.name);
      if (name.text.endsWith("$") || !this.mayBeNext(name.end, "(")) continue;
      add(name, SYMBOL.array);
      // Atari BASIC allows no space before a subscript.
      const closing = { start: name.end, end: name.end + 1, text: "", cost: STRAY_SPACE, isSame: false };
      if (isFaulty && lattice.text[name.end] === " ") add(followedBy(name, closing), SYMBOL.array);
    }
    for (const number of spellingsAt(
      lattice,
      start,
      NUMBER,
      SPELLINGS_KEPT.number,
      isFaulty ? MOST_COST.numberIfBold : MOST_COST.number,
    )) {
      if (/[.&]$/.test(number.text)) continue;
      add(number, numberSymbol(number.text));
      if (/^[1-9]\d*$/.test(number.text) && !usage.hasLine(number.text)) add(number, SYMBOL.line);
    }
    if (isFaulty && /BIN ?$/.test(lattice.text.slice(Math.max(0, start - 4), start))) {
      for (const number of spellingsAt(lattice, start, BINARY, 1, MOST_COST.binary))
        add(number, numberSymbol(number.text));
    }
    if (
      /(GO ?TO|SUB|THEN|ELSE|RESTORE|TRAP|RUN|\.|\d,) ?$/i.test(lattice.text.slice(Math.max(0, start - 8), start)) ||
      isFaulty
    ) {
      for (const line of usage.lineTree.wordsAt(lattice, start, false)) add(line, SYMBOL.line);
    }
    for (const step of lattice.stepsAt(start)) {
      if (step.text === '"') for (const string of this.stringsAfter(step)) add(string, SYMBOL.string);
      if (step.text === "") add(followedBy(emptySpelling(start), step), SYMBOL.speck);
      const command = isFaulty && step.text === "|" && BAR_COMMAND.exec(lattice.text.slice(step.end))?.[0];
      if (!command) continue;
      const bar = followedBy(emptySpelling(start), step);
      add({ ...bar, end: bar.end + command.length, text: bar.text + command }, SYMBOL.other);
    }
    for (const step of isFaulty ? lattice.lossesAt(start) : []) {
      if (step.text === '"') for (const string of this.stringsAfter(step)) add(string, SYMBOL.string);
    }
    add(asSeen(lattice, start, start + 1), SYMBOL.junk);
    return tokens;
  }

  /** Marks that may have been lost before this place. */
  lostAt(start: number): Token[] {
    return (this.isFaultyAt(start) ? this.lattice.lossesAt(start) : [])
      .filter(({ text }) => this.vocabulary.symbols.has(text))
      .map((step) => tokenOf(followedBy(emptySpelling(start), step), step.text));
  }

  tailAt(start: number, { symbol, endsAtColon }: Tail): Token {
    const rest = this.lattice.text.slice(start);
    const length = endsAtColon ? (/^("[^"]*"?|[^:])*/.exec(rest)?.[0].length ?? 0) : rest.length;
    return tokenOf({ ...emptySpelling(start), end: start + length, text: rest.slice(0, length) }, symbol, true);
  }

  private mayBeNext(offset: number, mark: string): boolean {
    const next = this.lattice.text[offset] === " " ? offset + 1 : offset;
    return this.lattice.stepsAt(next).some(({ text }) => text === mark);
  }

  /** What is inside a string is taken as seen, so only its end is in question. */
  private stringsAfter(opening: Step): Spelling[] {
    const { lattice } = this;
    const opened = followedBy(emptySpelling(opening.start), opening);
    const quote = lattice.text.indexOf('"', opening.end);
    const last = quote < 0 ? lattice.text.length : quote;
    const endings: Step[] = [];
    for (let offset = opening.end; offset <= last; offset++) {
      endings.push(...lattice.stepsAt(offset).filter(({ text }) => text === '"'));
      AFTER_STRING.lastIndex = offset;
      const isAtBreak = offset === lattice.text.length || AFTER_STRING.test(lattice.text);
      if (isAtBreak && opening.end > opening.start)
        endings.push(...lattice.lossesAt(offset).filter(({ text }) => text === '"'));
    }
    return endings
      .sort((a, b) => a.cost - b.cost)
      .slice(0, ENDINGS_KEPT)
      .map((ending) => followedBy({ ...opened, text: `"${lattice.text.slice(opening.end, ending.start)}` }, ending));
  }
}
