import { runningSums } from "./signal.ts";

/** For each bit, the level of the signal around it and the mean square of the noise on that. */
export interface Surroundings {
  heights: Float32Array;
  noises: Float32Array;
}

const REACH = { bothSides: 16, oneSide: 12 };
/** One side alone is believed only where it is this much clearer: at a step in the level, and not by chance. */
const CLEARER = 3;

/** `spreads` is the noise that shows within each bit. */
export function surroundingsOf(levels: Float32Array, spreads?: Float32Array): Surroundings {
  const count = levels.length;
  const squares = new Float64Array(count);
  for (let index = 0; index < count; index++) squares[index] = levels[index] ** 2 + (spreads ? spreads[index] : 0);
  const [sums, powers] = [runningSums(levels), runningSums(squares)];
  const [heights, noises] = [new Float32Array(count), new Float32Array(count)];
  // Rounding in the sums must not make silence look clear.
  const floor = (1e-6 * powers[count]) / count;
  for (let index = 0; index < count; index++) {
    let clearest = 0;
    for (let side = 0; side < 3; side++) {
      const reach = side === 0 ? REACH.bothSides : REACH.oneSide;
      const start = side === 1 ? index : Math.max(0, index - reach);
      const end = side === 2 ? index + 1 : Math.min(count, index + reach + 1);
      if (side > 0 && end - start <= reach) continue;
      const height = (sums[end] - sums[start]) / (end - start);
      const noise = Math.max(floor, (powers[end] - powers[start]) / (end - start) - height * height);
      const clearness = (height * height) / noise;
      if (side > 0 && !(clearness > clearest)) continue;
      clearest = side === 0 ? CLEARER * clearness : clearness;
      heights[index] = height;
      noises[index] = noise;
    }
  }
  return { heights, noises };
}
