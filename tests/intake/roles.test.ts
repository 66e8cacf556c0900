import { describe, expect, it } from "vitest";
import type { Exhibit } from "../../src/exhibits/exhibit.ts";
import { fingerprintsOf } from "../../src/exhibits/fingerprint.ts";
import { errorsOf, open } from "./samples.ts";

const rows = (text: string) => text.replaceAll(" / ", "\n").replaceAll(" // ", "\n\n");
const spectrum = { machine: "spectrum48" };

describe("every row", () => {
  it("has one role", async () => {
    const text = rows("Here is the game. / 10 PRINT 1+ /    2 / 20 CLS / PRINT 5 // And its code. // LD A,1 / RET");
    let roles: string[] = [];
    const onRows = (_, listed) => {
      roles = listed.map(({ role }) => role);
    };
    await open(text, { ...spectrum, onRows });
    expect(roles).toEqual(["prose", "line", "continuation", "line", "doubt", "prose", "other code", "other code"]);
  });

  it.each([
    ["10 CLS / 15 STOP // 20 PR1NT lin,band,gap,A", 4],
    ["10 READ A / 30 DATA 1,2,3 / 4U PRINT A / 50 STOP", 3],
  ])("that is a misread line is neither prose nor the rest of another: %s", async (text, line) => {
    const { diagnostics } = await open(rows(text), { machine: "cpc6128" });
    expect(new Set(diagnostics.map((it) => it.line))).toEqual(new Set([line]));
  });

  it.each(["PRINT 5", "50 pint the answer"])("that may be code is not dropped in silence: %s", async (row) => {
    const text = rows(`10 CLS / 20 STOP / ${row}`);
    expect((await open(text, spectrum)).diagnostics).toMatchObject([{ line: 3 }]);
    expect(errorsOf(await open(text, { ...spectrum, isEditorText: true }))[0]).toMatchObject({ line: 3 });
  });

  it("of an editor's text is a line as it stands, but for a phone's quotes", async () => {
    const source = await open(rows("20 PRINT “a” // 10 REM <br> 30 CLS 40 CLS 50 CLS"), {
      ...spectrum,
      isEditorText: true,
    });
    expect(source.listing?.printed).toEqual(['20 PRINT "a"', "10 REM <br> 30 CLS 40 CLS 50 CLS"]);
  });

  it("of a scan stays in one listing, whatever became of its number", async () => {
    const lines = ["1@ ' (C) 1989", "540 CLS", "556.", "57@ IF a=@ THEN END", "580 END"];
    expect((await open(lines.join("\n"), { machine: "cpc6128" })).listing?.printed).toEqual(lines);
  });
});

describe("what is not BASIC", () => {
  it.each([
    ["Z80 assembler", "10 ORG 60000 / 20 LD A,2 / 30 CALL 5633 / 40 RET / 50 END"],
    ["6502 assembler", "10 .OR $600 / 20 X=5 / 30 LOOP LDA #X / 40 BNE LOOP"],
    ["Forth", "SCR # 1 / 0 : SQUARE DUP * ; / 1 : CUBE DUP SQUARE * ;"],
    ["Pascal", "10 PROGRAM A; / 20 BEGIN / 30 X:=1; / 40 END."],
  ])("is named: %s", async (language, text) => {
    await expect(open(rows(text))).rejects.toThrow(`this is ${language}`);
  });

  it.each(["Contents // 12 News / 18 Input / 20 Next month / 22 Data base", "1 Load the tape / 2 Run it / 3 Stop"])(
    "is no listing, though some dialect would take a row of it: %s",
    async (text) => {
      await expect(open(rows(text))).rejects.toThrow("no BASIC listing");
    },
  );

  it.each([
    ["a table", "Then you see this. // 32599 62 / 32598 ? / 32597 19"],
    ["a product", "So work it out. // 31 x 16 = 496"],
    ["assembler", "Here is its source. // 100 LD A,2 / 110 RST 16 / 120 RET"],
  ])("does not join the listing before it: %s", async (_, after) => {
    const source = await open(rows(`10 CLS / 20 STOP // ${after}`), spectrum);
    expect([source.catalogue.length, source.listing?.printed]).toEqual([1, ["10 CLS", "20 STOP"]]);
  });

  it.each([
    ["BBC BASIC", "10 MODE 2 / 20 VDU 23,1,0;0;0;0; / 30 PROCdraw / 40 DEF PROCdraw"],
    ["Commodore BASIC", '10 GET A$:IF A$="" THEN 10 / 20 SYS 49152'],
    ["Applesoft BASIC", "10 HOME / 20 VTAB 5:PRINT 1"],
  ])("or is another computer's is named: %s", async (title, text) => {
    expect(errorsOf(await open(rows(text)))).toMatchObject([{ message: expect.stringContaining(title) }]);
  });
});

describe("the machine", () => {
  const HELLO = '10 PRINT "HI"';

  it.each([
    ["its addresses", "10 POKE 23692,255", {}, "spectrum48"],
    ["the nearest prose", `Atari news. ${"More words here. ".repeat(60)} // For the ZX81: // ${HELLO}`, {}, "zx81"],
    ["the model in the prose", `For the Amstrad CPC464. // ${HELLO}`, {}, "cpc464"],
    [
      "the listing, over prose that it belies",
      "From my Spectrum. // 10 GRAPHICS 8 / 20 SETCOLOR 2,0,0",
      {},
      "atari800",
    ],
    ["the other listings", `${HELLO} // Now the game itself. // 10 GRAPHICS 8`, {}, "atari800"],
    ["the path", HELLO, { file: "tapes/zx81/hi.bas" }, "zx81"],
    ["the first of a list, in a tie", HELLO, { machine: "cpc464,zx81" }, "cpc464"],
    ["the listing, among a family", "10 SCROLL", { machine: "sinclair" }, "zx81"],
    ["the listing, among a family's models", "10 GRAPHICS 12", { machine: "atari" }, "atari800xl"],
    ["the list, over the listing", "10 GRAPHICS 8", { machine: "sinclair" }, "spectrum48"],
    [
      "the prose, despite characters that it lacks",
      'For the ZX81 / 1 PRINT "A!" / 2 PRINT "B!" / 3 PRINT "C%"',
      {},
      "zx81",
    ],
  ])("is settled by %s", async (_, text, options, name) => {
    expect((await open(rows(text), options)).machine.name).toBe(name);
  });

  it("is the likeliest where nobody can be asked, and the others are recorded", async () => {
    const source = await open(rows(`For your Sinclair. // ${HELLO}`), { settlesTies: true });
    expect([source.machine.name, source.alsoFits]).toEqual(["spectrum48", ["zx81"]]);
  });
});

it("an exhibit's errata apply to its own listing, and not to the article's others", async () => {
  const text = rows("A game of stars, in two parts. // Listing 1 / 10 CLS // Listing 2 / 10 PRINT 1O / 20 STOP");
  const errata = [{ line: 10, replace: "1O", with: "10", kind: "scan", reason: "A test." }];
  const exhibits = [{ name: "stars", machine: "zx81", fingerprints: fingerprintsOf(text), errata } as Exhibit];
  expect(await open(text, { exhibits, choice: "1" })).toMatchObject({ errata: [], diagnostics: [] });
  expect(await open(text, { exhibits, choice: "2" })).toMatchObject({ errata, diagnostics: [] });
});
