import { afterEach, describe, expect, it, vi } from "vitest";
import { JOYSTICK } from "../../../src/machines/machine.ts";
import { Board } from "../../../src/machines/spectrum/board.ts";
import { spectrum48 } from "../../../src/machines/spectrum/definition.ts";
import { MODELS } from "../../../src/machines/spectrum/models.ts";
import { mediumOfPrograms } from "../../../src/media/medium.ts";
import { bootedMachine, drive, firmwareFor, runFrames, runUntilIdle } from "../../support/machines.ts";
import { describeWithShared, sharedBytes, sharedText } from "../../support/requirements.ts";
import { countWaves } from "../../support/sound.ts";
import { finished, screenOf, started, startedImage } from "./support.ts";

const BUSY = `
10 FOR i=1 TO 1e9: BORDER RND*7: PRINT AT RND*20,RND*20; FLASH 1; INK RND*7;IN 255
20 BEEP .005,i-INT (i/30)*30: PLOT RND*255,RND*175: NEXT i`;

function stateOf(machine) {
  const state = structuredClone(machine.saveState());
  state.board.ram = Buffer.from(state.board.ram).toString("hex");
  return state;
}

describe("the Spectrum", () => {
  afterEach(() => vi.unstubAllGlobals());

  it.each(MODELS)("looks for traps in the opcodes that the $name's ROMs have there", (model) => {
    const opcodes = Object.entries(firmwareFor(model)).flatMap(([slot, { bytes }]) =>
      Object.values(model.traps[slot] ?? {}).map((address) => bytes[address]),
    );
    expect(new Set(opcodes)).toEqual(new Set(model.trapOpcodes));
  });

  it.each([
    [48, 65367],
    [16, 32599],
  ])("boots with %iK", async (ramKb, ramTop) => {
    const machine = await bootedMachine(spectrum48, { ramKb });
    expect(machine.probe.screenText()[23]).toBe("© 1982 Sinclair Research Ltd");
    expect(machine.peek(23730) + 256 * machine.peek(23731)).toBe(ramTop);
    expect(machine.probe.status()).toEqual({ state: "stopped", line: null, report: null });
  });

  it("makes 210 passes of an empty loop a second, and not the 216 of a machine without contention", async () => {
    const machine = await started("10 FOR i=1 TO 1e9: NEXT i");
    runFrames(machine, 50);
    const [cycles, passes] = [machine.cycles, machine.probe.variables().i];
    runFrames(machine, 500);
    const rate = ((machine.probe.variables().i - passes) * machine.cyclesPerSecond) / (machine.cycles - cycles);
    expect(rate).toBeGreaterThan(208);
    expect(rate).toBeLessThan(213);
  });

  it("ends in the same state whether drawn and heard, watched and paused, or run without WebAssembly", async () => {
    const [headless, drawn, watched] = await Promise.all([0, 1, 2].map(() => started(BUSY)));
    vi.stubGlobal("WebAssembly", undefined);
    const plain = await started(BUSY);
    Object.assign(drawn, { drawing: true, sampleRate: 44100 });
    watched.onLine = () => true;
    for (const machine of [headless, drawn, watched, plain]) runFrames(machine, 100);
    for (const machine of [drawn, watched, plain]) expect(stateOf(machine)).toEqual(stateOf(headless));
  });

  it("draws each frame as a machine that has drawn none before does", async () => {
    const machine = await started(`5 FOR i=1 TO 30: PRINT FLASH 1;i;TAB 30;i: POKE 23692,9: NEXT i${BUSY}`);
    machine.drawing = true;
    for (let frame = 0; frame < 150; frame += 3) {
      runFrames(machine, 2);
      const fresh = await spectrum48.create(firmwareFor(spectrum48), { video: "pal", ramKb: 48 });
      fresh.restoreState(machine.saveState());
      fresh.drawing = true;
      for (const each of [machine, fresh]) runFrames(each, 1);
      expect(Buffer.compare(machine.picture().pixels, fresh.picture().pixels), `frame ${frame}`).toBe(0);
    }
  });

  it("takes RND and RANDOMIZE from the seed alone", async () => {
    const run = async (seed) => (await finished("10 LET a=RND: RANDOMIZE : LET b=RND", { seed })).probe.variables();
    const [zero, one, oneAgain] = await Promise.all([0, 1, 1].map(run));
    expect(zero.a).toBeCloseTo(0.0011291504, 9);
    expect(oneAgain).toEqual(one);
    expect(one.a).not.toBe(zero.a);
    expect(one.b).not.toBe(zero.b);
  });

  it("sounds middle C for BEEP 1,0", async () => {
    const machine = await started("10 BEEP 1,0");
    machine.sampleRate = 44100;
    runUntilIdle(machine);
    const samples = machine.takeSound();
    const rises = countWaves(samples, 0.1);
    expect(Math.abs(rises - 262)).toBeLessThanOrEqual(1);
  });

  it("reads a Kempston joystick at port 31", async () => {
    const machine = await started("10 LET j=IN 31");
    machine.setJoystick(0, JOYSTICK.up | JOYSTICK.left | JOYSTICK.fire);
    runUntilIdle(machine);
    expect(machine.probe.variables().j).toBe(8 + 2 + 16);
  });
});

describeWithShared("the timing tests that were measured on real 48K machines", () => {
  afterEach(() => vi.restoreAllMocks());

  it("all pass", async () => {
    // The last two read the floating bus at ports where our printer and joystick answer, so those are unplugged.
    const { readPort } = Board.prototype;
    vi.spyOn(Board.prototype, "readPort").mockImplementation(function (port, ...rest) {
      return readPort.call(this, port & 1 ? port | 0xff : port, ...rest);
    });
    const machine = await startedImage(
      "sna",
      sharedBytes("corpus/spectrum/snapshot/chernandez-timing_tests-48k_v1.0.sna"),
    );
    runUntilIdle(machine);
    expect(screenOf(machine)).toContain("TYPE1 (Early) timings detected.");
    machine.type("\n");
    runUntilIdle(machine, 300);
    expect(screenOf(machine)).toContain("All Tests Complete 100% Pass");
  }, 60_000);
});

describeWithShared("Tenliner Othello", () => {
  it("plays the game that an independent emulator recorded", async () => {
    const golden = JSON.parse(sharedText("golden/sinclair/othello-game.json"));
    const machine = await bootedMachine(spectrum48);
    const programs = [{ name: "othello", bytes: sharedBytes("golden/sinclair/othello.program.bin") }];
    drive(machine, machine.start({ media: mediumOfPrograms(programs), realTape: false, seed: 0 }));
    const start = machine.cycles;
    const boards = new Set();
    machine.onLine = (line) => {
      // Line 4 ends the drawing of the board, whose squares lie in t(), nine to a row.
      const squares = line === 4 && machine.probe.variables()["t()"].map((square) => ".BR"[square]);
      if (squares)
        boards.add(Array.from({ length: 8 }, (_, row) => squares.slice(10 + row * 9, 18 + row * 9).join("")).join());
      return false;
    };
    for (let answer = "1\n"; runUntilIdle(machine).state === "input"; answer = "0\n") machine.type(answer);
    const goldenBoards = [golden.first_board, ...golden.moves.map((move) => move.board)];
    expect([...boards]).toEqual([...new Set(goldenBoards.map((board) => board.join()))]);
    const seconds = (machine.cycles - start) / machine.cyclesPerSecond;
    expect(screenOf(machine)).toContain("BLUE 19x44 RED");
    expect(machine.probe.status()).toEqual({ state: "stopped", line: 10, report: "0 OK, 10:3" });
    expect(machine.probe.variables()["c()"]).toEqual(golden.c);
    expect(seconds).toBeGreaterThan(835);
    expect(seconds).toBeLessThan(880);
  }, 60_000);
});
