import { describe, expect, it } from "vitest";
import { sourceAmong } from "../../../src/intake/open-source.ts";
import { findListings, pageHoldings } from "../../../src/intake/picture/open-pictures.ts";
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
  const source = await sourceAmong(pageHoldings(findListings(pages), options), options);
  return { ...source, lines: source.listing?.printed, said: source.notes.join("\n") };
}

const openPage = (page: Page, machine = "spectrum48") =>
  pageHoldings(findListings([page]), { file: "page", machine })[0].open();

const doubtsOn = ({ reading }) => reading.lines.map(({ doubts }) => doubts.map(({ reason }) => reason).join());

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
  expect(doubtsOn(await open(["10 REM *          TITLE\n20 CLS\n30 STOP"]))[0]).toContain('"TITLE" stands further');
});

it("takes the machine from prose with no spaces, and not from a speck that one BASIC would allow", async () => {
  const page = pageOf("10 LET A=RND\n20 IF A>.5 THEN GOTO 10▐\n30 PRINT A\n\n\nItwillworkonaZX8l.", 1);
  const options = { file: "page" };
  expect((await sourceAmong(pageHoldings(findListings([page]), options), options)).machine.name).toBe("zx81");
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

const LONG = '10 PRINT "A LINE THAT IS QUITE LONG"';

it("joins the parts of a row, though asterisks have tilted the first", async () => {
  const page = pageOf("10 REM START OF THE GAME\n20 REM ***   SET UP\n30 CLS\n40 STOP", 1);
  page.rows[1].slope = -1;
  const { listing } = await openPage(page);
  expect(listing.printed.slice(0, 2)).toEqual(["10 REM START OF THE GAME", "20 REM ***   SET UP"]);
});

it("joins a number to an indented statement whose first character is unsure", async () => {
  const page = pageOf("10 FOR i=1 TO 3\n20       1SAVED,4\n30 NEXT i\n40 END", 1);
  page.rows[2].cells[0].readings = [
    { text: "1", probability: 0.6 },
    { text: "|", probability: 0.4 },
  ];
  const { listing } = await openPage(page, "cpc464");
  expect(listing.printed[1]).toMatch(/^20 +\|SAVED,4$/);
});

it("parts a line from a word of the next column that was read with it", async () => {
  const { lines } = await open(["      10 CLS\n      20 CLS\nword  30 PRINT 1\n      40 CLS\n      50 STOP"]);
  expect(lines).toEqual(["10 CLS", "20 CLS", "30 PRINT 1", "40 CLS", "50 STOP"]);
});

describe("a row that may be missing", () => {
  it("is doubted at a gap where the numbers skip, but not where they go straight on", async () => {
    const rest = "40 CLS\n50 CLS\n\n60 CLS\n70 STOP";
    const doubts = doubtsOn(await open([`${LONG}\n20 CLS\n\n${rest}`]));
    expect(doubts).toEqual(["", expect.stringContaining("gap below"), "", "", "", ""]);
  });

  it("is doubted below a full row, and after one at the foot of a column", async () => {
    const page = "10 CLS\n20 IF a=1 THEN GO TO 1\n\n30 CLS\n40 CLS\n50 IF a=2 THEN GO TO 3";
    const doubts = doubtsOn(await open([page, "60 CLS\n70 CLS\n80 STOP"]));
    expect(doubts[1]).toContain("gap below");
    expect(doubts[4]).toContain("top of the next");
    expect(doubts.filter(Boolean)).toHaveLength(2);
  });

  it("is doubted where a first or last line has lost its number", async () => {
    const doubts = doubtsOn(await open([`#% LET a=1\n${LONG}\n20 CLS\n30 CLS\n#% GO TO 10`]));
    expect(doubts).toEqual([expect.stringContaining("just before"), "", expect.stringContaining("just after")]);
  });
});

describe("a printer's wrap", () => {
  const DATA = [10, 20, 30, 40].map((number) => `${number} DATA 11,22,33,44,55,66,77,88,99,100`);
  const wrapped = (lines: string[], indent = 0) =>
    lines
      .flatMap((line) =>
        [line.slice(0, 32), ...(line.slice(32).match(RegExp(`.{1,${32 - indent}}`, "g")) ?? [])].map(
          (row, at) => " ".repeat(at && indent) + row,
        ),
      )
      .join("\n");

  it.each([0, 5])("keeps a string's spaces at the break, with an indent of %i", async (indent) => {
    const gaps = [4, 9, 12, 20, 24].map((spaces, at) => `${50 + at} PRINT "YOUR SCORE${" ".repeat(spaces + 8)}TIME"`);
    expect((await open([wrapped([...DATA, ...gaps], indent)])).lines).toEqual([...DATA, ...gaps]);
  });

  it("doubts a row that stops short of it for no reason", async () => {
    const faded = wrapped(DATA).replace(/(?<=30 DATA .*)77,88,/, "7,");
    expect(doubtsOn(await open([faded]))).toEqual(["", "", expect.stringContaining("stops short"), ""]);
  });
});

describe("what is lawful but unlikely", () => {
  it("is a name with digits where another has letters", async () => {
    const { reading } = await open(["10 INPUT skill,a1,al\n20 ski11=skill+a1+al\n30 PRINT ski11"], "cpc464");
    const doubts = reading.lines.map(({ doubts }) => doubts.map(({ start, alternatives }) => start + alternatives[0]));
    expect(doubts).toEqual([[], ["6l", "7l"], ["12l", "13l"]]);
  });

  it("is one fraction among many whole numbers", async () => {
    const lines = [1, 2, 3, 4, 5].map((number) => `${number}0 DATA 1,22,33,4,55,66,7,88,99,10`);
    const read = async (last) => doubtsOn(await open([[...lines, last].join("\n")])).at(-1);
    expect(await read("60 DATA 1.97,3")).toContain("are whole");
    expect(await read("60 DATA 1.5,2.5,3.5")).toBe("");
  });
});

it("reads past ticks beside the line numbers", async () => {
  const { lines, said } = await open([
    "v/10 CLS\n  20 IF a=1 THEN PRINT a,a,a,a,a,\nv/a,a\nv/30 LET a=2\nv 40 PRINT a\n  50 STOP\nv/60 RUN",
  ]);
  expect(lines).toEqual([
    "10 CLS",
    "20 IF a=1 THEN PRINT a,a,a,a,a,a,a",
    "30 LET a=2",
    "40 PRINT a",
    "50 STOP",
    "60 RUN",
  ]);
  expect(said).toContain("The margin marks lines 10, 30, 40 and 60");
});

it("reads past the edge of a picture that stands before a line's number", async () => {
  const page = pageOf("      10 CLS\nx■■■  20 PRINT a\n      30 LET a=2\n      40 STOP", 1);
  expect((await openPage(page)).listing.printed).toEqual(["10 CLS", "20 PRINT a", "30 LET a=2", "40 STOP"]);
});

it("parts a line from the narrower prose that it was read with", async () => {
  const lines = ["10 CLS", "20 PRINT a", "30 LET a=2", "40 PRINT b", "50 STOP"];
  const prose = "take care not to confuse these letters, or anything  ";
  const page = pageOf(lines.map((line, at) => (at === 2 ? prose : " ".repeat(24)) + line).join("\n"), 1);
  const row = page.rows[2];
  for (const [at, cell] of row.cells.entries())
    cell.middle = (at < prose.length ? ((at + 0.5) * 24) / prose.length : 24.5 + at - prose.length) * PITCH;
  row.pitch = (34 * PITCH) / row.cells.length;
  expect((await openPage(page)).listing.printed).toEqual(lines);
});

it("reads past checksums that are too small to be read", async () => {
  const { lines } = await open(["Do 10 CLS\n E 20 PRINT a\n   30 LET a=2\n?c 40 PRINT b\n   50 STOP\n[o 60 RUN"]);
  expect(lines).toEqual(["10 CLS", "20 PRINT a", "30 LET a=2", "40 PRINT b", "50 STOP", "60 RUN"]);
});

it("cuts the artwork off a ZX Printer's strip", async () => {
  const page = pageOf(
    `
    1000 PRINT "SALVO IS FOR TWO PLA
    YERS"
■■■ 1010 PRINT "EACH OF THEM PLACES  ■■■■■
    SHIPS"
    1020 CLS
■■■ 1030 PRINT "ON A GRID OF SQUARES ■■■■■■■
    "`,
    1,
  );
  for (const row of page.rows) row.face = "sinclair";
  expect((await openPage(page, "zx81")).listing.printed).toEqual([
    '1000 PRINT "SALVO IS FOR TWO PLAYERS"',
    '1010 PRINT "EACH OF THEM PLACES SHIPS"',
    "1020 CLS",
    '1030 PRINT "ON A GRID OF SQUARES"',
  ]);
});

it("takes no column off a strip whose short numbers start further in", async () => {
  const rows = [" 100 CLS", " 110 CLS", ` 120 PRINT "${"A".repeat(20)}"`, " 130 CLS", "1000 STOP"];
  const page = pageOf(rows.join("\n"), 1);
  for (const row of page.rows) row.face = "sinclair";
  expect((await openPage(page, "zx81")).listing.printed).toEqual(rows.map((row) => row.trim()));
});

it("joins a name that was broken before a digit", async () => {
  const rows = [
    "490 IF INKEY(63)=0 THEN a=a-1:IF",
    " a=0 THEN 10",
    "500 IF INKEY(63)=0 THEN a=1:IF p",
    "1sa=-1 THEN 10",
  ];
  const { lines } = await open([[...rows, "510 CLS"].join("\n")], "cpc464");
  expect(lines[1]).toBe("500 IF INKEY(63)=0 THEN a=1:IF p1sa=-1 THEN 10");
});

it("takes a small i for a 1 in a listing that is all in capitals, unless it is a variable", async () => {
  const read = async (first) => (await open([`${first}\n20 PRINT T$(i,i);"hi"\n30 END`], "atari800")).lines[1];
  expect(await read("10 DIM T$(9)")).toBe('20 PRINT T$(1,1);"hi"');
  expect(await read("10 DIM T$(9):FOR i=1 TO 9")).toBe('20 PRINT T$(i,i);"hi"');
});

it("doubts a lone gap between lines whose numbers are close", async () => {
  const lines = [
    "10 CLS: LET a=1: LET b=2",
    "20 PRINT a",
    "24 PRINT b",
    "",
    "27 PRINT c",
    "40 STOP",
    "50 RUN",
    "60 CLS",
  ];
  expect(doubtsOn(await open([lines.join("\n")]))[2]).toContain("a row may have been missed");
});

describe("strings and remarks", () => {
  it("keep what stands far along a remark that starts with an apostrophe", async () => {
    const listing = [`10 PRINT "${"A".repeat(28)}"`, `20 '${" ".repeat(20)}* A TITLE *`, "30 END"];
    expect((await open([listing.join("\n")], "cpc464")).lines).toEqual(listing);
  });

  it("do not make the last rows of a line prose", async () => {
    const rows = ['20 PRINT "Now give me the ";n;', 'a$;" piece of data to find":IN', "PUT z"];
    expect((await open([["10 CLS", ...rows].join("\n")])).lines).toEqual(["10 CLS", rows.join("")]);
  });

  const tailed = '10 OPENIN "stock,dat"\n20 PRINT a,b\n30 PRINT "ONE, TWO"\n40 REM the end,';

  it("have their commas doubted where one stands like a full stop, and the print shows no other", async () => {
    const { reading } = await open([tailed], "cpc464");
    const doubts = reading.lines.map(({ doubts }) => doubts.map(({ start, alternatives }) => [start, ...alternatives]));
    expect(doubts).toEqual([[[16, "."]], [], [[13, "."]], [[14, "."]]]);
    expect(doubtsOn(await open([`${tailed}\n50 REM A. B. C. D`], "cpc464")).join("")).toBe("");
    expect(doubtsOn(await open(['10 PRINT "ONE, TWO",a'], "cpc464"))).toEqual([""]);
  });

  it("show that a comma in a list of numbers may be a decimal point", async () => {
    const numbers = "50 DATA 12,0,5,,25,3,0,100\n60 INK 0,5";
    const { reading } = await open([`${tailed}\n${numbers}`], "cpc464");
    expect(reading.lines.slice(4).map(({ doubts }) => doubts.map(({ start }) => start))).toEqual([[12, 15], []]);
    expect(doubtsOn(await open([numbers], "cpc464"))).toEqual(["", ""]);
  });

  it("are doubted if they are left open, unless that is the author's habit", async () => {
    expect(doubtsOn(await open([`${LONG}\n20 PRINT "A`], "atari800"))[1]).toContain("not closed");
    expect(doubtsOn(await open([`${LONG}\n20 ? "A\n30 ? "B\n40 ? "C`], "atari800")).join("")).toBe("");
  });

  it("are doubted at a break that the width of the column does not explain", async () => {
    expect(doubtsOn(await open([`${LONG}\n20 PRINT "A\n   B"`]))[1]).toContain("how many spaces");
    const broken = async (rest: string) => doubtsOn(await open([`${LONG}\n20 PRINT "A LINE THAT ${rest}`]))[1];
    expect(await broken('IS NOT AS\n   LONG AS THAT"')).toBe("");
    expect(await broken('IS";a;b;"\n   LONG AS THAT"')).toContain("how many spaces");
  });

  it("are doubted in proportional type, but not in heavy print that was taken for it", async () => {
    const page = pageOf(`${LONG}\n20 LET total=total+1`, 1);
    const read = async () => doubtsOn(await openPage(page));
    for (const row of page.rows) row.isProportional = true;
    expect(await read()).toEqual(["", ""]);
    for (const { cells } of page.rows) for (const { box } of cells.slice(6)) box.x += PITCH;
    expect(await read()).toEqual([expect.stringContaining("proportional"), ""]);
  });

  it("doubt a first line that has a numbered row of words just above it", async () => {
    const [first] = doubtsOn(await open(["10 and a remark\n20 CLS\n30 STOP"]));
    expect(first).toContain('"10 and a remark" is printed just before the line');
  });

  it("doubt a first line below a numbered row whose keyword is misread", async () => {
    expect(doubtsOn(await open(['5 R8j SAvE "A"\n20 CLS\n30 STOP']))[0]).toContain("just before");
  });

  it("doubt a first or last line beside a row that cannot be read", async () => {
    const page = pageOf(`mom sat on the mat\n${LONG}\n30 STOP\nmom sat on the mat`, 1);
    const read = async () => doubtsOn(await openPage(page));
    expect(await read()).toEqual(["", ""]);
    for (const { readings } of [...page.rows[0].cells, ...page.rows[3].cells]) readings[0].probability = 0.3;
    expect(await read()).toEqual([expect.stringContaining("just before"), expect.stringContaining("just after")]);
  });

  it("doubt a capital I among small names in proportional type", async () => {
    const page = pageOf(`${LONG}\n20 LET total=I+1\n30 INPUT total`, 1);
    for (const row of page.rows) row.isProportional = true;
    for (const { cells } of page.rows) for (const { box } of cells.slice(6)) box.x += PITCH;
    const doubts = doubtsOn(await openPage(page));
    expect(doubts.slice(1)).toEqual([expect.stringContaining("may draw l"), ""]);
  });

  it("keep asterisks that look like a margin's stars, or that were found as a row of their own", async () => {
    const page = pageOf('10 REM *★★★★\n20 PRINT "★★*★"\n30 REM\n40 REM A   B **★★', 1);
    page.rows.push(pageOf("\n\n   REM *****", 1).rows[0]);
    const { listing } = await openPage(page);
    expect(listing.printed).toEqual(["10 REM *****", '20 PRINT "****"', "30 REM *****", "40 REM A   B ****"]);
  });

  it("have a space, and no block, between a Spectrum's inverse words", async () => {
    expect((await open(['10 PRINT "■█■█"'])).lines).toEqual(['10 PRINT "{INVERSE 1}A A{INVERSE 0}█"']);
  });
});

it("joins a wrapped row that has a panel's edge beside it", async () => {
  const { lines } = await open([`  ${LONG}\n  20 DATA "Mary",3,"Osprey",11,"Gull",\n▌    "Iris",6\n  30 STOP`]);
  expect(lines?.[1]).toBe('20 DATA "Mary",3,"Osprey",11,"Gull","Iris",6');
});

it("finds a column's edge though narrower prose above it passes for a line", async () => {
  const prose = '5 PRINT "is what you should type to see it all"';
  const page = pageOf(`${prose}\n10 PRINT "ABCDEFGHIJ\nKL"\n20 PRINT "ABCDEFGHIJ\nKL"\n30 STOP`, 1);
  page.rows[0].pitch *= 0.87;
  const { listing } = await openPage(page);
  expect(listing.printed).toContain('20 PRINT "ABCDEFGHIJKL"');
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
    const { reading } = await openPage(page);
    expect(reading.lines.map(({ doubts }) => doubts.map(({ start }) => start))).toEqual([[], [9], []]);
  });
});
