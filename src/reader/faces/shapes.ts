/** A cell's ink as a vector, and how far it is from the usual shape of a character. */
import { greyAt } from "../layout/raster.ts";
import type { Grey } from "../page.ts";
import { STRIP } from "../recogniser/frames.ts";

export type Shape = Float32Array;

const WIDTH = STRIP.pitch;

/** The ink around a point of a strip, a little blurred, so that a shift of a pixel changes it smoothly. */
export function shapeAt(strip: Grey, x: number, y: number, height: number): Shape {
  const span = WIDTH + 1;
  const greys = new Float32Array(span * (height + 1));
  for (let row = 0, at = 0; row <= height; row++) {
    for (let column = 0; column < span; column++) {
      greys[at++] = greyAt(strip, x + column - WIDTH / 2, y + row - height / 2);
    }
  }
  const shape = new Float32Array(WIDTH * height);
  for (let at = 0; at < shape.length; at++) {
    const from = at + Math.floor(at / WIDTH);
    shape[at] = 1 - (greys[from] + greys[from + 1] + greys[from + span] + greys[from + span + 1]) / (4 * 255);
  }
  return shape;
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
  for (let corner = 0; corner + (side - 1) * WIDTH < shape.length; corner++) {
    if ((corner % WIDTH) + side > WIDTH) continue;
    let ink = 0;
    for (let y = 0; y < side; y++) for (let x = 0; x < side; x++) ink += shape[corner + y * WIDTH + x];
    most = Math.max(most, ink);
  }
  return most / side ** 2;
}

export function meanOf(shapes: readonly Shape[]): Shape {
  const mean = new Float32Array(shapes[0].length);
  for (const shape of shapes) for (let at = 0; at < mean.length; at++) mean[at] += shape[at] / shapes.length;
  return mean;
}

/** A shape, with the ways in which its prints differ and are still the same: place, darkness and weight. */
export class Template {
  private readonly slopes: [across: Shape, down: Shape];
  /** At right angles to one another, and of length 1. */
  private readonly freedoms: Shape[] = [];
  private readonly mean: Shape;

  constructor(mean: Shape) {
    this.mean = mean;
    const beside = (at: number, step: number): number =>
      Math.abs(step) === 1 && Math.floor((at + step) / WIDTH) !== Math.floor(at / WIDTH)
        ? mean[at]
        : (mean[at + step] ?? mean[at]);
    const slope = (step: number): Shape => mean.map((_, at) => (beside(at, -step) - beside(at, step)) / 2);
    this.slopes = [slope(1), slope(WIDTH)];
    const [across, down] = this.slopes;
    const outline = mean.map((_, at) => Math.hypot(across[at], down[at]));
    for (const change of [mean, across, down, outline]) {
      const rest = change.slice();
      for (const freedom of this.freedoms) {
        const part = dot(rest, freedom);
        for (let at = 0; at < rest.length; at++) rest[at] -= part * freedom[at];
      }
      const length = Math.sqrt(dot(rest, rest));
      if (length > 0.1) this.freedoms.push(rest.map((value) => value / length));
    }
  }

  /** The sum of squares of what differs. A change that is free costs a little, or a faint anything would fit. */
  distanceTo(shape: Shape): number {
    const difference = this.differenceOf(shape);
    const free = this.freedoms.reduce((total, freedom) => total + dot(difference, freedom) ** 2, 0);
    return dot(difference, difference) - 0.9 * free;
  }

  /** How far right and down of the template the shape lies, in pixels. */
  offsetOf(shape: Shape): number[] {
    const difference = this.differenceOf(shape);
    return this.slopes.map((slope) => dot(difference, slope) / (dot(slope, slope) + 0.05));
  }

  private differenceOf(shape: Shape): Shape {
    const difference = new Float32Array(shape.length);
    for (let at = 0; at < shape.length; at++) difference[at] = shape[at] - this.mean[at];
    return difference;
  }
}
