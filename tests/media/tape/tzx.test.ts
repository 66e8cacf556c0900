import { describe, expect, it } from "vitest";
import type { TapeBlock } from "../../../src/media/tape/blocks.ts";
import { PulseReader } from "../../../src/media/tape/pulse-reader.ts";
import { readTzx } from "../../../src/media/tape/tzx-reader.ts";
import { writeTzx } from "../../../src/media/tape/tzx-writer.ts";
import { wavOfSamples, wavOfTape } from "../../../src/media/tape/wav.ts";
import { judge } from "../../support/judges.ts";
import { describeWithProgram } from "../../support/requirements.ts";
import { expectToSurviveDamage } from "../fuzzing.ts";
import { EVERY_KIND } from "./samples.ts";

/** High pulses are positive and low ones negative. The single ticks between blocks are left out. */
function pulsesOf(blocks: TapeBlock[]) {
  const reader = new PulseReader(blocks);
  const pulses = [];
  while (!reader.ended) pulses.push(reader.next() * (reader.position.high ? 1 : -1));
  return pulses.filter((ticks) => Math.abs(ticks) > 1);
}

describe("TZX", () => {
  it("reads back every kind of block", () => {
    const blocks: TapeBlock[] = [...EVERY_KIND, { kind: "call", distances: [-2, 1] }, { kind: "return" }];
    expect(readTzx(writeTzx(blocks))).toMatchObject({ blocks, warnings: [] });
  });

  it("keeps the blocks before a cut, and says where it is", () => {
    const { blocks, damage } = readTzx(writeTzx(EVERY_KIND.slice(4, 7)).slice(0, -1));
    expect(blocks).toHaveLength(2);
    expect(damage?.message).toMatch(/^block 3, at byte 20: cut short/);
  });

  it("warns of a recording that it cannot play", () => {
    const { warnings } = readTzx(writeTzx([{ kind: "other", id: 0x18, body: new Uint8Array(4) }]));
    expect(warnings).toEqual(["block 1, at byte 10: a CSW recording is not played"]);
  });

  it("reads and plays damaged files in bounded time", () => {
    expectToSurviveDamage([writeTzx(EVERY_KIND), writeTzx(EVERY_KIND.slice(9))], (bytes) => {
      const { blocks, damage } = readTzx(bytes);
      const reader = new PulseReader(blocks);
      for (let step = 0; step < 500; step++) if (!Number.isInteger(reader.next())) throw new Error("no pulse");
      if (damage) throw damage;
    });
  });
});

describe("a tape's pulses", () => {
  it("follow the blocks", () => {
    const bits = [60, -60, 30, -30, 60, -60];
    expect(pulsesOf(EVERY_KIND.slice(0, 11))).toEqual([
      ...[100, -100, 10, -20, ...bits],
      ...[50, -50, 50, -50, 50, -50, 70, -80, ...bits],
      ...[79, 79, -79, 79],
      ...[-90, 90, 12, -13, -14, -11, 3500, -3500],
    ]);
  });

  it("follow calls and jumps", () => {
    const tone = (pulse: number): TapeBlock => ({ kind: "tone", pulse, count: 1 });
    const blocks: TapeBlock[] = [
      { kind: "call", distances: [4, 2] },
      { kind: "jump", distance: 5 },
      ...[tone(10), { kind: "return" } as const, tone(20), { kind: "return" } as const, tone(30)],
    ];
    expect(pulsesOf(blocks)).toEqual([20, -10, 30]);
  });
});

describe("WAV", () => {
  it("lasts as long as its pulses", () => {
    const wav = Buffer.from(wavOfTape([{ kind: "tone", pulse: 1750, count: 2000 }]));
    expect([wav.readUInt32LE(4), wav.readUInt32LE(24), wav.readUInt32LE(40)]).toEqual([44_136, 44_100, 44_100]);
    expect(wav.subarray(44).filter((sample, index, all) => sample !== all[index - 1])).toHaveLength(2000);
  });

  it("clips 16-bit samples", () => {
    const wav = Buffer.from(wavOfSamples(Float32Array.of(2, -0.5), 8000));
    expect([wav.readUInt16LE(34), wav.readInt16LE(44), wav.readInt16LE(46)]).toEqual([16, 32_767, -16_383]);
  });
});

describeWithProgram("tzxlist", "Fuse's tzxlist", () => {
  it("accepts every kind of block that we write", () => {
    const listed = judge("tzxlist", "all.tzx", writeTzx(EVERY_KIND)).toString();
    const ids = [...listed.matchAll(/Block type 0x(\w\w)/g)].map((match) => match[1]).join(" ");
    expect(ids).toBe("32 21 11 24 12 25 13 14 22 15 19 30 2b 23 20 20 2a 33 10");
  });
});
