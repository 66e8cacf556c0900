import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { shortestDecimal } from "../../src/machines/common/shortest-decimal.ts";

describe("a five-byte float as a decimal", () => {
  it.each([
    [0xcccccccd / 2 ** 35, 0.1],
    [0xcccccccc / 2 ** 35, 0.09999999998],
    [-0xffffffff / 2 ** 33, -0.4999999999],
    [0.5, 0.5],
    [0, 0],
    [4294967295, 4294967295],
  ])("gives %d as %d", (value, expected) => {
    expect(shortestDecimal(value)).toBe(expected);
  });

  it("rounds back to the same float", () => {
    const mantissas = fc.integer({ min: 2 ** 31, max: 2 ** 32 - 1 });
    const roundsBack = (mantissa, exponent) =>
      Math.round(shortestDecimal(mantissa * 2 ** exponent) / 2 ** exponent) === mantissa;
    fc.assert(fc.property(mantissas, fc.integer({ min: -159, max: 95 }), roundsBack), { seed: 1, numRuns: 2000 });
  });
});
