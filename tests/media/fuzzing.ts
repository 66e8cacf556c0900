import fc from "fast-check";
import { expect } from "vitest";
import { TypeinError } from "../../src/errors.ts";

/** A sample cut short or not, with a few bytes changed: most of them early on, where the length fields are. */
export function damaged(samples: Uint8Array[], places?: number[]) {
  const place = fc.oneof(fc.nat(130), places ? fc.nat(places.length - 1).map((at) => places[at]) : fc.nat());
  const value = fc.oneof(fc.constantFrom(0, 0xff), fc.nat(255));
  const changes = fc.array(fc.tuple(place, value), { maxLength: 6 });
  return fc.tuple(fc.constantFrom(...samples), changes, fc.option(place, { freq: 2 })).map(([sample, edits, cut]) => {
    const bytes = sample.slice();
    for (const [offset, byte] of edits) bytes[offset % bytes.length] = byte;
    return cut === null ? bytes : bytes.slice(0, cut % bytes.length);
  });
}

/** `read` either succeeds or blames the input. `places` are the offsets worth changing, where most are blank. */
export function expectToSurviveDamage(
  samples: Uint8Array[],
  read: (bytes: Uint8Array) => unknown,
  numRuns = 600,
  places?: number[],
) {
  let refusals = 0;
  const inputs = fc.oneof({ arbitrary: damaged(samples, places), weight: 9 }, fc.uint8Array({ maxLength: 300 }));
  const survives = fc.property(inputs, (bytes) => {
    try {
      read(bytes);
    } catch (error) {
      if (!(error instanceof TypeinError) || error.fault !== "input") throw error;
      refusals++;
    }
  });
  fc.assert(survives, { seed: 1981, numRuns });
  expect(refusals).toBeGreaterThan(0);
  expect(refusals).toBeLessThan(numRuns);
}
