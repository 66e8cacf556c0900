import { describe, expect, it } from "vitest";
import { atr } from "../../../src/media/atari/atr.ts";
import { AtrDisk } from "../../../src/media/atari/disk.ts";
import { formattedDisk } from "../../../src/media/atari/dos2.ts";
import { dcm, xfd } from "../../../src/media/atari/packed-disks.ts";
import { peerAnswer } from "../../machines/atari/peer-emulator.ts";
import { describeWithProgram } from "../../support/requirements.ts";
import { expectToSurviveDamage } from "../fuzzing.ts";
import { numberedLines, program } from "../support.ts";
import { dcmOf, myDosDisk, spartaDisk } from "./disks.ts";

const saved = program("atari800", numberedLines(30).join("\n")).bytes;

/** With sectors that call for every coding. */
function varied(disk: AtrDisk) {
  const sample = (number: number) => disk.sector(number).set(saved.subarray(100, 228));
  for (const number of [500, 501, 502, 503]) sample(number);
  disk.sector(502)[100] ^= 1;
  disk.sector(503).set(disk.sector(502));
  disk.sector(503)[3] ^= 1;
  disk.sector(600).fill(7, 0, 126);
  return disk.bytes;
}

describe("a DCM", () => {
  it.each(["single", "enhanced", "double"] as const)("of %s density unpacks to its disk", (density) => {
    const dos = formattedDisk(density);
    dos.write("A.BAS", saved);
    const disk = varied(dos.disk);
    const { bytes, codings } = dcmOf(disk);
    expect(codings.size).toBe(density === "double" ? 5 : 6);
    expect(dcm.recognise(bytes)).toBe("certain");
    expect(Buffer.compare(dcm.read(bytes).bytes, disk)).toBe(0);
  });

  it("says when its last pass is missing", () => {
    expect(() => dcm.read(Uint8Array.of(0xf9, 1, 1, 0, 0xc6, 0x45))).toThrow(/at byte 6: its last pass is missing/);
  });
});

describeWithProgram("atari800", "the test's DCM", () => {
  it("is one that atari800 boots", async () => {
    const disk = atr.write([program("atari800", '10 OPEN #1,8,0,"H6:OUT.TXT":? #1;6*7:CLOSE #1')]);
    expect(await peerAnswer("10 END", "-atari t.dcm", { "t.dcm": dcmOf(varied(new AtrDisk(disk))).bytes })).toBe("42");
  });
});

it("survives damage to a DCM", () => {
  expectToSurviveDamage([dcmOf(atr.write([{ name: "A", bytes: saved }])).bytes], dcm.read, 150);
});

it.each([
  ["MyDOS", myDosDisk],
  ["SpartaDOS", spartaDisk],
])("survives damage to a disk of %s", (_, diskOf) => {
  const bytes = diskOf({ "A.BAS": saved }, { "B.BAS": saved });
  const inUse = [...bytes.keys()].filter((offset) => bytes[offset] !== 0);
  expectToSurviveDamage([bytes], (damaged) => [atr.read(damaged), xfd.read(damaged.subarray(16))], 150, inUse);
});
