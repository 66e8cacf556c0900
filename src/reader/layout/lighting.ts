/** A shadow or a patch of tint across a listing, whose darker part would pass for inverse print or for none. */
import type { Grey } from "../page.ts";
import { greyAt, Pyramid } from "./raster.ts";
import { baselineAt, type Run } from "./runs.ts";
import type { Sheet } from "./sheet.ts";
import { median, quantile } from "./statistics.ts";
import { scaling } from "./transform.ts";

/** Of the paper at one place in a row, beside that at another. */
const DIMMER = 0.8;
/** Of the lightest paper that has print. No printer would put black on so dark a tint. */
const IN_SHADOW = 0.55;
const [FEWEST_LETTERS, FEWEST_RUNS] = [6, 3];
/** In heights of a letter. */
const WIDEST_GAP = 9;
/** In heights of a letter. Anything dark that is narrower than this is ink, such as a bar of inverse characters. */
const WIDEST_INK = 3;
/** In pixels. The paper is found at a scale where letters are at least this high, and so still have some between them. */
const LEAST_LETTER = 6;
/** Darker than this, there is a black panel and not a shadow. */
const DARKEST_PAPER = 64;
const WHITE = 240;

/** Whether the paper's grey changes along several rows of dark print. */
export function isUnevenlyLit({ picture, layers }: Sheet): boolean {
  const paperAt = (run: Run, x: number): number =>
    Math.max(
      ...[-0.5, -0.25, 0.5, 1.25, 1.5].map((rise) => greyAt(picture, x, baselineAt(run, x) - rise * run.height)),
    );
  const papersOf = (run: Run): number[] =>
    [run.left + run.height, (run.left + run.right) / 2, run.right - run.height].map((x) => paperAt(run, x));
  const runs = layers.flatMap(({ ink, runs }) => (ink.isLight ? [] : runs));
  const long = runs.filter(({ letters }) => letters.length >= FEWEST_LETTERS);
  const uneven = long.filter((run) => {
    const papers = [run, ...long.filter((next) => goesOn(run, next))].flatMap(papersOf);
    return Math.min(...papers) < Math.max(...papers) * DIMMER;
  });
  // A hard edge may cut off only the ends of rows, but then they lie in the dark.
  const papers = long.map((run) => median(papersOf(run)));
  const dark = papers.filter((paper) => paper < quantile(papers, 0.9) * IN_SHADOW);
  return Math.max(uneven.length, dark.length) >= FEWEST_RUNS;
}

/** The letters on a tint's edge are lost in it, which parts their row in two. */
function goesOn(run: Run, next: Run): boolean {
  const gap = (next.left - run.right) / run.height;
  if (gap < 0 || gap > WIDEST_GAP || Math.abs(next.height / run.height - 1) > 0.15) return false;
  return Math.abs(baselineAt(next, next.left) - baselineAt(run, run.right)) < run.height * 0.15;
}

/** The page with its paper one white all over. */
export function evenlyLit(page: Pyramid, letterHeight: number): Pyramid {
  const { width, height, pixels } = page.whole;
  const { level, scale } = page.levelFor(letterHeight / LEAST_LETTER);
  const reach = Math.ceil((letterHeight * scale * WIDEST_INK) / 2);
  // The lightest nearby rubs the ink out. The darkest of that puts a panel's edges back where they were.
  const paper = negative(lightestNear(negative(lightestNear(level, reach)), reach));
  const lit = new Pyramid(paper).render(scaling(scale), width, height);
  divide(pixels, lit.pixels);
  return new Pyramid(lit);
}

/** The result takes the place of `paper`. */
function divide(greys: Uint8Array, paper: Uint8Array): void {
  for (let at = 0; at < greys.length; at++)
    paper[at] = Math.min(255, (greys[at] * WHITE) / Math.max(paper[at], DARKEST_PAPER));
}

function negative(picture: Grey): Grey {
  const { pixels } = picture;
  for (let at = 0; at < pixels.length; at++) pixels[at] = ~pixels[at];
  return picture;
}

function lightestNear(picture: Grey, reach: number): Grey {
  return lightestAlongTurned(lightestAlongTurned(picture, reach), reach);
}

/** Looks along each row, and makes the rows columns. */
function lightestAlongTurned({ width, height, pixels }: Grey, reach: number): Grey {
  const turned = new Uint8Array(pixels.length);
  const row = new Uint8Array(width + 2 * reach);
  for (let y = 0; y < height; y++) {
    row.fill(0).set(pixels.subarray(y * width, (y + 1) * width), reach);
    lookAhead(row, 2 * reach + 1);
    for (let x = 0; x < width; x++) turned[x * height + y] = row[x];
  }
  return { width: height, height: width, pixels: turned };
}

/** Makes each grey the lightest of the `span` that start there, doubling the stretch at each pass. */
function lookAhead(row: Uint8Array, span: number): void {
  for (let seen = 1; seen < span; seen *= 2) {
    const step = Math.min(seen, span - seen);
    for (let at = 0; at + step < row.length; at++) row[at] = Math.max(row[at], row[at + step]);
  }
}
