import { zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import type { Exhibit } from "../../src/exhibits/exhibit.ts";
import { fingerprintsOf } from "../../src/exhibits/fingerprint.ts";
import { AmbiguousMachineError, NoListingError } from "../../src/intake/errors.ts";
import { MAX_INPUT_BYTES, MAX_TEXT_LENGTH, MAX_UNPACKED_BYTES } from "../../src/intake/limits.ts";
import { listSource } from "../../src/intake/list-source.ts";
import { machineNamed } from "../../src/machines/registry.ts";
import { programOf } from "../support/machines.ts";
import { errorsOf, open, SAMPLES, utf8 } from "./samples.ts";

async function thrownBy(action: () => unknown) {
  try {
    await action();
  } catch (error) {
    return error;
  }
  throw new Error("nothing was thrown");
}

const spectrum = { machine: "spectrum48" };
const tape = (...listings: string[]) => {
  const machine = machineNamed("spectrum48");
  return machine.formats[0].write(
    listings.map((it, index) => ({ ...programOf(machine, it), name: `part${index + 1}` })),
  );
};

describe("the machine", () => {
  it("is asked for when several families fit", async () => {
    const error = await thrownBy(() => open('10 PRINT "HELLO"\n20 GOTO 10'));
    expect(error).toBeInstanceOf(AmbiguousMachineError);
    expect(error).toMatchObject({ fault: "usage", message: expect.stringContaining("--machine") });
    expect(error.machines.toSorted()).toEqual(["atari800", "cpc6128", "spectrum48", "zx81"]);
  });

  it.each([
    ["a header", '# machine: zx81\n10 PRINT "HI"', {}, "zx81"],
    ["the option, over a header", '# machine: zx81\n10 PRINT "HI"', spectrum, "spectrum48"],
    ["the candidates, in a tie", '10 PRINT "HI"', { candidates: ["cpc464"] }, "cpc464"],
    ["the grammar, over the candidates", "10 GRAPHICS 8", { candidates: ["cpc464"] }, "atari800"],
    ["the prose, in a tie", 'A greeting for the ZX-81 owner\n\n10 PRINT "HI"', {}, "zx81"],
    ["a function that is a mere name elsewhere", "10 X=STICK(0):PRINT X", {}, "atari800"],
    ["escapes that one family has", "1 REM \\01\\05\\00\\c9", {}, "zx81"],
    ["the fewest faults", "10 GRAPHICS 0:X=1O\n20 GOSUS 40:END\n40 PRINT X:RETURN", {}, "atari800"],
  ])("is settled by %s", async (_, text, options, name) => {
    expect((await open(text, options)).machine.name).toBe(name);
  });

  it("is the other model where the listing needs it, and that is said", async () => {
    const source = await open("10 GRAPHICS 12");
    expect(source.machine.name).toBe("atari800xl");
    expect(source.notes.join()).toContain("line 10");
    expect((await open("10 GRAPHICS 12", { machine: "atari800" })).diagnostics[0].message).toContain("XL");
    expect((await open("10 MODE 1:POKE &B1C8,1")).machine.name).toBe("cpc464");
    expect((await open("10 frame", { machine: "cpc464" })).diagnostics).toHaveLength(1);
  });

  it("must be one that there is, as must the notation", async () => {
    expect(await thrownBy(() => open("10 CLS", { machine: "c64" }))).toMatchObject({ fault: "usage" });
    expect(await thrownBy(() => open("10 CLS", { ...spectrum, notation: "morse" }))).toMatchObject({ fault: "usage" });
  });
});

describe("a faulty listing", () => {
  it.each([
    ["plain text", "Title\n\n10 CLS\n20 LET a=1+*2\n", 4, 12],
    ["HTML", "<p>Hi</p>\n<pre>10 CLS\n20 IF a&lt;<b>1</b> THEN LET a=*2</pre>", 3, 32],
    ["a wrapped line", '10 CLS\n20 PRINT "a";: PRINT "b";: PRINT\n "c": LET a=*2\n30 STOP', 3, 13],
    ["lines run together", "10 CLS 20 PRINT 1 30 LET a=*2 40 BEEP 1,1 50 STOP", 1, 28],
  ])("has its place in %s", async (_, text, line, column) => {
    const source = await open(text, spectrum);
    expect(errorsOf(source)).toMatchObject([{ file: "in.txt", line, column, code: "syntax" }]);
    expect(source.program).toBeUndefined();
  });

  it.each([
    "20 PRNT a",
    "20 REPEAT",
    "2O PRINT a",
    "l5 PRINT a",
    "PRINT a",
    "20 say hello to the player",
    '20 PRINT HI THERE MY FRIEND"',
  ])("keeps the bad line %s as an error", async (line) => {
    expect(errorsOf(await open(`10 REM start\n${line}\n30 STOP`, spectrum))[0]).toMatchObject({ line: 2 });
  });

  it("of one unknown word says which BASIC it is not", async () => {
    expect(errorsOf(await open("10 REPEAT", spectrum))).toMatchObject([
      { line: 1, column: 4, message: expect.stringContaining("48K BASIC") },
    ]);
  });

  it("names another dialect as the cause", async () => {
    const source = await open("10 DIM n AS UBYTE\n20 IF n THEN\n30 CLS\n40 END IF");
    expect(errorsOf(source).map(({ code }) => code)).toContain("other-dialect");
  });

  it("may be too big", async () => {
    const text = Array.from({ length: 60 }, (_, index) => `${index + 1} REM ${"X".repeat(30)}`).join("\n");
    expect(errorsOf(await open(text, { machine: "zx81", ramKb: 1 }))).toMatchObject([
      { code: "too-big", basicLine: null },
    ]);
    expect((await open(text, { machine: "zx81" })).program).toBeDefined();
  });
});

describe("a document", () => {
  const two = "Listing 1\n10 BORDER 1\n20 BEEP 1,1\n\nListing 2: the game\n10 BORDER 2\n20 CLS\n30 STOP";

  it("with several listings gives the first, says so, and lets the user choose", async () => {
    const source = await open(two);
    expect(source.catalogue.map(({ name }) => name)).toEqual(["Listing 1", "Listing 2: the game"]);
    expect(source.notes[0]).toContain("--file");
    expect((await open(two, { ...spectrum, choice: "2" })).listing?.printed).toEqual([
      "10 BORDER 2",
      "20 CLS",
      "30 STOP",
    ]);
    expect((await open(two, { ...spectrum, choice: "listing 2: the game" })).chosen).toBe(2);
    expect(await thrownBy(() => open(two, { choice: "3" }))).toMatchObject({ fault: "usage" });
  });

  it("puts a loader's parts after it, under the names that it asks for", async () => {
    const source = await open(
      '10 LOAD "game"\n\nThen type this in.\n\n10 BEEP 1,1: LOAD ""CODE\n\nAnother game for you.\n\n10 CLS',
    );
    expect(source.medium.files.slice(1).map(({ program }) => program)).toMatchObject([
      { name: "game", bytes: (await open('10 BEEP 1,1: LOAD ""CODE')).program?.bytes },
    ]);
  });

  it("does not take a line that the article quotes for a listing", async () => {
    const source = await open(
      "Look first at this line.\n20 BEEP 1,1\nHere is the whole program.\n10 CLS\n20 BEEP 1,1\n30 STOP",
    );
    expect(source.catalogue).toMatchObject([{ description: "BASIC listing, 3 lines, 10 to 30" }]);
  });

  it("keeps remarks that all have one number in one listing", async () => {
    expect((await open("1 ' a\n100 MODE 1\n\n1 ' b\n1 ' c\n200 END")).catalogue).toHaveLength(1);
  });

  it.each([
    ["code in another language", "```\n10 BEEP 1,1\n```\n## In Forth\n```\n255 764 C! ( key )\n```"],
    ["a JavaScript wrapper", "add(function () { /*\n10 BEEP 1,1: BEEP 2,2: BEEP 3,3\n*/ });"],
  ])("leaves %s outside the listing", async (_, text) => {
    expect((await open(text, spectrum)).listing?.printed).toHaveLength(1);
  });

  it("notes the text that it skips", async () => {
    expect((await open("10 CLS\nNow for the main loop.\n20 BEEP 1,1")).notes.join()).toContain(
      '"Now for the main loop." (line 2',
    );
  });

  it("with no listing says so, and names its exhibit", async () => {
    const text = 'A game of discs.\n1. Move a disc\n2. Move another\n\n1 " x " Empty slot\n2 " xx " Disc';
    const exhibit = { name: "towers", machine: "zx81", fingerprints: fingerprintsOf(text) } as Exhibit;
    expect(await thrownBy(() => open(text))).toBeInstanceOf(NoListingError);
    expect(await thrownBy(() => open(text, { exhibits: [exhibit] }))).toMatchObject({
      exhibit,
      fault: "input",
      message: expect.stringContaining('"towers"'),
    });
  });

  it("is read in a machine's own character set", async () => {
    const atascii = Uint8Array.from('10 ? "\xc1\x7d\x1a"\x9b20 END\x9b', (it) => it.charCodeAt(0));
    expect(
      Buffer.from((await open(atascii)).program?.bytes ?? []).includes(Buffer.from([0x0f, 3, 0xc1, 0x7d, 0x1a])),
    ).toBe(true);
    const cpc = Uint8Array.from('10 MODE 1:PRINT "\x0e\xf0\n\rb"\r\n20 END\r\n\x1a', (it) => it.charCodeAt(0));
    expect(
      Buffer.from((await open(cpc)).program?.bytes ?? []).includes(Buffer.from([0x22, 0x0e, 0xf0, 0x0a, 0x62])),
    ).toBe(true);
  });
});

describe("an image", () => {
  it.each(Object.entries(SAMPLES))("of each format of the %s is read, listed and built again", async (name, lines) => {
    const machine = machineNamed(name);
    const program = programOf(machine, lines.join("\n"));
    for (const format of machine.formats.filter(({ read, write }) => read && write)) {
      const source = await open(format.write([program]));
      expect([source.machine.name, source.medium?.image?.format]).toEqual([name, format.name]);
      expect(source.program?.bytes).toEqual(program.bytes);
      expect((await open(listSource(source).text)).program?.bytes).toEqual(program.bytes);
    }
  });

  it("is listed so that nothing in it is taken for markup or for other lines", async () => {
    const machine = machineNamed("spectrum48");
    const listing = '10 REM <pre>&amp;<br> 20 CLS 30 CLS 40 CLS  \n50 REM ``` \n60 PRINT "</p>"';
    expect((await open(listSource(await open(tape(listing))).text)).program?.bytes).toEqual(
      programOf(machine, listing).bytes,
    );
  });

  it("as sound is heard", async () => {
    const machine = machineNamed("zx81");
    const wav = machine.formats.find(({ name }) => name === "wav")?.write([programOf(machine, "10 CLS")]);
    expect((await open(wav)).program.bytes).toEqual(programOf(machine, "10 CLS").bytes);
  });

  it("lets the user choose a program, in a zip too", async () => {
    const image = tape("10 CLS", "10 STOP");
    expect((await open(image, { choice: "PART2" })).medium?.chosen).toBe(1);
    const zip = zipSync({ "notes.txt": utf8("No program here."), "games.tap": image, "__MACOSX/._games.tap": image });
    expect((await open(zip)).chosen).toBe(2);
    expect((await open(zip, { choice: "part2" })).catalogue.map(({ name }) => name)).toEqual([
      "notes.txt",
      "games.tap/part1",
      "games.tap/part2",
    ]);
  });

  it("that is damaged is told from one that holds no BASIC, or is for another machine", async () => {
    const error = await thrownBy(() => open(tape("10 PRINT 1: PRINT 2").slice(0, -9)));
    expect(error).toMatchObject({ fault: "input", message: expect.stringMatching(/^in\.txt: /) });
    expect(error).not.toBeInstanceOf(NoListingError);
    expect(await thrownBy(() => open(tape("10 CLS"), { machine: "cpc464" }))).toMatchObject({ fault: "usage" });
  });
});

describe("the limits", () => {
  it("refuse too large a file or text", async () => {
    await expect(open(new Uint8Array(MAX_INPUT_BYTES + 1))).rejects.toThrow("the limit is 32 MB");
    await expect(open("word ".repeat(MAX_TEXT_LENGTH / 4))).rejects.toThrow("the limit is 2 MB");
    await expect(open("a\n".repeat(100_001))).rejects.toThrow("100000 lines");
  });

  it("refuse a zip whose member has changed since it was packed", async () => {
    const zip = zipSync({ "a.bas": utf8("10 BRIGHT 1: PRINT 1234\n") }, { level: 0 });
    expect((await open(zip)).program).toBeDefined();
    zip[Buffer.from(zip).indexOf("1234")]++;
    await expect(open(zip)).rejects.toThrow('"a.bas" fails its checksum');
  });

  it("refuse a zip that unpacks to too much, whatever it declares", async () => {
    const zip = zipSync({ big: new Uint8Array(MAX_UNPACKED_BYTES + 1) }, { level: 1 });
    await expect(open(zip)).rejects.toThrow("unpacks to 32.1 MB");
    const view = new DataView(zip.buffer);
    view.setUint32(22, 100, true);
    view.setUint32(Buffer.from(zip).lastIndexOf("PK\x01\x02") + 24, 100, true);
    await expect(open(zip)).rejects.toThrow("unpacks to over");
  });
});
