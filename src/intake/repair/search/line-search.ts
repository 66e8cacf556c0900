import { Candidates } from "./candidates.ts";
import { emptySpelling, type Lattice, type Step } from "./lattice.ts";
import type { NamePrior } from "./name-usage.ts";
import { costOfConstants } from "./number-usage.ts";
import { lastStatement, outlineOf, type Path } from "./path.ts";
import { areMismatched } from "./situation.ts";
import { areGlued, isName, SYMBOL, type Token, tokenOf } from "./token.ts";
import type { State, Usage } from "./usage.ts";
import type { SeenLine, Vocabulary } from "./vocabulary.ts";

/** A token, with what can be known of its likelihood before its place in the statement is. */
interface Option {
  token: Token;
  /** Where the next token begins. */
  next: number;
  cost: number;
  name?: NamePrior;
  numberChance?: number;
}

/** A reading that is dearer than the best by more than this casts no doubt on it. */
export const RIVAL_RANGE = 6;
const FAMILIAR_STEP = 4.3;
const FAULT_COST = 16;
/** Paid at once, or such paths would crowd out the lawful one. The CPC's grammar allows them, for DEFSTR's sake. */
const MISMATCH_COST = 6;
/** Paths that are dearer than the best by more than this are given up. */
const BEAM = { faulty: 13, sound: 7 };
/** The least that it is likely to cost to read one more character. */
const A_CHARACTER = 1;
const PATHS_KEPT = 10;
/** The grammar may refuse the best of the paths that usage cannot tell apart. */
const PATHS_A_STATE = 2;
const STATEMENTS_PARSED = 12;
const TOKENS_RECALLED = 30;

/**
 * A beam search from left to right for the likeliest reading of a line's statements. A reading
 * pays for its misreadings, for what is unusual in it, and for each statement that the grammar refuses.
 */
export function searchLine(lattice: Lattice, seen: SeenLine, vocabulary: Vocabulary, usage: Usage): Path {
  return new LineSearch(lattice, seen, vocabulary, usage).run();
}

/** The same for a scan whose mistakes are known, where a narrow search mostly finds a lawful reading in far less time. */
export function searchFamiliarLine(lattice: Lattice, seen: SeenLine, vocabulary: Vocabulary, usage: Usage): Path {
  const best = new LineSearch(cheapStepsOf(lattice), { ...seen, faults: [] }, vocabulary, usage).run();
  for (let at: Path | undefined = best; at; at = at.previous) {
    if (at.isLawful === false) return searchLine(lattice, seen, vocabulary, usage);
  }
  return best;
}

function cheapStepsOf(lattice: Lattice): Lattice {
  const steps: Step[][] = [];
  return {
    ...lattice,
    stepsAt(offset) {
      steps[offset] ??= lattice.stepsAt(offset).filter(({ cost, isSame }) => isSame || cost <= FAMILIAR_STEP);
      return steps[offset];
    },
  };
}

class LineSearch {
  private readonly text: string;
  private readonly start: number;
  private readonly vocabulary: Vocabulary;
  private readonly usage: Usage;
  private readonly candidates: Candidates;
  private readonly glueCost: number;
  /** The paths that have reached each offset, and the cost of the cheapest. */
  private readonly arrivals: (Path[] | undefined)[] = [];
  private readonly cheapest: Float64Array;
  private furthest = 0;
  private beam: number = BEAM.faulty;

  constructor(lattice: Lattice, seen: SeenLine, vocabulary: Vocabulary, usage: Usage) {
    this.text = lattice.text;
    this.start = seen.start;
    this.vocabulary = vocabulary;
    this.usage = usage;
    this.candidates = new Candidates(lattice, seen, vocabulary, usage);
    this.glueCost = usage.costOfGlue();
    this.cheapest = new Float64Array(lattice.text.length + 2).fill(Number.POSITIVE_INFINITY);
  }

  run(): Path {
    const { length } = this.text;
    this.arrivals[this.skipSpaces(this.start)] = [{ state: this.usage.start(), cost: 0, isUnchanged: true }];
    for (let offset = this.start; offset <= length; offset++) {
      if (!this.arrivals[offset]) continue;
      this.beam = this.candidates.isFaultyAt(offset) ? BEAM.faulty : BEAM.sound;
      const paths = this.survivorsAt(offset);
      if (paths.length === 0) continue;
      const end = { token: tokenOf(emptySpelling(length), SYMBOL.end, true), next: length + 1, cost: 0 };
      const options = offset === length ? [end] : this.candidates.at(offset).map((token) => this.optionOf(token));
      for (const path of [...paths, ...this.withLostMarks(paths, offset, options)]) {
        const tail = offset < length ? this.vocabulary.tails.get(path.state.last) : undefined;
        const isEmpty = tail?.endsAtColon && this.text[offset] === SYMBOL.end;
        const ways = tail && !isEmpty ? [this.optionOf(this.candidates.tailAt(offset, tail))] : options;
        for (const option of ways) this.arrive(path, option);
      }
    }
    return this.endStatement(this.arrivals[length + 1] ?? []);
  }

  private skipSpaces(offset: number): number {
    let next = offset;
    while (this.text[next] === " " || this.text[next] === "\t") next++;
    return next;
  }

  private optionOf(token: Token): Option {
    const { usage } = this;
    const name = isName(token) ? usage.names.priorOf(token) : undefined;
    const numberChance = token.symbol === SYMBOL.number ? usage.chanceOfNumber(token.text) : undefined;
    const cost = token.cost + (name || numberChance ? 0 : usage.costOfText(token));
    return { token, next: this.skipSpaces(token.end), cost, name, numberChance };
  }

  private arrive(path: Path, option: Option): void {
    const { next, token } = option;
    const isUnchanged = path.isUnchanged && token.isParsed;
    const limit = isUnchanged ? Number.POSITIVE_INFINITY : this.cheapest[next] + this.beam;
    const extended = this.extend(path, option, limit);
    if (!extended) return;
    this.arrivals[next] ??= [];
    this.arrivals[next].push(extended);
    this.cheapest[next] = Math.min(this.cheapest[next], extended.cost);
    this.furthest = Math.max(this.furthest, next);
  }

  private extend(path: Path, option: Option, limit: number): Path | undefined {
    const { usage } = this;
    const { token, name, numberChance } = option;
    let cost = path.cost + option.cost;
    if (cost > limit) return undefined;
    const isSpeck = token.symbol === SYMBOL.speck;
    if (!isSpeck) cost += usage.costOfSymbol(path.state, token.symbol);
    if (areMismatched(path.state, token.symbol)) cost += MISMATCH_COST;
    if (path.token && areGlued(path.token, token)) cost += this.glueCost;
    if (cost > limit) return undefined;
    if (name) cost -= Math.log(usage.names.chance(token, name, path.state, path.state.slot, shareInLine(path, token)));
    if (numberChance) cost += usage.costOfNumber(path.state, token.text, numberChance);
    if (cost > limit) return undefined;
    const state = isSpeck ? path.state : usage.stateAfter(path.state, token.symbol);
    return {
      token,
      previous: path,
      state,
      cost,
      isUnchanged: path.isUnchanged && token.isParsed,
      isLawful: undefined,
      losers: undefined,
    };
  }

  private survivorsAt(offset: number): Path[] {
    const arrivals = this.arrivals[offset];
    if (!arrivals) return [];
    this.arrivals[offset] = undefined;
    const ended = arrivals.filter(({ token }) => token?.symbol === SYMBOL.end);
    const paths = arrivals.filter(({ token }) => token?.symbol !== SYMBOL.end);
    if (ended.length > 0) paths.push(this.endStatement(ended));
    paths.sort((a, b) => a.cost - b.cost);
    let best = paths[0].cost;
    // One that has got further for less is better still.
    for (let ahead = offset + 1; ahead <= this.furthest; ahead++)
      best = Math.min(best, this.cheapest[ahead] - A_CHARACTER * Math.min(ahead - offset, 5));
    const survivors: Path[] = [];
    const byState = new Map<State, Path[]>();
    for (const path of paths) {
      const alike = byState.get(path.state);
      const isInBeam = path.cost <= best + this.beam && survivors.length < PATHS_KEPT;
      if (path.isUnchanged || (isInBeam && (alike?.length ?? 0) < PATHS_A_STATE)) {
        survivors.push(path);
        byState.set(path.state, [...(alike ?? []), path]);
      } else {
        for (const winner of alike ?? []) {
          if (path.cost <= winner.cost + RIVAL_RANGE) winner.losers = [...(winner.losers ?? []), path];
        }
      }
    }
    return survivors;
  }

  /** A lost colon is supposed only before a keyword that is plain to read, since each costs a parse. */
  private withLostMarks(paths: readonly Path[], offset: number, options: readonly Option[]): Path[] {
    const isAtKeyword = options.some(
      ({ token }) => token.changes.length === 0 && this.vocabulary.keywords.has(token.symbol),
    );
    return this.candidates.lostAt(offset).flatMap((token) => {
      if (token.symbol === SYMBOL.end && !isAtKeyword) return [];
      const option = { token, next: offset, cost: token.cost };
      const limit = paths[0].cost + this.beam;
      const extended = paths.slice(0, PATHS_A_STATE).flatMap((path) => this.extend(path, option, limit) ?? []);
      return token.symbol === SYMBOL.end && extended.length > 0 ? [this.endStatement(extended)] : extended;
    });
  }

  /** Puts the paths that end a statement at one place to the grammar, and goes on with the best alone. */
  private endStatement(paths: Path[]): Path {
    const judged: Path[] = [];
    let best = Number.POSITIVE_INFINITY;
    for (const path of paths.sort((a, b) => a.cost - b.cost)) {
      if (!path.isUnchanged && (path.cost > best + RIVAL_RANGE || judged.length >= STATEMENTS_PARSED)) continue;
      const tokens = lastStatement(path);
      const outline = outlineOf(tokens);
      path.cost += costOfConstants(tokens);
      path.isLawful =
        (outline === "" && path.token?.text === "" && path.token.isParsed) || this.vocabulary.isLawful(outline);
      if (!path.isLawful) path.cost += FAULT_COST;
      best = Math.min(best, path.cost);
      judged.push(path);
    }
    const [winner, ...losers] = judged.sort((a, b) => a.cost - b.cost);
    return {
      ...winner,
      isUnchanged: true,
      losers: losers.filter(({ cost, isUnchanged }) => isUnchanged || cost <= best + RIVAL_RANGE),
    };
  }
}

function shareInLine(path: Path, { symbol, text }: Token): number | undefined {
  let [same, all] = [0, 0];
  let at: Path | undefined = path;
  for (let count = 0; at?.token && count < TOKENS_RECALLED; count++, at = at.previous) {
    if (at.token.symbol !== symbol) continue;
    all++;
    if (at.token.text === text) same++;
  }
  return all === 0 ? undefined : same / all;
}
