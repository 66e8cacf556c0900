/** What a damaged file still holds: the walk over its lines, which every family shares. */

import { TypeinError } from "../errors.ts";
import { ByteWriter } from "./byte-writer.ts";
import { type ByteSpan, type Damage, type Image, type ImageEntry, isBasic, type ReadOptions } from "./format.ts";

/** Damage from which something can be salvaged. */
export class DamageError extends TypeinError {
  override readonly name: string = "DamageError";
  /** The message without its offer. */
  readonly problem: string;

  constructor(problem: string) {
    super("input", `${problem}; --salvage takes what can still be read`);
    this.problem = problem;
  }
}

/** A file's bytes with zeros for those that are lost. An empty span in `lost` is a loss of unknown size. */
export interface Remains {
  bytes: Uint8Array;
  lost: readonly ByteSpan[];
  doubts: readonly ByteSpan[];
}

/** How a BASIC lays out its lines. */
export interface LineLayout {
  /** The bytes of a line that hold its number. */
  headSize: number;
  numberAt(bytes: Uint8Array, offset: number): number;
  /** The size of the well-formed line at `offset`, or 0 if there is none. */
  sizeAt(bytes: Uint8Array, offset: number): number;
  /** Whether the mark that closes a program is there. */
  endsAt?(bytes: Uint8Array, offset: number): boolean;
}

export type Salvaged = Required<Omit<Damage, "cause" | "isBasic">>;

const LINES_NAMED_SINGLY = 40;
const SPANS_NAMED = 12;
/** A few bytes of header can promise a whole memory's worth, so the work on a tape's damage must have a bound. */
const MOST_DAMAGED_FILES = 500;
/** Four memories' worth: no listing is longer. */
const LONGEST_TEXT = 0x40000;

/** Gives a function to be shown each entry of a tape as it is read, which refuses a tape with too many damaged ones. */
export function damageLimit(): (entry: ImageEntry) => ImageEntry {
  let count = 0;
  return (entry) => {
    if (!entry.damage || ++count <= MOST_DAMAGED_FILES) return entry;
    throw new TypeinError(
      "input",
      `${entry.damage.cause}; and over ${MOST_DAMAGED_FILES} files are damaged, which is the limit`,
    );
  };
}

export function touches(spans: readonly ByteSpan[], start: number, end: number): boolean {
  return spans.some((span) => span.start < end && start < span.end);
}

/** `bytes` as the start of a file of `size` bytes. */
export function remainsOf(bytes: Uint8Array, size: number, known: Partial<Omit<Remains, "bytes">> = {}): Remains {
  const { lost = [], doubts = [] } = known;
  const whole = new Uint8Array(size);
  whole.set(bytes.subarray(0, size));
  const within = lost
    .filter(({ start }) => start < size)
    .map(({ start, end }) => ({ start, end: Math.min(end, size) }));
  const rest = bytes.length < size ? [{ start: bytes.length, end: size }] : [];
  // Once the size is known, so is how much was lost at the end.
  const inside = within.filter(({ start, end }) => start < end || start < bytes.length || rest.length === 0);
  return { bytes: whole, lost: [...inside, ...rest], doubts: doubts.filter(({ start }) => start < size) };
}

/** The spans of an image that fall in `part`, a view of its bytes, counted from the start of the part. */
export function spansWithin(part: Uint8Array, image: Uint8Array, spans: readonly ByteSpan[] = []): ByteSpan[] {
  if (part.buffer !== image.buffer) return [];
  const offset = part.byteOffset - image.byteOffset;
  const shifted = spans.map(({ start, end }) => ({ start: start - offset, end: end - offset }));
  return shifted.filter((span) => touches([span], 0, part.length));
}

/** Every whole line within `area`, joined up; `null` if there is none. */
export function salvageLines(remains: Remains, area: ByteSpan, layout: LineLayout): Salvaged | null {
  const { lost, doubts } = remains;
  const bytes = remains.bytes.subarray(0, area.end);
  const wholeAt = (offset: number): number => {
    const size = layout.sizeAt(bytes, offset);
    return size > 0 && !touches(lost, offset, offset + size) ? size : 0;
  };
  const isEnd = (offset: number): boolean =>
    offset >= bytes.length || (layout.endsAt?.(bytes, offset) === true && !touches(lost, offset, offset + 2));
  const numbers: number[] = [];
  // Other bytes can pass for one line, but seldom for two in order.
  const resumesAt = (offset: number, size: number): boolean => {
    const [number, next] = [layout.numberAt(bytes, offset), offset + size];
    if (wholeAt(next) > 0) return layout.numberAt(bytes, next) > number;
    return number > (numbers.at(-1) ?? 0) && (isEnd(next) || layout.sizeAt(remains.bytes, next) > 0);
  };

  const kept = new ByteWriter();
  const notes = lostBytesNote(remains);
  const doubtfulLines: number[] = [];
  let gap: number | null = null;
  const closeGap = (next?: number): void => {
    if (gap === null) return;
    const first = touches(lost, gap, gap + layout.headSize) ? undefined : layout.numberAt(remains.bytes, gap);
    notes.push(gapNote(numbers.at(-1), first, next));
    gap = null;
  };
  const cut = lost.find(({ start, end }) => start < end && end >= bytes.length)?.start ?? bytes.length;
  for (let offset = area.start; offset < bytes.length && (gap === null ? !isEnd(offset) : offset < cut); ) {
    const size = wholeAt(offset);
    if (size === 0 || (gap !== null && !resumesAt(offset, size))) {
      gap ??= offset;
      offset++;
      continue;
    }
    const number = layout.numberAt(bytes, offset);
    closeGap(number);
    numbers.push(number);
    if (touches(doubts, offset, offset + size)) doubtfulLines.push(number);
    kept.bytes(bytes.subarray(offset, offset + size));
    offset += size;
  }
  closeGap();
  if (numbers.length === 0) return null;
  if (doubtfulLines.length > 0) notes.push(doubtNote(doubtfulLines, numbers));
  return { remains: kept.finish(), notes, doubtfulLines };
}

/** A listing in a machine's own text, whose rows end in `lineEnd`. */
export function salvageText(remains: Remains, lineEnd: number): Salvaged | null {
  if (remains.bytes.length > LONGEST_TEXT) return null;
  const numberAt = (bytes: Uint8Array, offset: number): number =>
    Number(/^ *(\d{1,5})\D/.exec(String.fromCharCode(...bytes.subarray(offset, offset + 12)))?.[1] ?? -1);
  const sizeAt = (bytes: Uint8Array, offset: number): number =>
    (offset === 0 || bytes[offset - 1] === lineEnd) && numberAt(bytes, offset) >= 0
      ? Math.max(0, bytes.indexOf(lineEnd, offset) + 1 - offset)
      : 0;
  return salvageLines(remains, { start: 0, end: remains.bytes.length }, { headSize: 6, numberAt, sizeAt });
}

/** Code or data, of which nothing can be said but where the damage lies. */
export function salvageBytes(remains: Remains): Salvaged {
  const named = remains.doubts
    .slice(0, SPANS_NAMED)
    .map(({ start, end }) => `${Math.max(0, start)} to ${Math.min(end, remains.bytes.length) - 1}`);
  const more = remains.doubts.length > SPANS_NAMED ? " and more" : "";
  const notes = [
    ...lostBytesNote(remains),
    ...(named.length > 0 ? [`Bytes ${named.join(", ")}${more} are in doubt.`] : []),
  ];
  return { remains: remains.bytes, notes, doubtfulLines: [] };
}

export function damageOf(cause: string, salvaged: Salvaged | null): Damage {
  return { cause, notes: [], doubtfulLines: [], ...salvaged };
}

/** `problem` is an error unless some program is whole, or the caller is salvaging and there is something to take. */
export function unlessRuined(image: Image, problem: string | undefined, { salvage }: ReadOptions = {}): Image {
  if (problem === undefined || image.entries.some(isBasic)) return image;
  if (!image.entries.some(({ damage }) => damage?.remains)) throw new TypeinError("input", problem);
  if (salvage) return image;
  throw new DamageError(problem);
}

function lostBytesNote({ bytes, lost }: Remains): string[] {
  const count = lost.reduce((sum, { start, end }) => sum + end - start, 0);
  if (lost.some(({ start, end }) => start === end)) return ["An unknown number of its bytes are lost."];
  return count > 0 ? [`${count} of its ${bytes.length} bytes ${count === 1 ? "is" : "are"} lost.`] : [];
}

/** The number at the start of a gap may itself be damaged, so it is named only where it fits between its neighbours. */
function gapNote(before: number | undefined, first: number | undefined, after: number | undefined): string {
  if (first !== undefined && first > (before ?? 0) && first < (after ?? Number.POSITIVE_INFINITY)) {
    return `Line ${first} is lost, with any ${after === undefined ? "after it" : `between it and line ${after}`}.`;
  }
  if (before === undefined) return `Any lines before line ${after} are lost.`;
  return `Any lines ${after === undefined ? `after line ${before}` : `between lines ${before} and ${after}`} are lost.`;
}

function doubtNote(doubtful: readonly number[], all: readonly number[]): string {
  if (doubtful.length === 1) return `Line ${doubtful[0]} is in doubt.`;
  const isDoubtful = new Set(doubtful);
  const runs: number[][] = [];
  for (const [index, number] of all.entries()) {
    if (!isDoubtful.has(number)) continue;
    if (doubtful.length > LINES_NAMED_SINGLY && isDoubtful.has(all[index - 1])) runs[runs.length - 1].push(number);
    else runs.push([number]);
  }
  const named = runs.map((run) => (run.length > 1 ? `${run[0]} to ${run.at(-1)}` : `${run[0]}`));
  return `Lines ${named.join(", ").replace(/, (?!.*,)/, " and ")} are in doubt.`;
}
