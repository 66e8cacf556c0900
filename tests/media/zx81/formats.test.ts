import { describe, expect, it } from "vitest";
import { zx81 } from "../../../src/machines/zx81/definition.ts";
import type { Program } from "../../../tokenizers/dialect.ts";
import { judge } from "../../support/judges.ts";
import { programOf } from "../../support/machines.ts";
import { describeWithProgram, describeWithShared, sharedBytes, sharedFiles } from "../../support/requirements.ts";
import { expectToSurviveDamage } from "../fuzzing.ts";

const formatNamed = (name: string) => zx81.formats.find((format) => format.name === name);
const write = (format: string, ...programs: Program[]) => formatNamed(format)?.write?.(programs) ?? new Uint8Array();
const read = (format: string, bytes: Uint8Array) => formatNamed(format)?.read?.(bytes);
const sample = () => programOf(zx81, "# name: two lines\n10 CLS\n20 STOP");

describe.each(["p", "p81", "tzx"])("a ZX81 %s", (format) => {
  it.each([
    [undefined, 10],
    [15, 20],
    [null, null],
  ])("written with auto-start %s starts at %s", (autoStart, line) => {
    const program = { ...sample(), autoStart, variables: Uint8Array.of(0x66, 0x81, 0, 0, 0, 0) };
    const bytes = write(format, program);
    expect(formatNamed(format)?.recognise?.(bytes)).toBe("certain");
    const name = format === "p" ? "" : "TWO LINES";
    expect(read(format, bytes)?.entries.map((entry) => entry.program)).toEqual([{ ...program, name, autoStart: line }]);
  });

  it("says where it is cut short", () => {
    const bytes = write(format, sample()).slice(0, -20);
    expect(() => read(format, bytes)).toThrow(/at byte \d+: cut short/);
  });

  it("survives damage", () => {
    expectToSurviveDamage([write(format, sample(), sample())], (bytes) => {
      formatNamed(format)?.recognise?.(bytes);
      read(format, bytes);
    });
  });
});

describe("a P file's display", () => {
  it.each([
    ["10 CLS", 25],
    ["10 POKE PEEK 16396+256*PEEK 16397+1,8", 793],
    [`10 REM ${"X".repeat(2000)}`, 793],
  ])("is collapsed only where small memory could use that (%#)", (listing, size) => {
    const file = Buffer.from(write("p", programOf(zx81, listing)));
    expect(file.readUInt16LE(16400 - 16393) - file.readUInt16LE(16396 - 16393)).toBe(size);
  });
});

describeWithProgram("tzxlist", "Fuse's tzxlist", () => {
  it("accepts a ZX81 TZX", () => {
    expect(judge("tzxlist", "a.tzx", write("tzx", sample())).toString()).toMatch(/Block type 0x19/);
  });
});

describeWithShared("the ZX81 corpus", () => {
  it("is read, and says which files need more memory", () => {
    const tooBig = sharedFiles("corpus/zx81/tape").filter((name) => {
      const image = read(name.replace(/.*\./, ""), sharedBytes("corpus/zx81/tape", name));
      expect(image?.entries[0].program?.bytes.length, name).toBeGreaterThan(0);
      expect(image?.warnings, name).toEqual([]);
      return image?.needs;
    });
    expect(tooBig).toEqual(["chernandez-fourier.p", "chernandez-fscapes2.p"]);
  });
});
