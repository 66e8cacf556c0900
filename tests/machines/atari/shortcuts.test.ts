/** Programs that write to ANTIC and GTIA at random must not be able to tell which of the board's shortcuts are taken. */
import { describe, expect, it } from "vitest";
import { REGISTER } from "../../../src/cpu/6502/layout.ts";
import { Board } from "../../../src/machines/atari/board.ts";
import { atari800xl } from "../../../src/machines/atari/definition.ts";
import { ATARI_800XL } from "../../../src/machines/atari/models.ts";
import { firmwareFor } from "../../support/machines.ts";
import { seeded } from "../../support/wear.ts";

const [CODE, HANDLER, LIST, SCREEN, SHAPES, FONT, LOG] = [0x1000, 0x2f00, 0x3000, 0x4000, 0x6000, 0x7000, 0x8000];
const [LDA, LDA_NUMBER, LDX_NUMBER, STA, INC, DEX, BNE, JMP, RTI] = [
  0xad, 0xa9, 0xa2, 0x8d, 0xee, 0xca, 0xd0, 0x4c, 0x40,
];
const [GTIA, ANTIC] = [0xd000, 0xd400];
const SEEDS = Number(process.env.FUZZ_RUNS ?? 16);
const FRAMES = 8;

const word = (address) => [address & 0xff, address >> 8];
const store = (address, value) => [LDA_NUMBER, value, STA, ...word(address)];

function randomBoard(seed) {
  const random = seeded(seed);
  const below = (limit) => Math.floor(random() * limit);
  const oneOf = (...choices) => choices[below(choices.length)];
  const bytes = (length, oneIn) => Array.from({ length }, () => (below(oneIn) === 0 ? below(256) : 0));
  const [reads, writes] = [
    [
      (at) => [LDA, ...word(GTIA + below(16)), STA, ...word(LOG + at), ...store(GTIA + 0x1e, 0)],
      (at) => [LDA, ...word(ANTIC + oneOf(0xb, 0xf)), STA, ...word(LOG + at)],
    ],
    [
      () => store(GTIA + below(8), below(256)),
      () => store(GTIA + below(0x1d), below(256)),
      () => store(GTIA + 0x1d, oneOf(0, 1, 2, 3, 3, 3)),
      () => store(ANTIC, oneOf(0x20, 0x24, 0x2c, 0x3c, 0x2c, 0x0c) | oneOf(0, 1, 2, 2, 2, 3)),
      () => store(ANTIC + oneOf(1, 4, 5), below(16)),
      () => store(ANTIC + 7, oneOf(0, SHAPES >> 8, SHAPES >> 8)),
      () => store(ANTIC + 9, oneOf(FONT >> 8, 0xe0)),
      () => [oneOf(STA, INC), ...word(ANTIC + 0xa)],
      () => [INC, ...word(SHAPES + 0x180 + below(0x680))],
      () => [INC, ...word(FONT + below(8))],
      () => [INC, ...word(SCREEN + below(0x400))],
    ].filter(() => below(3) > 0),
  ];
  const pause = oneOf(4, 40, 255);
  const steps = Array.from({ length: 250 }, (_, at) => [
    ...oneOf(...reads, ...writes)(at),
    ...[LDX_NUMBER, 1 + below(pause), DEX, BNE, 0xfd],
  ]);
  const modeLines = Array.from({ length: 12 }, () => {
    const instruction = oneOf(0x70, 2 + below(14), 2 + below(14)) | (below(4) === 0 ? below(256) & 0xb0 : 0);
    return new Array(1 + below(4)).fill(instruction);
  });

  const board = new Board(ATARI_800XL, firmwareFor(atari800xl), {
    video: "ntsc",
    ramKb: 64,
    artifacts: seed % 4 === 0,
  });
  const put = (address, data) => data.forEach((byte, at) => void board.poke(address + at, byte));
  // The system's ROM stays on for its font, and passes every NMI on through RAM.
  put(0x200, word(HANDLER));
  put(0x222, word(HANDLER + 4));
  put(HANDLER, [INC, ...word(LOG - 1), RTI, 0x68, 0xa8, 0x68, 0xaa, 0x68, RTI]);
  put(CODE, [...steps.flat(), JMP, ...word(CODE)]);
  put(LIST, [0x70, 0x42, ...word(SCREEN + oneOf(0, 0xf00)), ...modeLines.flat(), 0x41, ...word(LIST)]);
  put(SCREEN, bytes(0x1000, oneOf(2, 20)));
  put(SHAPES, bytes(0x800, oneOf(2, 40)));
  put(FONT + 8, bytes(0x3f8, 2));
  put(GTIA, [...bytes(13, 1), ...bytes(5, 8), ...bytes(9, 1), 1, 0, 3]);
  put(ANTIC, [0x2e, 2, ...word(LIST), below(16), below(16), 0, SHAPES >> 8, 0, oneOf(FONT >> 8, 0xe0)]);
  put(ANTIC + 0xe, [0xc0]);
  board.cpu.registers[REGISTER.pc] = CODE;
  return board;
}

function stateOf(board) {
  const { memory, ...rest } = board.saveState();
  return [JSON.stringify(rest), Buffer.from(memory.ram.subarray(LOG - 1, LOG + 256)).toString("hex")];
}

describe("a program that writes to the chips at random", () => {
  it.each(Array.from({ length: SEEDS }, (_, index) => index + 1))(
    "runs and looks the same by every route (%i)",
    (seed) => {
      const [headless, drawn, plain] = [0, 1, 2].map(() => randomBoard(seed));
      drawn.drawing = true;
      plain.cpu.runFast = () => 0;
      for (let frame = 0; frame < FRAMES; frame++) {
        const boards = [headless, drawn, plain];
        // A new board has nothing in its caches.
        const fresh = frame % 4 === 3 ? randomBoard(seed) : null;
        if (fresh) {
          fresh.restoreState(headless.saveState());
          fresh.drawing = true;
          boards.push(fresh);
        }
        for (const board of boards) board.run();
        for (const board of boards.slice(1)) expect(stateOf(board), `frame ${frame}`).toEqual(stateOf(headless));
        if (fresh) expect(Buffer.compare(fresh.picture().pixels, drawn.picture().pixels), `frame ${frame}`).toBe(0);
      }
      const pc = headless.cpu.registers[REGISTER.pc];
      expect(pc < LIST || pc >= 0xc000, "it is still in its code or the NMI's").toBe(true);
    },
  );
});
