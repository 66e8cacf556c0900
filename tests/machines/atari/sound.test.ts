import { describe, expect, it } from "vitest";
import { runFrames } from "../../support/machines.ts";
import { countWaves } from "../../support/sound.ts";
import { pokes, ran, showing } from "./support.ts";

const CLOCK = 1_789_772.5;
/** One sample for each tick of the 64 kHz clock, so that periods are whole numbers of samples. */
const TICKS_PER_SECOND = CLOCK / 28;

async function samplesOf(lines: string[], frames = 30) {
  const machine = await showing(lines);
  machine.sampleRate = TICKS_PER_SECOND;
  runFrames(machine, 20);
  machine.takeSound();
  runFrames(machine, frames);
  return machine.takeSound();
}

/** The steps of the wave, which do not depend on its decay through the output's capacitor. */
const stepsOf = (samples) =>
  Array.from(samples.subarray(1), (sample, at) => Math.round(200 * (sample - 0.998 * samples[at])));

/** The shortest number of ticks after which the wave repeats, or `null`. */
function periodOf(samples) {
  const steps = stepsOf(samples);
  for (let period = 1; period < steps.length / 3; period++) {
    if (steps.every((step, at) => at < period || Math.abs(step - steps[at - period]) <= 1)) return period;
  }
  return null;
}

describe("POKEY's sound", () => {
  // The counter runs out every 11 ticks, or 308 cycles, which has no factor in common with 15 or 31.
  it.each([
    [10, "a pure tone", 2],
    [14, "a pure tone", 2],
    [12, "4-bit noise", 15],
    [2, "a tone gated by the 5-bit noise", 31],
    [6, "a tone gated by the 5-bit noise", 31],
    [4, "4-bit noise gated by the 5-bit", 15 * 31],
  ])("gives for distortion %i %s, which repeats after %i counts", async (distortion, _, counts) => {
    expect(periodOf(await samplesOf([`SOUND 0,10,${distortion},15`]))).toBe(11 * counts);
  });

  it.each([8, 0])("gives for distortion %i noise that does not repeat within a second", async (distortion) => {
    expect(periodOf(await samplesOf([`SOUND 0,10,${distortion},15`], 60))).toBeNull();
  });

  it("changes half as often when the 5-bit noise gates the 17-bit", async () => {
    const energy = async (distortion) =>
      stepsOf(await samplesOf([`SOUND 0,10,${distortion},15`])).filter((step) => step > 15).length;
    expect((await energy(0)) / (await energy(8))).toBeCloseTo(0.5, 1);
  });

  it("shortens the noise to 9 bits", async () => {
    // 28 cycles a tick share the factor 7 with the 511 steps.
    expect(periodOf(await samplesOf(["SOUND 0,10,8,15:POKE 53768,128"]))).toBe((11 * 511) / 7);
  });

  // The formulas are the Atari Hardware Manual's.
  it.each([
    ["middle C", "SOUND 0,121,10,8", CLOCK / 28 / (2 * 122)],
    ["the 15 kHz clock", "SOUND 1,20,10,8:POKE 53768,1", CLOCK / 114 / (2 * 21)],
    ["the machine's clock", "SOUND 2,252,10,8:POKE 53768,32", CLOCK / (2 * (252 + 4))],
    ["a 16-bit pair", "SOUND 0,44,0,0:SOUND 1,1,10,8:POKE 53768,16", CLOCK / 28 / (2 * 301)],
    ["a cassette's mark, in two-tone mode", "SOUND 0,5,10,8:SOUND 1,7,10,8:POKE 53775,11", 5327],
    ["a cassette's space, in two-tone mode", "SOUND 0,5,10,0:SOUND 1,7,10,8:POKE 53775,139", 3995],
    ["a fast 16-bit pair", "SOUND 2,235,0,0:SOUND 3,7,10,8:POKE 53768,40", CLOCK / (2 * (2027 + 7))],
  ])("has the pitch for %s", async (_, line, hertz) => {
    const samples = await samplesOf([line], 60);
    const rises = countWaves(samples);
    expect(Math.abs(rises - (hertz * samples.length) / TICKS_PER_SECOND)).toBeLessThan(1.5);
  });

  it.each([
    [0, 4],
    [1, 2],
  ])("filters channel %i by the one two above, which makes a beat", async (channel, audctl) => {
    const line = `SOUND ${channel},19,10,15:SOUND ${channel + 2},20,10,0:POKE 53768,${audctl}`;
    expect(periodOf(await samplesOf([line]))).toBe(20 * 21);
  });

  it.each([
    ["volume-only mode", 53761, 31],
    ["the console speaker", 53279, 0],
  ])("steps the level with %s", async (_, address, value) => {
    const machine = await showing(["REM"]);
    machine.sampleRate = 44_100;
    runFrames(machine, 2);
    expect(Math.max(...machine.takeSound())).toBe(0);
    machine.poke(address, value);
    runFrames(machine, 1);
    expect(Math.max(...machine.takeSound())).toBeGreaterThan(0.02);
  });
});

describe("POKEY's timers", () => {
  it("interrupts at the counter's rate", async () => {
    // INC 203; BNE +2; INC 204; PLA; RTI
    const handler = pokes(1536, [230, 203, 208, 2, 230, 204, 104, 64]);
    const machine = await showing([handler, "POKE 528,0:POKE 529,6:SOUND 0,99,0,0:POKE 16,193:POKE 53774,193"]);
    const count = () => machine.peek(203) + 256 * machine.peek(204);
    const [before, start] = [count(), machine.cycles];
    runFrames(machine, 120);
    expect(Math.abs(count() - before - (machine.cycles - start) / 2800)).toBeLessThan(1.5);
  });

  it("gives RANDOM bytes that are evenly spread", async () => {
    const machine = await ran(["DIM H(3):FOR I=1 TO 800:R=INT(PEEK(53770)/64):H(R)=H(R)+1:NEXT I"]);
    for (const count of machine.probe.variables()["H()"]) expect(Math.abs(count - 200)).toBeLessThan(50);
  });
});
