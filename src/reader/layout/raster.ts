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
    return {
      width,
      height,
      pixels: resampled(level, Float64Array.from(compose(scaling(scale), toWhole)), height, drops),
    };
  }
}

/** `greyAt` for each pixel, with the common case written out, since this loop is where a page's layout spends most. */
function resampled(source: Grey, matrix: Float64Array, height: number, drops: Float32Array): Uint8Array {
  const { width: stride, pixels: from } = source;
  const [lastColumn, lastRow, width] = [source.width - 1, source.height - 1, drops.length];
  const pixels = new Uint8Array(width * height);
  for (let row = 0, at = 0; row < height; row++) {
    for (let column = 0; column < width; column++, at++) {
      const x = column + 0.5;
      const y = row + 0.5 + drops[column];
      const near = 1 / (matrix[6] * x + matrix[7] * y + matrix[8]);
      const across = (matrix[0] * x + matrix[1] * y + matrix[2]) * near - 0.5;
      const down = (matrix[3] * x + matrix[4] * y + matrix[5]) * near - 0.5;
      if (across >= 0 && across < lastColumn && down >= 0 && down < lastRow) {
        const fineX = (across * 256) | 0;
        const fineY = (down * 256) | 0;
        const corner = (fineY >> 8) * stride + (fineX >> 8);
        const upper = (from[corner] << 8) + (from[corner + 1] - from[corner]) * (fineX & 255);
        const lower =
          (from[corner + stride] << 8) + (from[corner + stride + 1] - from[corner + stride]) * (fineX & 255);
        pixels[at] = ((upper << 8) + (lower - upper) * (fineY & 255) + 0x8000) >> 16;
      } else pixels[at] = greyAt(source, across + 0.5, down + 0.5) + 0.5;
    }
  }
  return pixels;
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
  const half = { width: Math.ceil(width / 2), height: Math.ceil(height / 2) };
  const result = new Uint8Array(half.width * half.height);
  for (let y = 0, at = 0; y < height; y += 2) {
    const upper = y * width;
    const lower = y + 1 < height ? upper + width : upper;
    for (let x = 0; x < width; x += 2) {
      const next = x + 1 < width ? x + 1 : x;
      result[at++] = (pixels[upper + x] + pixels[upper + next] + pixels[lower + x] + pixels[lower + next] + 2) >> 2;
    }
  }
  return { ...half, pixels: result };
}

/** Blurs a little, in place, which joins a printer's dots and evens out a tint's. */
export function soften(picture: Grey): Grey {
  const { width, height, pixels } = picture;
  const above = pixels.slice(0, width);
  for (let y = 0; y < height; y++) {
    const row = y * width;
    const below = y + 1 < height ? row + width : row;
    let here = above[0] + 2 * pixels[row] + pixels[below];
    let before = here;
    for (let x = 0; x < width; x++) {
      const after = x + 1 < width ? above[x + 1] + 2 * pixels[row + x + 1] + pixels[below + x + 1] : here;
      above[x] = pixels[row + x];
      pixels[row + x] = (before + 2 * here + after + 8) >> 4;
      before = here;
      here = after;
    }
  }
  return picture;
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
