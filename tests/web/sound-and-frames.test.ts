import { expect, it } from "vitest";
import { Pacer } from "../../src/session/pacer.ts";
import { FrameQueue } from "../../web/player/frame-queue.ts";
import { SampleQueue } from "../../web/player/sample-queue.ts";

const RATE = 48_000;
const QUANTUM = 128;

/** Plays a held level and numbered frames against a made-up clock, with one stall of the worker and the display. */
function simulate({ displayRate, seconds, cardSpeed = 1 }) {
  const [pacer, frames, samples] = [new Pacer(50), new FrameQueue(), new SampleQueue(RATE)];
  const [shown, output] = [[], new Float32Array(QUANTUM)];
  const clock = { made: 0, refreshes: 0, quanta: 0, gaps: 0 };
  for (let now = 0; now < seconds * 1000; now++) {
    const isStalled = now >= 5000 && now < 5040;
    for (let due = now % 4 === 0 && !isStalled ? pacer.framesDue(now) : 0; due > 0; due--) {
      frames.push(clock.made++);
      samples.push(new Float32Array(RATE / 50).fill(1));
    }
    for (; clock.refreshes < (now * displayRate) / 1000; clock.refreshes++) if (!isStalled) shown.push(frames.next());
    for (; clock.quanta < (now * RATE * cardSpeed) / 1000 / QUANTUM; clock.quanta++) {
      samples.fill(output);
      if (now > 200 && output.some((sample) => sample < 1)) clock.gaps++;
    }
  }
  return { ...clock, shown: shown.filter((frame) => frame !== undefined) };
}

it.each([60, 120, 144])("loses no frame and no sound to a 40 ms stall at %i Hz", (displayRate) => {
  const { shown, made, gaps } = simulate({ displayRate, seconds: 10 });
  expect(gaps).toBe(0);
  expect(shown).toEqual(shown.map((_, index) => index));
  expect(made - shown.length).toBeLessThanOrEqual(1);
});

it("keeps up with a sound card whose clock runs fast", () => {
  expect(simulate({ displayRate: 60, seconds: 120, cardSpeed: 1.001 }).gaps).toBe(0);
});

it("skips ahead after the display has been away", () => {
  const frames = new FrameQueue();
  for (let frame = 0; frame < 100; frame++) frames.push(frame);
  expect(frames.next()).toBeGreaterThan(95);
});
