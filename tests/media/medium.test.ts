import { describe, expect, it } from "vitest";
import { machineNamed } from "../../src/machines/registry.ts";
import { AtrDisk } from "../../src/media/atari/disk.ts";
import {
  addFile,
  entryOfProgram,
  formatToKeep,
  mediumOfImage,
  removeFile,
  renameFile,
  replaceProgram,
  writeMedium,
} from "../../src/media/medium.ts";
import { readTap } from "../../src/media/spectrum/tap.ts";
import { readTzx } from "../../src/media/tape/tzx-reader.ts";
import { writeTzx } from "../../src/media/tape/tzx-writer.ts";
import { describeWithShared, sharedBytes, sharedFiles } from "../support/requirements.ts";
import { formatOf, imageOf, numberedLines, open, program, screenOf } from "./support.ts";

const LISTINGS = { ONE: "10 PRINT 1", TWO: "10 PRINT 2", THREE: "10 PRINT 3" };
const LONGER = numberedLines(70).join("\n");

describe.each([
  ["spectrum48", "tap"],
  ["spectrum48", "tzx"],
  ["zx81", "p81"],
  ["zx81", "tzx"],
  ["cpc6128", "cdt"],
  ["cpc6128", "dsk"],
  ["atari800", "cas"],
  ["atari800", "atr"],
])("a %s %s", (name, formatName) => {
  const machine = machineNamed(name);
  const format = formatOf(name, formatName);
  const bytes = imageOf(name, formatName, LISTINGS);
  const medium = mediumOfImage(format.read(bytes), 1);
  const untouched = structuredClone(medium);
  const bytesOf = (text: string) => program(name, text).bytes;
  const written = (changed) => format.read(writeMedium(changed, format)).entries;
  const expectPrograms = (changed, ...texts: string[]) => {
    expect(written(changed).map((entry) => entry.program.bytes)).toEqual(texts.map(bytesOf));
    expect(Buffer.compare(medium.image.bytes, untouched.image.bytes)).toBe(0);
  };

  it("has one program replaced, and keeps the others and their names", () => {
    const changed = replaceProgram(machine, medium, program(name, LONGER, "OTHER"));
    expectPrograms(changed, LISTINGS.ONE, LONGER, LISTINGS.THREE);
    expect(written(changed).map((entry) => entry.name)).toEqual(medium.files.map((file) => file.name));
  });

  it("has a file added, and one removed, and keeps its choice", () => {
    const added = addFile(machine, medium, entryOfProgram(program(name, "10 PRINT 4", "FOUR")));
    expectPrograms(added, ...Object.values(LISTINGS), "10 PRINT 4");
    const removed = removeFile(machine, added, 0);
    expectPrograms(removed, LISTINGS.TWO, LISTINGS.THREE, "10 PRINT 4");
    expect(removed.files[removed.chosen].program.bytes).toEqual(bytesOf(LISTINGS.TWO));
  });

  it("has a file renamed", () => {
    const renamed = renameFile(machine, medium, 0, "FIRST");
    expectPrograms(renamed, ...Object.values(LISTINGS));
    expect(written(renamed)[0].name).toMatch(/^FIRST/);
  });
});

it.each([
  ["spectrum48", "tap", [0x61, 0, 0, 7, 0, 0]],
  ["zx81", "p", [0x66, 0x83, 0x60, 0, 0, 0]],
])("keeps the variables saved with a %s program", async (name, format, variables) => {
  const machine = machineNamed(name);
  const saved = { ...program(name, "10 PRINT A"), variables: Uint8Array.from(variables), autoStart: 10 };
  const { medium } = await open(formatOf(name, format).write([saved]));
  const changed = replaceProgram(machine, medium, program(name, "10 PRINT A*6"));
  expect(await screenOf(writeMedium(changed, formatToKeep(machine, changed)))).toContain("42");
});

it("keeps a tape's other blocks and a disk's boot sectors", async () => {
  const extras = [
    { kind: "text", text: "Side A" },
    { kind: "tone", pulse: 99, count: 9 },
  ] as const;
  const tape = writeTzx([extras[0], ...readTap(imageOf("spectrum48", "tap", { A: "10 CLS" })).blocks, extras[1]]);
  const { machine, medium } = await open(tape);
  const { blocks } = readTzx(replaceProgram(machine, medium, program("spectrum48", LONGER)).image.bytes);
  expect([blocks[0], blocks[3]]).toEqual(extras);

  const disk = await open(imageOf("atari800", "atr", LISTINGS));
  const changed = replaceProgram(disk.machine, disk.medium, program("atari800", LONGER));
  expect(new AtrDisk(changed.image.bytes).sector(2)).toEqual(new AtrDisk(disk.medium.image.bytes).sector(2));
});

it("refuses a name that a disk has or cannot hold, and a program that does not fit", async () => {
  const { machine, medium } = await open(imageOf("atari800", "atr", LISTINGS));
  expect(() => renameFile(machine, medium, 0, medium.files[1].name)).toThrow(/already has/);
  expect(() => renameFile(machine, medium, 0, "my game")).toThrow(/MYGAME would do/);
  const huge = machine.filing.entryOf({ name: "HUGE", content: new Uint8Array(100_000) });
  expect(() => addFile(machine, medium, huge)).toThrow(/HUGE needs 800 sectors/);
});

describeWithShared("the corpus's tapes and disks", () => {
  it.each(["atari/atr", "atari/cas", "cpc/images"])(
    "of %s keep every other file when a program is replaced",
    async (folder) => {
      for (const file of sharedFiles("corpus", folder).filter((it) => !/\.sna$|rl-bin/.test(it))) {
        const { machine, medium } = await open(sharedBytes("corpus", folder, file));
        const changed = replaceProgram(machine, medium, program(machine.name, "10 PRINT 1"));
        const others = ({ files, chosen }) =>
          files.toSpliced(chosen, 1).map(({ name, content }) => `${name} ${content}`);
        expect(others(changed).join() === others(medium).join(), file).toBe(true);
        expect(changed.files[changed.chosen].size, file).toBeLessThan(200);
      }
    },
  );
});
