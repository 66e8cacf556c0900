import { describe, expect, it } from "vitest";
import { Board } from "../../../src/machines/spectrum/board.ts";
import { SPECTRUM_48 } from "../../../src/machines/spectrum/models.ts";

/** A board with no ROM, about to run some code at a given time in the frame. */
function boardAt(t: number, code: number[], registers = {}) {
  const board = new Board(SPECTRUM_48, { rom: { name: "blank", bytes: new Uint8Array(0x4000) } }, 48);
  Object.assign(board.cpu, { t, pc: 0x8000, ...registers });
  board.memory.set(code, board.cpu.pc);
  board.traps.set(board.cpu.pc + code.length, () => true, "rom");
  // EX AF,AF' is one of the instructions that look for traps.
  board.memory[board.cpu.pc + code.length] = 0x08;
  return board;
}

function cpuAfter(t: number, code: number[], registers = {}) {
  const board = boardAt(t, code, registers);
  board.run();
  return board.cpu;
}

const LD_A_HL = [0x7e];
const IN_A_C = [0xed, 0x78];

// The figures are those of the comp.sys.sinclair FAQ, for a 48K machine.
describe("contention", () => {
  const delayAt = (t: number, hl = 0x4000) => cpuAfter(t - 4, LD_A_HL, { hl }).t - t - 3;

  it("holds 4000-7FFF for 6, 5, 4, 3, 2, 1, 0, 0 from T-state 14335", () => {
    expect(Array.from({ length: 11 }, (_, step) => delayAt(14334 + step))).toEqual([0, 6, 5, 4, 3, 2, 1, 0, 0, 6, 5]);
    expect([0x3fff, 0x7fff, 0x8000].map((hl) => delayAt(14335, hl))).toEqual([0, 6, 0]);
  });

  it("stops for the border at the end of each line and below the display", () => {
    const starts = [120, 128, 224, 191 * 224, 192 * 224];
    expect(starts.map((offset) => delayAt(14335 + offset))).toEqual([6, 0, 6, 6, 0]);
  });

  it("holds each idle T-state while I points at the display", () => {
    const INC_BC = [0x03];
    expect([0x3f, 0x40].map((i) => cpuAfter(14331, INC_BC, { i }).t - 14331)).toEqual([6, 12]);
  });

  it.each([
    ["N:4", 0x00ff, 4],
    ["N:1 C:3", 0x00fe, 9],
    ["C:1 C:3", 0x40fe, 10],
    ["C:1 C:1 C:1 C:1", 0x40ff, 16],
  ])("times a port cycle as %s", (_, bc, length) => {
    expect(cpuAfter(14335 - 8, IN_A_C, { bc }).t - 14335).toBe(length);
  });
});

describe("the ports", () => {
  it("float with the two cells that the ULA is fetching", () => {
    const readAt = (t: number) => {
      const board = boardAt(t - 11, IN_A_C, { bc: 0xff });
      board.memory.set([1, 2, 3], 0x4000);
      board.memory.set([11, 12, 13], 0x5800);
      board.memory[0x4100] = 21;
      board.run();
      return board.cpu.a;
    };
    const expected = [255, 1, 11, 2, 12, 255, 255, 255, 255, 3, 13];
    expect(expected.map((_, step) => readAt(14337 + step))).toEqual(expected);
    expect([readAt(14338 + 128), readAt(14338 + 224)]).toEqual([255, 21]);
  });

  it("give the keys of every half-row that is selected", () => {
    const read = (bc: number) => {
      const board = boardAt(100, IN_A_C, { bc });
      board.keys.hold(["A", "T", "B"]);
      board.run();
      return board.cpu.a;
    };
    expect([0xfdfe, 0xfbfe, 0xf9fe, 0xfefe].map(read)).toEqual([190, 175, 174, 191]);
  });
});

describe("the interrupt", () => {
  it.each([
    [31, 0x8000 - 2],
    [32, 0x8000],
  ])("lasts 32 T-states: at %i", (t, sp) => {
    const board = boardAt(t, [0x00], { iff1: true, im: 1, sp: 0x8000 });
    board.run();
    expect(board.cpu.sp).toBe(sp);
  });
});

describe("the picture", () => {
  function drawn(board: Board) {
    board.drawing = true;
    while (!board.run());
    return (x: number, y: number) => board.video.pixels[y * 320 + x];
  }
  const HALT = 0x76;

  it("changes the border where the beam is", () => {
    const pixel = drawn(boardAt(14336 - 224 + 40 - 8, [0xd3, 0xfe, HALT], { a: 2 }));
    expect([pixel(319, 22), pixel(32 + 79, 23), pixel(32 + 80, 23), pixel(0, 24)]).toEqual([0, 0, 2, 2]);
  });

  it("changes an attribute between two lines of its cell", () => {
    const pixel = drawn(boardAt(14336 + 3 * 224 + 150, [0x77, HALT], { a: 0x60, hl: 0x5800 }));
    expect([0, 3, 4, 7].map((line) => pixel(32, 24 + line))).toEqual([0, 0, 12, 12]);
  });

  it.each([0, 7, 8, 63, 64, 191])("shows a write to line %i in this frame only if it beats the beam", (line) => {
    const hl = 0x4000 + (line >> 6) * 2048 + (line & 7) * 256 + ((line >> 3) & 7) * 32;
    const pixels = [-20, 20].map((lead) => {
      const board = boardAt(14336 + line * 224 + lead, [0x77, HALT], { a: 0x80, hl });
      board.memory.fill(7, 0x5800, 0x5b00);
      return drawn(board)(32, 24 + line);
    });
    expect(pixels).toEqual([7, 0]);
  });

  it("swaps ink and paper every 16 frames for FLASH", () => {
    const board = boardAt(100, [HALT]);
    board.memory[0x4000] = 0x80;
    board.memory[0x5800] = 0x80 | (6 << 3) | 1;
    const frames = Array.from({ length: 33 }, () => {
      const pixel = drawn(board);
      return `${pixel(32, 24)}${pixel(33, 24)}`;
    });
    expect(frames).toEqual([...new Array(16).fill("16"), ...new Array(16).fill("61"), "16"]);
  });
});
