import { describe, expect, it } from "vitest";
import { AtrDisk } from "../../../src/media/atari/disk.ts";
import { Dos2, formattedDisk } from "../../../src/media/atari/dos2.ts";
import { describeWithShared, sharedBytes, sharedFiles } from "../../support/requirements.ts";

const pattern = (length: number) => Uint8Array.from({ length }, (_, index) => index % 251);
const failsWith = (status: number) => expect.objectContaining({ status });

describe.each([
  ["single", 92176, 707, 125],
  ["enhanced", 133136, 1010, 125],
  ["double", 183952, 707, 253],
] as const)("%s density", (density, size, sectors, capacity) => {
  it("holds a file that fills it, and nothing more", () => {
    const dos = formattedDisk(density);
    expect([dos.disk.bytes.length, dos.freeSectors]).toEqual([size, sectors]);
    dos.write("BIG", pattern(sectors * capacity));
    expect(() => dos.write("MORE", pattern(1))).toThrow(failsWith(162));
    expect(Buffer.compare(new Dos2(new AtrDisk(dos.disk.bytes)).read("BIG"), pattern(sectors * capacity))).toBe(0);
    dos.delete("*.*");
    expect(dos.freeSectors).toBe(sectors);
  });
});

it("replaces, renames, locks and lists files", () => {
  const dos = formattedDisk();
  dos.write("A.BAS", pattern(900));
  dos.write("A.BAS", pattern(126));
  dos.write("EMPTY", pattern(0));
  dos.rename("*.BAS", "GAME.*");
  dos.setLocked("G*.B??", true);
  expect(Buffer.from(dos.directoryText()).toString("latin1")).toBe(
    "* GAME    BAS 002\x9b  EMPTY       001\x9b704 FREE SECTORS\x9b",
  );
  expect(() => dos.delete("GAME.BAS")).toThrow(failsWith(167));
  expect(() => dos.write("GAME.BAS", pattern(1))).toThrow(failsWith(167));
  expect(() => dos.read("A.BAS")).toThrow(failsWith(170));
  expect(() => dos.write("1A", pattern(1))).toThrow(failsWith(165));
});

it("holds 64 files", () => {
  const dos = formattedDisk();
  for (let number = 0; number < 64; number++) dos.write(`F${number}`, pattern(1));
  expect(() => dos.write("MORE", pattern(1))).toThrow(failsWith(169));
});

it("stops at a chain that loops", () => {
  const dos = formattedDisk();
  dos.write("LOOP", pattern(300));
  dos.disk.sector(5)[126] = 4;
  expect(() => dos.read("LOOP")).toThrow("byte 653: LOOP leads back to sector 4");
});

describeWithShared("disks written by DOS", () => {
  it("counts sectors as DOS did, and writes without harming other files", () => {
    for (const name of sharedFiles("corpus/atari/atr")) {
      const dos = new Dos2(new AtrDisk(sharedBytes("corpus/atari/atr", name)));
      const files = dos.list();
      for (const file of files) expect(dos.sectorsOf(file), file.name).toHaveLength(file.sectorCount);
      const contents = () => Buffer.concat(files.map((file) => dos.contentsOf(file)));
      const before = contents();
      const map = dos.disk.sector(360).slice();
      dos.write("NEW", pattern(dos.freeSectors * 125));
      expect(contents().equals(before), name).toBe(true);
      dos.delete("NEW");
      expect(dos.disk.sector(360), name).toEqual(map);
    }
  });
});
