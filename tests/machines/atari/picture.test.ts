import { describe, expect, it } from "vitest";
import { atari800xl } from "../../../src/machines/atari/definition.ts";
import { runFrames } from "../../support/machines.ts";
import { boxOf, drawn, pokes, showing } from "./support.ts";

/** Sets playfields 0 to 3, the background, and then the players, each to a colour of its own. */
const COLOURS =
  "POKE 708,20:POKE 709,42:POKE 710,52:POKE 711,68:POKE 712,80:POKE 704,102:POKE 705,136:POKE 706,152:POKE 707,168";
const [PF0, PF1, PF2, PF3, BACKGROUND, P0, P1, P2] = [20, 42, 52, 68, 80, 102, 136, 152];
/** A lit pixel in high resolution has PF2's hue and PF1's luminance. */
const LIT = 58;
const LIST = "DL=PEEK(560)+256*PEEK(561):SC=PEEK(88)+256*PEEK(89)";

describe("ANTIC's modes", () => {
  // The sizes are those of the Atari BASIC Reference Manual's table of modes.
  it.each([
    [3, 8, 8, [PF0, PF1, PF2]],
    [4, 4, 4, [PF0]],
    [5, 4, 4, [PF0, PF1, PF2]],
    [6, 2, 2, [PF0]],
    [7, 2, 2, [PF0, PF1, PF2]],
    [8, 1, 1, [LIT]],
    [9, 4, 1, [81, 82, 83]],
    [11, 4, 1, [BACKGROUND | 32], 2],
    [14, 2, 1, [PF0]],
    [15, 2, 1, [PF0, PF1, PF2]],
  ])("plots in GRAPHICS %i with pixels of %i by %i", async (mode, width, height, colours, firstColour = 1) => {
    const plots = colours.map((_, index) => `COLOR ${firstColour + index}:PLOT ${5 + 2 * index},7`);
    const picture = drawn(await showing([`GRAPHICS ${mode}+16`, COLOURS, ...plots], {}, atari800xl));
    expect(colours.map((colour) => boxOf(picture, colour))).toEqual(
      colours.map((_, index) => ({ x: (5 + 2 * index) * width, y: 7 * height, width, height })),
    );
  });

  it("takes GRAPHICS 10's colours from all nine registers, one clock late", async () => {
    const picture = drawn(await showing(["GRAPHICS 10", COLOURS, "FOR I=0 TO 15:COLOR I:PLOT I,0:NEXT I"]));
    const playfields = [PF0, PF1, PF2, PF3];
    expect(Array.from({ length: 16 }, (_, pixel) => picture.at(4 * pixel + 2, 0))).toEqual(
      [P0, P1, P2, 168].concat(playfields, new Array(4).fill(BACKGROUND), playfields),
    );
    expect(boxOf(picture, P1)).toEqual({ x: 6, y: 0, width: 4, height: 1 });
  });

  const FONT = "POKE 756,64:POKE 752,1:FOR I=0 TO 7:POKE 16384+8+I,255:NEXT I";
  it.each([
    [0, 1, LIT, 8, 8],
    [1, 1, PF0, 16, 8],
    [1, 65, PF1, 16, 8],
    [2, 129, PF2, 16, 16],
    [2, 193, PF3, 16, 16],
    [12, 1, PF2, 8, 8],
    [13, 129, PF3, 8, 16],
  ])("shows a solid glyph in GRAPHICS %i, named %i", async (mode, name, colour, width, height) => {
    const lines = [`GRAPHICS ${mode}+16`, COLOURS, FONT, LIST, `POKE SC+2,0:POKE SC+3,${name}`];
    expect(boxOf(drawn(await showing(lines, {}, atari800xl)), colour)).toEqual({ x: 3 * width, y: 0, width, height });
  });

  const TOP_ROW_GLYPHS = `POKE 756,64:POKE 16384+8,255:POKE 16384+97*8,255:${LIST}:POKE SC+2,0`;
  it.each([
    ["plainly", 1, "POKE 755,2", { y: 0, height: 1 }],
    ["upside down", 1, "POKE 755,4", { y: 7, height: 1 }],
    ["inverted", 129, "POKE 755,2", { y: 1, height: 7 }],
    ["blanked and inverted", 129, "POKE 755,3", { y: 0, height: 8 }],
    ["as a descender in mode 3", 97, "POKE DL+3,67", { y: 8, height: 1 }],
  ])("shows a glyph's top row %s", async (_, name, setting, rows) => {
    const picture = drawn(await showing([COLOURS, TOP_ROW_GLYPHS, `POKE SC,${name}`, setting]));
    expect(boxOf(picture, LIT)).toEqual({ x: 0, width: 8, ...rows });
  });

  it.each([
    [33, 32, 256],
    [34, 0, 320],
    [35, -8, 336],
  ])("has the playfield's width for DMACTL %i", async (dmactl, x, width) => {
    const picture = drawn(await showing([COLOURS, `POKE 709,4:POKE 559,${dmactl}`]));
    expect(boxOf(picture, PF2)).toEqual({ x, y: 0, width, height: 192 });
  });
});

describe("fine scrolling", () => {
  it.each([0, 3, 15])("moves a line right by %i colour clocks, from one size wider", async (clocks) => {
    const lines = ["GRAPHICS 23", COLOURS, LIST, `COLOR 1:PLOT 40,0:POKE DL+3,77+16:POKE 54276,${clocks}`];
    expect(boxOf(drawn(await showing(lines)), PF0)).toEqual({ x: 2 * (40 - 16 + clocks), y: 0, width: 2, height: 2 });
  });

  it.each([0, 5])("moves a region up by %i lines, and ends it with a part of the next", async (scroll) => {
    const plots = "COLOR 1:PLOT 0,0:COLOR 2:PLOT 1,1:COLOR 3:PLOT 2,2";
    const picture = drawn(await showing(["GRAPHICS 19", COLOURS, LIST, plots, `POKE DL+3,72+32:POKE 54277,${scroll}`]));
    expect([PF0, PF1, PF2].map((colour) => boxOf(picture, colour))).toMatchObject([
      { y: 0, height: 8 - scroll },
      { y: 8 - scroll, height: scroll + 1 },
      { y: 9, height: 8 },
    ]);
  });
});

describe("interrupts and the beam", () => {
  const withDli = (code: number[]) => [
    COLOURS,
    LIST,
    pokes(1536, code),
    "POKE 512,0:POKE 513,6:POKE DL+10,130:POKE 54286,192",
  ];

  it("changes a colour at a line's edge with WSYNC", async () => {
    // PHA; LDA #200; STA WSYNC; STA COLBK; PLA; RTI
    const picture = drawn(await showing(withDli([72, 169, 200, 141, 10, 212, 141, 26, 208, 104, 64])));
    expect(boxOf(picture, 200)).toEqual({ x: -8, y: 48, width: 336, height: 168 });
  });

  it("changes a colour within the line without it", async () => {
    // PHA; LDA #200; STA COLPF2; PLA; RTI
    const picture = drawn(await showing(withDli([72, 169, 200, 141, 24, 208, 104, 64])));
    expect([picture.at(319, 46), picture.at(0, 47), picture.at(319, 47), picture.at(0, 48)]).toEqual([
      PF2,
      PF2,
      200,
      200,
    ]);
  });

  it("reads the line in VCOUNT", async () => {
    // PHA; LDA VCOUNT; STA 203; PLA; RTI
    const machine = await showing(withDli([72, 173, 11, 212, 133, 203, 104, 64]));
    runFrames(machine, 2);
    expect(machine.peek(203)).toBe((8 + 24 + 47) >> 1);
  });
});

describe("players and missiles", () => {
  const SINGLE = "GRAPHICS 23:POKE 559,62:POKE 54279,64:POKE 53277,3";
  const DOUBLE = "GRAPHICS 23:POKE 559,46:POKE 54279,64:POKE 53277,3";

  it.each([
    ["a player", SINGLE, "POKE 16384+1024+40,255:POKE 53248,60", P0, { y: 8, width: 16, height: 1 }],
    ["a wide player", SINGLE, "POKE 16384+1280+40,255:POKE 53249,60:POKE 53257,3", P1, { y: 8, width: 64, height: 1 }],
    ["a two-line player", DOUBLE, "POKE 16384+512+20,240:POKE 53248,60", P0, { y: 8, width: 8, height: 2 }],
    [
      "a delayed player",
      DOUBLE,
      "POKE 16384+512+20,240:POKE 53248,60:POKE 53276,16",
      P0,
      { y: 9, width: 8, height: 2 },
    ],
    ["a missile", SINGLE, "POKE 16384+768+40,48:POKE 53254,60:POKE 53260,16", P2, { y: 8, width: 8, height: 1 }],
    ["the fifth player", SINGLE, "POKE 16384+768+40,3:POKE 53252,60:POKE 623,16", PF3, { y: 8, width: 4, height: 1 }],
    ["a shape with no DMA", "GRAPHICS 23", "POKE 53261,128:POKE 53248,60", P0, { y: -24, width: 2, height: 240 }],
  ])("places %s", async (_, setUp, shape, colour, box) => {
    expect(boxOf(drawn(await showing([setUp, COLOURS, shape])), colour)).toEqual({ x: 24, ...box });
  });

  // Players 0 and 2 stand over stripes of playfields 0 and 2; below the stripes, player 1 overlaps player 0.
  const OVERLAP = [
    "GRAPHICS 23",
    COLOURS,
    "COLOR 1:PLOT 0,0:DRAWTO 159,0:COLOR 3:PLOT 0,1:DRAWTO 159,1",
    "POKE 53261,255:POKE 53262,255:POKE 53263,255:POKE 53248,58:POKE 53249,62:POKE 53250,98",
  ];
  // The orders are those of the Atari Hardware Manual's table for PRIOR.
  it.each([
    [1, [P0, P0, P2, P2, P0]],
    [2, [P0, P0, PF0, PF2, P0]],
    [4, [PF0, PF2, PF0, PF2, P0]],
    [8, [PF0, P0, PF0, P2, P0]],
    [0, [P0 | PF0, P0, PF0, P2 | PF2, P0]],
    [33, [P0, P0, P2, P2, P0 | P1]],
  ])("orders them by PRIOR %i", async (prior, colours) => {
    const { at } = drawn(await showing([...OVERLAP, `POKE 623,${prior}`]));
    expect([at(20, 0), at(20, 2), at(100, 0), at(100, 2), at(30, 10)]).toEqual(colours);
  });

  const hits = (machine) => Array.from({ length: 16 }, (_, index) => machine.peek(53248 + index));
  it.each([false, true])("finds collisions, with drawing %s", async (drawing) => {
    const machine = await showing([...OVERLAP, "POKE 53265,12:POKE 53253,100:POKE 53278,0"]);
    machine.drawing = drawing;
    runFrames(machine, 3);
    expect(hits(machine)).toEqual([0, 5, 0, 0, 5, 5, 5, 0, 0, 4, 0, 0, 2, 1, 0, 0]);
    machine.poke(53278, 0);
    expect(hits(machine)).toEqual(new Array(16).fill(0));
    runFrames(machine, 1);
    expect(hits(machine)[4]).toBe(5);
  });

  it.each([
    [8, "COLOR 1:PLOT 25,9", 4],
    [8, "COLOR 1:PLOT 26,9", 0],
    [9, "COLOR 15:PLOT 6,9", 0],
    [10, "COLOR 5:PLOT 5,9", 2],
    [10, "COLOR 1:PLOT 5,9", 0],
  ])("in GRAPHICS %i, after %s, has player 0 touch %i", async (mode, plot, touched) => {
    const machine = await showing([`GRAPHICS ${mode}+16`, plot, "POKE 53248,60:POKE 53261,128"]);
    runFrames(machine, 2);
    machine.poke(53278, 0);
    runFrames(machine, 2);
    expect(machine.peek(53252)).toBe(touched);
  });
});

describe("artifacts", () => {
  const LINES = ["GRAPHICS 24:POKE 710,0:POKE 709,14:COLOR 1", "PLOT 20,0:PLOT 41,0:PLOT 60,0:PLOT 61,0"];
  const huesWith = async (config) => {
    const { at } = drawn(await showing(LINES, { config }));
    return [20, 41, 60].map((x) => at(x, 0) >> 4);
  };

  it("gives lone pixels in even and odd columns two hues on NTSC, and leaves a pair white", async () => {
    const [even, odd, pair] = await huesWith({ artifacts: true });
    expect(new Set([even, odd, 0]).size).toBe(3);
    expect(pair).toBe(0);
  });

  it.each([{}, { artifacts: true, video: "pal" }])("gives none with %o", async (config) => {
    expect(await huesWith(config)).toEqual([0, 0, 0]);
  });
});
