import { CommonUsage } from "./common-usage.ts";
import { NameUsage } from "./name-usage.ts";
import { chanceOfLineNumber, chanceOfNumber } from "./number-usage.ts";
import { observeSymbol, walk } from "./observations.ts";
import { farContext, nearContext, type Situation, START, situationAfter, slotOf } from "./situation.ts";
import { Tallies, type Tally } from "./tally.ts";
import { areGlued, isName, SYMBOL, type Token } from "./token.ts";
import type { Vocabulary } from "./vocabulary.ts";
import { WordTree } from "./word-tree.ts";

/** A situation, of which there is one object for each, with the ways on from it that have been tried. */
export interface State extends Situation {
  slot: string;
  near: Tally;
  far: Tally;
  numbers: Tally;
  moves: Map<string, Move>;
}

export interface Move {
  to?: State;
  /** The symbol's chance in programs at large, by each context. */
  near: number;
  far: number;
}

/** How many of the listing's own examples weigh as much as common usage. */
const STRENGTH = { symbols: 25, numbers: 25, slot: 8, spelling: 1, glue: 10, targets: 1, lines: 6 };
/** The share of symbols that are taken to depend on the last one alone. */
const ANY_PLACE = 0.07;
const ANY_SYMBOL = 0.002;
const UNUSUAL_SPELLING = 0.003;
const GLUED = 0.02;
/** A jump to a missing line is a mistake if it is within the listing, and beyond it shows that this is only a part. */
const MISSING = { within: 0.04, beyond: 0.15, withinIfAllowed: 0.12 };
const COST_A_CHARACTER = { text: 2.7, space: 1.2, run: 0.3, data: 1.9, junk: 8 };
const UNCLOSED_STRING = 5;
const STATES_KEPT = 20_000;

/** How likely each token is in its place, by common usage and by the rest of the listing. */
export class Usage {
  readonly names: NameUsage;
  lineTree = new WordTree();
  private lineNumbers = { all: new Set<number>(), least: 0, most: 0 };
  private readonly vocabulary: Vocabulary;
  private readonly common: CommonUsage;
  private readonly own = new Tallies();
  private readonly states = new Map<string, State>();

  constructor(vocabulary: Vocabulary, family: string) {
    this.vocabulary = vocabulary;
    this.common = new CommonUsage(family);
    this.names = new NameUsage(this.common);
  }

  setLineNumbers(numbers: readonly number[]): void {
    const sorted = numbers.toSorted((a, b) => a - b);
    this.lineNumbers = { all: new Set(numbers), least: sorted[0] ?? 0, most: sorted.at(-1) ?? 0 };
    this.lineTree = new WordTree(numbers.map(String));
    this.own.contexts.delete("within");
    this.own.contexts.delete("beyond");
    for (const target of this.own.of("target").counts.keys()) this.countTarget(target, 1);
  }

  isTarget(number: number): boolean {
    return this.own.of("target").count(String(number)) > 0;
  }

  /** Adds a line's tokens to what is known of the listing, or with a `weight` of -1 takes them away. */
  count(tokens: readonly Token[], weight: number): void {
    const { own, vocabulary } = this;
    let previous: Token | undefined;
    walk(tokens, vocabulary.keywords, (situation, token) => {
      if (token?.twin) return this.names.countPossible(token.twin, weight);
      observeSymbol(situation, token, (context, outcome) => own.of(context).add(outcome, weight));
      if (!token) return;
      if (previous && areGlued(previous, token)) own.of("glue").add("glued", weight);
      else if (previous && previous.end < token.start) own.of("glue").add("spaced", weight);
      previous = token;
      if (isName(token)) this.names.count(token, situation, weight);
      else if (token.symbol === SYMBOL.line) {
        const wasKnown = this.isTarget(Number(token.text));
        own.of("target").add(token.text, weight);
        if (wasKnown !== this.isTarget(Number(token.text))) this.countTarget(token.text, weight);
      } else if (vocabulary.symbols.has(token.symbol) && /^[A-Z]/.test(token.symbol)) {
        own.of(`spelling ${token.symbol}`).add(token.text, weight);
        own.of("keywords").add(formOf(token), weight);
        if (formOf(token) !== "other") vocabulary.addSpelling(token.text, token.symbol);
      }
    });
  }

  start(): State {
    if (this.states.size > STATES_KEPT) this.states.clear();
    return this.stateOf(START);
  }

  move(state: State, symbol: string): Move {
    let move = state.moves.get(symbol);
    if (!move) {
      const { common } = this;
      const after = (last: string): number => common.chance(last, symbol, common.chance("", symbol, ANY_SYMBOL));
      const wider = /^[01]$/.test(state.last) ? (after(state.last) + after(SYMBOL.number)) / 2 : after(state.last);
      const within = (context: string): number =>
        (1 - ANY_PLACE) * common.chance(context, symbol, wider) + ANY_PLACE * wider;
      move = { near: within(nearContext(state)), far: within(farContext(state)) };
      state.moves.set(symbol, move);
    }
    return move;
  }

  stateAfter(state: State, symbol: string): State {
    const move = this.move(state, symbol);
    move.to ??= this.stateOf(situationAfter(state, symbol, this.vocabulary.keywords));
    return move.to;
  }

  costOfSymbol(state: State, symbol: string): number {
    const { near, far } = this.move(state, symbol);
    return (
      -0.5 *
      Math.log(state.near.chance(symbol, near, STRENGTH.symbols) * state.far.chance(symbol, far, STRENGTH.symbols))
    );
  }

  costOfGlue(): number {
    return -Math.log(this.own.of("glue").chance("glued", GLUED, STRENGTH.glue));
  }

  /** Of a number, wherever it stands. */
  chanceOfNumber(text: string): number {
    return this.own
      .of("number")
      .chance(text, this.common.chance("number", text, chanceOfNumber(text)), STRENGTH.numbers);
  }

  costOfNumber(state: State, text: string, anywhere: number): number {
    const usual = this.common.chance(`number ${state.slot}`, text, anywhere);
    return -Math.log(state.numbers.chance(text, (usual + anywhere) / 2, STRENGTH.slot));
  }

  /** Of a token's text given its symbol, for all but names and numbers. */
  costOfText(token: Token): number {
    const { text, symbol } = token;
    switch (symbol) {
      case SYMBOL.line:
        return -Math.log(this.chanceOfTarget(text));
      case SYMBOL.string:
        return text.length > 1 && text.endsWith('"')
          ? costOfProse(text.slice(1, -1))
          : costOfProse(text.slice(1)) + UNCLOSED_STRING;
      case SYMBOL.remark:
      case SYMBOL.other:
        return costOfProse(text);
      case SYMBOL.data:
      case SYMBOL.junk:
        return text.length * COST_A_CHARACTER[symbol];
    }
    if (!/^[A-Z]/.test(symbol)) return 0;
    const form = formOf(token);
    const usual = this.own.of("keywords").chance(form, form === "usual" ? 1 : UNUSUAL_SPELLING, STRENGTH.glue);
    return -Math.log(
      this.own.of(`spelling ${symbol}`).chance(text, form === "other" ? usual / 10 : usual, STRENGTH.spelling),
    );
  }

  hasLine(text: string): boolean {
    return this.lineNumbers.all.has(Number(text));
  }

  private chanceOfTarget(text: string): number {
    const place = this.placeOf(text);
    const prior =
      place === "within" && !this.vocabulary.dialect.jumpsNeedExactLine ? MISSING.withinIfAllowed : MISSING[place];
    const fresh = this.hasLine(text)
      ? 0.8 / this.lineNumbers.all.size
      : this.own.of(place).chance("missing", prior, STRENGTH.targets) * chanceOfLineNumber(text);
    const repeated = this.own.of("target").chance(text, fresh, STRENGTH.lines);
    return this.hasLine(text) || place === "beyond" ? (fresh + repeated) / 2 : fresh;
  }

  private placeOf(target: string): "within" | "beyond" {
    return Number(target) < this.lineNumbers.least || Number(target) > this.lineNumbers.most ? "beyond" : "within";
  }

  private countTarget(target: string, weight: number): void {
    const places = this.hasLine(target) ? ["within", "beyond"] : [this.placeOf(target)];
    for (const place of places) this.own.of(place).add(this.hasLine(target) ? "found" : "missing", weight);
  }

  private stateOf(situation: Situation): State {
    const { before, last, head, parts, depth } = situation;
    const key = `${before}|${last}|${head}|${parts}|${depth}`;
    let state = this.states.get(key);
    if (!state) {
      const slot = slotOf(situation);
      const [near, far, numbers] = [nearContext(situation), farContext(situation), `number ${slot}`].map((context) =>
        this.own.of(context),
      );
      state = { before, last, head, parts, depth, slot, near, far, numbers, moves: new Map() };
      this.states.set(key, state);
    }
    return state;
  }
}

function formOf({ text, symbol }: Token): "usual" | "lower" | "short" | "other" {
  if (text === symbol) return "usual";
  if (text === symbol.toLowerCase()) return "lower";
  return text === text.toUpperCase() ? "short" : "other";
}

function costOfProse(text: string): number {
  let cost = 0;
  for (let index = 0; index < text.length; index++) {
    const isRun = text[index] === text[index - 1] && text[index] === text[index - 2];
    cost += COST_A_CHARACTER[isRun ? "run" : text[index] === " " ? "space" : "text"];
  }
  return cost;
}
