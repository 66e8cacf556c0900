import type { Box } from "../page.ts";

/** A projective map of the plane, as a 3 by 3 matrix in rows. */
export type Transform = readonly number[];

export type Point = readonly [x: number, y: number];

export function apply(matrix: Transform, x: number, y: number): Point {
  const depth = matrix[6] * x + matrix[7] * y + matrix[8];
  return [(matrix[0] * x + matrix[1] * y + matrix[2]) / depth, (matrix[3] * x + matrix[4] * y + matrix[5]) / depth];
}

/** The last is applied first. */
export function compose(...matrices: Transform[]): Transform {
  return matrices.reduce((outer, inner) =>
    outer.map((_, at) => {
      const [row, column] = [at - (at % 3), at % 3];
      return outer[row] * inner[column] + outer[row + 1] * inner[column + 3] + outer[row + 2] * inner[column + 6];
    }),
  );
}

/** The adjugate, since a projective map is the same at any multiple. */
export function invert([a, b, c, d, e, f, g, h, i]: Transform): Transform {
  const rows = [
    [e * i - f * h, c * h - b * i, b * f - c * e],
    [f * g - d * i, a * i - c * g, c * d - a * f],
    [d * h - e * g, b * g - a * h, a * e - b * d],
  ];
  return rows.flat();
}

export function shift(x: number, y: number): Transform {
  return [1, 0, x, 0, 1, y, 0, 0, 1];
}

export function scaling(factor: number): Transform {
  return [factor, 0, 0, 0, factor, 0, 0, 0, 1];
}

/** Clockwise, as y points down. */
export function rotation(radians: number): Transform {
  const [cosine, sine] = [Math.cos(radians), Math.sin(radians)];
  return [cosine, -sine, 0, sine, cosine, 0, 0, 0, 1];
}

/** The least box of whole pixels round the points. */
export function boxAround(points: readonly Point[]): Box {
  return union(points.map(({ 0: x, 1: y }) => ({ x, y, width: 0, height: 0 })));
}

export function mapBox(matrix: Transform, { x, y, width, height }: Box): Box {
  const right = x + width;
  const bottom = y + height;
  return boxAround([
    apply(matrix, x, y),
    apply(matrix, right, y),
    apply(matrix, x, bottom),
    apply(matrix, right, bottom),
  ]);
}

export function union(boxes: readonly Box[]): Box {
  let left = Number.POSITIVE_INFINITY;
  let top = left;
  let right = -left;
  let bottom = right;
  for (const { x, y, width, height } of boxes) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x + width);
    bottom = Math.max(bottom, y + height);
  }
  const x = Math.floor(left);
  const y = Math.floor(top);
  return { x, y, width: Math.ceil(right) - x, height: Math.ceil(bottom) - y };
}
