/** Each loop over pixels is a small function of its own: a page is read once, and those are compiled soonest. */
import type { Box, Grey } from "../page.ts";
import { apply, compose, scaling, type Transform } from "./transform.ts";

/** A picture and its halvings, so that it can be sampled at any scale without aliasing. */
export class Pyramid {
  private readonly levels: Grey[];

  constructor(picture: Grey) {
    this.levels = [picture];
  }

  get whole(): Grey {
    return this.levels[0];
  }

  /** The smallest halving that still has a pixel for each `step` pixels of the whole, and its scale. */
  levelFor(step: number): { level: Grey; scale: number } {
    const index = Math.max(0, Math.floor(Math.log2(step) + 0.25));
    while (this.levels.length <= index) this.levels.push(halved(this.levels[this.levels.length - 1]));
    return { level: this.levels[index], scale: 2 ** -index };
  }

  /** `toWhole` takes a point of the new picture to this one, once it has been moved down by its column's `drops`. */
  render(toWhole: Transform, width: number, height: number, drops: Float32Array = new Float32Array(width)): Grey {
    const [[x0, y0], [x1, y1]] = [apply(toWhole, width / 2, height / 2), apply(toWhole, width / 2 + 1, height / 2)];
    const { level, scale } = this.levelFor(Math.hypot(x1 - x0, y1 - y0));
    const toLevel = Float64Array.from(compose(scaling(scale), toWhole));
    const pixels = new Uint8Array(width * height);
    for (let row = 0; row < height; row++) resampleRow(level, toLevel, row, drops, pixels);
    return { width, height, pixels };
  }
}

/** Over this many pixels of a row, perspective and a bend are as good as straight. */
const SPAN = 16;
/** Within a span, places are whole numbers of this part of a pixel. */
const FINE = 0x10000;

/** `greyAt` for each pixel, a span at a time, since this is where a page's layout spends most. */
function resampleRow(source: Grey, matrix: Float64Array, row: number, drops: Float32Array, pixels: Uint8Array): void {
  const width = drops.length;
  const { 0: a, 1: b, 2: c, 3: d, 4: e, 5: f, 6: g, 7: h, 8: i } = matrix;
  let left = Number.NaN;
  let top = Number.NaN;
  for (let end = 0; end < width + SPAN; end += SPAN) {
    const x = end + 0.5;
    const y = row + 0.5 + drops[Math.min(end, width - 1)];
    const right = (a * x + b * y + c) / (g * x + h * y + i) - 0.5;
    const bottom = (d * x + e * y + f) / (g * x + h * y + i) - 0.5;
    const first = row * width + end - SPAN;
    const count = end === 0 ? 0 : Math.min(SPAN, width + SPAN - end);
    const across = (right - left) / SPAN;
    const down = (bottom - top) / SPAN;
    const isInside =
      Math.min(left, right, top, bottom) >= 1 &&
      Math.max(left, right) < source.width - 2 &&
      Math.max(top, bottom) < source.height - 2;
    if (isInside) {
      const origin = (top | 0) * source.width + (left | 0);
      const fineX = ((left - (left | 0)) * FINE) | 0;
      const fineY = ((top - (top | 0)) * FINE) | 0;
      fillSpan(source, origin, fineX, fineY, (across * FINE) | 0, (down * FINE) | 0, pixels, first, first + count);
    } else {
      for (let step = 0; step < count; step++)
        pixels[first + step] = greyAt(source, left + across * step + 0.5, top + down * step + 0.5) + 0.5;
    }
    left = right;
    top = bottom;
  }
}

/** Places are `FINE`, and counted from the pixel at `origin`. */
function fillSpan(
  { width, pixels: from }: Grey,
  origin: number,
  startX: number,
  startY: number,
  stepX: number,
  stepY: number,
  pixels: Uint8Array,
  first: number,
  end: number,
): void {
  for (let at = first, x = startX, y = startY; at < end; at++, x += stepX, y += stepY) {
    const corner = origin + Math.imul(y >> 16, width) + (x >> 16);
    const across = (x >> 8) & 255;
    const upper = (from[corner] << 8) + Math.imul(from[corner + 1] - from[corner], across);
    const lower = (from[corner + width] << 8) + Math.imul(from[corner + width + 1] - from[corner + width], across);
    pixels[at] = ((upper << 8) + Math.imul(lower - upper, (y >> 8) & 255) + 0x8000) >> 16;
  }
}

/** Between pixels, whose centres are at the halves. The edge goes on for ever. */
export function greyAt({ width, height, pixels }: Grey, x: number, y: number): number {
  const across = x > 0.5 ? (x < width - 0.5 ? x - 0.5 : width - 1) : 0;
  const down = y > 0.5 ? (y < height - 0.5 ? y - 0.5 : height - 1) : 0;
  const column = across | 0;
  const row = down | 0;
  const at = row * width + column;
  const right = column + 1 < width ? 1 : 0;
  const below = row + 1 < height ? at + width : at;
  const upper = pixels[at] + (pixels[at + right] - pixels[at]) * (across - column);
  const lower = pixels[below] + (pixels[below + right] - pixels[below]) * (across - column);
  return upper + (lower - upper) * (down - row);
}

function halved({ width, height, pixels }: Grey): Grey {
  const [across, down] = [(width + 1) >> 1, (height + 1) >> 1];
  const half = new Uint8Array(across * down);
  for (let y = 0; y < height; y += 2)
    halveRow(pixels, width, y * width, Math.min(y + 1, height - 1) * width, half, (y >> 1) * across);
  return { width: across, height: down, pixels: half };
}

function halveRow(from: Uint8Array, width: number, upper: number, lower: number, half: Uint8Array, row: number): void {
  for (let x = 0; x < width; x += 2) {
    const next = Math.min(x + 1, width - 1);
    half[row + (x >> 1)] = (from[upper + x] + from[upper + next] + from[lower + x] + from[lower + next] + 2) >> 2;
  }
}

/** A little blurred, which joins a printer's dots and evens out a tint's. */
export function softened({ width, height, pixels }: Grey, into: Uint8Array = new Uint8Array(pixels.length)): Grey {
  const above = pixels.slice(0, width);
  for (let y = 0; y < height; y++) softenRow(pixels, above, y * width, Math.min(y + 1, height - 1) * width, into);
  return { width, height, pixels: into };
}

/** The same in place. */
export function soften(picture: Grey): Grey {
  return softened(picture, picture.pixels);
}

/** `above` is the row above as it was, and becomes this one. */
function softenRow(pixels: Uint8Array, above: Uint8Array, row: number, below: number, into: Uint8Array): void {
  const last = above.length - 1;
  let here = above[0] + 2 * pixels[row] + pixels[below];
  let before = here;
  for (let x = 0; x <= last; x++) {
    const after = x < last ? above[x + 1] + 2 * pixels[row + x + 1] + pixels[below + x + 1] : here;
    above[x] = pixels[row + x];
    into[row + x] = (before + 2 * here + after + 8) >> 4;
    before = here;
    here = after;
  }
}

/** `box` lies within the picture. */
export function cropped(picture: Grey, { x, y, width, height }: Box): Grey {
  const pixels = new Uint8Array(width * height);
  for (let row = 0; row < height; row++) {
    const start = (y + row) * picture.width + x;
    pixels.set(picture.pixels.subarray(start, start + width), row * width);
  }
  return { width, height, pixels };
}
