import { isProvided } from "../program-facts.ts";
import { LOOKALIKE } from "./confusion-table.ts";
import { wholeWords } from "./draft.ts";
import { changesOnlySpacing, surestReading } from "./line-repairs.ts";
import { type Reading, searchGrammatical } from "./line-search.ts";
import { firstFault } from "./plausibility.ts";
import type { Survey } from "./survey.ts";

/** The cost, for each word changed, of a repair that proves OCR by itself, and of one that is half the proof. */
const TELLING = 1.5;
const SUGGESTIVE = 2.2;
/** A program can live with `O` for `0`, since both are zero. It takes this many kinds of such slips to make a sign. */
const KINDS_OF_SLIP = 3;

/**
 * Whether a listing bears the marks of OCR. Nothing is changed in one that does not: what is odd in it is then more
 * likely its author's doing.
 */
export function looksScanned(survey: Survey): boolean {
  const { lines, names } = survey.facts;
  let signs = 0;
  for (const line of lines) {
    const best = firstFault(line) && line.number !== null ? searchGrammatical(line, survey, TELLING)?.best : undefined;
    if (costsAtMost(best, SUGGESTIVE)) signs += costsAtMost(best, TELLING) ? 2 : 1;
    if (signs >= 2) return true;
  }

  const repairs = lines.map((line) => (firstFault(line) ? undefined : surestReading(line, survey)));
  const words = repairs.flatMap((reading) =>
    costsAtMost(reading, TELLING)
      ? wholeWords(reading.draft).map(({ start, end, text }) => ({
          seen: /\w+/.exec(reading.draft.original.slice(start, end))?.[0],
          text,
        }))
      : [],
  );
  const kinds = new Set(words.map(({ seen }) => seen)).size;
  // Where most of the names that are never set have no look-alike, they were saved with the program.
  const unset = [...names].filter(
    ([name, { sets, reads }]) =>
      !isProvided(name, survey.facts) && ![...sets, ...reads].some(({ line }) => firstFault(line)),
  ).length;
  if (kinds * 2 < unset) return false;
  const namesMended = words.filter(({ text }) => /[a-z]\w|\w\$/i.test(text)).length;
  return signs + namesMended + (kinds >= KINDS_OF_SLIP ? 2 : Math.min(signs, kinds)) >= 2;
}

function costsAtMost(reading: Reading | undefined, limit: number): reading is Reading {
  if (!reading || changesOnlySpacing(reading) || reading.boldest > LOOKALIKE) return false;
  return reading.cost <= reading.draft.changes.length * limit;
}
