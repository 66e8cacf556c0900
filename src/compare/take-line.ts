/** Makes one line of a listing the same as the other program's. */
import { headerEntries, headerLine } from "../../tokenizers/header.ts";
import { TypeinError } from "../errors.ts";
import { type Atom, atomsOf } from "./atoms.ts";
import type { Collation, Row, SideName } from "./compare.ts";
import type { Line, Side } from "./side.ts";

/** What becomes of a side's `rows`. */
export interface TakenLine {
  /** The new text of each row that changes: `null` removes it, and a line break adds another. */
  rows: Map<number, string | null>;
  /** Set where the listing's own notation cannot write the line, so that all of it is written anew. */
  notation?: string;
}

const otherThan = (side: SideName): SideName => (side === "a" ? "b" : "a");

function refuse(line: Line, cause: string): never {
  throw new TypeinError("input", `Line ${line.number ?? `"${line.text}"`} cannot be taken: ${cause}.`);
}

/** A number that puts the line in its place: its own if that will do, or the one that a renumbering would give it. */
function numberFor({ rows, numbering }: Collation, at: number, into: SideName, given: Line): number | null {
  const { a, b, [into]: own } = rows[at];
  if (given.number === null) return null;
  if (a && b && own && numbering.agreesOn([a, b])) return own.number;
  const isNumbered = (row: Row): boolean => typeof row[into]?.number === "number";
  const [before, after] = [rows.slice(0, at).findLast(isNumbered), rows.slice(at + 1).find(isNumbered)];
  const [low, high] = [before?.[into]?.number ?? -1, after?.[into]?.number ?? Number.POSITIVE_INFINITY];
  const shift = low - (before?.[otherThan(into)]?.number ?? low);
  const wanted = own ? [given.number] : [given.number, given.number + shift, low + 1];
  const free = wanted.find((number) => low < number && number < high);
  return free ?? refuse(given, `there is no number free for it between lines ${Math.max(low, 0)} and ${high}`);
}

/** Where a line's `nth` jump, which has this target in the other program, leads in this one. */
type Lead = (target: number, nth: number) => number;

const jumpsIn = (atoms: readonly Atom[]): Atom[] => atoms.filter(({ target }) => target !== undefined);

/** The text with this number, and with its jumps led to the same lines under the listing's numbers. */
function renumbered(text: string, atoms: readonly Atom[], number: number | null, lead: Lead): string {
  const led = jumpsIn(atoms).reduceRight((line, { start, end, target = 0 }, nth) => {
    const to = lead(target, nth);
    return to === target ? line : line.slice(0, start) + to + line.slice(end);
  }, text);
  return number === null ? led : led.replace(/^\s*\d+/, String(number));
}

/** Whether the side would store this text as the line that it stands for. */
function isWritable(text: string, given: Line, { dialect }: Side, notation: string): boolean {
  const [listed] = dialect.list(dialect.tokenize([text], { notation }).program).lines.filter((row) => /^\d/.test(row));
  const keysOf = (atoms: readonly Atom[]): string => atoms.map(({ key }) => key).join("\n");
  return listed !== undefined && keysOf(atomsOf(listed, dialect)) === keysOf(given.atoms);
}

function relisted({ rows, lines, dialect }: Side): Required<TakenLine> {
  const notation = dialect.notations[0].name;
  const headers = rows.flatMap((text, row) => (headerEntries([text], "notation").length > 0 ? [row] : []));
  return {
    notation,
    rows: new Map([
      ...headers.map((row): [number, string] => [row, headerLine("notation", notation)]),
      ...lines.map(({ row, text }): [number, string] => [row, text]),
    ]),
  };
}

/** `at` is an index of the collation's `rows`. Where only `into` has the line, it is removed. */
export function takeLine(collation: Collation, at: number, into: SideName): TakenLine {
  const { rows, numbering, [into]: side, [otherThan(into)]: giver } = collation;
  const { [into]: own, [otherThan(into)]: given } = rows[at];
  if (!given) return { rows: new Map(own && [[own.row, null]]) };

  const number = numberFor(collation, at, into, given);
  const lead: Lead = (target, nth) => {
    // The line's own jump stays where it is the same, as it may lead to a line that the other program lacks.
    const kept = own && jumpsIn(own.atoms)[nth]?.target;
    if (kept === undefined) return numbering.jumpIn(into, target);
    const isSame = into === "a" ? numbering.isSameJump(kept, target) : numbering.isSameJump(target, kept);
    return isSame ? kept : numbering.jumpIn(into, target);
  };
  const spell = (text: string, notation?: string): string =>
    renumbered(text, atomsOf(text, giver.dialect, notation), number, lead);
  const listed = spell(given.text, given.isFaulty ? giver.notation : undefined);
  const spellings = [spell(giver.rows[given.row]?.trim() ?? given.text, giver.notation), listed];
  const fitting = given.isFaulty ? listed : spellings.find((text) => isWritable(text, given, side, side.notation));
  // Another family's BASIC may lack the statement. The line is then an error that the editor shows.
  const needsRelisting = fitting === undefined && isWritable(listed, given, side, side.dialect.notations[0].name);
  const taken: TakenLine = needsRelisting ? relisted(side) : { rows: new Map() };
  const text = fitting ?? listed;

  const textOf = (row: number): string => taken.rows.get(row) ?? side.rows[row] ?? "";
  const before = rows.slice(0, at).findLast((row) => row[into])?.[into];
  const [first] = side.lines;
  if (own) taken.rows.set(own.row, text);
  else if (before) taken.rows.set(before.row, `${textOf(before.row)}\n${text}`);
  else if (first) taken.rows.set(first.row, `${text}\n${textOf(first.row)}`);
  else taken.rows.set(side.rows.length, text);
  return taken;
}
