import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { TypeinError } from "../../src/errors.ts";
import { readCassette, writeCassette } from "../../src/media/atari/cassette.ts";
import { AtrDisk } from "../../src/media/atari/disk.ts";
import { readDsk, writeDsk } from "../../src/media/cpc/dsk.ts";
import { readCdt } from "../../src/media/cpc/tape-files.ts";
import { DamageError } from "../../src/media/salvage.ts";
import { readTzx } from "../../src/media/tape/tzx-reader.ts";
import { writeTzx } from "../../src/media/tape/tzx-writer.ts";
import { formatOf, imageOf, indexOfText, linesOf, numberedLines, open, screenOf } from "./support.ts";

const LINES = numberedLines(150);
const image = (machine: string, format: string, lines = LINES) => imageOf(machine, format, { GAME: lines.join("\n") });
const numberOf = (line: string) => Number.parseInt(line, 10);

async function salvaged(bytes: Uint8Array, options = {}) {
  const source = await open(bytes, { salvage: true, ...options });
  const lines = linesOf(source);
  const { doubtfulLines } = source.medium.files[source.medium.chosen].damage;
  return {
    lines,
    doubtfulLines,
    notes: source.notes.join(" "),
    lost: LINES.filter((line) => !lines.includes(line)).map(numberOf),
  };
}

describe.each([
  ["spectrum48", "tap"],
  ["spectrum48", "tzx"],
  ["zx81", "p"],
  ["zx81", "p81"],
  ["zx81", "tzx"],
  ["cpc6128", "cdt"],
  ["cpc6128", "bas"],
  ["atari800", "cas"],
  ["atari800", "bas"],
])("a %s %s that is cut short", (machine, format) => {
  const whole = image(machine, format);

  it("is refused with an offer, and gives every line before the cut", async () => {
    const bytes = whole.slice(0, Math.floor(whole.length / 2));
    await expect(open(bytes).then(linesOf)).rejects.toThrow(/--salvage/);
    const { lines, notes } = await salvaged(bytes);
    expect(lines.length).toBeGreaterThan(60);
    expect(lines).toEqual(LINES.slice(0, lines.length));
    expect(notes).toMatch(/\d+ of its \d+ bytes are lost/);
    expect(notes).toMatch(
      new RegExp(`Line ${10 * lines.length + 10} is lost|after line ${10 * lines.length} are lost`),
    );
  });
});

it.each([
  ["spectrum48", "tap"],
  ["spectrum48", "tzx"],
  ["cpc6128", "cdt"],
  ["atari800", "cas"],
])("never gives a changed line of a %s %s without doubting it", async (machine, format) => {
  const lines = numberedLines(20);
  const whole = image(machine, format, lines);
  const changes = fc.asyncProperty(
    fc.integer({ min: 50, max: whole.length - 1 }),
    fc.integer({ min: 1, max: 255 }),
    async (at, flip) => {
      try {
        const source = await open(whole.with(at, whole[at] ^ flip), { salvage: true, machine });
        const { damage } = source.medium.files[source.medium.chosen];
        const got = linesOf(source);
        for (const line of got.filter((it) => !lines.includes(it)))
          expect(damage.doubtfulLines).toContain(numberOf(line));
        if (got.length < lines.length) expect(source.notes.join(" ")).toMatch(/lost/);
      } catch (error) {
        if (!(error instanceof TypeinError)) throw error;
      }
    },
  );
  await fc.assert(changes, { seed: 16, numRuns: 60 });
});

describe("a Spectrum tape", () => {
  const whole = image("spectrum48", "tap", numberedLines(3));

  it("has all its lines in doubt for one parity, and points to one that BASIC refuses", async () => {
    const { notes } = await salvaged(whole.with(indexOfText(whole, '"THIS IS LINE 1001') - 1, 0x29));
    expect(notes).toContain("Lines 10, 20 and 30 are in doubt. Of those, look first at 20");
  });

  it("doubts only the lines that a recording was unsure of, even if the parity is right", async () => {
    const start = indexOfText(whole, "1002");
    const doubts = [{ start, end: start + 1 }];
    await expect(open(whole, { doubts })).rejects.toThrow(DamageError);
    expect((await salvaged(whole, { doubts })).doubtfulLines).toEqual([30]);
  });

  it.each([
    ["is lost", whole.slice(21)],
    ["has a wrong length", whole.with(14, 3)],
  ])("gives a program whose header %s", async (_, bytes) => {
    expect((await salvaged(bytes)).lines).toEqual(numberedLines(3));
  });

  it("is refused at once if its headers promise more than could be salvaged", async () => {
    const header = whole.slice(0, 21).fill(0xff, 14, 16);
    const tape = Uint8Array.from(new Array(501).fill([...header, 2, 0, 0xff, 0]).flat());
    await expect(open(tape, { salvage: true })).rejects.toThrow(/over 500 files are damaged/);
  });

  it("runs a loader whose second part is damaged", async () => {
    const tape = imageOf("spectrum48", "tap", { a: '10 LOAD "b"', b: "10 PRINT 6*7" });
    expect(await screenOf(tape.with(-1, tape.at(-1) ^ 1), { salvage: true })).toContain("42");
  });
});

describe("a CPC", () => {
  it("tape doubts only the lines under a wrong CRC", async () => {
    const tape = image("cpc6128", "cdt");
    const { doubtfulLines, lost } = await salvaged(tape.with(indexOfText(tape, "1070"), 0x39));
    expect(lost).toEqual([710]);
    expect(doubtfulLines).toContain(710);
    expect(doubtfulLines.length).toBeLessThan(10);
  });

  it.each([
    ["first", 1],
    ["second", 3],
  ])("tape goes on past its missing %s block", async (_, start) => {
    const { blocks } = readCdt(image("cpc6128", "cdt"));
    const { lost, lines, notes } = await salvaged(writeTzx(blocks.toSpliced(start, 2)));
    expect(lines.at(-1)).toBe(LINES.at(-1));
    expect(lines.length + lost.length).toBe(LINES.length);
    expect(lost.length).toBeLessThan(56);
    expect(notes).toContain("2048 of its");
    expect(notes).toContain(`line ${lost.at(-1) + 10}`);
  });

  it("disk goes on past a missing sector, and doubts one with a wrong CRC", async () => {
    const disk = readDsk(image("cpc6128", "dsk"));
    disk.tracks[1].sectors = disk.tracks[1].sectors.filter(({ id }) => id !== 0xc1);
    disk.tracks[1].sectors.find(({ id }) => id === 0xc4).status1 = 0x20;
    const { lost, doubtfulLines, notes } = await salvaged(writeDsk(disk));
    expect([lost.length, doubtfulLines.length].every((count) => count >= 13 && count <= 15)).toBe(true);
    expect(notes).toMatch(new RegExp(`(Line ${lost[0]}|lines ${lost[0] - 10}) .*and (line )?${lost.at(-1) + 10}`));
  });
});

describe("an Atari", () => {
  it("tape goes on past a missing record", async () => {
    const { blocks } = readCassette(image("atari800", "cas"));
    const { lost, lines, notes } = await salvaged(writeCassette(blocks.toSpliced(9, 1)));
    expect(lines.length + lost.length).toBe(LINES.length);
    expect(lost.length).toBeLessThan(6);
    expect(notes).toContain("128 of its");
  });

  it.each([
    ["a link that leads off the disk", (sector: Uint8Array) => sector.set([3, 255], 125), 0],
    ["a link that loops", (sector: Uint8Array) => sector.set([0, 4], 125), 0],
    ["a wiped sector", (sector: Uint8Array) => sector.fill(0), 5],
    ["another file's sector", (sector: Uint8Array) => sector.fill(0x55), 5],
  ])("disk finds the rest of a file past %s", async (_, harm, mostLost) => {
    const disk = new AtrDisk(image("atari800", "atr"));
    harm(disk.sector(20));
    await expect(open(disk.bytes).then(linesOf)).rejects.toThrow(/GAME.BAS leads .*--salvage/);
    const { lost, lines, doubtfulLines } = await salvaged(disk.bytes);
    expect(lines.length + lost.length).toBe(LINES.length);
    expect(lost.length).toBeLessThanOrEqual(mostLost);
    expect(doubtfulLines).toContain(1500);
    expect(doubtfulLines).not.toContain(10);
  });

  it("listing in ATASCII keeps the rows on either side of the damage", async () => {
    const content = image("atari800", "lst");
    const disk = new AtrDisk(formatOf("atari800", "atr").write([{ name: "GAME.LST", content }]));
    disk.sector(20).fill(0);
    const { lost, lines } = await salvaged(disk.bytes);
    expect(lines.length + lost.length).toBe(LINES.length);
    expect(lost.length).toBeLessThan(6);
  });
});

it("doubts the lines of a ZX81's tape that a recording was unsure of", async () => {
  const tape = image("zx81", "tzx", numberedLines(3));
  const { data } = readTzx(tape).blocks[1];
  const start = data.byteOffset + "GAME".length + 116 + 45;
  expect((await salvaged(tape, { doubts: [{ start, end: start + 1 }] })).doubtfulLines).toEqual([20]);
});
