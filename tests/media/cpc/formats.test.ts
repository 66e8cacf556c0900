import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { TypeinError } from "../../../src/errors.ts";
import { diskOfFiles, filesOfDisk } from "../../../src/media/cpc/amsdos-disk.ts";
import { packFile } from "../../../src/media/cpc/amsdos-header.ts";
import { readDsk, writeDsk } from "../../../src/media/cpc/dsk.ts";
import { fileOfProgram, PROTECTED } from "../../../src/media/cpc/file.ts";
import { CPC_FORMATS } from "../../../src/media/cpc/formats.ts";
import { readSna, writeSna } from "../../../src/media/cpc/sna.ts";
import { readCdt } from "../../../src/media/cpc/tape-files.ts";
import { recordsOfTape, tapeOfRecords } from "../../../src/media/cpc/tape-records.ts";
import { writeTzx } from "../../../src/media/tape/tzx-writer.ts";
import { locomotiveBasic11 } from "../../../tokenizers/locomotive/dialect.ts";
import { describeWithShared, sharedBytes, sharedFiles } from "../../support/requirements.ts";

function programOf(name: string, lineCount: number) {
  const lines = Array.from({ length: lineCount }, (_, index) => `${index + 1} PRINT "${"x".repeat(40)}"`);
  return { ...locomotiveBasic11.tokenize(lines).program, name };
}

const small = programOf("SMALL", 2);
const large = programOf("LARGE", 400);
const formatNamed = (wanted: string) => CPC_FORMATS.filter(({ name }) => name === wanted)[0];
const write = (format: string, ...programs: (typeof small)[]) =>
  formatNamed(format).write?.(programs) ?? new Uint8Array();
const claimants = (bytes: Uint8Array) => CPC_FORMATS.filter((format) => (format.recognise?.(bytes) ?? "no") !== "no");
const changed = (bytes: Uint8Array, offset: number, value: number) => bytes.slice().fill(value, offset, offset + 1);
const ascii = (text: string) => Array.from(text, (character) => character.charCodeAt(0));

function open(bytes: Uint8Array) {
  const image = claimants(bytes)[0]?.read?.(bytes);
  if (!image) throw new Error("no format takes it");
  return image;
}

/** A 464 with the small program in memory, as a version 3 file whose one bank is packed. */
function packedSnapshot() {
  const header = new Uint8Array(256);
  header.set([...ascii("MV - SNA"), 0, 0, 0, 0, 0, 0, 0, 0, 3, 0x34, 0x12]);
  const ram = new Uint8Array(0x10000);
  ram.set(small.bytes, 0x170);
  ram.set([0x6f, 0x01, (0x170 + small.bytes.length) & 0xff, (0x170 + small.bytes.length) >> 8], 0xae81);
  ram[0xffff] = 0xe5;
  const packed = [];
  for (let start = 0; start < ram.length; start += 128) {
    const part = [...ram.subarray(start, start + 128)];
    packed.push(...(part.some(Boolean) ? part.flatMap((byte) => (byte === 0xe5 ? [byte, 0] : byte)) : [0xe5, 128, 0]));
  }
  const size = [packed.length & 0xff, packed.length >> 8, 0, 0];
  return { ram, file: Uint8Array.from([...header, ...ascii("MEM0"), ...size, ...packed]) };
}

describe("CPC formats", () => {
  it.each(["cdt", "dsk"])("reads back the programs of a %s", (format) => {
    const image = open(write(format, small, large));
    expect(image).toMatchObject({ format, warnings: [] });
    expect(image.entries.map(({ program }) => program)).toEqual([small, large]);
  });

  it("reads a file with a header, without one, and protected", () => {
    const enciphered = packFile({ ...fileOfProgram(small), type: PROTECTED });
    expect(enciphered.subarray(128)).not.toEqual(small.bytes);
    for (const bytes of [write("bas", small), small.bytes, enciphered]) {
      expect(open(bytes).entries[0].program?.bytes).toEqual(small.bytes);
    }
  });

  it("gives files on a disk legal names that differ, and refuses too much", () => {
    const programs = ["lines of action", "lines of action", ""].map((name) => ({ ...small, name }));
    const names = open(write("dsk", ...programs)).entries.map(({ name }) => name);
    expect(names).toEqual(["LINESOFA.BAS", "LINESOF2.BAS", "PROGRAM.BAS"]);
    expect(() => write("dsk", ...Array(10).fill(large))).toThrow(/LARGE9.BAS does not fit/);
    expect(() => write("dsk", ...Array(65).fill(small))).toThrow(/SMALL65.BAS does not fit/);
  });

  it.each([
    ["system", 0x41, 9, 2],
    ["IBM", 0x01, 8, 1],
  ])("reads a disk in %s format", (_, firstId, perTrack, reserved) => {
    const { tracks } = diskOfFiles([fileOfProgram(large)]);
    const inOrder = tracks.flatMap(({ sectors }) => [...sectors].sort((first, second) => first.id - second.id));
    const moved = tracks.map((track, cylinder) => ({
      ...track,
      sectors: Array.from({ length: perTrack }, (_, index) => ({
        ...(inOrder[(cylinder - reserved) * perTrack + index] ?? inOrder[359]),
        id: firstId + index,
      })),
    }));
    expect(filesOfDisk({ sides: 1, tracks: moved })[0].data).toEqual(large.bytes);
  });

  it("writes an irregular disk as an extended image", () => {
    const disk = diskOfFiles([]);
    disk.tracks[3] = { gap: 0, filler: 0, sectors: [] };
    Object.assign(disk.tracks[4].sectors[0], { status2: 0x40, data: new Uint8Array(100).fill(7) });
    const file = writeDsk(disk);
    expect([...file.subarray(0, 8)]).toEqual(ascii("EXTENDED"));
    expect(readDsk(file)).toEqual(disk);
  });

  it("unpacks a snapshot, finds its program, and writes it in every version", () => {
    const { ram, file } = packedSnapshot();
    const snapshot = readSna(file);
    expect(snapshot).toMatchObject({ af: 0x1234, model: "464", ram });
    for (const version of [1, 2, 3] as const) {
      const image = open(writeSna({ ...snapshot, version }));
      expect([image.machine, image.entries[0].program?.bytes]).toEqual(["cpc464", small.bytes]);
    }
    expect(open(writeSna({ ...snapshot, model: "6128 Plus" })).needs).toBe("an Amstrad 6128 Plus");
  });

  it("writes a WAV as long as two records take at 2,000 baud", () => {
    const seconds = (write("wav", small).length - 44) / 44100;
    expect(seconds).toBeCloseTo(2.5 + 2 * (1.37 + 0.75) + 2.5, 0);
  });
});

describe("damaged CPC files", () => {
  it.each([
    [() => write("bas", small).subarray(0, 150), /at byte 128: cut short/],
    [() => changed(write("bas", small), 67, 0), /at byte 67: the checksum is wrong/],
    [() => changed(write("cdt", small), 330, 1), /at byte 13: part 1 of "SMALL" has a wrong CRC/],
    [() => write("cdt", small).subarray(0, 400), /at byte \d+: cut short/],
    [() => changed(write("dsk", small), 0x31, 3), /at byte 48: no disk has 40 tracks on 3 sides/],
    [() => changed(write("dsk", small), 0x100, 0), /track 0, at byte 256: "Track-Info" is missing/],
    [() => changed(packedSnapshot().file, 0x10, 4), /at byte 16: version 4 is unknown/],
    [() => changed(packedSnapshot().file, 0x109, 1), /at byte \d+: a bank of memory unpacks to 65409 bytes/],
  ])("gives the place and the cause: %#", (damaged, message) => {
    expect(() => open(damaged())).toThrow(message);
  });

  it("keeps the files that are whole, and names the others", () => {
    const disk = open(write("dsk", small, large).subarray(0, 10_000));
    const records = recordsOfTape(readCdt(write("cdt", small, large)).blocks);
    const tape = open(writeTzx(tapeOfRecords([...records.slice(0, 4), ...records.slice(6)])));
    for (const { entries } of [disk, tape]) expect(entries.map(({ program }) => program)).toEqual([small, undefined]);
    expect(disk.warnings[1]).toMatch(/LARGE.BAS, at track 2, sector &C1: the sector is missing/);
    expect(tape.warnings).toEqual([expect.stringMatching(/part 2 of "LARGE" is missing/)]);
  });

  it.each(["cdt", "bas", "dsk", "sna"])("reads a mangled %s, or refuses it with a message", (format) => {
    const sound = format === "sna" ? packedSnapshot().file : write(format, small, small);
    const edits = fc.array(fc.tuple(fc.oneof(fc.nat(127), fc.nat(1300)), fc.nat(255)), { maxLength: 12 });
    const property = fc.property(edits, fc.option(fc.nat(sound.length), { freq: 2 }), (changes, length) => {
      const bytes = sound.slice(0, length ?? sound.length);
      for (const [offset, value] of changes) bytes[offset] = value;
      claimants(bytes);
      try {
        for (const { size } of formatNamed(format).read?.(bytes).entries ?? []) expect(size).toBeLessThan(2 ** 21);
      } catch (error) {
        if (!(error instanceof TypeinError)) throw error;
        expect(error.message).toMatch(/at byte \d+: /);
      }
    });
    fc.assert(property, { seed: 765, numRuns: 400 });
  });
});

describeWithShared("CPC formats on real files", () => {
  const image = (name: string) => sharedBytes("corpus/cpc/images", name);

  it("takes each image for what it is", () => {
    for (const name of sharedFiles("corpus/cpc/images")) {
      expect(claimants(image(name)).map((format) => format.name)).toEqual([name.slice(-3)]);
      expect(open(image(name)).entries.length, name).toBeGreaterThan(0);
    }
    expect(open(image("rl.cdt")).entries).toMatchObject([
      { name: "RL", description: "code at &2000, starts at &2000" },
    ]);
  });

  it("finds on a disk the protected program that was copied off it", () => {
    const entry = open(image("disk1side1.dsk")).entries.find(({ name }) => name === "SKYCAPER.BAS");
    expect(entry?.description).toBe("BASIC, protected");
    const copy = open(sharedBytes("corpus/cpc/tokenized/018-skycaper.bas")).entries[0];
    expect(entry?.program?.bytes).toEqual(copy.program?.bytes);
  });

  it("writes disks, snapshots and tape records again without loss", () => {
    for (const name of sharedFiles("corpus/cpc/images").filter((file) => file.endsWith(".dsk"))) {
      const disk = readDsk(image(name));
      expect(JSON.stringify(readDsk(writeDsk(disk))) === JSON.stringify(disk), name).toBe(true);
    }
    const snapshot = image("dtc.sna");
    expect(writeSna(readSna(snapshot)).subarray(0x10, 0x6e)).toEqual(snapshot.subarray(0x10, 0x6e));
    const { blocks } = readCdt(image("dcastles.cdt"));
    expect(tapeOfRecords(recordsOfTape(blocks))[1]).toHaveProperty("data", "data" in blocks[1] && blocks[1].data);
  });

  it("takes no text, and no other machine's image", () => {
    const folders = ["spectrum/tape", "spectrum/snapshot", "zx81/tape", "atari/bas", "atari/atr", "atari/cas"];
    for (const folder of [...folders, "atari/text", "spectrum/text", "zx81/text", "cpc/text", "cpc/listed"]) {
      const taken = sharedFiles("corpus", folder).filter(
        (name) => claimants(sharedBytes("corpus", folder, name)).length,
      );
      expect(taken).toEqual([]);
    }
    expect(claimants(new Uint8Array(256))).toEqual([]);
  });
});
