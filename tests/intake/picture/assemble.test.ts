import { describe, expect, it } from "vitest";
import { sourceAmong } from "../../../src/intake/open-source.ts";
import { pageHoldings } from "../../../src/intake/picture/open-pictures.ts";
import type { Page } from "../../../src/reader/page.ts";

const [PITCH, SPACING] = [10, 18];

/** A page as the reader would give it, were it sure of everything. Three spaces part a row; ■ is an inverse A. */
function pageOf(drawing: string, number: number): Page {
  const rows = drawing.split("\n").flatMap((text, y) =>
    [...text.matchAll(/\S+( {1,2}\S+)*/g)].map(({ 0: part, index: x }) => {
      const box = (from: number, cells: number) => ({
        x: from * PITCH,
        y: y * SPACING,
        width: cells * PITCH,
        height: 16,
      });
      const cells = [...part].map((text, at) => ({
        readings: [text === "■" ? { text: "A", probability: 1, isInverse: true } : { text, probability: 1 }],
        box: box(x + at, 1),
      }));
      return { cells, box: box(x, cells.length), left: x * PITCH, baseline: y * SPACING + 14, pitch: PITCH };
    }),
  );
  return { number, file: "page", width: 2000, height: 2000, turns: 0, typeset: [], rows };
}

async function open(drawings: string[], machine = "spectrum48", choice?: string) {
  const options = { file: "page", machine, choice };
  const pages = drawings.map((drawing, index) => pageOf(drawing, index + 1));
  const source = await sourceAmong(pageHoldings(pages, options), options);
  return { ...source, lines: source.listing?.printed, said: source.notes.join("\n") };
}

describe("wrapped rows", () => {
  it("joins a typesetter's, and says where a string was broken", async () => {
    const { lines, said } = await open([
      `
10 IF a=1 AND b=2 THEN
   GO TO 30
20 PRINT "ONE OF YOUR
   OWN"
30 DATA 1,2,3,4,5,6,7,8,9,
   10,11`,
    ]);
    expect(lines).toEqual([
      "10 IF a=1 AND b=2 THEN GO TO 30",
      '20 PRINT "ONE OF YOUR OWN"',
      "30 DATA 1,2,3,4,5,6,7,8,9,10,11",
    ]);
    expect(said).toContain("A string goes on to another row in line 20");
  });

  it("joins a printer's with every space, though a row starts with a number or is blank", async () => {
    const { lines } = await open([
      `
  10 PRINT "ABCDEFGHIJKLMNOPQRS
 T": IF a=1 AND b=200 THEN GO TO
 20: PRINT "ABCDEFGHIJKLMNOPQRST
UV"
  20 FOR n=1 TO 20: PRINT AT n,1
5;"A

   B": NEXT n
  30 LET abcdefghijkl=3: FOR i=1
5 TO 20: STOP`,
    ]);
    expect(lines).toEqual([
      '10 PRINT "ABCDEFGHIJKLMNOPQRS  T": IF a=1 AND b=200 THEN GO TO 20: PRINT "ABCDEFGHIJKLMNOPQRSTUV"',
      `20 FOR n=1 TO 20: PRINT AT n,15;"A${" ".repeat(28 + 32 + 3)}B": NEXT n`,
      "30 LET abcdefghijkl=3: FOR i=15 TO 20: STOP",
    ]);
  });

  it("keeps a wide gap inside a string, and leaves out a note beside the line", async () => {
    const { lines } = await open(['10 PRINT "A        B"\n20 CLS                      Clears the screen\n30 STOP']);
    expect(lines).toEqual(['10 PRINT "A        B"', "20 CLS", "30 STOP"]);
  });
});

describe("following the numbers", () => {
  it("goes across a narrow gutter and on to the next page, in the middle of a line", async () => {
    const { lines, reading } = await open([
      `
10 PRINT "ABCDEFGHIJ"  50 LET b=2
20 PRINT "KLMNOPQRST"  60 LET c=3
30 LET a=1             70 LET d=4
40 PRINT "UVWXYZ0123"  80 PRINT a;b;c;`,
      "   d;a+b\n90 CLS\n100 STOP",
    ]);
    expect(lines?.map((line) => Number.parseInt(line, 10))).toEqual([10, 20, 30, 40, 50, 60, 70, 80, 90, 100]);
    expect(lines?.[7]).toBe("80 PRINT a;b;c;d;a+b");
    expect(reading?.lines[7].rows.map(({ page }) => page)).toEqual([1, 2]);
  });

  it("puts pages that were given out of order right", async () => {
    const { lines } = await open(["40 CLS\n50 CLS\n60 STOP", "10 CLS\n20 CLS\n30 CLS"]);
    expect(lines?.map((line) => Number.parseInt(line, 10))).toEqual([10, 20, 30, 40, 50, 60]);
  });

  it("keeps a misprinted number in its place", async () => {
    const { lines, catalogue } = await open(["110 CLS\n120 CLS\n730 CLS\n140 CLS\n15 CLS\n160 STOP"]);
    expect(lines).toHaveLength(6);
    expect(catalogue).toHaveLength(1);
  });

  it("keeps a second listing apart", async () => {
    const page = "10 CLS\n20 CLS\n30 STOP\n\nProgram two\n\n10 PRINT 1\n20 PRINT 2\n30 PRINT 3\n40 PRINT 4";
    expect((await open([page])).lines).toEqual(["10 CLS", "20 CLS", "30 STOP"]);
    expect((await open([page], "spectrum48", "2")).lines).toHaveLength(4);
  });

  it("keeps a table of changes apart, wherever it stands", async () => {
    const first = "  10 CLS\n★★20 LET A=RND\n  30 PRINT A\n ★40 CLS\n  50 PRINT A";
    const second = `
★★20 LET A=RND(1)             60 PRINT 1
 ★40 PRINT CHR$(147)          70 PRINT 2
                              80 STOP`;
    const { lines, said, catalogue } = await open([first, second], "zx81");
    expect(lines?.join("|")).toBe("10 CLS|20 LET A=RND|30 PRINT A|40 CLS|50 PRINT A|60 PRINT 1|70 PRINT 2|80 STOP");
    expect(catalogue.map(({ isBasic }) => isBasic)).toEqual([true, false]);
    expect(said).toContain("The margin marks lines 20 and 40");
    expect(said).toContain("Kept apart as changes to a listing: lines 20 and 40 on page 2");
  });
});

it("names print among the lines that it leaves out", async () => {
  const { lines, said } = await open(['10 PRINT "A LONG LINE OF THE LISTING"\n20 CLS\nMain loop\n30 STOP']);
  expect(lines).toHaveLength(3);
  expect(said).toContain('"Main loop" on page 1');
});

it("reads statements that are set in from their numbers, and a line behind a bracket", async () => {
  const { lines } = await open(["10 FOR i=1 TO 9\n20        PRINT i\n[30 NEXT i\n40 STOP"]);
  expect(lines?.map((line) => line.replace(/ +/g, " "))).toEqual([
    "10 FOR i=1 TO 9",
    "20 PRINT i",
    "30 NEXT i",
    "40 STOP",
  ]);
});

it("ends a listing where prose and a table follow with no gap", async () => {
  const { lines } = await open([
    `  10 CLS
  20 PRINT "A LINE THAT IS QUITE LONG"
  30 STOP
Thelistingwillworkonone machine. For the others:
 ★10,20 PRINT CHR$(147)
 ★20 PRINT 2
 ★20 PRINT 3`,
  ]);
  expect(lines).toEqual(["10 CLS", '20 PRINT "A LINE THAT IS QUITE LONG"', "30 STOP"]);
});

it("doubts a line when it leaves out like print further along", async () => {
  const { reading } = await open(['10 PRINT "A LINE THAT IS QUITE LONG"\n20 PRINT a;        b;c\n30 STOP']);
  expect(reading?.lines[1].doubts.map(({ reason }) => reason)).toEqual([
    expect.stringContaining('"b;c" stands further'),
  ]);
});

it("takes the machine from prose with no spaces, and not from a speck that one BASIC would allow", async () => {
  const page = pageOf("10 LET A=RND\n20 IF A>.5 THEN GOTO 10▐\n30 PRINT A\n\n\nItwillworkonaZX8l.", 1);
  const options = { file: "page" };
  expect((await sourceAmong(pageHoldings([page], options), options)).machine.name).toBe("zx81");
});

it("finds no listing in numbered prose", async () => {
  const prose = "1. Load the tape and wait.\n2 on the dial is loudest\n3 print runs were made in all";
  await expect(open([prose])).rejects.toThrow("no BASIC listing was found");
});

it("sets checksums aside, and checks them", async () => {
  const { lines, said } = await open(
    ['EF 10 GRAPHICS 0:T=0\nOO 20 FOR I=1 TO 4:READ V:T=T+V:NEXT I\nUH 30 PRINT "TOTAL ";T\nUC 40 DATA 104,169,38,96'],
    "atari800",
  );
  expect(lines).toEqual([
    "10 GRAPHICS 0:T=0",
    "20 FOR I=1 TO 4:READ V:T=T+V:NEXT I",
    '30 PRINT "TOTAL ";T',
    "40 DATA 104,169,38,96",
  ]);
  expect(said).toContain("TYPO II: all");
});

it("writes inverse characters as each machine does, and doubts one that it does not know", async () => {
  expect((await open(['10 PRINT "■■ B"'], "zx81")).lines).toEqual(['10 PRINT "{%AA} B"']);
  expect((await open(['10 PRINT "■■ B"'], "atari800")).lines).toEqual(['10 PRINT "{inv:AA} B"']);
  const { reading } = await open(['10 PRINT "A\uFFFDB"']);
  expect(reading?.lines[0].doubts).toMatchObject([{ start: 11, end: 12, page: 1, box: { x: 11 * PITCH } }]);
});

describe("a blot over a digit", () => {
  const blots = {
    "a graphic": {
      readings: [
        { text: "\uFFFD", probability: 0.9 },
        { text: "8", probability: 0.1 },
      ],
    },
    "a digit": { readings: [{ text: "8", probability: 1 }], isDamaged: true },
  };

  it.each(Object.entries(blots))("is a doubt when the recogniser takes it for %s", async (_, blot) => {
    const page = pageOf("10 LET A=1\n20 LET A=8+A\n30 PRINT A", 1);
    Object.assign(page.rows[1].cells[9], blot);
    const { reading } = await pageHoldings([page], { file: "page", machine: "spectrum48" })[0].open();
    expect(reading.lines.map(({ doubts }) => doubts.map(({ start }) => start))).toEqual([[], [9], []]);
  });
});
