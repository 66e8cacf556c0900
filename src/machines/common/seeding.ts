/** 65536 over the golden ratio. */
const STRIDE = 40_503;

/** A seed's place in a generator's period. Neighbouring seeds land far apart, and 0 stays 0, as at power-on. */
export function spreadSeed(seed: number, period: number): number {
  return (((seed >>> 0) % period) * STRIDE) % period;
}
