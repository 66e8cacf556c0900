import type { CommonUsage } from "./common-usage.ts";
import { observeLetters } from "./observations.ts";
import { isSetting, type Situation, slotOf } from "./situation.ts";
import { Tallies } from "./tally.ts";
import { isName, SYMBOL, type Token } from "./token.ts";
import { WordTree } from "./word-tree.ts";

/** How many uses of known names it takes to make a new name less likely than a known one. */
const NEW_NAMES = { setting: 12, reading: 0.7 };
const LEAST_NEW = { setting: 0.12, reading: 0.003 };
/** OCR repeats its mistakes, so a name that is never set is little helped by being read often, unless so many
 * are never set that this must be part of a program. */
const NEVER_SET = 0.02;
const NEW_IF_PARTIAL = 0.3;
const SHARE = { inLine: 0.3, nearby: 0.45 };
const STRENGTH = { slot: 5, style: 3, spelling: 1.5 };
const STYLES = { upper: 0.49, lower: 0.49, capitalised: 0.015, mixed: 0.005 };
const CHANCES_KEPT = 50_000;
/** The share of authors whose names are like nobody else's. */
const ANY_NAME = 0.2;
export const LIKE_A_NUMBER = /^(O|[Ol\d]{2,})$/;
const ANY_LETTER = 1 / 37;
const NUMBERED = /^(.*\D)(\d)\W?$/;
/** How often a name that is another with a digit after it has each digit. */
export const DIGIT_SHARES = [0.2, 0.45, 0.25];
export const OTHER_DIGIT = 0.03;

/** The same for all spellings of one variable. */
export function keyOf({ text, symbol }: Pick<Token, "text" | "symbol">): string {
  return `${symbol} ${text.toUpperCase()}`;
}

export function styleOf(text: string): keyof typeof STYLES {
  if (!/[a-z]/.test(text)) return "upper";
  return !/[A-Z]/.test(text) ? "lower" : /^[A-Z][a-z]{2}/.test(text) ? "capitalised" : "mixed";
}

/** What is known of a name before its place in the statement is. */
export interface NamePrior {
  key: string;
  known: number;
  unknown: number;
  isSet: boolean;
  isLikeNumber: boolean;
  /** Of its being written in this case. */
  spelling: number;
}

/** The names that a listing uses: where, how often, and how it spells them. */
export class NameUsage {
  readonly tree = new WordTree();
  private readonly common: CommonUsage;
  private readonly own = new Tallies();
  private readonly slots = new Tallies();
  private readonly letterChances = new Map<string, number>();
  /** These hold for one line. */
  private readonly priors = new Map<string, NamePrior>();
  private unsetShare: number = NEVER_SET;
  private nearby = new Tallies();

  constructor(common: CommonUsage) {
    this.common = common;
  }

  count(token: Token, situation: Situation, weight: number): void {
    const { own } = this;
    const key = keyOf(token);
    own.of(token.symbol).add(key, weight);
    this.slots.of(slotOf(situation)).add(key, weight);
    this.slots.of(slotOf(situation)).add(token.symbol, weight);
    own.of(`spelling ${key}`).add(token.text, weight);
    own.of("style").add(styleOf(token.text), weight);
    if (isSetting(situation)) own.of("set").add(key, weight);
    const stem = NUMBERED.exec(key)?.[1];
    if (stem) own.of(`stem ${stem}`).add(key, weight);
    this.tree.add(token.text);
  }

  /** Of a digit that may be this variable. */
  countPossible(text: string, weight: number): void {
    this.own.of(SYMBOL.name).add(keyOf({ text, symbol: SYMBOL.name }), weight / 2);
  }

  /** Takes the tokens of the lines around the one that is about to be read. */
  moveTo(neighbours: readonly Token[]): void {
    this.nearby = new Tallies();
    this.priors.clear();
    const known = [SYMBOL.name, SYMBOL.array, SYMBOL.stringName].reduce(
      (sum, symbol) => sum + this.own.of(symbol).counts.size,
      0,
    );
    this.unsetShare = Math.max(NEVER_SET, (1 - this.own.of("set").counts.size / (known || 1)) ** 2);
    for (const token of neighbours) {
      if (isName(token)) this.nearby.of(token.symbol).add(keyOf(token), 1);
      if (token.twin) this.nearby.of(SYMBOL.name).add(keyOf({ text: token.twin, symbol: SYMBOL.name }), 0.5);
    }
  }

  /** Of the names in the listing, the share that are in this one's case. */
  shareOfStyle(name: string): number {
    return this.own.of("style").chance(styleOf(name), 0.5, 0.2);
  }

  isSet(name: string): boolean {
    return [SYMBOL.name, SYMBOL.array, SYMBOL.stringName].some(
      (symbol) => this.own.of("set").count(keyOf({ text: name, symbol })) > 0,
    );
  }

  priorOf(token: Token): NamePrior {
    const prior = this.priors.get(token.symbol + token.text) ?? this.freshPriorOf(token);
    this.priors.set(token.symbol + token.text, prior);
    return prior;
  }

  private freshPriorOf(token: Token): NamePrior {
    const { own } = this;
    const key = keyOf(token);
    const [all, nearby] = [own.of(token.symbol), this.nearby.of(token.symbol)];
    const anywhere = all.count(key) / (all.total || 1);
    const style = styleOf(token.text);
    const inStyle = own.of("style").chance(style, STYLES[style], STRENGTH.style);
    return {
      key,
      known: nearby.total > 0 ? anywhere + SHARE.nearby * (nearby.count(key) / nearby.total - anywhere) : anywhere,
      unknown: this.chanceOfLetters(token.text) + this.chanceAsKin(key, all.counts.size),
      isLikeNumber: LIKE_A_NUMBER.test(token.text),
      isSet: own.of("set").count(key) > 0,
      spelling: anywhere > 0 ? own.of(`spelling ${key}`).chance(token.text, inStyle, STRENGTH.spelling) : inStyle,
    };
  }

  /** Where there are `N1` and `N2`, a new name may well be `N0`. */
  private chanceAsKin(key: string, names: number): number {
    const [, stem, digit] = NUMBERED.exec(key) ?? [];
    const kin = stem ? this.own.contexts.get(`stem ${stem}`) : undefined;
    if (!kin) return 0;
    return (
      ((kin.counts.size - (kin.count(key) > 0 ? 1 : 0)) / (names + 2)) * (DIGIT_SHARES[Number(digit)] ?? OTHER_DIGIT)
    );
  }

  /** `inLine` is the name's share of those of its kind earlier in the line, or undefined if there are none. */
  chance(token: Token, prior: NamePrior, situation: Situation, slot: string, inLine?: number): number {
    const role = isSetting(situation) ? "setting" : "reading";
    const uses = this.own.of(token.symbol).total + (inLine === undefined ? 0 : 1);
    const isNew = Math.max(
      LEAST_NEW[role] + (this.unsetShare - NEVER_SET) * NEW_IF_PARTIAL,
      NEW_NAMES[role] / (uses + NEW_NAMES[role]),
    );
    const trust = prior.isSet || role === "setting" ? 1 : prior.isLikeNumber ? 0 : this.unsetShare;
    const elsewhere = prior.known * trust;
    const known = inLine === undefined ? elsewhere : elsewhere + SHARE.inLine * (inLine - elsewhere);
    const anywhere = isNew * prior.unknown + (1 - isNew) * known;
    const here = this.slots.of(slot);
    const inSlot =
      ((prior.known > 0 ? here.count(prior.key) * trust : 0) + anywhere * STRENGTH.slot) /
      (here.count(token.symbol) + STRENGTH.slot);
    return (inSlot + anywhere) * 0.5 * prior.spelling;
  }

  chanceOfLetters(name: string): number {
    let chance = this.letterChances.get(name);
    if (chance !== undefined) return chance;
    if (this.letterChances.size > CHANCES_KEPT) this.letterChances.clear();
    chance = /[%!]$/.test(name) ? 0.1 : 1;
    observeLetters(name, (context, letter) => {
      const usual = this.common.chance(context, letter, this.common.chance("letter", letter, ANY_LETTER));
      chance =
        (chance ?? 1) * (usual + ANY_NAME * ((context === "letter ^" && /\d/.test(letter) ? 0 : ANY_LETTER) - usual));
    });
    this.letterChances.set(name, chance);
    return chance;
  }
}
