import type { Grammar } from "../grammar.ts";
import { MAX_LINE_LENGTH, MAX_WRITTEN_LINE_LENGTH } from "../limits.ts";
import { leadingNumber } from "../line-text.ts";
import { isProse, opensStatement } from "../looks.ts";
import { indentOf, slice, type Traced } from "../text/traced.ts";

/** A number that could start a line. */
interface Start {
  index: number;
  number: number;
}

/** One line found in a row. */
interface Found {
  start: number;
  end: number;
  sound: boolean;
}

const NUMBER_BEFORE_WORD = /(?<=^|\s)\d{1,5}(?= {0,2}[A-Za-z?'|])|(?<=[")])\d{1,5}(?= [A-Z?])/g;
/** Sinclair keystrokes, and other listings typed with no spaces. */
const PACKED_STATEMENT = /^[a-z]|^[A-Z]\S*[:=(",]/;
const AWAITS_OPERAND = /([=<>+*/,(#-]|\b(TO|STEP|THEN|ELSE|AND|OR|NOT|IF|GOTO|GOSUB|SUB|AT|TAB)) *$/i;
const SENTENCE = /\s(?=[A-Z][a-z]+,? [a-z]|[-=*_]{4})/g;
const PROSE_SAMPLE = 200;
const STARTS_TRIED = 8;
/** A row with this many numbers that lead to no listing is a table or a dump, and the search is given up. */
const MOST_FALSE_STARTS = 300;
const WORDS_TRIED = 80;
/** Prose mentions a line or two. It takes this many in order to make a listing of them. */
const LINES_AMID_PROSE = 3;
/** Longer than any line that fits an editor's buffer. */
const LONGEST_TYPED_LINE = 255;

/**
 * Cuts a row whose line breaks have been lost into its lines and the text around them. A cut is made where a greater
 * number opens a statement and what comes before it is complete. `nextNumber` starts the next row, if one does.
 */
export function splitRunTogether(row: Traced, nextNumber: number | null, grammar: Grammar): Traced[] {
  if (row.text.length > MAX_WRITTEN_LINE_LENGTH) return [row];
  const starts = startsIn(row.text, grammar);
  if (starts.length < 2) return [row];
  const cuts: Found[] = [];
  for (let first = 0, falseStarts = 0; first < starts.length && falseStarts < MOST_FALSE_STARTS; ) {
    const chain = chainFrom(row.text, starts, first, grammar);
    if (isConvincing(chain, row.text, nextNumber, grammar)) {
      cuts.push(...chain);
      while (first < starts.length && starts[first].index < chain[chain.length - 1].end) first++;
    } else {
      first += Math.max(1, chain.length - 1);
      falseStarts++;
    }
  }
  if (cuts.length === 0) return [row];

  const bounds = [0, ...cuts.flatMap(({ start, end }) => [start, end]), row.text.length];
  return bounds.slice(1).flatMap((end, index) => {
    const text = row.text.slice(bounds[index], end);
    return text.trim() ? [slice(row, bounds[index] + indentOf(text), bounds[index] + text.trimEnd().length)] : [];
  });
}

function startsIn(text: string, grammar: Grammar): Start[] {
  const starts: Start[] = [];
  for (const { 0: digits, index } of text.matchAll(NUMBER_BEFORE_WORD)) {
    const rest = text.slice(index + digits.length, index + digits.length + 60);
    const opens = opensStatement(rest, grammar) || PACKED_STATEMENT.test(rest) || /^ [A-Z]{3,}\b/.test(rest);
    const continues = /^ *(TO|STEP|THEN|ELSE|AND|OR|XOR|MOD)\b/i.test(rest);
    if (opens && !continues) starts.push({ index, number: Number(digits) });
  }
  return starts;
}

function chainFrom(text: string, starts: readonly Start[], first: number, grammar: Grammar): Found[] {
  const chain: Found[] = [];
  for (let current = first; ; ) {
    const start = starts[current].index;
    const next = nextLine(text, starts, current, chain.length > 0, grammar);
    if (!next && chain.length === 0) return [];
    if (!next)
      return [
        ...chain,
        lastLine(
          text,
          start,
          grammar,
          isProse(text.slice(Math.max(0, starts[first].index - PROSE_SAMPLE), starts[first].index), grammar),
        ),
      ];
    chain.push({ start, end: starts[next.position].index, sound: next.sound });
    current = next.position;
  }
}

function nextLine(
  text: string,
  starts: readonly Start[],
  current: number,
  isInChain: boolean,
  grammar: Grammar,
): { position: number; sound: boolean } | null {
  const { index, number } = starts[current];
  let afterDamage: number | null = null;
  for (let position = current + 1; position <= current + STARTS_TRIED && position < starts.length; position++) {
    if (starts[position].index - index > MAX_LINE_LENGTH) break;
    if (starts[position].number <= number) continue;
    const line = text.slice(index, starts[position].index);
    const { sound, open, absorbs } = grammar.judge(line);
    if (open || (absorbs && /\bDATA\b/.test(line) && line.split('"').length % 2 === 0)) {
      // Some BASICs let a line's end close its last string.
      const opensPlainly = /^\d+ ([A-Z]{2}|\w+[$%]?=)/.test(
        text.slice(starts[position].index, starts[position].index + 20),
      );
      if (sound && isInChain && opensPlainly && startsSoundLine(text, starts, position, number, grammar))
        return { position, sound };
      continue;
    }
    if (sound && (!absorbs || startsSoundLine(text, starts, position, number, grammar))) return { position, sound };
    if (!sound && !isProse(line, grammar) && !AWAITS_OPERAND.test(line.slice(-12))) afterDamage ??= position;
  }
  return afterDamage === null ? null : { position: afterDamage, sound: false };
}

/** A remark or string may hold any number, as in `REM 1984 BY ...`, so the line after one must be sound and in order itself. */
function startsSoundLine(
  text: string,
  starts: readonly Start[],
  position: number,
  after: number,
  grammar: Grammar,
): boolean {
  const { index, number } = starts[position];
  const later = starts.slice(position + 1, position + 1 + STARTS_TRIED);
  if (later.length > 1 && later.slice(0, 2).every((start) => start.number > after && start.number < number))
    return false;
  return (
    later.some((start) => grammar.judge(text.slice(index, start.index)).sound) || lastLine(text, index, grammar).sound
  );
}

/** The last line has no number after it to show where it ends: it is as much as is sound, short of any sentence. */
function lastLine(text: string, start: number, grammar: Grammar, isAmidProse: boolean = false): Found {
  const rest = text.slice(start, start + MAX_LINE_LENGTH);
  const isUnquoted = (index: number): boolean => rest.slice(0, index).split('"').length % 2 === 1;
  const whole = grammar.judge(rest);
  const endsRow = start + rest.length === text.length;
  if (whole.sound && endsRow && (whole.absorbs ? !isAmidProse : !isProse(rest, grammar))) {
    return { start, end: text.length, sound: true };
  }
  const line = rest.slice(
    0,
    Array.from(rest.matchAll(SENTENCE)).find(
      ({ index }) => isUnquoted(index) && !/(REM|')\s*$/.test(rest.slice(0, index)),
    )?.index,
  );
  const { sound, reach } = grammar.judge(line);
  if (sound || !isProse(line, grammar)) return { start, end: start + line.length, sound };
  const spaces = Array.from(line.slice(0, reach + 1).matchAll(/\s/g), ({ index }) => index).slice(-WORDS_TRIED);
  const end = spaces.findLast((index) => index > 5 && grammar.judge(line.slice(0, index)).sound);
  return { start, end: start + (end ?? line.length), sound: end !== undefined };
}

function isConvincing(chain: readonly Found[], text: string, nextNumber: number | null, grammar: Grammar): boolean {
  const soundCount = chain.filter(({ sound }) => sound).length;
  if (soundCount < 2 || soundCount * 2 <= chain.length) return false;
  const last = chain[chain.length - 1];
  const amidProse =
    isProse(text.slice(Math.max(0, chain[0].start - PROSE_SAMPLE), chain[0].start), grammar) ||
    isProse(text.slice(last.end), grammar);
  if (amidProse) return soundCount >= LINES_AMID_PROSE;
  const [firstNumber, lastNumber] = [chain[0], last].map(({ start }) => leadingNumber(text.slice(start)) ?? 0);
  if (nextNumber !== null && nextNumber > firstNumber && nextNumber <= lastNumber) return false;
  if (!grammar.judge(text).sound) return true;
  // As it stands this is one sound line, and probably a remark that holds some disused code.
  return nextNumber === null ? soundCount >= LINES_AMID_PROSE : text.length > LONGEST_TYPED_LINE;
}
