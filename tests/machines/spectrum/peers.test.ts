/** The 128 and the 2068 beside Fuse and MAME. These are optional, as the sound is made in real time. */

import { existsSync } from "node:fs";
import { expect, it } from "vitest";
import { spectrum128, ts2068 } from "../../../src/machines/spectrum/definition.ts";
import { bootedMachine, programOf, runFrames, runUntil, runUntilIdle, startedMachine } from "../../support/machines.ts";
import { describeUnless, findProgram, sharedPath, sharedText } from "../../support/requirements.ts";
import { pictureInMame, runFuse } from "./peers.ts";

const RATE = 44_100;
const WINDOW = 4410;

/** The loudest quarter-tone from 55 Hz up in each tenth of a second, or `null` where it is quiet. */
function pitchesOf(samples: ArrayLike<number>) {
  return Array.from({ length: Math.floor(samples.length / WINDOW) }, (_, window) => {
    const slice = Array.from({ length: WINDOW }, (_, at) => samples[window * WINDOW + at]);
    const mean = slice.reduce((sum, sample) => sum + sample) / WINDOW;
    // A Hann window keeps the steps in level between notes from passing for low notes.
    const shaped = slice.map((sample, at) => (sample - mean) * Math.sin((Math.PI * at) / WINDOW) ** 2);
    const powers = Array.from({ length: 140 }, (_, step) => {
      const factor = 2 * Math.cos((2 * Math.PI * 55 * 2 ** (step / 24)) / RATE);
      let [last, before] = [0, 0];
      for (const sample of shaped) [last, before] = [sample + factor * last - before, last];
      return last * last + before * before - factor * last * before;
    });
    const loudest = Math.max(...powers);
    return loudest < 1 ? null : { peak: powers.indexOf(loudest), shares: powers.map((power) => power / loudest) };
  });
}

/** A 2068 whose two display files are full of noise, and which is about to choose a mode. */
async function noiseInMode(mode: number, format: string) {
  const machine = await startedMachine(ts2068, "10 RANDOMIZE USR 40000");
  // DI, since the second screen lies over the ROM's workspace; a delay; OUT (255),mode; and a loop.
  const code = [0xf3, 0x01, 0, 0x60, 0x0b, 0x78, 0xb1, 0x20, 0xfb, 0x3e, mode, 0xd3, 0xff, 0x18, 0xfe];
  for (const [offset, byte] of code.entries()) machine.poke(40000 + offset, byte);
  runFrames(machine, 5);
  for (let address = 0x4000; address < 0x7b00; address++) {
    // The two emulators' FLASH are not in step.
    const isAttribute = mode === 2 ? address >= 0x6000 : (address & 0x1fff) >= 0x1800;
    machine.poke(address, (Math.imul(address, 0x9e3779b1) >>> 17) & (isAttribute ? 0x7f : 0xff));
  }
  const image = machine.snapshot(format);
  machine.drawing = true;
  runFrames(machine, 20);
  return { image, picture: machine.picture() };
}

function rgbOf({ pixels, palette, width }, left: number, top: number, columns: number, rows: number) {
  return new Uint8Array(columns * rows * 3).map((_, at) => {
    const [x, y] = [Math.floor(at / 3) % columns, Math.floor(at / 3 / columns)];
    return palette[pixels[(top + y) * width + left + x]] >> (16 - 8 * (at % 3));
  });
}

const missing =
  (!findProgram("fuse-sdl") && "Fuse is not installed") || (!existsSync(sharedPath("samples")) && "no test data");

describeUnless(
  missing,
  "beside Fuse",
  () => {
    const TIMED = "10 POKE 23672,0: POKE 23673,0: FOR i=1 TO 500: NEXT i: POKE 40000,PEEK 23672";

    it.each([spectrum128, ts2068])(
      "the $name's snapshots run there in the same time, and its tapes load",
      async (model) => {
        const machine = await startedMachine(model, TIMED);
        const images = ["z80", "szx"].map((format) => ({ format, image: machine.snapshot(format) }));
        runUntilIdle(machine);
        const run = (options) => runFuse({ machine: model.name, peeks: [40000], frames: 250, ...options }).bytes;
        expect(images.map(run)).toEqual([[machine.peek(40000)], [machine.peek(40000)]]);

        const loading = await bootedMachine(model);
        loading.type('LOAD ""\n');
        runFrames(loading, 200);
        const tap = model.formats[0].write([programOf(model, "10 POKE 40000,77")]);
        expect(run({ format: "szx", image: loading.snapshot("szx"), tap, frames: 900 })).toEqual([77]);
      },
      120_000,
    );

    it.each([0, 1, 2])(
      "the 2068 draws the same picture after OUT 255,%i",
      async (mode) => {
        const { image, picture } = await noiseInMode(mode, "szx");
        const { recording } = runFuse({ machine: "ts2068", format: "szx", image, frames: 60, record: "picture" });
        const levels = (rgb: Uint8Array) => Buffer.from(rgb.map((level) => (level === 0 ? 0 : level < 240 ? 1 : 2)));
        expect(levels(recording.subarray(-320 * 240 * 3)).equals(levels(rgbOf(picture, 0, 0, 320, 240)))).toBe(true);
      },
      120_000,
    );

    it.each(["north-point.bas", "oxygene.bas"])(
      "the 128 plays %s at the same pitch and pace",
      async (name) => {
        const lines = sharedText("samples/spectrum/128", name).split(/\r?\n/);
        const machine = await startedMachine(spectrum128, lines.filter((line) => /^ *\d/.test(line)).join("\n"));
        machine.sampleRate = RATE;
        runUntil(machine, () =>
          machine.probe
            .hardware()
            .some(({ rows }) => rows.some(({ value }) => / Hz.*, (volume [1-9]|env)/.test(value))),
        );
        const image = machine.snapshot("szx");
        machine.takeSound();
        runFrames(machine, 500);
        const ours = pitchesOf(machine.takeSound());
        const { recording } = runFuse({ machine: "spectrum128", format: "szx", image, frames: 500, record: "sound" });
        const theirs = pitchesOf(
          Array.from({ length: (recording.length - 44) >> 1 }, (_, at) => recording.readInt16LE(44 + 2 * at) / 32768),
        );
        // Two notes of a chord may be nearly as loud as each other, and Oxygene's drums are random noise.
        const sounding = theirs.flatMap((window, at) =>
          window && at < ours.length ? [(ours[at]?.shares[window.peak] ?? 0) > 0.5] : [],
        );
        expect(sounding.length).toBeGreaterThan(50);
        expect(sounding.filter(Boolean).length / sounding.length).toBeGreaterThan(0.85);
      },
      120_000,
    );
  },
  { optional: true },
);

// Fuse's films cannot be read back once a line has 512 pixels. MAME draws those without BRIGHT, and keeps the border.
describeUnless(
  !(findProgram("mame") && findProgram("convert")) && "MAME or ImageMagick is not installed",
  "beside MAME",
  () => {
    it.each([6, 22, 62])(
      "the 2068 draws the same 512 pixels a line after OUT 255,%i",
      async (mode) => {
        const { image, picture } = await noiseInMode(mode, "z80");
        const hues = (rgb: Uint8Array) => Buffer.from(rgb.map(Math.sign));
        expect(hues(pictureInMame(image)).equals(hues(rgbOf(picture, 64, 24, 512, 192)))).toBe(true);
      },
      120_000,
    );
  },
  { optional: true },
);
