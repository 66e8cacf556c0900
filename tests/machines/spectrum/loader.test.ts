import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { Board } from "../../../src/machines/spectrum/board.ts";
import { spectrum48 } from "../../../src/machines/spectrum/definition.ts";
import { SPECTRUM_48 } from "../../../src/machines/spectrum/models.ts";
import { filesOfBlocks, recordBlock } from "../../../src/machines/spectrum/rom-tape.ts";
import { parityOf, standardBlock, writeTap } from "../../../src/media/spectrum/tap.ts";
import { tapeOfFiles } from "../../../src/media/spectrum/tape.ts";
import { writeTzx } from "../../../src/media/tape/tzx-writer.ts";
import { firmwareFor, runFrames, runUntil, runUntilIdle } from "../../support/machines.ts";
import { describeWithProgram } from "../../support/requirements.ts";
import { finished, program, screenOf, started, startedImage } from "./support.ts";

const withParity = (bytes: number[]) => Uint8Array.from([...bytes, parityOf(Uint8Array.from(bytes))]);
const word = (value: number) => [value & 0xff, value >> 8];
const blocksOf = (listing: string, changes = {}) => tapeOfFiles([{ ...program(listing), ...changes }]);

function codeBlocks(address: number, bytes: number[]) {
  const header = [0, 3, ...Buffer.from("code      "), ...word(bytes.length), ...word(address), 0, 0x80];
  return [header, [0xff, ...bytes]].map((block) => standardBlock(withParity(block)));
}

async function ranTape(blocks, options = {}) {
  const machine = await startedImage("tzx", writeTzx(blocks), options);
  runUntilIdle(machine);
  return machine;
}

describe("loading a tape", () => {
  it("gives the same run at once and at real speed", async () => {
    const listing = '10 RANDOMIZE : PRINT AT 21,0;"z";RND;" ";IN 255: FOR i=1 TO 50: NEXT i: PRINT AT 0,0;PEEK 23672';
    const machines = await Promise.all([false, true].map((realTape) => started(listing, { realTape, seed: 7 })));
    const [quick, slow] = machines.map((machine) => {
      const loadingSeconds = machine.cycles / machine.cyclesPerSecond;
      runUntilIdle(machine);
      const { ram, cpu } = machine.saveState().board;
      return { loadingSeconds, run: { ram: Buffer.from(ram).toString("hex"), cpu, screen: screenOf(machine) } };
    });
    expect(slow.loadingSeconds - quick.loadingSeconds).toBeGreaterThan(8);
    expect(slow.run).toEqual(quick.run);
    expect(quick.run.screen).toMatch(/^\d+\n{21}z0\.\d+ \d+\n\n0 OK, 10:5$/);
  });

  it.each([false, true])("gives a loader its later parts (real speed: %s)", async (realTape) => {
    const loader = blocksOf('10 PAUSE 500: LOAD ""CODE : LOAD ""');
    const blocks = [...loader, ...codeBlocks(40000, [42]), ...blocksOf("10 LET a=PEEK 40000")];
    expect((await ranTape(blocks, { realTape })).probe.variables()).toEqual({ a: 42 });
  });

  it("plays the signal to a loader in RAM, and loads the next part at once", async () => {
    // A copy of LD-BYTES 32 KB up, with its calls and jumps moved, and a stub that loads 3 bytes to 40000.
    const machine = await started("10 REM");
    const copy = Array.from({ length: 0x605 - 0x556 }, (_, offset) => machine.peek(0x556 + offset));
    for (const [offset, byte] of copy.entries()) {
      if ([0xcd, 0xd2].includes(byte) && copy[offset + 2] === 0x05) copy[offset + 2] = 0x85;
    }
    const stub = [0xdd, 0x21, ...word(40000), 0x11, 3, 0, 0x3e, 0x99, 0x37];
    const timing = { pilotPulse: 2168, pilotCount: 3223, firstSyncPulse: 667, secondSyncPulse: 735 };
    const data = withParity([0x99, 7, 8, 9]);
    const blocks = [
      ...blocksOf(`10 LOAD ""CODE : RANDOMIZE USR ${0x8556 - stub.length}: LOAD ""`),
      ...codeBlocks(0x8556 - stub.length, [...stub, ...copy]),
      { kind: "turbo", ...timing, zeroPulse: 800, onePulse: 1600, usedBits: 8, pauseMs: 1000, data },
      ...blocksOf("10 LET a=PEEK 40002"),
    ];
    const loaded = await ranTape(blocks);
    expect(loaded.probe.variables()).toEqual({ a: 9 });
    expect(loaded.cycles / loaded.cyclesPerSecond).toBeLessThan(10);
  });

  it("starts a program that was saved without auto-start, and keeps its variables", async () => {
    const variables = Uint8Array.from([0x61, 0, 0, 5, 0, 0]);
    expect(screenOf(await ranTape(blocksOf("10 PRINT a", { autoStart: null, variables })))).toMatch(/^5\n/);
  });

  it("starts the entry chosen, at its own line", async () => {
    const blocks = [...blocksOf("10 LET a=1"), ...blocksOf("10 LET b=2\n20 LET c=3", { autoStart: 20 })];
    expect((await ranTape(blocks, { entry: 1 })).probe.variables()).toEqual({ c: 3 });
  });

  it("loads a tape that holds only code", async () => {
    expect((await ranTape(codeBlocks(22528, [16]))).peek(22528)).toBe(16);
  });

  it.each([false, true])("lets the ROM refuse a damaged later part (real speed: %s)", async (realTape) => {
    const code = codeBlocks(40000, [1, 2]);
    code[1].data[1] ^= 0x10;
    const machine = await ranTape([...blocksOf('10 LOAD ""CODE'), ...code], { realTape });
    expect(machine.probe.status().report).toBe("R Tape loading error, 10:1");
  });

  it.each([
    [48, 41476],
    [16, 8708],
  ])("knows exactly how much a %iK machine can load", async (ramKb, room) => {
    const ofSize = (size: number) => {
      const bytes = new Uint8Array(size).fill(0x78);
      bytes.set([0, 1, ...word(size - 4), 0xea]);
      bytes[size - 1] = 0x0d;
      return { name: "big", bytes };
    };
    const reportOfLoading = async (size: number) => {
      const tape = writeTap([...blocksOf("10 STOP"), ...tapeOfFiles([ofSize(size)])]);
      const machine = await startedImage("tap", tape, { config: { ramKb } });
      runUntilIdle(machine);
      for (const command of ["NEW\n", 'LOAD ""\n']) {
        machine.type(command);
        runUntilIdle(machine);
      }
      return machine.probe.status().report;
    };
    expect([await reportOfLoading(room), await reportOfLoading(room + 1)]).toEqual([
      "0 OK, 1:1",
      "4 Out of memory, 0:1",
    ]);
    expect(spectrum48.tooBig(ofSize(room), { ramKb })).toBeNull();
    expect(spectrum48.tooBig(ofSize(room + 1), { ramKb })).toContain(`can load ${room}`);
  });
});

describe("saving to tape", () => {
  it("keeps what a program saves, and gives it back to VERIFY and LOAD", async () => {
    const listing =
      '10 DIM a(2): LET a(2)=9: SAVE "scores" DATA a(): VERIFY "" DATA a(): LOAD "" DATA b(): SAVE "me" LINE 20\n20 PRINT b(2)';
    const machine = await started(listing);
    machine.type("\n\n");
    expect(runUntilIdle(machine).report).toBe("0 OK, 20:1");
    const files = machine.savedFiles();
    expect(files.map(({ name }) => name)).toEqual(["scores.tap", "me.tap"]);
    const reloaded = await startedImage("tap", files[1].bytes);
    runUntilIdle(reloaded);
    expect(reloaded.probe.screenText()[0]).toBe("9");
  });

  it("keeps every one of thousands of files", () => {
    // Through the ROM these would take hours of the machine's time, so its trap is sprung directly.
    const board = new Board(SPECTRUM_48, firmwareFor(spectrum48), 48);
    Object.assign(board.cpu, { a: 0, ix: 40000, de: 17 });
    for (let file = 1; file <= 2500; file++) {
      board.memory.set(Buffer.from(`${file}`.padEnd(10)), 40001);
      recordBlock(board);
    }
    const files = filesOfBlocks(board.cassette.state.saved);
    expect([files.length, files.at(-1).name]).toEqual([2500, "2500.tap"]);
  });
});

describe.each(["sna", "z80"])("a %s snapshot", (name) => {
  it.each([
    ["10 INPUT a: PRINT a", "input", "4\n"],
    ["10 PAUSE 0: PRINT INKEY$", "input", "4"],
    ["10 LET a=4", "stopped", "PRINT a\n"],
  ])("of %s resumes where it was", async (waiting, state, text) => {
    const machine = await startedImage(name, (await finished(waiting)).snapshot(name));
    runFrames(machine, 2);
    expect(machine.probe.status().state).toBe(state);
    machine.type(text);
    runUntil(machine, () => machine.probe.screenText()[0] === "4", 2);
  });
});

describeWithProgram("snapconv", "our snapshots in Fuse's converter", () => {
  it.each([
    ["sna", "z80"],
    ["z80", "sna"],
  ])("go from %s to %s and still run", async (from, to) => {
    const folder = mkdtempSync(join(tmpdir(), "typein-"));
    try {
      writeFileSync(join(folder, `in.${from}`), (await started("10 PRINT 6*7")).snapshot(from));
      execFileSync("snapconv", [`in.${from}`, `out.${to}`], { cwd: folder, stdio: "ignore" });
      const machine = await startedImage(to, new Uint8Array(readFileSync(join(folder, `out.${to}`))));
      runUntilIdle(machine);
      expect(machine.probe.screenText()[0]).toBe("42");
    } finally {
      rmSync(folder, { recursive: true });
    }
  });
});
