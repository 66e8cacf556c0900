import { decode } from "fast-png";
import { describe, expect, it } from "vitest";
import { openSource } from "../../src/intake/open-source.ts";
import { pictureHoldings } from "../../src/intake/picture/open-pictures.ts";
import { loadReaderAsset } from "../../src/node/reader-assets.ts";
import { soften } from "../../src/reader/layout/raster.ts";
import { upsideDown } from "../../src/reader/strips.ts";
import { linesOf, listScreen, type ScreenMachine, worn } from "../support/list-screens.ts";
import { asPng } from "../support/made-pages.ts";
import { describeWithProgram, describeWithShared, sharedBytes } from "../support/requirements.ts";

const options = { file: "screen", exhibits: [], reader: { loadAsset: loadReaderAsset } };
const open = (bytes: Uint8Array) => openSource(bytes, options);
const typed = async (machine: string, lines: string[]) =>
  linesOf(await openSource(new TextEncoder().encode(lines.join("\n")), { ...options, machine }));

const LISTINGS: Record<ScreenMachine, string[]> = {
  spectrum48: [
    '3 PRINT AT 1,0;"▘▝▀▖▌▞▛▗▚▐▜▄▙▟█ £5 © 1983"',
    "20 LET x=2^y: FOR n=1 TO 8: LET a(n)=1000 AND n>4: GO SUB 9000: NEXT n",
    '30 PRINT "two rows                                                            of spaces"',
    "40 REM it was all done on 16/11/2020",
    "60 PLOT 255,175: DRAW OVER 1;-x,-175",
    '9000 PRINT "all of a row, to the end"',
    "9010 RETURN",
  ],
  zx81: [
    '3 PRINT "{%GAME}█{%OVER}█{%10}"',
    '20 PRINT AT 0,0;"▛▀▀▀▜ ▙▄▄▄▟ ▒{GREY TOP}{GREY BOTTOM}"',
    '22 PRINT "         ▗▖          ▗▖"',
    '24 PRINT "         ▝▘          ▝▘"',
    '26 POKE F,CODE "{INVERSE GREY}"',
    "30 IF A<>0 AND B>=10 THEN GOTO 1000+INT (RND*3)",
    "40 LET A=A**2",
    "50 GOSUB 20",
  ],
  atari800: [
    '10 ? "┌──┬──┐♥♦♣♠":? "├──┼──┤●◢◣":? "└──┴──┘"',
    '20 POSITION 2,3:PRINT "{inv:PRESS START}"',
    "30 REM A ROW OF JUST THIRTY-EIGHT CELL",
    "40 DATA 104,169,0,133,203,169,6,133,204,160,0,177,203,96",
    "50 GOTO 10",
  ],
  cpc6128: [
    "10 MODE 1:BORDER 0",
    "20 ORIGIN 320,200:FOR angle=0 TO 360 STEP 10:DRAW 100*SIN(angle),100*COS(angle):NEXT",
    '30 PRINT"Quick, jumpy gophers";&FF;a$',
    "40 REM the last line",
  ],
};

describeWithProgram("convert", "a machine's LIST, blurred, skewed and saved as JPEG", () => {
  it.each(Object.keys(LISTINGS) as ScreenMachine[])("is read on the %s, which it names", async (machine) => {
    const source = await open(worn(await listScreen(machine, LISTINGS[machine]), 1));
    expect(source.machine.name).toBe(machine);
    expect(linesOf(source)).toEqual(await typed(machine, LISTINGS[machine]));
  });
});

/** As a ZX Printer gives it: three times the size, on grey paper, with each row of dots a little out of line. */
function printedOut({ png, width, height }: Awaited<ReturnType<typeof listScreen>>) {
  const { data } = decode(png);
  const pixels = new Uint8Array(width * height * 9).map((_, at) => {
    const y = Math.floor(at / (width * 9));
    const x = Math.floor(((at % (width * 3)) + Math.round(((y * Math.SQRT2) % 1) * 1.4 + Math.sin(y / 17))) / 3);
    return data[(y * width + x) * 3] < 100 ? 40 + ((y * 37) % 40) : 195;
  });
  return soften({ width: width * 3, height: height * 3, pixels });
}

describe("the ZX81's graphics", () => {
  const lines = [
    `10 PRINT "▗${"▄".repeat(30)}▖▐${"▒".repeat(30)}▌▝${"▀".repeat(30)}▘"`,
    '20 PRINT "▌{%KEEP}██▐ ▘▝▖▗▞▚"',
    '30 LET A$="{INVERSE GREY TOP} {INVERSE GREY BOTTOM} {GREY TOP} {GREY BOTTOM}"',
    "40 IF INKEY$<>A$ THEN GOTO 100",
    "50 FOR I=1 TO 8",
  ];

  it("are read in rows that have no letters, on the screen and from a printer that wobbles", async () => {
    const screen = await listScreen("zx81", lines);
    expect(linesOf(await open(screen.png))).toEqual(await typed("zx81", lines));
    const printout = await open(asPng(printedOut(screen)));
    expect(linesOf(printout)).toEqual(await typed("zx81", lines));
    expect(printout.reading.lines[0].doubts.flatMap((it) => it.alternatives)).toContain("{INVERSE GREY}");
    expect(linesOf(await open(asPng(upsideDown(printedOut(screen))))).slice(-2)).toEqual(lines.slice(-2));
  });
});

describe("pictures of a screen", () => {
  it("take once the lines that two of them show", async () => {
    const lines = [10, 20, 30, 40, 50, 60].map((number) => `${number} PRINT "line ${number}": GO SUB ${number}0`);
    const screens = [await listScreen("spectrum48", lines.slice(0, 4)), await listScreen("spectrum48", lines.slice(2))];
    const holdings = await pictureHoldings(
      screens.map(({ png }) => ({ file: "screen", bytes: png })),
      options,
    );
    expect(holdings).toHaveLength(1);
    expect((await holdings[0].open()).reading.lines.map(({ text }) => text)).toEqual(lines);
  });

  it("tell an underscore from the block below it, and keep an arrow's inverse", async () => {
    const lines = [`10 PRINT "${" _ ".padEnd(32)}███"`, '20 PRINT "{INVERSE 1}up^up{INVERSE 0}"', "30 GO TO 10"];
    const { png } = await listScreen("spectrum48", lines);
    expect(linesOf(await open(png))).toEqual(lines);
  });

  it("mark a user-defined graphic as a doubt, with one glyph for all its prints", async () => {
    const invader = [24, 60, 126, 219, 255, 36, 90, 165].map((byte, row) => `POKE USR "a"+${row},${byte}`).join(": ");
    const lines = ['10 PRINT "{UDG A} and {UDG A}"', "20 LET lives=3: LET score=0", "30 GO TO 10"];
    const { png } = await listScreen("spectrum48", lines, [`1 ${invader}: LIST 3`, "2 STOP"]);
    const [line] = (await open(png)).reading.lines;
    expect(line.text).toBe('10 PRINT "\uFFFD and \uFFFD"');
    expect(line.doubts.map(({ start }) => start)).toEqual([10, 16]);
    expect(line.cells[10].glyph).toBe(line.cells[16].glyph);
    expect(line.cells[10].glyph).not.toBe(line.cells[12].glyph);
  });
});

describeWithShared("screens as people publish them", () => {
  const sample = (name: string) => open(sharedBytes("samples/screens", name));

  it("builds the ten-liner counter to its tape's program", async () => {
    const [picture, tape] = [await sample("ten-liner-counter.png"), await sample("ten-liner-counter.tap")];
    expect(picture.program.bytes).toEqual(tape.program.bytes);
  });

  it("builds Bimmobiles but for its colour codes", async () => {
    const asShown = (line: string) => line.replaceAll("{INVERSE 1} {INVERSE 0}", "█").replace(/\{[A-Z]+ \d\}/g, "");
    expect(linesOf(await sample("bimmobiles.png"))).toEqual(linesOf(await sample("bimmobiles.tap")).map(asShown));
  });

  it("takes once the rows that Minesweeper's join repeats, and doubts every print of its graphics", async () => {
    const [picture, tape] = [await sample("minesweeper.png"), await sample("minesweeper.tap")];
    const [joined, graphics] = picture.reading.lines.slice(7);
    expect(joined.text).toBe(linesOf(tape)[7]);
    expect(joined.doubts.map(({ reason }) => reason).join()).toContain("repeats 3 rows");
    expect(graphics.doubts).toHaveLength(linesOf(tape)[8].match(/UDG/g).length);
  });

  it("doubts an inverse graphic that looks like a letter", async () => {
    const { text, doubts } = (await sample("zxfont.png")).reading.lines[5];
    expect(doubts.map(({ start }) => start)).toContain(text.indexOf('DATA "') + 'DATA "█'.length);
  });

  it("reads ZXWord's inverse text", async () => {
    const [picture, tape] = [await sample("zxword-zx81.png"), await sample("zxword-zx81.p")];
    expect(picture.machine.name).toBe("zx81");
    expect(linesOf(picture)[1]).toContain("{%DEL}");
    // The picture is of another version, which differs in line 6.
    expect(linesOf(picture).toSpliced(5, 1)).toEqual(linesOf(tape).toSpliced(5, 1));
  });
});
