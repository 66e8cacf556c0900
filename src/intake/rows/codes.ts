import { checksumSchemeOf } from "../checksums/verify.ts";
import type { Grammar } from "../grammar.ts";
import { MAX_LINE_LENGTH } from "../limits.ts";
import { opensStatement } from "../looks.ts";
import { indentOf, slice, type Traced } from "../text/traced.ts";
import type { PrintedCode } from "./row.ts";

export interface Uncoded {
  rows: Traced[];
  /** By the offset of the first character of the row that each was beside. */
  codes: Map<number, PrintedCode>;
}

/** One way of printing a code. The pattern's groups are the code, and for a code before its line, that line's body. */
interface Shape {
  position: PrintedCode["position"];
  pattern: RegExp;
  /** Whether BASIC would take it for part of the line, so that a fault cannot give it away. */
  isLawful?: boolean;
}

interface Candidate {
  index: number;
  line: Traced;
  code: PrintedCode;
}

/** A scan may have letters in it. */
const NUMBER = String.raw`(?=[\dOolIS@]{0,4}\d|[lI][Oo] )[\dOolIS@B]{1,5}`;
const before = (code: string): Shape => ({
  position: "before",
  pattern: new RegExp(String.raw`^\s{0,40}${code}(?=${NUMBER}(.*))`, "d"),
});
const after = (code: string, isLawful?: boolean): Shape => ({
  position: "after",
  pattern: new RegExp(String.raw`${code}\s{0,80}$`, "d"),
  isLawful,
});
const SHAPES: readonly Shape[] = [
  before(String.raw`[{[<(]([^\s{}[\]<>()]{1,6})[}\]>)] {0,9}`),
  before(String.raw`([\w|@!$]{1,4}) {1,9}`),
  after(String.raw`: ?rem (\d{1,3})`, true),
  after(String.raw`[{[]([\w ]{1,6})[}\]]`),
  after(String.raw`(?<=^|\s)<(\w{1,6})>`),
  after(String.raw`(?<=^|\s)[>#*](\w{2,4})`),
  after(String.raw`(?<=\s\s)(\w{2,4})`),
];
/** A long line takes this many rows in a narrow column. */
const MOST_ROWS_BETWEEN = 12;
const CODED_SHARE = 0.6;
const PLAIN_LINE = /^\s*\d+ *[A-Za-z?']/;
const CONNECTIVE = /^\s*(TO|STEP|THEN|ELSE|AND|OR)\b/i;
const WORD_BEFORE_NUMBER = /^([Ll]ine|LINE|and|the|for|see|[Aa]dd|THEN|ELSE|GOTO)$/;

/** Sets aside the checksums that a magazine printed. They are known by standing beside most lines, and by varying. */
export function withoutCodes(printed: readonly Traced[], grammar: Grammar): Uncoded {
  const rows = [...printed];
  const codes = new Map<number, PrintedCode>();
  const done = new Set<number>();
  for (const shape of SHAPES) {
    const candidates = rows.flatMap((row, index) => (done.has(index) ? [] : candidateIn(row, index, shape)));
    for (const run of runsOf(candidates)) {
      const coded =
        shape.position === "before" ? codedBefore(run, rows, grammar) : codedAfter(run, rows, shape, grammar);
      for (const { index, line, code } of coded) {
        const owner = line.text.trim() ? line : rows[index - 1];
        if (!owner) continue;
        codes.set(owner.offsets[indentOf(owner.text)], code);
        rows[index] = line;
        done.add(index);
      }
    }
  }
  // A code on a row of its own leaves no gap in the listing.
  return { rows: rows.filter(({ text }, index) => text !== "" || !done.has(index)), codes };
}

function candidateIn(row: Traced, index: number, { position, pattern }: Shape): Candidate[] {
  const match = row.text.length <= MAX_LINE_LENGTH ? pattern.exec(row.text) : null;
  if (!match?.indices?.[1]) return [];
  const code = { ...slice(row, ...match.indices[1]), position };
  const line =
    position === "before"
      ? slice(row, match[0].length)
      : slice(row, 0, row.text.slice(0, match.index).trimEnd().length);
  return [{ index, line, code }];
}

function runsOf(candidates: readonly Candidate[]): Candidate[][] {
  const runs: Candidate[][] = [];
  for (const [at, candidate] of candidates.entries()) {
    if (at > 0 && candidate.index - candidates[at - 1].index <= MOST_ROWS_BETWEEN)
      runs[runs.length - 1].push(candidate);
    else runs.push([candidate]);
  }
  return runs;
}

function codedBefore(run: readonly Candidate[], rows: readonly Traced[], grammar: Grammar): Candidate[] {
  const bodyOf = ({ line }: Candidate): string => line.text.replace(/^[\dOolIS@B]+(?= )|^\d+/, "");
  const possible = run.filter(
    (it) => !WORD_BEFORE_NUMBER.test(it.code.text) && /^ *[A-Za-z?'|]/.test(bodyOf(it)) && !CONNECTIVE.test(bodyOf(it)),
  );
  const sure = possible.filter((it) => opensStatement(bodyOf(it), grammar) && grammar.judge(it.line.text).opensLine);
  const isBracketed = /^\s*[{[<]/.test(rows[run[0].index].text);
  const isVerified = sure.length === 1 && checksumSchemeOf([{ text: sure[0].line.text, code: sure[0].code.text }]);
  if (sure.length < (isBracketed || isVerified ? 1 : 2) || sure.length * 2 < possible.length) return [];
  return isRegular(sure, rows) ? possible : [];
}

function codedAfter(run: readonly Candidate[], rows: readonly Traced[], shape: Shape, grammar: Grammar): Candidate[] {
  const isInTheWay = ({ index, line }: Candidate): boolean => {
    const [coded, bare] = [rows[index], line].map(({ text }) => grammar.judge(text));
    return bare.sound && !bare.open && (!coded.sound || shape.isLawful === true);
  };
  // A listing of nothing but DATA takes anything, and then only brackets set well apart show a code.
  const isApart = ({ index, line }: Candidate): boolean =>
    /^\s*\d+ ?DATA [^"]*$/.test(line.text) && /^ +[[>]/.test(rows[index].text.slice(line.text.length));
  const isOwnRow = ({ index, line }: Candidate): boolean =>
    line.text === "" && /^\s*[[{<>:]/.test(rows[index].text) && grammar.judge(rows[index - 1]?.text ?? "").sound;
  const isPlain = run.some(isInTheWay) || run.every(isApart) || run.every(isOwnRow);
  return run.length > 1 && isPlain && isRegular(run, rows) ? [...run] : [];
}

/** Whether the codes vary, and most of the lines among and next to them have one. */
function isRegular(run: readonly Candidate[], rows: readonly Traced[]): boolean {
  const coded = new Set(run.map(({ index }) => index));
  const [first, last] = [Math.max(0, run[0].index - 2), run[run.length - 1].index + 2];
  const plain = rows.slice(first, last + 1).filter(({ text }, at) => !coded.has(first + at) && PLAIN_LINE.test(text));
  // A wrapped line's code may follow its last row.
  const lacking = plain.length - run.filter(({ line }) => !/^\s*\d+ *[A-Za-z?']/.test(line.text)).length;
  const varies = new Set(run.map(({ code }) => code.text)).size * 2 > Math.min(run.length, 40);
  return varies && run.length >= (run.length + lacking) * CODED_SHARE;
}
