import { atariBasic } from "../../../tokenizers/atari/dialect.ts";
import { isFault } from "../line-text.ts";
import { type ChecksumScheme, SCHEMES } from "./schemes.ts";

/** A line with its number, and the code that was printed beside it. */
export interface CodedLine {
  text: string;
  code?: string;
}

export interface ChecksumEvidence {
  scheme: ChecksumScheme;
  /** How many of the `coded` lines give their code. */
  agreeing: number;
  coded: number;
}

/** A scheme is believed when chance would give so many agreements less often than this. */
const BY_CHANCE = 0.005;

/** The scheme that the codes are in, if it is one that we know. */
export function checksumSchemeOf(lines: readonly CodedLine[], notation?: string): ChecksumEvidence | undefined {
  const coded = lines.filter(({ code }) => code !== undefined);
  const [best] = SCHEMES.map((scheme) => ({
    scheme,
    agreeing: coded.filter((line) => agrees(scheme, line, notation)).length,
    coded: coded.length,
  })).sort((a, b) => b.agreeing - a.agreeing);
  let chance = 1;
  for (let count = 0; count < best.agreeing; count++) chance *= (best.coded - count) / (count + 1) / best.scheme.codes;
  return chance < BY_CHANCE ? best : undefined;
}

export function agrees(scheme: ChecksumScheme, { text, code }: CodedLine, notation?: string): boolean {
  if (code?.length !== 2) return false;
  return scheme.codeOf(text, notation) === code || scheme.codeOf(asListed(text, notation)) === code;
}

/** The magazines worked out their codes from LIST, whose spacing and spelling a transcriber need not have kept. */
export function asListed(text: string, notation?: string): string {
  const { program, problems } = atariBasic.tokenize([text], { notation });
  return problems.some(isFault) ? text : (atariBasic.list(program).lines.at(-1) ?? text);
}

/** What became of a listing's codes, if it has any. */
export function checksumNote(lines: readonly CodedLine[], notation?: string): string | undefined {
  const count = lines.filter(({ code }) => code !== undefined).length;
  if (count === 0) return undefined;
  const evidence = checksumSchemeOf(lines, notation);
  if (!evidence)
    return `The codes beside ${count} of the lines were set aside unchecked: their arithmetic is not known.`;
  const { scheme, agreeing } = evidence;
  const result =
    agreeing === count ? `all ${count} agree` : `${count - agreeing} of ${count} differ, which check shows`;
  return `The codes beside the lines are those of ${scheme.title}: ${result}.`;
}
