import { Confusions } from "./confusions.ts";
import { costInScans } from "./scan-confusions.ts";
import { spellingsAt } from "./search/lattice.ts";
import { DIGIT_SHARES, LIKE_A_NUMBER, OTHER_DIGIT, styleOf } from "./search/name-usage.ts";
import { walk } from "./search/observations.ts";
import { isSetting } from "./search/situation.ts";
import { Tally } from "./search/tally.ts";
import { isName, SYMBOL, type Token, tokenOf } from "./search/token.ts";
import { spellingOfWord } from "./search/word-tree.ts";
import type { Survey } from "./survey.ts";

/** One spelling of a name, as the lines are now read. */
interface Name {
  text: string;
  symbol: string;
  /** The ways in which it was seen. */
  seen: Set<string>;
  sightings: string[];
  /** Those of them that were given a value. */
  seenSet: Set<string>;
  isRead: boolean;
}

/** Names that may all be misreadings of one word. */
interface Merger {
  text: string;
  symbol: string;
  members: Name[];
  benefit: number;
}

const NAME = /^[A-Za-z][A-Za-z\d]{0,23}[$%!]?$/;
const READINGS_KEPT = 8;
const MOST_COST = 6.7;
/** Of one misreading, in a name that is both set and read. */
const FAMILIAR = 5;
/** OCR expects words, so inside a name it takes a digit for a letter about as often as not. */
const IN_A_NAME = {
  discount: 1.8,
  least: 1.2,
  digitForLetter: 1,
  letterInFamily: -0.5,
  whereSet: 2.5,
  whereSetInFamily: 0.5,
};
/** Kin alone vouch only for a usual mistake, and the other spelling alone only for one that is rife or in this scan. */
const IN_SCANS = { usual: 4, rife: 3.3 };
const COSTS = { keyword: 3, incomplete: 3, bothComplete: 4 };
const LEAST_BENEFIT = 0.5;
/** A stem this long does not take a look-alike letter beside its numbered sibling by chance. */
const TELLING_STEM = 3;
const STRAY_STYLE = 0.15;

/**
 * OCR misreads a name alike wherever it stands, so no one line can put it right. Here each name is weighed as a whole:
 * `NO` is `N0` beside `N1` and `N2`. Gives the lines that are affected, which are then to be read again.
 */
export function renameAll(survey: Survey): Set<number> {
  const names = namesIn(survey);
  const newNames = new Map<string, Merger>();
  const taken = new Set<Name>();
  for (const merger of mergersOf(names, survey)) {
    if (merger.members.some((name) => taken.has(name))) continue;
    for (const name of merger.members) {
      taken.add(name);
      if (name.text !== merger.text) newNames.set(name.symbol + name.text, merger);
      for (const seen of name.seen) {
        // A number that was once read as a name is not so everywhere.
        if (seen === merger.text || !/^[A-Za-z]./.test(seen)) continue;
        // Nor does the merger vouch for what the search alone made of a name that is set.
        if (seen !== name.text && survey.seenNames.set.has(seen)) continue;
        survey.renamings.set(seen, merger.text);
        survey.sight.confusions?.settle(seen, merger.text);
      }
    }
  }
  const affected = new Set<number>();
  for (const [index, tokens] of survey.tokens.entries()) {
    if (!tokens.some(({ symbol, text }) => newNames.has(symbol + text))) continue;
    const lattice = survey.sight.latticeOf(index);
    const renamed = (token: Token): Token => {
      const merger = newNames.get(token.symbol + token.text);
      const spelling = merger && spellingOfWord(lattice, merger.text, token.start, token.end);
      return merger && spelling ? tokenOf(spelling, merger.symbol) : token;
    };
    survey.replaceTokens(index, tokens.map(renamed));
    affected.add(index);
  }
  return affected;
}

function namesIn({ tokens, lines, vocabulary, seenNames }: Survey): Map<string, Name> {
  const names = new Map<string, Name>();
  for (const [index, { text: line }] of lines.entries()) {
    walk(tokens[index], vocabulary.keywords, (situation, token) => {
      if (!token || !isName(token)) return;
      const { text, symbol, start, end } = token;
      const name = names.get(symbol + text) ?? {
        text,
        symbol,
        seen: new Set(),
        seenSet: new Set(),
        isRead: seenNames.read.has(text),
        sightings: [],
      };
      names.set(symbol + text, name);
      name.sightings.push(line.slice(start, end));
      name.seen.add(line.slice(start, end));
      if (isSetting(situation)) name.seenSet.add(line.slice(start, end));
      else name.isRead = true;
    });
  }
  return names;
}

/** The best first. */
function mergersOf(names: ReadonlyMap<string, Name>, { usage, vocabulary, sight }: Survey): Merger[] {
  const confusions = new Confusions();
  const sightings = new Tally();
  for (const name of names.values()) for (const seen of name.sightings) sightings.add(seen, 1);
  const styles = new Tally();
  for (const { text } of names.values()) styles.add(styleOf(text), 1);
  const shareOfStyle = (text: string): number =>
    (styles.count(styleOf(text)) - (names.has(SYMBOL.name + text) ? 1 : 0) + 0.2) / (styles.total + 0.4);

  const costOfWord = (text: string, symbol: string): number => {
    if (vocabulary.symbols.has(text)) return COSTS.keyword;
    const inFamily =
      (kinOf(text, symbol).length / (names.size / 2 + 2)) *
      (DIGIT_SHARES[Number(/\d(?=\W?$)/.exec(text)?.[0])] ?? OTHER_DIGIT);
    return -Math.log((usage.names.chanceOfLetters(text) + inFamily) * shareOfStyle(text));
  };
  const costOfSeeing = (name: Name, text: string): number =>
    [...name.seen].reduce((sum, seen) => {
      if (seen === text) return sum;
      const cost = Math.max(IN_A_NAME.least, confusions.distance(seen, text) - IN_A_NAME.discount);
      const hasKin = kinOf(text, name.symbol).length > 0;
      const whereSet = hasKin ? IN_A_NAME.whereSetInFamily : IN_A_NAME.whereSet;
      const surplus = seen.replace(/\D/g, "").length - text.replace(/\D/g, "").length;
      const ofKind = surplus > 0 ? IN_A_NAME.digitForLetter : surplus < 0 && hasKin ? IN_A_NAME.letterInFamily : 0;
      return sum + cost + ofKind + (name.seenSet.has(seen) ? whereSet : 0);
    }, 0);
  const isComplete = (...some: Name[]): boolean =>
    some.some(({ isRead }) => isRead) && some.some(({ seenSet }) => seenSet.size > 0);

  const kinOf = (text: string, symbol: string): string[] => {
    const [, stem, digit, type] = /^(.*\D)(\d)(\W?)$/.exec(text) ?? [];
    return stem ? ["", ..."0123456789".replace(digit, "")].filter((it) => names.has(symbol + stem + it + type)) : [];
  };
  /** Odds alone do not rename what works: the new name must be seen elsewhere, or have numbered kin. */
  const isVouchedFor = (name: Name, { text, symbol }: Merger): boolean => {
    if (confusions.distance(name.text, text) > FAMILIAR + (isComplete(name) ? 0 : 0.3)) return false;
    const isSeen = sightings.count(text) > 0;
    const digit = /\d(?=\W?$)/.exec(text)?.[0];
    if (digit === undefined || text.length !== name.text.length || /\d\W?$/.test(name.text)) {
      const explainsBetter = (seen: string): boolean =>
        seen !== name.text && confusions.distance(seen, text) < confusions.distance(seen, name.text);
      return isSeen || names.has(symbol + text) || vocabulary.symbols.has(text) || [...name.seen].some(explainsBetter);
    }
    const kin = kinOf(text, symbol);
    const hasFellow = [..."xyXY"].some((stem) => stem !== text[0] && sightings.count(stem + text.slice(1)) > 0);
    const isCommon = sightings.count(text) * (kin.length > 0 ? 4 : 2) >= sightings.count(name.text);
    const start = text.search(/\d\W?$/);
    const cost = costInScans(name.text, { start, end: start + 1, text: digit });
    const isUsual = cost <= IN_SCANS.usual;
    const isShown = cost <= IN_SCANS.rife || (sight.confusions?.timesMade(name.text[start], digit) ?? 0) > 0;
    return (
      (kin.includes(String(Number(digit) + 1)) &&
        (isSeen || isUsual) &&
        ((digit === "0" ? !isComplete(name) : isSeen) ||
          kin.includes(String(Number(digit) + 2)) ||
          text.length > TELLING_STEM)) ||
      (isSeen && ((isCommon && isShown) || (hasFellow && kin.length > 0) || !isComplete(name))) ||
      (hasFellow && /^[xy]l$/.test(name.text))
    );
  };

  const mergers = new Map<string, Merger>();
  for (const name of names.values()) {
    if (LIKE_A_NUMBER.test(name.text) && name.seenSet.size === 0) continue;
    const readings = [...name.seen].flatMap((seen) =>
      spellingsAt(confusions.latticeOf(seen), 0, NAME, READINGS_KEPT, MOST_COST).filter(
        ({ end }) => end === seen.length,
      ),
    );
    for (const text of new Set([name.text, ...readings.map((reading) => reading.text)])) {
      const isKeyword = vocabulary.symbols.has(text);
      const symbol = isKeyword ? text : text.endsWith("$") ? SYMBOL.stringName : name.symbol;
      const isRecased = text !== name.text && text.toUpperCase() === name.text.toUpperCase();
      if ((isKeyword && name.seenSet.size > 0) || (isRecased && shareOfStyle(name.text) > STRAY_STYLE)) continue;
      if (name.symbol === SYMBOL.stringName && !text.endsWith("$")) continue;
      const merger = mergers.get(symbol + text) ?? { text, symbol, members: [], benefit: 0 };
      mergers.set(symbol + text, merger);
      merger.members.push(name);
    }
  }
  for (const merger of mergers.values()) {
    const { text, symbol, members } = merger;
    const namesake = names.get(symbol + text);
    const benefitOf = (name: Name): number => {
      const isTwin =
        text.replace(/[Ol]/g, (letter) => (letter === "O" ? "0" : "1")) ===
        name.text.replace(/[Ol]/g, (letter) => (letter === "O" ? "0" : "1"));
      const others = members.filter((other) => other !== name);
      const isCompleted = !isComplete(name) && (isComplete(name, ...others) || symbol === text);
      const isApart = name !== namesake && !isTwin && isComplete(name) && others.some((other) => isComplete(other));
      const roles = (isCompleted ? COSTS.incomplete : 0) - (isApart ? COSTS.bothComplete : 0);
      return costOfWord(name.text, name.symbol) + costOfSeeing(name, name.text) - costOfSeeing(name, text) + roles;
    };
    const benefits = members.map((name) => (name === namesake || isVouchedFor(name, merger) ? benefitOf(name) : -1));
    const joins = (name: Name, index: number): boolean => name === namesake || benefits[index] > 0;
    merger.benefit = members.reduce(
      (sum, name, index) => sum + (joins(name, index) ? benefits[index] : 0),
      -costOfWord(text, symbol),
    );
    merger.members = members.filter(joins);
  }
  return [...mergers.values()]
    .filter(({ benefit, members, text }) => benefit >= LEAST_BENEFIT && members.some((name) => name.text !== text))
    .sort((a, b) => b.benefit - a.benefit);
}
