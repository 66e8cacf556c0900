import type { Grey } from "../page.ts";

/** The print of one polarity: for each pixel of ink, how far it is from its paper's grey; elsewhere 0. */
export interface Ink extends Grey {
  /** White on black. */
  isLight: boolean;
}

/** Below this there is only the grain of paper, or the other side showing through. */
const LEAST_CONTRAST = 26;
/** How far from the paper towards the deepest grey nearby a pixel must be. */
const INK_SHARE = 0.42;
/** Paper is the commoner of the two. Where it is a near thing, both polarities are tried. */
const MOST_COVERAGE = 0.58;

/** The stretches of ink along each row, in order: the first pixel of each, and the one past its last, as offsets. */
export function stretchesOf({ width, pixels }: Ink): number[] {
  const bounds: number[] = [];
  // Most of a page is paper, which is passed four pixels at a time.
  const fours = new Int32Array(pixels.buffer, pixels.byteOffset, pixels.length >> 2);
  for (let row = 0; row < pixels.length; row += width) addStretches(pixels, fours, row, row + width, bounds);
  return bounds;
}

function addStretches(pixels: Uint8Array, fours: Int32Array, start: number, end: number, bounds: number[]): void {
  for (let at = start; at < end; ) {
    if (pixels[at] === 0) {
      let four = at >> 2;
      while (four < end >> 2 && fours[four] === 0) four++;
      at = Math.max(at + 1, four << 2);
      continue;
    }
    bounds.push(at);
    while (at < end && pixels[at] !== 0) at++;
    bounds.push(at);
  }
}

/** Dark ink and light, each judged against its surroundings, so that tints and uneven light do not matter. */
export function findInk(picture: Grey, letterHeight: number): Ink[] {
  const { width, height, pixels } = picture;
  const size = Math.max(4, Math.round(letterHeight * 0.55));
  const [across, down] = [Math.ceil(width / size), Math.ceil(height / size)];
  const tiles = summarise(picture, size, across, down);
  const darkest = spread(tiles.darkest, across, 1, "least");
  const lightest = spread(tiles.lightest, across, 1, "most");
  const sums = spread(tiles.mean, across, 3, "sum");
  const wideDarkest = spread(darkest, across, 2, "least");
  const wideLightest = spread(lightest, across, 2, "most");

  return [false, true].map((isLight) => {
    const depths = new Uint8Array(width * height);
    const sign = isLight ? 1 : -1;
    for (let tile = 0; tile < across * down; tile++) {
      const contrast = lightest[tile] - darkest[tile];
      if (contrast < LEAST_CONTRAST) continue;
      const paper = isLight ? darkest[tile] : lightest[tile];
      // Beside a panel of the other polarity the mean misleads, but there the paper itself is at the far extreme.
      const lightShare = (sums[tile] / 49 - wideDarkest[tile]) / (wideLightest[tile] - wideDarkest[tile]);
      if ((isLight ? lightShare : 1 - lightShare) > MOST_COVERAGE + (isLight ? 0 : 0.2)) continue;
      const left = (tile % across) * size;
      const top = ((tile / across) | 0) * size;
      const least = (contrast * INK_SHARE) | 0;
      for (let y = top; y < top + size && y < height; y++)
        markInk(pixels, y * width + left, y * width + Math.min(left + size, width), sign, paper | 0, least, depths);
    }
    return { width, height, pixels: depths, isLight };
  });
}

function markInk(
  pixels: Uint8Array,
  start: number,
  end: number,
  sign: number,
  paper: number,
  least: number,
  depths: Uint8Array,
): void {
  for (let at = start; at < end; at++) {
    const depth = Math.imul(sign, pixels[at] - paper);
    if (depth > least) depths[at] = depth;
  }
}

type Tiles = Record<"darkest" | "lightest" | "mean", Float32Array>;

function summarise(picture: Grey, size: number, across: number, down: number): Tiles {
  const [darkest, lightest, mean] = [0, 0, 0].map(() => new Float32Array(across * down));
  const tiles = { darkest, lightest, mean };
  for (let row = 0; row < down; row++) summariseRow(picture, size, row * size, tiles, row * across);
  return tiles;
}

function summariseRow({ width, height, pixels }: Grey, size: number, top: number, tiles: Tiles, first: number): void {
  const rows = Math.min(size, height - top);
  for (let left = 0, tile = first; left < width; left += size, tile++) {
    const columns = Math.min(size, width - left);
    let low = 255;
    let high = 0;
    let total = 0;
    for (let y = top; y < top + rows; y++) {
      for (let at = y * width + left, end = at + columns; at < end; at++) {
        const grey = pixels[at];
        // Without branches, which the grain of paper would make unpredictable.
        low = (low + ((grey - low) & ((grey - low) >> 31))) | 0;
        high = (high - ((high - grey) & ((high - grey) >> 31))) | 0;
        total = (total + grey) | 0;
      }
    }
    tiles.darkest[tile] = low;
    tiles.lightest[tile] = high;
    tiles.mean[tile] = total / (columns * rows);
  }
}

/** Combines each tile with those within `reach` of it, across and then down. The edge goes on for ever. */
function spread(tiles: Float32Array, across: number, reach: number, keep: Keep): Float32Array {
  const down = tiles.length / across;
  return spreadTurned(spreadTurned(tiles, across, reach, keep), down, reach, keep);
}

type Keep = "least" | "most" | "sum";

/** Spreads along each row, and makes the rows columns. */
function spreadTurned(values: Float32Array, width: number, reach: number, keep: Keep): Float32Array {
  const turned = new Float32Array(values.length);
  for (let y = 0; y * width < values.length; y++) spreadRow(values, width, y, reach, keep, turned);
  return turned;
}

function spreadRow(
  values: Float32Array,
  width: number,
  y: number,
  reach: number,
  keep: Keep,
  turned: Float32Array,
): void {
  const height = (values.length / width) | 0;
  const row = y * width;
  for (let x = 0; x < width; x++) {
    let least = values[row + x];
    let most = least;
    let sum = least;
    for (let offset = 1; offset <= reach; offset++) {
      const before = values[row + Math.max(x - offset, 0)];
      const after = values[row + Math.min(x + offset, width - 1)];
      least = Math.min(least, before, after);
      most = Math.max(most, before, after);
      sum = sum + before + after;
    }
    turned[x * height + y] = keep === "sum" ? sum : keep === "least" ? least : most;
  }
}
