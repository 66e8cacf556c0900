/** A cell's ink as a vector, and how far it is from the usual shape of a character. */
import { greyAt } from "../layout/raster.ts";
import type { Grey } from "../page.ts";
import type { StripCell } from "../recogniser/cells.ts";
import { STRIP } from "../recogniser/frames.ts";

export type Shape = Float32Array;

const WIDTH = STRIP.pitch;

/** Scratch for `shapeAt`. */
const blurredRows = new Float32Array(WIDTH * (STRIP.height + 2));

/** The ink around a point of a strip, a little blurred, so that a shift of a pixel changes it smoothly. */
export function shapeAt(
  strip: Grey,
  x: number,
  y: number,
  height: number,
  shape: Shape = new Float32Array(WIDTH * height),
): Shape {
  const { width, pixels } = strip;
  const left = x - (WIDTH + 1) / 2;
  const top = y - (height + 1) / 2;
  const firstColumn = Math.floor(left) | 0;
  const firstRow = Math.floor(top) | 0;
  // The mean of two samples a pixel apart takes in three pixels, by the same shares all over the cell.
  const rightward = (left - firstColumn) / 2;
  const downward = (top - firstRow) / 2;
  for (let row = 0, at = 0; row < height + 2; row++) {
    const start = within(firstRow + row, strip.height) * width;
    let before = pixels[start + within(firstColumn, width)];
    let here = pixels[start + within(firstColumn + 1, width)];
    for (let column = 0; column < WIDTH; column++) {
      const after = pixels[start + within(firstColumn + column + 2, width)];
      blurredRows[at++] = (0.5 - rightward) * before + 0.5 * here + rightward * after;
      before = here;
      here = after;
    }
  }
  for (let at = 0; at < shape.length; at++) {
    shape[at] =
      1 -
      ((0.5 - downward) * blurredRows[at] + 0.5 * blurredRows[at + WIDTH] + downward * blurredRows[at + 2 * WIDTH]) /
        255;
  }
  return shape;
}

/** The ink of each of a cell's 8 by 8 pixels. `leading` is its height in the strip. */
export function pixelsOf(strip: Grey, { left, right }: StripCell, leading: number): number[] {
  return Array.from({ length: 64 }, (_, at) => {
    const [x, y] = [((at & 7) + 0.5) / 8, ((at >> 3) + 0.5) / 8];
    return 1 - greyAt(strip, left + x * (right - left), STRIP.height / 2 + (y - 0.5) * leading) / 255;
  });
}

function within(index: number, length: number): number {
  return Math.max(0, Math.min(length - 1, index | 0));
}

function dot(a: Shape, b: Shape): number {
  let total = 0;
  for (let at = 0; at < a.length; at++) total += a[at] * b[at];
  return total;
}

/** The mean ink of the darkest patch that is wider than any stroke. */
export function solidityOf(shape: Shape): number {
  const side = 6;
  let most = 0;
  for (let left = 0; left + side <= WIDTH; left++) {
    let ink = 0;
    for (let row = left; row < shape.length; row += WIDTH) {
      for (let at = row; at < row + side; at++) ink += shape[at] - (at < side * WIDTH ? 0 : shape[at - side * WIDTH]);
      most = Math.max(most, ink);
    }
  }
  return most / side ** 2;
}

export function meanOf(shapes: readonly Shape[]): Shape {
  const mean = new Float32Array(shapes[0].length);
  for (const shape of shapes) addTimes(mean, shape, 1 / shapes.length);
  return mean;
}

function addTimes(total: Shape, shape: Shape, times: number): Shape {
  for (let at = 0; at < total.length; at++) total[at] += times * shape[at];
  return total;
}

/** How a shape changes as it moves right, as it moves down, and as it grows heavier. */
function changesOf(shape: Shape): [across: Shape, down: Shape, outline: Shape] {
  const { length } = shape;
  const [across, down, outline] = [new Float32Array(length), new Float32Array(length), new Float32Array(length)];
  for (let at = 0; at < length; at++) {
    const column = at % WIDTH;
    across[at] = (shape[column > 0 ? at - 1 : at] - shape[column < WIDTH - 1 ? at + 1 : at]) / 2;
    down[at] = (shape[at >= WIDTH ? at - WIDTH : at] - shape[at + WIDTH < length ? at + WIDTH : at]) / 2;
    outline[at] = Math.sqrt(across[at] * across[at] + down[at] * down[at]);
  }
  return [across, down, outline];
}

/** A shape, with the ways in which its prints differ and are still the same: place, darkness and weight. */
export class Template {
  private readonly slopes: [across: Shape, down: Shape];
  /** At right angles to one another, and of length 1, or 0 where one adds nothing to the others. */
  private readonly freedoms: Shape[] = [];
  private readonly mean: Shape;
  /** What `offsetOf` needs of each slope: how far the mean lies along it, and its length squared. */
  private readonly gauges: { origin: number; square: number }[];

  constructor(mean: Shape) {
    this.mean = mean;
    const [across, down, outline] = changesOf(mean);
    this.slopes = [across, down];
    this.gauges = this.slopes.map((it) => ({ origin: dot(mean, it), square: dot(it, it) + 0.05 }));
    for (const change of [mean, across, down, outline]) {
      const rest = change.slice();
      for (const freedom of this.freedoms) addTimes(rest, freedom, -dot(rest, freedom));
      const length = Math.sqrt(dot(rest, rest));
      this.freedoms.push(addTimes(rest, rest, length > 0.1 ? 1 / length - 1 : -1));
    }
  }

  /** The sum of squares of what differs. A change that is free costs a little, or a faint anything would fit. */
  distanceTo(shape: Shape): number {
    const { mean } = this;
    const { 0: first, 1: second, 2: third, 3: fourth } = this.freedoms;
    let whole = 0;
    let a = 0;
    let b = 0;
    let c = 0;
    let d = 0;
    for (let at = 0; at < shape.length; at++) {
      const difference = shape[at] - mean[at];
      whole += difference * difference;
      a += difference * first[at];
      b += difference * second[at];
      c += difference * third[at];
      d += difference * fourth[at];
    }
    return whole - 0.9 * (a * a + b * b + c * c + d * d);
  }

  /** How far right and down of the template the shape lies, in pixels. */
  offsetOf(shape: Shape): number[] {
    return this.gauges.map(({ origin, square }, axis) => (dot(shape, this.slopes[axis]) - origin) / square);
  }
}
