import { expect, it } from "vitest";
import { Ay38912 } from "../../src/chips/ay-3-8912.ts";
import type { SoundSampler } from "../../src/chips/sound-sampler.ts";

/** Returns channel A's amplitude, from 0 to 1, as a function of the clock. */
function played(registers: Record<number, number>, clocks: number) {
  const chip = new Ay38912(1);
  const steps: [clock: number, level: number][] = [];
  chip.sampler = { setLevel: (clock, level) => steps.push([clock, level * 3]) } as unknown as SoundSampler;
  for (const [register, value] of Object.entries(registers)) {
    chip.select(Number(register));
    chip.write(0, value);
  }
  chip.catchUp(clocks);
  return (clock: number) => steps.findLast(([start]) => start <= clock)[1];
}

it("makes a square wave of 16 clocks for each unit of its period", () => {
  const level = played({ 0: 0x2c, 1: 1, 7: 0x3e, 8: 15 }, 10_000);
  expect([0, 2399, 2400, 4799, 4800].map(level)).toEqual([0, 0, 1, 1, 0]);
});

it("halves its amplitude for two steps of volume", () => {
  expect([15, 13, 0].map((volume) => played({ 7: 0x3f, 8: volume }, 100)(0))).toEqual([1, 0.5, 0]);
});

// The data sheet's drawings of the first three ramps.
it.each([
  [0, "\\__"],
  [4, "/__"],
  [8, "\\\\\\"],
  [9, "\\__"],
  [10, "\\/\\"],
  [11, "\\--"],
  [12, "///"],
  [13, "/--"],
  [14, "/\\/"],
  [15, "/__"],
])("draws envelope %i as %s", (shape, drawing) => {
  const ramp = 256 * 10;
  const level = played({ 7: 0x3f, 8: 16, 11: 10, 13: shape }, 5 * ramp);
  const draw = (index: number) => ["_", "/", "\\", "-"][2 * level(index * ramp) + level((index + 1) * ramp - 1)];
  expect([0, 1, 2].map(draw).join("")).toBe(drawing);
  expect([3, 4].map(draw).join("")).toBe(drawing.slice(1));
});

it("makes noise that is high about half the time, and changes only at its period", () => {
  const level = played({ 6: 5, 7: 0x37, 8: 15 }, 80 * 8000);
  const bits = Array.from({ length: 1000 }, (_, step) => level((7000 + step) * 80));
  expect(bits.filter(Boolean).length / bits.length).toBeCloseTo(0.5, 1);
  expect(bits.map((_, step) => level((7000 + step) * 80 + 79))).toEqual(bits);
});

it("reads back only the bits that a register has, and its port", () => {
  const chip = new Ay38912(1);
  chip.select(1);
  chip.write(0, 0xff);
  expect(chip.read(0)).toBe(15);
  chip.select(14);
  expect(chip.read(0xa5)).toBe(0xa5);
});
