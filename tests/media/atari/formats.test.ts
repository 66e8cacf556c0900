import fc from "fast-check";
import { expect, it } from "vitest";
import { TypeinError } from "../../../src/errors.ts";
import { blocksOfFile, filesOf, readCassette, writeCassette } from "../../../src/media/atari/cassette.ts";
import { ATARI_FORMATS } from "../../../src/media/atari/formats.ts";
import type { Format } from "../../../src/media/format.ts";
import { atariBasic } from "../../../tokenizers/atari/dialect.ts";
import { describeWithShared, sharedBytes, sharedFiles } from "../../support/requirements.ts";

const [bas, lst, cas, atr, wav] = ATARI_FORMATS as Required<Format>[];
const LINES = ['10 ? "{CLEAR}{inv:HI}";6*7', `20 REM ${"X".repeat(200)}`];
const { program } = atariBasic.tokenize(["# name: my game", ...LINES]);
const claimants = (bytes: Uint8Array) =>
  ATARI_FORMATS.flatMap(({ name, recognise }) => (recognise && recognise(bytes) !== "no" ? [name] : []));

it.each([bas, cas, atr])("reads back the program in the $name that it writes", (format) => {
  const bytes = format.write([program]);
  expect(claimants(bytes)).toEqual([format.name]);
  expect(format.read(bytes)).toMatchObject({ entries: [{ program: { bytes: program.bytes } }], warnings: [] });
});

it("writes a listing in ATASCII, and finds one on a tape", () => {
  const bytes = lst.write([program]);
  expect(lst.recognise(bytes)).toBe("certain");
  expect(atariBasic.decodeNativeText(bytes)).toEqual(LINES);
  expect(cas.read(writeCassette(blocksOfFile(bytes, "long"))).entries[0].listingText).toEqual(bytes);
});

it("refuses to write a listing that ENTER would misread", () => {
  expect(() => lst.write([atariBasic.tokenize(['10 ? "{EOL}"']).program])).toThrow(/line 10/);
});

it("gives programs distinct names on a disk, and takes a larger disk when it must", () => {
  expect(atr.read(atr.write([program, program])).entries.map(({ name }) => name)).toEqual([
    "MYGAME.BAS",
    "MYGAME2.BAS",
  ]);
  const large = atariBasic.tokenize(Array.from({ length: 150 }, (_, line) => `${line} REM ${"X".repeat(200)}`)).program;
  expect([2, 3, 5].map((count) => atr.write(new Array(count).fill(large)).length)).toEqual([92176, 133136, 183952]);
});

it("keeps speeds and raw signals on a tape", () => {
  const blocks = [
    { kind: "data" as const, gapMs: 5, baud: 875, bytes: Uint8Array.of(1, 2) },
    { kind: "signal" as const, gapMs: 7, lengths: [300, 20] },
  ];
  expect(readCassette(writeCassette(blocks)).blocks).toMatchObject(blocks);
});

it("sounds the first record in the recorder's two tones", () => {
  const samples = wav.write([program]).subarray(44);
  const bitAt = (bit: number) => {
    const start = Math.round((20 + bit / 600) * 44100);
    const window = [...samples.subarray(start, start + 73)];
    const crossings = window.filter((sample, at) => at > 0 && sample >= 128 !== window[at - 1] >= 128).length;
    return crossings > (5327 + 3995) / 600 ? 1 : 0;
  };
  const byteAt = (index: number) =>
    [0, 1, 2, 3, 4, 5, 6, 7].reduce((sum, bit) => sum | (bitAt(index * 10 + 1 + bit) << bit), 0);
  expect(Array.from({ length: 131 }, (_, index) => byteAt(index))).toEqual([
    0x55,
    0x55,
    0xfc,
    ...program.bytes.subarray(0, 128),
  ]);
});

it("gives the place and cause of damage", () => {
  expect(() => bas.read(program.bytes.subarray(0, 40))).toThrow(/^byte 40: the program is cut short/);
  expect(bas.recognise(program.bytes.subarray(0, 40))).toBe("likely");
  const tape = cas.write([{ ...program, name: "" }]);
  expect(cas.read(tape.subarray(0, 200)).warnings).toEqual([
    expect.stringMatching(/^byte 156: the tape is cut short/),
    expect.stringMatching(/^FILE1, byte 128: the program is cut short/),
  ]);
  tape[60] ^= 1;
  expect(cas.read(tape).warnings).toEqual(["byte 24: the record's checksum is wrong"]);
  expect(atr.read(atr.write([program]).subarray(0, 50000)).warnings[0]).toMatch(/^byte 50000: the disk is cut short/);
});

it("does not take text for an image", () => {
  for (const text of ["", "FUJI is a mountain\n", '10 PRINT "▛"\n20 PRINT "▛"\n', '10 PRINT "ě"']) {
    expect(claimants(new TextEncoder().encode(text)), text).toEqual([]);
  }
  expect(claimants(Buffer.from('10 PRINT "\x9b"\r\n20 END\r\n', "latin1"))).toEqual([]);
});

it.each([bas, lst, cas, atr])("survives any damage to a $name", (format) => {
  const original = format.write([program, program]);
  const directory = 16 + 359 * 128;
  const offset = fc.oneof(fc.nat(20), fc.nat(1200), fc.integer({ min: directory, max: directory + 170 }));
  const length = fc.oneof(fc.constant(original.length), fc.nat(original.length));
  const property = fc.property(fc.array(fc.tuple(offset, fc.nat(255))), length, (changes, size) => {
    const bytes = original.slice(0, size);
    for (const [at, value] of changes) bytes[at] = value;
    claimants(bytes);
    try {
      for (const entry of format.read(bytes).entries) {
        expect(entry.size).toBeLessThanOrEqual(bytes.length);
        if (entry.program) atariBasic.list(entry.program);
        if (entry.listingText) atariBasic.tokenize(atariBasic.decodeNativeText(entry.listingText));
      }
    } catch (error) {
      if (!(error instanceof TypeinError)) throw error;
      expect(error.message).toMatch(/^byte \d+: /);
    }
  });
  fc.assert(property, { seed: 5, numRuns: 1000 });
});

describeWithShared("real Atari files", () => {
  const image = (format: Required<Format>, name: string) => format.read(sharedBytes("corpus/atari", format.name, name));

  it("reads each with its own format alone, and finds no damage", () => {
    for (const folder of ["bas", "typein", "cas", "atr"]) {
      for (const name of sharedFiles("corpus/atari", folder)) {
        const bytes = sharedBytes("corpus/atari", folder, name);
        const formats = [bas, lst, cas, atr].filter((format) => format.recognise(bytes) === "certain");
        expect(
          formats.map((format) => format.name),
          name,
        ).toEqual([name.slice(-3)]);
        expect(formats[0].read(bytes).warnings, name).toEqual([]);
      }
    }
  });

  it("finds the programs that were taken from the tapes and disks", () => {
    const saved = (name: string) => sharedBytes("corpus/atari/bas", name);
    expect(image(cas, "atari-nessie.cas").entries[0].program?.bytes).toEqual(saved("atari-nessie-file1.bas"));
    const [tokenized, listed] = image(atr, "yourprog.atr").entries;
    expect(tokenized.program?.bytes).toEqual(saved("your.bas"));
    expect(listed).toMatchObject({ name: "YOUR.LST", listingText: expect.any(Uint8Array) });
    const crasher = image(atr, "nomam2021.atr").entries.find(({ name }) => name === "CRASHER.BAS");
    expect(crasher?.program?.bytes).toEqual(saved("nomam2021-crasher.bas"));
  });

  it("makes the same full records as a real CSAVE", () => {
    const { blocks } = readCassette(sharedBytes("corpus/atari/cas/atari-nessie.cas"));
    const records = (tape: typeof blocks) => tape.slice(0, 16).map((block) => block.kind === "data" && block.bytes);
    expect(records(blocksOfFile(filesOf(blocks)[0].bytes))).toEqual(records(blocks));
  });

  it("claims no other machine's file", () => {
    const others = ["spectrum", "zx81", "cpc"].flatMap((family) =>
      sharedFiles("corpus", family).map((folder) => `corpus/${family}/${folder}`),
    );
    for (const folder of [...others, "articles"]) {
      for (const name of sharedFiles(folder)) expect(claimants(sharedBytes(folder, name)), name).toEqual([]);
    }
  });
});
