import type { Span } from "../../../tokenizers/dialect.ts";
import { type Edit, editText } from "../text/traced.ts";
import { areMarkedZeros, areProven, boldestOf, changesOnlyDigits, LEAST_GAIN, leastGainFor } from "./caution.ts";
import { LOOKALIKE } from "./confusion-table.ts";
import { FAMILIAR } from "./scan-confusions.ts";
import type { Step } from "./search/lattice.ts";
import { RIVAL_RANGE } from "./search/line-search.ts";
import { outlineOf } from "./search/path.ts";
import { changesOf, type Rival, type Statement } from "./search/reading.ts";
import { isName, SYMBOL, type Token } from "./search/token.ts";
import type { LineReading, Survey } from "./survey.ts";

/** A change to a line as it was seen. One with no edits marks a fault that has no likely reading. */
export interface Proposal extends Span {
  edits: readonly Edit[];
  reason: string;
  isSure: boolean;
  /** Whether the grammar refuses what was seen. */
  isForced?: boolean;
}

/** A word that the search reads otherwise than it was seen, and how strong the case for that is. */
interface Finding extends Proposal {
  /** Whether it shows by itself that the listing is a scan. */
  isTelling: boolean;
  /** Whether it puts another number or an unlikely name for a lawful number, which nearly any number invites. */
  isNumber?: boolean;
  /** How much likelier it is than what was seen, and than any third reading. */
  gain: number;
  lead: number;
  /** The usual cost of the least likely misreading that it supposes, spaces aside. */
  boldest: number;
}

/** In natural logarithms of the odds. */
const GAIN = { suggested: 0.5, suggestedNumber: 3, suggestedIfTyped: 4, signOfScan: 4.5 };
const LEAD = { applied: 0.3, unremarked: 2 };
/** With enough changes anything is BASIC, so a statement can bear only so many. */
const BEARABLE = { cost: 13, aToken: 2.5 };
/** A program can live with `O` for `0`, since both are zero. It takes this many kinds of such slips to show a scan. */
const LAWFUL_SLIPS = 2;
const LONGEST_KEYWORD = 12;

export function overlaps(a: Span, b: Span): boolean {
  return a.start === a.end || b.start === b.end
    ? a.start <= b.end && b.start <= a.end
    : a.start < b.end && b.start < a.end;
}

/** What the search found in each line. Nothing is sure in a listing that does not bear the marks of OCR. */
export function proposalsOf(survey: Survey): { proposals: Proposal[][]; isScan: boolean } {
  const findings = survey.lines.map((line, index) => [
    ...numberFindings(survey, index),
    ...line.statements.flatMap((statement) => statementFindings(statement, line, survey)),
  ]);
  const slips = findings.flatMap((found, index) =>
    found
      .filter(({ isSure, boldest, gain }) => isSure && boldest > 0 && boldest <= LOOKALIKE && gain >= GAIN.signOfScan)
      .map(({ isTelling, start, end }) => ({ isTelling, seen: survey.lines[index].text.slice(start, end) })),
  );
  const isScan =
    slips.some(({ isTelling }) => isTelling) || new Set(slips.map(({ seen }) => seen)).size >= LAWFUL_SLIPS;
  const least = isScan ? GAIN.suggested : GAIN.suggestedIfTyped;
  const proposals = findings.map((found) =>
    found
      .filter(({ gain, isForced, boldest }) => isForced || (gain >= least && boldest > 0))
      .filter(({ gain, isSure, isNumber }) => isSure || !isNumber || gain >= GAIN.suggestedNumber)
      .map((finding) => ({ ...finding, isSure: finding.isSure && isScan })),
  );
  return { proposals, isScan };
}

/** A letter doubled by its look-alike, and a misspelt keyword, are mistakes that no working program has. */
function isMarkOfOcr(token: Token, text: string, { vocabulary }: Survey): boolean {
  const isDoubling = ({ start, end }: Edit): boolean => end - start === 2 && /[a-z]/i.test(text.slice(start, end));
  return token.changes.some(isDoubling) || (token.text.length > 2 && vocabulary.symbols.has(token.symbol));
}

function numberFindings(survey: Survey, index: number): Finding[] {
  const { text, numbering } = survey.lines[index];
  const { best, rivals } = numbering;
  if (best.changes.length === 0) return [];
  const isDigits = changesOnlyDigits(text, best.changes);
  const isInOrder = survey.isSeenInOrder(index);
  const isLikely = areProven(text, best.changes, survey) || areMarkedZeros(text, best.changes, survey);
  const least = isLikely ? LEAST_GAIN.likely : isInOrder ? LEAST_GAIN.never : LEAST_GAIN.usual;
  const marginOf = (isSeen: boolean): number =>
    rivals.find(({ reading }) => (reading.changes.length === 0) === isSeen)?.margin ?? RIVAL_RANGE;
  const [gain, lead] = [marginOf(true), marginOf(false)];
  return [
    {
      start: best.start,
      end: best.end,
      edits: best.changes,
      reason:
        isDigits && isInOrder ? `${best.text} is in step with the lines around it.` : `${best.text} is in order here.`,
      isSure: lead >= LEAD.applied && (!isDigits || gain >= least),
      isForced: !isDigits,
      isTelling: !isDigits || (isInOrder && best.changes.every((change) => change.text === "0")),
      gain,
      lead,
      boldest: boldestOf(text, best.changes),
    },
  ];
}

function statementFindings(
  { tokens, isLawful, rivals }: Statement,
  { text, faults }: LineReading,
  survey: Survey,
): Finding[] {
  const changes = changesOf(tokens);
  if (!isLawful || changes.length === 0) return [];
  const wasLawful = !faults.some((fault) => changes.some((change) => overlaps(fault, change)));
  const dear = changes.reduce((sum, { cost }) => sum + cost, 0);
  const isBearable = dear <= BEARABLE.cost + BEARABLE.aToken * tokens.length;
  return tokens.flatMap((token, index): Finding[] => {
    const edits = changesOf(tokens.slice(Math.max(0, index - 1), index + 1)).slice(
      tokens[index - 1]?.changes.length ?? 0,
    );
    if (edits.length === 0) return [];
    const span = { start: edits[0].start, end: edits[edits.length - 1].end };
    if (wasLawful && isInKeyword(span, text, survey)) return [];
    const differing = rivals.filter((rival) => rival.instead.includes(token) && !makes(changesOf(rival.tokens), edits));
    const keepsSeen = (rival: Rival): boolean => {
      const others = changesOf(rival.tokens);
      return !others.some((change) => overlaps(change, span)) && (wasLawful || makes(changes, others));
    };
    const kept = differing.find(keepsSeen);
    const gain = kept?.margin ?? RIVAL_RANGE;
    const other = differing.find((rival) => !keepsSeen(rival) && essenceOf(rival.tokens) !== essenceOf(rival.instead));
    const lead = other?.margin ?? RIVAL_RANGE;
    const asSeen = { ...token, text: text.slice(token.start, token.end) };
    const isIncidental = (): boolean =>
      (isName(token) ? /^[A-Z]\w*\$?$/i.test(asSeen.text) : changesOnlyDigits(text, edits)) &&
      survey.vocabulary.isLawful(outlineOf(tokens.with(index, asSeen).slice(0, -1)));
    const isForced = !wasLawful && !kept && !isIncidental();
    const dropsOperator = token.text === "" && /[=<>+*/]/.test(text[token.start]);
    const movesBracket = token.start === token.end || (token.text === "" && /[()]/.test(text[token.start]));
    const doubt = other && lead < LEAD.unremarked ? ` Another reading fits nearly as well: ${textOf(other, text)}` : "";
    return [
      {
        start: token.start,
        end: token.end,
        edits,
        reason: (isForced ? "The line is not BASIC as scanned." : reasonFor(token, text, survey)) + doubt,
        isSure:
          isBearable &&
          (isForced || gain >= leastGainFor(token, edits, text, survey)) &&
          !dropsOperator &&
          lead >= (movesBracket ? LEAD.unremarked : isForced ? 0 : LEAD.applied),
        isForced,
        isNumber:
          !isForced &&
          token.symbol !== SYMBOL.line &&
          (changesOnlyDigits(text, edits) || (/^\d+$/.test(asSeen.text) && boldestOf(text, edits) > FAMILIAR)),
        isTelling: isForced || isMarkOfOcr(token, text, survey),
        gain,
        lead,
        boldest: boldestOf(text, edits),
      },
    ];
  });
}

/** A long keyword in a lawful statement is no accident, however rare it is. */
function isInKeyword({ start, end }: Span, text: string, { vocabulary }: Survey): boolean {
  const before = /[A-Z]*$/.exec(text.slice(Math.max(0, start - LONGEST_KEYWORD), start))?.[0] ?? "";
  const word = before + (/^[A-Z]*\$?/.exec(text.slice(start, start + LONGEST_KEYWORD))?.[0] ?? "");
  return end > start && word.length > 3 && word.length >= before.length + end - start && vocabulary.symbols.has(word);
}

function makes(changes: readonly Step[], edits: readonly Step[]): boolean {
  return edits.every((edit) =>
    changes.some(({ start, end, text }) => start === edit.start && end === edit.end && text === edit.text),
  );
}

function essenceOf(tokens: readonly Token[]): string {
  return tokens.map(({ text, symbol }) => (symbol === SYMBOL.string ? '""' : text.toUpperCase())).join("");
}

function textOf({ tokens }: Rival, seen: string): string {
  const [start, end] = [tokens[0].start, tokens[tokens.length - 1].end];
  const changes = changesOf(tokens).map((change) => ({
    ...change,
    start: change.start - start,
    end: change.end - start,
  }));
  return editText(seen.slice(start, end), changes);
}

function reasonFor(token: Token, text: string, { usage, vocabulary, seenNames }: Survey): string {
  const seen = text.slice(token.start, token.end);
  if (token.symbol === SYMBOL.line && /^\d+$/.test(seen) && !usage.hasLine(seen)) return `There is no line ${seen}.`;
  if (seenNames.read.has(seen) && !usage.names.isSet(seen) && !vocabulary.symbols.has(seen.toUpperCase())) {
    return `${seen} is never set.`;
  }
  if (isName(token)) return `${token.text} fits the program's other names and their uses better.`;
  return token.text === "" ? "It is likely to be a speck." : `${token.text} is far more usual here.`;
}
