/**
 * A printer draws a character the same way every time. So the cells of which the network is sure show what each
 * character looks like on this page, and the others are compared with them.
 */
import { median, quantile } from "../layout/statistics.ts";
import { type Reading, UNKNOWN_CHARACTER } from "../page.ts";
import { isBlank, MARGIN_MARK, ranked, type StripCell, type StripRow } from "../recogniser/cells.ts";
import { STRIP } from "../recogniser/frames.ts";
import { meanOf, type Shape, shapeAt, solidityOf, Template } from "./shapes.ts";

interface Print {
  cell: StripCell;
  shape: Shape;
  /** From each template that it has been measured against, since several steps ask. */
  distances: Map<Template, number>;
}

/** A character as this page prints it. */
interface Glyph {
  reading: Reading;
  prints: Set<Print>;
  template: Template;
}

/** A cell this sure teaches its character's shape; one below the other is compared with every shape. */
const [SURE, BEYOND_DOUBT] = [0.9, 0.995];
const FEWEST_SURE = 20;
/** In the strip's pixels. A machine's rows touch, so less of the strip belongs to the cell. */
const HEIGHTS = { machine: 16, print: 22 };
/** A pixel at the top and the foot of a screen's cell is tinged by any block in the next row. */
const SCREEN_EDGES = 2;
/** How many cells each way have a say in how high a cell stands. */
const NEIGHBOURS = 5;
/** The odds between two characters are the ratio of their distances, to this power. */
const WEIGHT = 6;
/** In usual distances: how far a character with no glyph is taken to be, and how far a print may be from its glyph. */
const [UNSEEN, SAME_SHAPE] = [2, 3];
/** Prints are never taken to be more alike than this. */
const LEAST_DISTANCE = 0.25;
/** Of one character, the most shapes that are told apart. The Spectrum has 21 user-defined graphics. */
const MOST_KINDS = 24;
/** A print is damaged if it is this many usual distances from its glyph, or this much more solid than heavy letters. */
const DAMAGE = { distance: 8, solidity: 1.25 };
/** What a character starts from if the network did not name it. */
const UNNAMED = 0.0002;

/** Reads a page's rows again, in place, and numbers their glyphs. `leading` is given if they are one screen's. */
export function learnFace(rows: readonly StripRow[], leading?: number): void {
  const isMachines = rows.filter(({ face }) => face).length > rows.length / 2;
  const height = leading ? leading - SCREEN_EDGES : isMachines ? HEIGHTS.machine : HEIGHTS.print;
  const printed = rows.map(({ strip, cells }) =>
    cells
      .filter((cell) => !isBlank(cell) && cell.readings[0].text !== MARGIN_MARK)
      .map((cell) => {
        const shape = shapeAt(strip, (cell.left + cell.right) / 2, STRIP.height / 2, height);
        return { cell, shape, distances: new Map() };
      }),
  );
  const prints = printed.flat();
  const rough = glyphsOf(prints);
  for (const [index, row] of rows.entries()) align(row, printed[index], rough, height);

  const glyphs = glyphsOf(prints);
  const distances = [...glyphs.values()].flatMap((glyph) =>
    glyph.prints.size > 2 ? [...glyph.prints].map((print) => distanceBetween(glyph, print) ?? 0) : [],
  );
  const usual = Math.max(LEAST_DISTANCE, distances.length > 0 ? median(distances) : 0);
  if (distances.length >= FEWEST_SURE) {
    const readings = prints.map((print) => readAgain(print, glyphs, usual));
    for (const [index, { cell }] of prints.entries()) cell.readings = readings[index];
  }
  markDamage(prints, glyphs, usual, leading !== undefined);
  numberGlyphs(prints, glyphs, usual);
}

function keyOf({ text, isInverse }: Reading): string {
  return isInverse ? `inverse ${text}` : text;
}

function glyphsOf(prints: readonly Print[]): Map<string, Glyph> {
  const groups = new Map<string, Print[]>();
  for (const print of prints) {
    const [reading] = print.cell.readings;
    if (reading.probability < SURE || reading.text === UNKNOWN_CHARACTER) continue;
    if (!groups.has(keyOf(reading))) groups.set(keyOf(reading), []);
    groups.get(keyOf(reading))?.push(print);
  }
  return new Map(
    [...groups].map(([key, group]) => {
      const template = new Template(meanOf(group.map(({ shape }) => shape)));
      return [key, { reading: group[0].cell.readings[0], prints: new Set(group), template }];
    }),
  );
}

/** Cuts each shape again, where its neighbours say that the row really lies. */
function align({ strip }: StripRow, prints: Print[], glyphs: Map<string, Glyph>, height: number): void {
  const offsets = prints.map(({ cell, shape }) => glyphs.get(keyOf(cell.readings[0]))?.template.offsetOf(shape));
  for (const [index, print] of prints.entries()) {
    const near = offsets
      .slice(Math.max(0, index - NEIGHBOURS), index + NEIGHBOURS + 1)
      .filter((it) => it !== undefined);
    if (near.length < 3) continue;
    const [across, down] = [0, 1].map((axis) => median(near.map((offset) => offset[axis])));
    shapeAt(strip, (print.cell.left + print.cell.right) / 2 + across, STRIP.height / 2 + down, height, print.shape);
  }
}

function distanceFrom(template: Template, { shape, distances }: Print): number {
  const distance = distances.get(template) ?? template.distanceTo(shape);
  distances.set(template, distance);
  return distance;
}

/** As if the print had not helped to make the glyph, and allowing for the flaws of a glyph made from few. */
function distanceBetween({ prints, template }: Glyph, print: Print): number | undefined {
  const others = prints.size - Number(prints.has(print));
  if (others === 0) return undefined;
  return (distanceFrom(template, print) * (prints.size / others) ** 2) / (1 + 1 / others);
}

function readAgain(print: Print, glyphs: Map<string, Glyph>, usual: number): Reading[] {
  const { readings } = print.cell;
  const named = new Set(readings.map(keyOf));
  const unnamed = readings[0].probability < BEYOND_DOUBT ? [...glyphs].filter(([key]) => !named.has(key)) : [];
  const candidates = [...readings, ...unnamed.map(([, { reading }]) => ({ ...reading, probability: UNNAMED }))];
  if (candidates.length === 1) return readings;
  const distances = candidates.map((reading) => {
    const glyph = glyphs.get(keyOf(reading));
    return glyph && distanceBetween(glyph, print);
  });
  // A print that is like none of the glyphs is as likely to be damaged as to be a new character, so they say less.
  const nearest = Math.min(...distances.filter((distance) => distance !== undefined));
  const unseen = Math.max(UNSEEN * usual, Number.isFinite(nearest) ? nearest * 0.8 : 0);
  const weight = WEIGHT * Math.min(1, (SAME_SHAPE * usual) / nearest) ** 2;
  return ranked(
    candidates.map((reading, index) => {
      const likeness = ((distances[index] ?? unseen) / usual + 0.5) ** -weight;
      return { ...reading, probability: reading.probability * likeness };
    }),
  );
}

/** The network names the nearest character even under a blot, and may be sure of it. */
function markDamage(prints: readonly Print[], glyphs: Map<string, Glyph>, usual: number, isOneFace: boolean): void {
  const isPlain = ({ cell }: Print): boolean => /^[!-~]$/.test(keyOf(cell.readings[0]));
  const solidities = new Map(prints.filter(isPlain).map((print) => [print, solidityOf(print.shape)]));
  const heavy = quantile([...solidities.values()], 0.85);
  for (const print of prints) {
    if (!(isOneFace ? /^[!-~]$/.test(print.cell.readings[0].text) : isPlain(print))) continue;
    const glyph = glyphs.get(keyOf(print.cell.readings[0]));
    const distance = glyph && glyph.prints.size > 1 ? distanceBetween(glyph, print) : undefined;
    const isUsual = distance !== undefined && distance < SAME_SHAPE * usual;
    const isBlot = !isUsual && (solidities.get(print) ?? 0) > heavy * DAMAGE.solidity;
    const isFar = glyph && glyph.prints.size > 2 && (distance ?? 0) > DAMAGE.distance * usual;
    const isOdd = isFar && (isOneFace || isAlone(print, glyph, usual));
    if (isBlot || isOdd) print.cell.isDamaged = true;
  }
}

/** Where a page has two faces a glyph is a blend, which no print is like; but each has its fellows. */
function isAlone(print: Print, { prints }: Glyph, usual: number): boolean {
  const own = new Template(print.shape);
  return [...prints].every((other) => other === print || own.distanceTo(other.shape) > DAMAGE.distance * usual);
}

/** A print that is unlike its character's glyph starts another, as each user-defined graphic does. */
function numberGlyphs(prints: readonly Print[], glyphs: Map<string, Glyph>, usual: number): void {
  const known = new Map([...glyphs].map(([key, { template }], number) => [key, [{ template, number }]]));
  let count = glyphs.size;
  for (const print of prints) {
    const { cell, shape } = print;
    const key = keyOf(cell.readings[0]);
    const kinds = known.get(key) ?? [];
    cell.glyph = kinds.find(({ template }) => distanceFrom(template, print) < SAME_SHAPE * usual)?.number;
    if (cell.glyph !== undefined) continue;
    cell.glyph = count++;
    if (kinds.length < MOST_KINDS) known.set(key, [...kinds, { template: new Template(shape), number: cell.glyph }]);
  }
}
