export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** The value that a `share` of the others lie below. */
export function quantile(values: ArrayLike<number>, share: number): number {
  const sorted = new Float64Array(values).sort();
  return sorted[Math.min(sorted.length - 1, Math.floor(share * sorted.length))];
}

/** The same for greys, which are counted and not sorted. */
export function greyQuantiles(greys: Uint8Array, shares: readonly number[]): number[] {
  const upTo = new Int32Array(256);
  for (let at = 0; at < greys.length; at++) upTo[greys[at]]++;
  for (let grey = 1; grey < upTo.length; grey++) upTo[grey] += upTo[grey - 1];
  return shares.map((share) => upTo.findIndex((count) => count > share * greys.length));
}

export function median(values: ArrayLike<number>): number {
  return quantile(values, 0.5);
}

export interface Sample {
  x: number;
  y: number;
}

export interface Line {
  intercept: number;
  slope: number;
}

const MOST_SAMPLES = 60;

/** Theil and Sen's fit, which ignores outliers. Only pairs at least `reach` apart say anything of the slope. */
export function robustLine(samples: readonly Sample[], reach: number, usualSlope: number = 0): Line {
  const step = Math.ceil(samples.length / MOST_SAMPLES);
  const slopes: number[] = [];
  for (let first = 0; first < samples.length; first += step) {
    for (let second = first + step; second < samples.length; second += step) {
      const across = samples[second].x - samples[first].x;
      if (Math.abs(across) >= reach) slopes.push((samples[second].y - samples[first].y) / across);
    }
  }
  const slope = slopes.length >= 6 ? median(slopes) : usualSlope;
  return { intercept: median(samples.map(({ x, y }) => y - slope * x)), slope };
}
