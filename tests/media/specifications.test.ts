/** Images laid out by hand as their specifications say, where our own writers would never make them so. */

import { describe, expect, it } from "vitest";
import { machineNamed } from "../../src/machines/registry.ts";
import { AtrDisk } from "../../src/media/atari/disk.ts";
import { formattedDisk } from "../../src/media/atari/dos2.ts";
import { readDsk, writeDsk } from "../../src/media/cpc/dsk.ts";
import { readSna, writeSna } from "../../src/media/cpc/sna.ts";
import { readCdt, tapeOfFiles } from "../../src/media/cpc/tape-files.ts";
import { readTap } from "../../src/media/spectrum/tap.ts";
import type { TapeBlock } from "../../src/media/tape/blocks.ts";
import { writeTzx } from "../../src/media/tape/tzx-writer.ts";
import { bootedMachine, runUntilIdle, startedMachine } from "../support/machines.ts";
import { myDosDisk, spartaDisk } from "./atari/disks.ts";
import { bytesOf, finished, imageOf, linesOf, numberedLines, open, program, screenOf } from "./support.ts";

describe.each([
  [
    "spectrum48",
    (name: string, text: string) => readTap(imageOf("spectrum48", "tap", { [name]: text })).blocks,
    'LOAD ""',
  ],
  [
    "cpc464",
    (name: string, text: string) => readCdt(imageOf("cpc464", "cdt", { [name]: text })).blocks.slice(1),
    'RUN "!"',
  ],
])("a tape for the %s", (machine, file: (name: string, text: string) => TapeBlock[], loadNext) => {
  const [wrong, right] = [file("WRONG", "10 PRINT 13"), file("RIGHT", "10 PRINT 6*7")];
  const loader = file("LOADER", `10 ${loadNext}`);

  it.each<[string, TapeBlock[]]>([
    ["a leading jump", [{ kind: "jump", distance: 3 }, ...wrong, ...right]],
    ["a jump between files", [...loader, { kind: "jump", distance: 3 }, ...wrong, ...right]],
    ["a call", [...loader, { kind: "call", distances: [3] }, ...wrong, ...right, { kind: "return" }]],
  ])("follows %s", async (_, blocks) => {
    expect(await screenOf(writeTzx(blocks), { machine })).toContain("42");
  });

  it("follows a loop", async () => {
    const counter = file("COUNT", `10 POKE 30000,PEEK (30000)+1: IF PEEK (30000)<9 THEN ${loadNext}`);
    const result = file("RESULT", '10 PRINT "GOT";PEEK (30000)*14');
    const blocks: TapeBlock[] = [{ kind: "loopStart", count: 3 }, ...counter, { kind: "loopEnd" }, ...result];
    expect(await screenOf(writeTzx(blocks), { machine })).toMatch(/GOT ?42/);
  });

  it("takes a menu's first choice, and names the others", async () => {
    const choices = [
      { distance: 3, text: "English" },
      { distance: 1, text: "Spanish" },
    ];
    const source = await open(writeTzx([{ kind: "select", choices }, ...wrong, ...right]));
    expect(linesOf(source)).toEqual(["10 PRINT 6*7"]);
    expect(source.notes.join(" ")).toContain('"English", "Spanish"');
  });
});

it("loads a Spectrum's tone, pulses and pure data at once, as the ROM would from the signal", async () => {
  const blocks = readTap(imageOf("spectrum48", "tap", { a: '10 LOAD ""', b: "10 PRINT 6*7" })).blocks.flatMap(
    ({ data }): TapeBlock[] => [
      { kind: "tone", pulse: 2168, count: 3223 },
      { kind: "pulses", pulses: [667, 735] },
      { kind: "pureData", zeroPulse: 855, onePulse: 1710, usedBits: 8, pauseMs: 1000, data },
    ],
  );
  const source = await open(writeTzx(blocks));
  const [quick, slow] = [(await finished(source)).observe(), (await finished(source, { realTape: true })).observe()];
  expect([quick.screen.join().includes("42"), quick.seconds < 1, slow.seconds > 4]).toEqual([true, true, true]);
  expect(quick.screen).toEqual(slow.screen);
});

describe("the CPC", () => {
  const LINES = numberedLines(40);
  const withHeader = (change: (header: Uint8Array) => void) => {
    const bytes = imageOf("cpc6128", "bas", { A: LINES.join("\n") });
    change(bytes);
    const sum = bytes.subarray(0, 67).reduce((total, byte) => total + byte, 0);
    bytes.set([sum, sum >> 8], 67);
    return bytes;
  };

  it.each(["turbo", "standard"])("has its tape of data files in %s blocks taken for its own", async (kind) => {
    const data = { name: "SCORES", type: 0x16, loadAddress: 0, entryAddress: 0, data: bytesOf("7\r\n") };
    const blocks = tapeOfFiles([data]).map((block) => (block.kind === "turbo" ? { ...block, kind } : block));
    const { machine, catalogue } = await open(writeTzx(blocks as TapeBlock[]));
    expect([machine.family, catalogue[0].name]).toEqual(["cpc", "SCORES"]);
  });

  it("has a file's length read at byte 64", async () => {
    expect(linesOf(await open(withHeader((header) => header.set([9, 0], 24))))).toEqual(LINES);
  });

  it("keeps a file with fewer records than its header says", async () => {
    const disk = readDsk(imageOf("cpc6128", "dsk", { A: LINES.join("\n") }));
    const longer = withHeader((header) => header.set([0, 0x30], 64));
    disk.tracks[0].sectors.find(({ id }) => id === 0xc5).data.set(longer.subarray(0, 128));
    const source = await open(writeDsk(disk));
    expect(linesOf(source)).toEqual(LINES);
    expect(source.notes.join(" ")).toMatch(/bytes fewer than its header/);
  });

  it("reads an extended disk's track of over 29 sectors, whose header is longer", () => {
    const ids = Array.from({ length: 32 }, (_, id) => id);
    const bytes = new Uint8Array(256 + 512 + 32 * 128);
    bytes.set(bytesOf("EXTENDED CPC DSK File\r\nDisk-Info\r\n"));
    bytes.set([1, 1, 0, 0, (512 + 32 * 128) / 256], 0x30);
    bytes.set(bytesOf("Track-Info\r\n"), 256);
    bytes.set([0, 32, 0x2a, 0xe5, ...ids.flatMap((id) => [0, 0, id, 0, 0, 0, 128, 0])], 256 + 0x14);
    for (const id of ids) bytes.fill(id, 768 + id * 128, 768 + (id + 1) * 128);
    const disk = readDsk(bytes);
    expect(disk.tracks[0].sectors.map(({ id, data }) => [id, data[0], data[127]])).toEqual(
      ids.map((id) => [id, id, id]),
    );
    expect(readDsk(writeDsk(disk))).toEqual(disk);
  });

  it("does not take a 6128's snapshot for a 464's by what lies at the 464's pointers", async () => {
    const snapshot = readSna((await bootedMachine(machineNamed("cpc6128"))).snapshot("sna"));
    const { bytes } = program("cpc464", "10 PRINT 1");
    snapshot.ram.set(bytes, 0x4001);
    snapshot.ram.set([0, 0x40, 1 + bytes.length, 0x40], 0xae81);
    const session = await finished(await open(writeSna(snapshot)));
    expect(session.observe()).toMatchObject({ machine: "cpc6128", state: "stopped" });
  });
});

describe("the Atari", () => {
  const LINES = numberedLines(12);
  const saved = (text: string) => program("atari800", text).bytes;

  it("reads DOS 1's files, whose sectors give their place and not their count", async () => {
    const dos = formattedDisk();
    dos.write("OLD.BAS", saved(LINES.join("\n")));
    const sectors = dos.sectorsOf(dos.list()[0]);
    for (const [index, { sector, data }] of sectors.entries()) {
      dos.disk.sector(sector)[127] = index === sectors.length - 1 ? 0x80 | data.length : index;
    }
    dos.disk.sector(360)[0] = 1;
    dos.disk.sector(361)[0] = 0x40;
    expect(linesOf(await open(dos.disk.bytes))).toEqual(LINES);
  });

  it.each([
    ["each in 256 bytes", 256, true],
    ["each in 256 bytes that the header does not count", 256, false],
    ["together, and then zeros", 128, true],
  ])("reads a double-density disk's boot sectors %s", async (_, stride, isCounted) => {
    const dos = formattedDisk("double");
    dos.write("A.BAS", saved(LINES.join("\n")));
    const sectors = new Uint8Array(720 * 256);
    sectors.set(dos.disk.bytes.subarray(16 + 384), 768);
    for (const number of [1, 2, 3]) sectors.fill(number, (number - 1) * stride, (number - 1) * stride + 128);
    const { bytes } = AtrDisk.holding(sectors, 256);
    if (!isCounted) bytes.set(dos.disk.bytes.subarray(0, 16));
    expect([1, 2, 3].map((number) => [...new Set(new AtrDisk(bytes).sector(number))])).toEqual([[1], [2], [3]]);
    expect(linesOf(await open(bytes))).toEqual(LINES);
  });

  describe.each([
    ["MyDOS", myDosDisk],
    ["SpartaDOS", spartaDisk],
  ])("with a disk of %s", (_, diskOf) => {
    const reader = '10 OPEN #1,4,0,"D:SCORE.DAT":INPUT #1,A:? A*6';
    const bytes = diskOf(
      { "MENU.BAS": saved('10 RUN "D:GAMES>LONG.BAS"') },
      {
        "LONG.BAS": saved(numberedLines(250).join("\n")),
        "READER.BAS": saved(reader),
        "SCORE.DAT": Uint8Array.of(0x37, 0x9b),
      },
    );

    it("lists the files of a subdirectory", async () => {
      const source = await open(bytes, { choice: "long" });
      expect(source.catalogue.map(({ name }) => name)).toEqual(expect.arrayContaining(["MENU.BAS", "GAMES/SCORE.DAT"]));
      expect(linesOf(source)).toEqual(numberedLines(250));
    });

    it("finds a file by its path, and one beside the program by its name", async () => {
      expect(await screenOf(bytes)).toContain("LINE 1249");
      expect(await screenOf(bytes, { choice: "reader" })).toContain("42");
    });
  });

  it.each(["single", "enhanced", "double"] as const)("reads an XFD of %s density", async (density) => {
    const dos = formattedDisk(density);
    dos.write("A.BAS", saved(LINES.join("\n")));
    expect(linesOf(await open(dos.disk.bytes.slice(16)))).toEqual(LINES);
  });
});

it.each([
  ["spectrum48", "sna"],
  ["spectrum48", "szx"],
  ["cpc464", "sna"],
  ["cpc6128", "sna"],
])("starts the program of a %s %s taken at the prompt, with a line half typed", async (name, format) => {
  const listing = '10 READ a: POKE 30000,PEEK (30000)+a: PRINT "GOT";PEEK (30000)\n20 DATA 21';
  const machine = await startedMachine(machineNamed(name), listing);
  runUntilIdle(machine);
  machine.type("99");
  for (let frames = 0; frames < 50; frames++) machine.runFrame();
  expect(await screenOf(machine.snapshot(format))).toMatch(/GOT ?42/);
});

it.each([
  ["a.atx", "AT8X\x01\0\x01\0", /ATX/],
  ["a.car", "CART\0\0\0\x01", /cartridge/],
  ["a.rom", "\xff".repeat(0x2000), /cartridge/],
  ["a.cpr", "RIFF\0\0\0\0AMS!cb00", /cartridge/],
  ["a.ogg", "OggS\0\x02\0\0", /Ogg .* convert it to WAV/],
  ["a.aiff", "FORM\0\x01\0\0AIFFCOMM", /AIFF .* convert it to WAV/],
  ["a.caf", "caff\0\x01\0\0desc", /CAF.* convert it to WAV/],
  ["a.voc", "Creative Voice File\x1a\x1a\0", /VOC.* convert it to WAV/],
  ["a.wma", "0&\xb2u\x8ef\xcf\x11\xa6\xd9\0\xaa", /WMA.* convert it to WAV/],
  ["a.m4a", "\0\0\0\x1cftypM4A \0\0\0\0", /M4A.* convert it to WAV/],
  ["a.z81", "[CPU]\r\nPC 0000    SP  7FF8\r\n", /\.z81/],
  ["a.o", `\xff\x04\xfe\xff\0\0\0\0\x2c\x40\x2d\x40${"\0".repeat(28)}\0\x0a\xf4\x76\x80`, /ZX80/],
])("refuses %s by its name", async (file, text, name) => {
  await expect(open(new Uint8Array(Buffer.from(text, "latin1")), { file })).rejects.toThrow(name);
});
