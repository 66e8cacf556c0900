import { describe, expect, it } from "vitest";
import { SPECTRUM_FORMATS } from "../../../src/media/spectrum/formats.ts";
import { snapshotOfImage, writeSnapshot } from "../../../src/media/spectrum/snapshot.ts";
import type { SpectrumSnapshot } from "../../../src/media/spectrum/snapshot-record.ts";
import type { Program } from "../../../tokenizers/dialect.ts";
import { judge } from "../../support/judges.ts";
import { describeWithProgram, describeWithShared, sharedBytes, sharedFiles } from "../../support/requirements.ts";
import { seededRandom } from "../../tokenizers/sinclair/random-lines.ts";
import { expectToSurviveDamage } from "../fuzzing.ts";

const formatNamed = (name: string) => SPECTRUM_FORMATS.find((format) => format.name === name);
const write = (format: string, ...programs: Program[]) => formatNamed(format)?.write?.(programs) ?? new Uint8Array();
const read = (format: string, bytes: Uint8Array) => formatNamed(format)?.read?.(bytes);

/** 20 PRINT "b" */
const PROGRAM = { name: "b", bytes: Uint8Array.of(0x00, 0x14, 0x05, 0x00, 0xf5, 0x22, 0x62, 0x22, 0x0d) };

function sampleSnapshot(): SpectrumSnapshot {
  const random = seededRandom(48);
  // A page that does not compress, a page thick with the run mark, and an empty one.
  const byteAt = (offset: number) => [random(256), [0xed, 0, 0][random(3)], 0][offset >> 14];
  const pairs = { af: 0x0102, bc: 0x0304, de: 0x0506, hl: 0x0708, af2: 0x090a, bc2: 0x0b0c, de2: 0x0d0e, hl2: 0x0f10 };
  return {
    machine: "spectrum48",
    registers: {
      ...pairs,
      ix: 0x1112,
      iy: 0x1314,
      sp: 0xff00,
      pc: 0x8000,
      i: 0x3f,
      r: 0x85,
      iff1: true,
      iff2: true,
      im: 1,
    },
    border: 5,
    ram: Uint8Array.from({ length: 0xc000 }, (_, offset) => byteAt(offset)),
  };
}

function expectSameMachine(actual: SpectrumSnapshot, expected: SpectrumSnapshot) {
  expect([actual.registers, actual.border]).toEqual([expected.registers, expected.border]);
  // SNA keeps the program counter under the stack.
  const outsideStack = ({ ram, registers }: SpectrumSnapshot) =>
    Buffer.from(ram).fill(0, registers.sp - 0x4002, registers.sp - 0x4000);
  expect(outsideStack(actual).equals(outsideStack(expected))).toBe(true);
}

describe.each(["tap", "tzx"])("a Spectrum %s", (format) => {
  it("keeps names, auto-start and variables, and starts at the first line unless told", () => {
    const saved = {
      ...PROGRAM,
      name: "£ {PRINT}{$10}",
      autoStart: null,
      variables: Uint8Array.of(0x61, 0, 0, 1, 0, 0),
    };
    const programs = read(format, write(format, PROGRAM, saved))?.entries.map((entry) => entry.program);
    expect(programs).toEqual([{ ...PROGRAM, autoStart: 20 }, saved]);
  });

  it("names the block, the byte and the cause of damage", () => {
    const bytes = write(format, PROGRAM);
    expect(() => read(format, bytes.slice(0, -3))).toThrow(/block 2, at byte \d+: cut short/);
    expect(() => read(format, bytes.with(-2, 0))).toThrow(/block 2, at byte \d+: the checksum of "b" is wrong/);
    expect(formatNamed(format)?.recognise?.(bytes.slice(0, -3))).toBe("certain");
  });

  it("only warns of damage when a program is whole", () => {
    const image = read(format, write(format, PROGRAM, PROGRAM).with(-2, 0));
    expect(image?.entries.map((entry) => entry.program !== undefined)).toEqual([true, false]);
    expect(image?.warnings).toEqual([expect.stringMatching(/^block 4, .* checksum/)]);
  });

  it("survives damage", () => {
    expectToSurviveDamage([write(format, PROGRAM, PROGRAM)], (bytes) => {
      formatNamed(format)?.recognise?.(bytes);
      read(format, bytes);
    });
  });
});

describe.each(["sna", "z80", "szx"])("a Spectrum %s", (format) => {
  it("reads back", () => {
    const bytes = writeSnapshot(format, sampleSnapshot());
    expectSameMachine(snapshotOfImage({ format, bytes }), sampleSnapshot());
  });

  it("survives damage", () => {
    expectToSurviveDamage([writeSnapshot(format, sampleSnapshot())], (bytes) => {
      formatNamed(format)?.recognise?.(bytes);
      read(format, bytes);
    });
  });
});

it("keeps the place in the frame in a Z80 snapshot", () => {
  for (const frameCycle of [0, 17_471, 17_472, 69_887]) {
    const bytes = writeSnapshot("z80", { ...sampleSnapshot(), frameCycle });
    expect(snapshotOfImage({ format: "z80", bytes }).frameCycle).toBe(frameCycle);
  }
});

describeWithProgram("snapconv", "Fuse's utilities", () => {
  it.each(["tap", "tzx"])("list our %s", (format) => {
    const bytes = write(format, PROGRAM);
    expect(judge("listbasic", `b.${format}`, bytes).toString().trim()).toBe('20 PRINT "b"');
    expect(judge("tzxlist", `b.${format}`, bytes).toString().match(/PASS/g)).toHaveLength(2);
  });

  it.each([
    ["sna", "z80"],
    ["z80", "sna"],
    ["szx", "z80"],
    ["z80", "szx"],
  ])("turn our %s into the same machine as %s", async (from, format) => {
    const made = new Uint8Array(
      judge("snapconv", `in.${from}`, writeSnapshot(from, sampleSnapshot()), `out.${format}`),
    );
    const bytes = (await formatNamed(format).inflate?.(made)) ?? made;
    expectSameMachine(snapshotOfImage({ format, bytes }), sampleSnapshot());
  });

  it.each([
    ["spectrum128", "sna", "szx"],
    ["spectrum128", "z80", "sna"],
    ["spectrum128", "szx", "z80"],
    ["ts2068", "z80", "szx"],
    ["ts2068", "szx", "z80"],
  ])("keep the banks and paging of a %s from %s to %s", async (machine, from, format) => {
    const is128 = machine === "spectrum128";
    const ram = new Uint8Array(is128 ? 131_072 : 49_152).map((_, offset) => offset >> 12);
    const keepsSound = ![from, format].includes("sna");
    const soundRegisters = new Uint8Array(16).fill(9);
    const paged = {
      pages: is128 ? 0x1b : 1,
      mode: is128 ? 0 : 0x86,
      soundRegisters,
      selectedRegister: 14,
    };
    const written = writeSnapshot(from, { ...sampleSnapshot(), machine, ram, paged });
    const made = new Uint8Array(judge("snapconv", `in.${from}`, written, `out.${format}`));
    const snapshot = snapshotOfImage({ format, bytes: (await formatNamed(format).inflate?.(made)) ?? made });
    const kept = keepsSound ? paged : { pages: paged.pages };
    expect([snapshot.machine, snapshot.paged, Buffer.compare(snapshot.ram, ram)]).toMatchObject([machine, kept, 0]);
  });

  it("make an SZX whose packed pages are checked", async () => {
    const made = new Uint8Array(
      judge(
        "snapconv",
        "in.z80",
        writeSnapshot("z80", { ...sampleSnapshot(), ram: new Uint8Array(49_152).fill(7) }),
        "out.szx",
      ),
    );
    const chunk = Buffer.from(made).indexOf("RAMP");
    const at = chunk + 7 + Buffer.from(made).readUInt32LE(chunk + 4);
    await expect(formatNamed("szx").inflate(made.with(at, made[at] ^ 1))).rejects.toThrow(/page of memory is damaged/);
  });
});

describeWithShared("the Spectrum corpus", () => {
  it("has tapes whose programs survive being written again", () => {
    const names = sharedFiles("corpus/spectrum/tape");
    expect(names.length).toBeGreaterThan(90);
    for (const name of names) {
      const format = name.slice(-3);
      const image = read(format, sharedBytes("corpus/spectrum/tape", name));
      const programs = image?.entries.flatMap((entry) => entry.program ?? []) ?? [];
      expect(programs.length, name).toBeGreaterThan(0);
      expect(image?.warnings, name).toEqual([]);
      const flat = (program?: Program) => [program?.autoStart, Buffer.from(program?.bytes ?? []).toString("hex")];
      const again = read(format, write(format, ...programs))?.entries.map((entry) => flat(entry.program));
      expect(again, name).toEqual(programs.map(flat));
    }
  });

  it("has snapshots of every model, which say what they were taken on", () => {
    const others = sharedFiles("corpus/spectrum/snapshot").flatMap((name) => {
      const [format, bytes] = [name.slice(-3), sharedBytes("corpus/spectrum/snapshot", name)];
      const image = formatNamed(format)?.recognise?.(bytes) === "no" ? undefined : read(format, bytes);
      return image && image.machine !== "spectrum48" ? [[name, image.machine]] : [];
    });
    expect(Object.fromEntries(others)).toEqual({
      "chernandez-p128.z80": "spectrum128",
      "chernandez-pts2068.z80": "ts2068",
    });
  });
});
