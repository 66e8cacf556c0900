import { type Blot, BlotIndex, centreOf, findBlots, heightOf, middleOf, widthOf } from "./blots.ts";
import { findInk } from "./ink.ts";
import { pasteUpsOf } from "./paste-ups.ts";
import { type Pyramid, soften, softened } from "./raster.ts";
import { chainLetters } from "./runs.ts";
import { quantile, sum } from "./statistics.ts";
import { apply, compose, rotation, scaling, shift } from "./transform.ts";

/** A direction in which a page's print may run, without regard to which end is its start. */
export interface Bearing {
  /** Clockwise from level, in radians. */
  angle: number;
  /** In pixels of the page. */
  letterHeight: number;
  /** The length of all the print that runs this way. */
  evidence: number;
  /** Where strips of print lie at different angles near to this one, a bearing for each. */
  parts?(): Bearing[] | undefined;
  /** For one of those, whether a place on the page is in it. */
  covers?(x: number, y: number): boolean;
}

const SURVEY_PIXELS = 2_400_000;
/** In halvings. A scale this near to one of the pyramid's is taken for it, and needs no drawing. */
const NEAR_HALVING = 0.2;
const SMALLEST_SURVEY = 30_000;
const [SHORTEST, TALLEST] = [6, 40];
const LEAST_LETTERS = 4;

/**
 * A first look at several scales, since letters run together at too small a one and fall into dots at too large.
 * It gives the direction nearer to level and the one across it, the likelier first.
 */
export function survey(page: Pyramid): Bearing[] {
  const { width, height } = page.whole;
  const best: (Bearing | undefined)[] = [undefined, undefined];
  let scale = Math.min(2, Math.sqrt(SURVEY_PIXELS / (width * height)));
  const halvings = -Math.log2(scale);
  const isHalving = halvings > -NEAR_HALVING && Math.abs(halvings - Math.round(halvings)) < NEAR_HALVING;
  if (isHalving) scale = 2 ** -Math.round(halvings);
  for (let level = 0; level < 4 && (level === 0 || width * height * scale ** 2 >= SMALLEST_SURVEY); level++) {
    const picture = isHalving
      ? softened(page.levelFor(1 / scale).level)
      : soften(page.render(scaling(1 / scale), Math.ceil(width * scale), Math.ceil(height * scale)));
    const blots = findInk(picture, 14).map((ink) => findBlots(ink).filter(couldBeLetter));
    const skew = skewOf(blots);
    for (const quarter of [0, 1]) {
      const angle = skew + (quarter * Math.PI) / 2;
      const chains = blots.flatMap((some) => chainLetters(levelled(some, angle), SHORTEST, TALLEST));
      const letters = chains.filter((chain) => chain.length >= LEAST_LETTERS).flat();
      const evidence = sum(letters.map((blot) => Math.min(widthOf(blot), heightOf(blot) * 1.2))) / scale;
      if (evidence <= (best[quarter]?.evidence ?? 0)) continue;
      const found = { angle, evidence, letterHeight: quantile(letters.map(heightOf), 0.55) / scale };
      best[quarter] = { ...found, parts: partsOf.bind(undefined, found, blots[0], scale) };
    }
    scale /= 2;
  }
  const [level, across] = best;
  // Fixed-pitch print lines up both ways, and most pages are upright.
  const bearings = (across?.evidence ?? 0) > (level?.evidence ?? 0) * 1.15 ? [across, level] : [level, across];
  return bearings.filter((bearing) => bearing !== undefined);
}

function partsOf(whole: Bearing, dark: readonly Blot[], scale: number): Bearing[] | undefined {
  const letters = dark.filter((blot) => Math.max(heightOf(blot), widthOf(blot)) <= TALLEST);
  // The index of blots has no place above the top of the page.
  const turned = levelled(letters, whole.angle);
  const top = turned.reduce((least, blot) => Math.min(least, blot.top), 0);
  const lowered = turned.map((blot) => ({ ...blot, top: blot.top - top, bottom: blot.bottom - top }));
  const toBlots = compose(shift(0, -top), rotation(-whole.angle), scaling(scale));
  return pasteUpsOf(lowered)?.map(({ angle, letterHeight, covers }) => ({
    ...whole,
    angle: whole.angle + angle,
    letterHeight: letterHeight / scale,
    covers: (x, y) => covers(...apply(toBlots, x, y)),
  }));
}

function couldBeLetter(blot: Blot): boolean {
  const size = Math.max(heightOf(blot), widthOf(blot));
  return size >= SHORTEST && Math.min(heightOf(blot), widthOf(blot)) <= TALLEST;
}

const DEGREE = Math.PI / 180;

/** The commonest direction from a letter to others nearby, within an eighth of a turn of level. */
function skewOf(polarities: readonly Blot[][]): number {
  const votes = new Float64Array(90);
  for (const blots of polarities) {
    const index = new BlotIndex(blots);
    const step = Math.ceil(blots.length / 1500);
    for (let at = 0; at < blots.length; at += step) voteOnSkew(blots[at], index, votes, step);
  }
  const near = (degrees: number): number =>
    sum([-3, -2, -1, 0, 1, 2, 3].map((offset) => votes[(degrees + offset + 180) % 90] * (4 - Math.abs(offset))));
  let best = 0;
  for (let degrees = -44; degrees <= 45; degrees++) if (near(degrees) > near(best)) best = degrees;
  return best * DEGREE;
}

function voteOnSkew(blot: Blot, index: BlotIndex, votes: Float64Array, weight: number): void {
  const x = centreOf(blot);
  const y = middleOf(blot);
  const size = Math.max(heightOf(blot), widthOf(blot));
  if (size > TALLEST) return;
  for (const other of index.within(x, y - size * 4, x + size * 4, y + size * 4)) {
    if (Math.abs(Math.max(heightOf(other), widthOf(other)) - size) > size * 0.25) continue;
    const across = centreOf(other) - x;
    const down = middleOf(other) - y;
    const distance = Math.sqrt(across * across + down * down) / size;
    if (distance >= 0.6 && distance <= 4) votes[(Math.round(Math.atan2(down, across) / DEGREE) + 180) % 90] += weight;
  }
}

/** The blots as they would lie if the page were turned to make `angle` level. */
function levelled(blots: readonly Blot[], angle: number): Blot[] {
  const turn = rotation(-angle);
  const isAcross = angle > Math.PI / 4;
  const turned = blots.map((blot) => {
    const { 0: x, 1: y } = apply(turn, centreOf(blot), middleOf(blot));
    const wide = isAcross ? heightOf(blot) : widthOf(blot);
    const high = isAcross ? widthOf(blot) : heightOf(blot);
    const left = Math.round(x - wide / 2) | 0;
    const top = Math.round(y - high / 2) | 0;
    return { left, top, right: left + wide, bottom: top + high, area: blot.area, depth: blot.depth };
  });
  return turned.sort((a, b) => a.left - b.left);
}
