import { describe, expect, it } from "vitest";
import { listSource, textOfSource } from "../../src/intake/list-source.ts";
import { openSource } from "../../src/intake/open-source.ts";
import { machineNamed } from "../../src/machines/registry.ts";
import { programOf } from "../support/machines.ts";
import { describeWithShared, sharedBytes, sharedFiles } from "../support/requirements.ts";

const open = (input: string | Uint8Array, options = {}) =>
  openSource(typeof input === "string" ? new TextEncoder().encode(input) : input, { file: "input", ...options });

function tapeOf(model: string, listing: string) {
  const definition = machineNamed(model);
  return definition.formats[0].write([programOf(definition, listing)]);
}

const CASES = [
  ["ts2068", "20 ON ERR GO TO 10", "ON ERR"],
  ["ts2068", "20 IF STICK (1,1)=4 THEN SOUND 8,15;7,62", "STICK"],
  ["ts2068", "20 PRINT FREE", "FREE"],
  ["ts2068", "20 DELETE 1,9", "DELETE"],
  ["ts2068", "20 OUT 255,6", "OUT 255"],
  ["ts2068", "20 RANDOMIZE USR 26715", "USR 26715"],
  ["spectrum128", '20 PLAY "cde","efg"', "PLAY"],
  ["spectrum128", '20 SAVE !"a" SCREEN$', "the RAM disk"],
  ["spectrum128", "20 OUT 65533,7", "OUT 65533"],
];

describe("the Spectrum's model", () => {
  it.each(CASES)("is the %s for %s, in text and on tape, and the 48K names it", async (model, line, reason) => {
    const listing = `10 BRIGHT 1\n${line}\n`;
    for (const input of [listing, tapeOf(model, listing)]) {
      const { machine, notes, program } = await open(input);
      expect([machine.name, program.bytes]).toEqual([model, programOf(machine, listing).bytes]);
      expect(notes.join()).toContain(`line 20: ${reason}`);
      const { diagnostics } = textOfSource(await open(input, { machine: "spectrum48" }));
      expect(diagnostics.map(({ message }) => message).join()).toContain(`--machine ${model}`);
    }
  });

  it.each([
    "20 LET FREE=1: LET play=2: LET sound=3\n30 PRINT FREE;play;sound",
    "20 DIM s(2,2): LET stick=1: LET reset=stick",
    '20 PRINT "PLAY {|}~© SOUND 1,2!": REM ON ERR RESET',
    "20 OUT 254,1: PRINT IN 31",
  ])("stays the 48K for %j", async (lines) => {
    const listing = `10 BRIGHT 1\n${lines}\n`;
    for (const input of [listing, tapeOf("spectrum48", listing)])
      expect((await open(input)).machine.name).toBe("spectrum48");
  });

  it.each([
    ["This one is for the T/S 2068.", "ts2068"],
    ["Type it into your Spectrum 128.", "spectrum128"],
    ["It suits any Spectrum.", "spectrum48"],
  ])("follows the prose: %s", async (prose, model) => {
    const { machine, notes } = await open(`${prose}\n\n10 BRIGHT 1\n20 PRINT 1\n`);
    expect(machine.name).toBe(model);
    expect(notes.join()).toContain("the text around it names");
  });

  it("keeps a variable called FREE on the 2068", () => {
    const listing = "10 LET FREE=1\n20 PRINT FREE";
    expect(programOf(machineNamed("ts2068"), listing)).toEqual(programOf(machineNamed("spectrum48"), listing));
  });

  it("lists the spaces that the 128's editor would drop", async () => {
    const source = await open(tapeOf("spectrum48", "10 PRINT 1 <= RND * 2"), { machine: "spectrum128" });
    expect(listSource(source).text).toContain("10 PRINT 1{SPACE}<={SPACE}RND{SPACE}* 2");
  });
});

describeWithShared("the Timex tapes", () => {
  it("round-trip on the 2068, and those that need a disk interface say so", async () => {
    const lacking = [];
    for (const name of sharedFiles("samples/timex")) {
      const bytes = sharedBytes("samples/timex", name);
      if ((await open(bytes)).notes.some((note) => note.includes("disk"))) lacking.push(name);
      const source = await open(bytes, { machine: "ts2068" });
      if (source.program)
        expect((await open(listSource(source).text)).program.bytes, name).toEqual(source.program.bytes);
    }
    expect(lacking).toEqual(expect.arrayContaining(["d-f-m-nvm.tap", "qrlt_2.tap"]));
    expect(lacking).not.toContain("day-91.tap");
  }, 120_000);
});
