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

/** Dark ink and light, each judged against its surroundings, so that tints and uneven light do not matter. */
export function findInk(picture: Grey, letterHeight: number): Ink[] {
  const { width, height, pixels } = picture;
  const size = Math.max(4, Math.round(letterHeight * 0.55));
  const [across, down] = [Math.ceil(width / size), Math.ceil(height / size)];
  const tiles = summarise(picture, size, across, down);
  const darkest = spread(tiles.darkest, across, 1, Math.min);
  const lightest = spread(tiles.lightest, across, 1, Math.max);
  const mean = spread(tiles.mean, across, 3, (a, b) => a + b).map((total) => total / 49);
  const wideDarkest = spread(darkest, across, 2, Math.min);
  const wideLightest = spread(lightest, across, 2, Math.max);

  return [false, true].map((isLight) => {
    const depths = new Uint8Array(width * height);
    const sign = isLight ? 1 : -1;
    for (let tile = 0; tile < across * down; tile++) {
      const contrast = lightest[tile] - darkest[tile];
      if (contrast < LEAST_CONTRAST) continue;
      const paper = isLight ? darkest[tile] : lightest[tile];
      // Beside a panel of the other polarity the mean misleads, but there the paper itself is at the far extreme.
      const lightShare = (mean[tile] - wideDarkest[tile]) / (wideLightest[tile] - wideDarkest[tile]);
      if ((isLight ? lightShare : 1 - lightShare) > MOST_COVERAGE + (isLight ? 0 : 0.2)) continue;
      const least = contrast * INK_SHARE;
      const left = (tile % across) * size;
      const top = Math.floor(tile / across) * size;
      const columns = Math.min(size, width - left);
      for (let y = top; y < top + size && y < height; y++) {
        for (let at = y * width + left, end = at + columns; at < end; at++) {
          const depth = sign * (pixels[at] - paper);
          if (depth > least) depths[at] = depth;
        }
      }
    }
    return { width, height, pixels: depths, isLight };
  });
}

function summarise(
  { width, height, pixels }: Grey,
  size: number,
  across: number,
  down: number,
): Record<"darkest" | "lightest" | "mean", Float32Array> {
  const [darkest, lightest, mean] = [0, 0, 0].map(() => new Float32Array(across * down));
  for (let tile = 0; tile < across * down; tile++) {
    const left = (tile % across) * size;
    const top = Math.floor(tile / across) * size;
    const columns = Math.min(size, width - left);
    const rows = Math.min(size, height - top);
    let low = 255;
    let high = 0;
    let total = 0;
    for (let y = top; y < top + rows; y++) {
      for (let at = y * width + left, end = at + columns; at < end; at++) {
        const grey = pixels[at];
        if (grey < low) low = grey;
        if (grey > high) high = grey;
        total += grey;
      }
    }
    darkest[tile] = low;
    lightest[tile] = high;
    mean[tile] = total / (columns * rows);
  }
  return { darkest, lightest, mean };
}

/** Combines each tile with those within `reach` of it, across and then down. */
function spread(
  tiles: Float32Array,
  across: number,
  reach: number,
  combine: (a: number, b: number) => number,
): Float32Array {
  const along = (values: Float32Array, step: number, count: number): Float32Array => {
    const result = new Float32Array(values.length);
    for (let tile = 0; tile < values.length; tile++) {
      const place = Math.floor(tile / step) % count;
      let value = values[tile];
      for (let offset = 1; offset <= reach; offset++) {
        value = combine(value, values[tile - Math.min(offset, place) * step]);
        value = combine(value, values[tile + Math.min(offset, count - 1 - place) * step]);
      }
      result[tile] = value;
    }
    return result;
  };
  return along(along(tiles, 1, across), across, tiles.length / across);
}
