import { expect, it } from "vitest";
import { SoundSampler } from "../../src/chips/sound-sampler.ts";
import { countWaves } from "../support/sound.ts";

it("samples a square wave at its pitch, centred on zero", () => {
  const sampler = new SoundSampler(3_500_000, 44_100, 0);
  for (let edge = 0; edge < 2000; edge++) sampler.setLevel(edge * 1750, edge % 2);
  const samples = sampler.take(3_500_000);
  expect(Math.abs(samples.length - 44_100)).toBeLessThanOrEqual(1);
  const settled = samples.subarray(22_050);
  expect(countWaves(settled)).toBe(500);
  expect(settled.reduce((sum, sample) => sum + sample) / settled.length).toBeCloseTo(0, 2);
});

it("makes no samples for time that was jumped", () => {
  const sampler = new SoundSampler(1000, 100, 0);
  sampler.take(1000);
  sampler.jumpTo(50_000);
  expect(sampler.take(51_000).length).toBe(100);
});
