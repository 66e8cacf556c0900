import { afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { Cpu6502 } from "../../../src/cpu/6502/cpu.ts";
import { findStatementStart } from "../../../src/machines/atari/basic-watch.ts";
import { atari800, atari800xl } from "../../../src/machines/atari/definition.ts";
import { JOYSTICK } from "../../../src/machines/machine.ts";
import {
  bootedMachine,
  drive,
  firmwareFor,
  programOf,
  runFrames,
  runUntil,
  runUntilIdle,
  startedMachine,
} from "../../support/machines.ts";
import { drawn, numbered, pokes, printed, ran, showing } from "./support.ts";

describe.each([atari800, atari800xl])("BASIC's state on the $name", (definition) => {
  it.each([
    [["A=1", "END", "A=2"], { state: "stopped", line: 20, report: null }],
    [["A=1", "A=2"], { state: "stopped", line: 20, report: null }],
    [["STOP", "REM"], { state: "stopped", line: 10, report: "Stopped at line 10" }],
    [["GRAPHICS 23", "GOTO 5"], { state: "error", line: 20, explanation: "the line to go to does not exist" }],
    [["TRAP 20:X=1/0", '? "ERROR- 5 AT LINE 10"'], { state: "stopped", report: null }],
    [["REM", "INPUT A"], { state: "input", line: 20, report: null }],
    [['OPEN #1,4,0,"K:":GET #1,K'], { state: "input", line: 10 }],
  ])("after %j is %j", async (lines, status) => {
    expect((await ran(lines, {}, definition)).probe.status()).toMatchObject(status);
  });

  it("is running while the program polls, until BREAK", async () => {
    const machine = await startedMachine(definition, "10 IF PEEK(764)=255 THEN 10");
    runFrames(machine, 30);
    expect(machine.probe.status()).toEqual({ state: "running", line: 10, report: null });
    machine.pressBreak();
    expect(runUntilIdle(machine).report).toBe("Stopped at line 10");
  });

  it("types every key in its own case, repeats included", async () => {
    const machine = await ran(
      ["DIM A$(60):INPUT A$:POKE 764,255:FOR I=1 TO 300:NEXT I:POKE 764,255:INPUT B"],
      {},
      definition,
    );
    const text = "1100 aA zz !\"#$%&'@()<>-_=|;:+\\*^,[.]/? ♥♦♠█";
    machine.type(`${text}\n77\n`);
    expect(runUntilIdle(machine).state).toBe("stopped");
    expect(machine.probe.variables()).toMatchObject({ A$: text.replace("█", " "), B: 77 });
    expect([machine.peek(702), machine.peek(694)]).toEqual([64, 0]);
  });
});

describe("the probe", () => {
  it("reads variables of each kind", async () => {
    const machine = await ran(['DIM S$(9),V(2),M(1,2):S$="Hi":V(2)=-1.5:M(1,0)=3:M(0,2)=4:X=1E+20', "END:DIM U(1)"]);
    const matrix = [
      [0, 0, 4],
      [3, 0, 0],
    ];
    expect(machine.probe.variables()).toEqual({ S$: "Hi", "V()": [0, 0, -1.5], "M()": matrix, X: 1e20 });
  });

  // The machine is asked, since a user's own build can be any BASIC, and can be put in any slot.
  it.each(["altirra-basic.custom-0123abcd", "atari-basic-c.custom-0123abcd"])(
    "reads a matrix under %s",
    async (name) => {
      const { os, basic } = firmwareFor(atari800);
      const machine = await atari800.create({ os, basic: { ...basic, name } }, { video: "ntsc", ramKb: 48 });
      drive(machine, machine.boot());
      const known = await bootedMachine(atari800);
      expect([machine.cycles, machine.probe.screenText()]).toEqual([known.cycles, known.probe.screenText()]);
      machine.type("DIM M(1,2):M(1,0)=3:M(0,2)=4\n");
      runUntilIdle(machine);
      expect(JSON.stringify(machine.probe.variables())).toBe('{"M()":[[0,0,4],[3,0,0]]}');
    },
  );

  it.each([
    [1, 24, "HELLO", 16],
    [2, 14, "HELLO", 16],
    [12, 24, "HELLO", 8],
    [13, 14, "HELLO", 8],
  ])("reads the text of GRAPHICS %i and its window", async (mode, rows, text, cellWidth) => {
    const { probe } = await showing([`GRAPHICS ${mode}:? #6;"${text}":? "WINDOW"`], {}, atari800xl);
    const screen = probe.screenText();
    expect([screen.length, screen[0], screen.at(-4)]).toEqual([rows, text, "  WINDOW"]);
    expect(probe.textLayout().firstCells[0]).toMatchObject({ x: 8, y: 24, width: cellWidth });
    expect(probe.textLayout().firstCells.at(-4)).toEqual({ x: 8, y: 184, width: 8, height: 8 });
  });

  it("reads inverse and coloured letters as letters", async () => {
    const { probe } = await showing(['GRAPHICS 2:? #6;"red";CHR$(193):? CHR$(193);CHR$(160);CHR$(226)']);
    expect([probe.screenText()[0], probe.screenText()[10]]).toEqual(["REDA", "  A b"]);
  });

  it("lists the display list and the colours", async () => {
    const [list, colours] = (await showing(["POKE 39978,130:POKE 710,66"])).probe.hardware();
    expect(list.rows.map(({ value }) => value)).toEqual([
      "3 × 8 blank",
      "mode 2 (GRAPHICS 0), screen at $9C40",
      "4 × mode 2 (GRAPHICS 0)",
      "mode 2 (GRAPHICS 0), DLI",
      "18 × mode 2 (GRAPHICS 0)",
      "wait for the next frame, at $9C20",
    ]);
    expect(colours.rows[6]).toMatchObject({ label: "710 COLPF2", value: expect.stringMatching(/^66;/) });
  });

  it("finds where a statement starts in Atari's own BASIC, and refuses another ROM", () => {
    // The instructions at EXECNS in The Atari BASIC Source Book.
    const atarisOwn = [0xb0, 0x1c, 0xb1, 0x8a, 0x85, 0xa7, 0x98, 0xc8, 0xb1, 0x8a, 0xc8, 0x84, 0xa8];
    expect(findStatementStart(Uint8Array.from(atarisOwn))).toBe(0xa002);
    expect(() => findStatementStart(new Uint8Array(8192))).toThrow(/not Atari BASIC/);
  });
});

describe("the controls", () => {
  it("reads four joysticks and the paddles on the 800", async () => {
    const machine = await showing(["REM"]);
    const { up, down, left, right, fire } = JOYSTICK;
    for (const [port, held] of [up, down + fire, left, right].entries()) machine.setJoystick(port, held);
    machine.setPaddle(5, 100);
    runFrames(machine, 3);
    const read = (first) => [0, 1, 2, 3].map((index) => machine.peek(first + index));
    expect([read(632), read(644), read(628)]).toEqual([
      [14, 13, 11, 7],
      [1, 0, 1, 1],
      [228, 100, 228, 228],
    ]);
  });

  it("reads the console keys, and a key while it is held", async () => {
    const machine = await showing(["REM"]);
    for (const key of ["START", "SHIFT", "A"]) machine.setKey(key, true);
    runFrames(machine, 2);
    expect([53279, 764, 53775].map((address) => machine.peek(address))).toEqual([6, 127, 243]);
  });

  it("moves the cursor with Up while the joystick is held", async () => {
    const machine = await ran(["REM"]);
    const row = machine.peek(84);
    machine.setJoystick(0, JOYSTICK.up);
    for (const key of atari800.keyboard.chordFor("ArrowUp")) machine.setKey(key, true);
    runFrames(machine, 5);
    expect([machine.peek(84), machine.peek(632)]).toEqual([row - 1, 14]);
  });

  it.each([
    ["PEEK(764)", "POKE 764,255"],
    ["PEEK(764)", "REM"],
    ["PEEK(53769)", "REM"],
  ])("types for a program that polls %s and then does %s", async (source, after) => {
    const machine = await startedMachine(
      atari800,
      numbered([`K=${source}:IF K<>63 AND K<>21 OR K=L THEN 10`, `? K:L=K:${after}`, "GOTO 10"]),
    );
    machine.type("AB");
    runUntil(machine, () => !machine.typing, 5);
    runFrames(machine, 5);
    expect(printed(machine)).toEqual(["63", "21"]);
  });
});

describe("memory", () => {
  // An 800 with BASIC and no DOS has RAMTOP 160.
  it.each([
    [48, 160],
    [32, 128],
    [16, 64],
  ])("has %i KB, and a program that tooBig allows loads", async (ramKb, pages) => {
    const config = { ramKb, video: "ntsc" };
    const listing = (count) => numbered(["? PEEK(106):END", ...new Array(count).fill(`REM ${"X".repeat(194)}`)]);
    const count = Math.floor((pages * 256 - 3100) / 200);
    expect(atari800.tooBig(programOf(atari800, listing(count)), config)).toBeNull();
    expect(atari800.tooBig(programOf(atari800, listing(count + 1)), config)).toMatch(/has room for/);
    const machine = await startedMachine(atari800, listing(count), { config });
    runUntilIdle(machine);
    expect(printed(machine)).toEqual([`${pages}`]);
    await expect(startedMachine(atari800, listing(count + 8), { config })).rejects.toThrow(
      /did not load.*(out of memory|too big)/,
    );
  });

  it("switches the XL's ROMs by PORTB", async () => {
    const machine = await bootedMachine(atari800xl);
    const addresses = [0x5000, 0xa000, 0xc800, 0xe456];
    const read = () => addresses.map((address) => machine.peek(address));
    const rom = read();
    machine.poke(54017, 0xfe);
    for (const address of addresses) machine.poke(address, 0x5a);
    expect(read()).toEqual([0x5a, 0x5a, 0x5a, 0x5a]);
    machine.poke(54017, 0x7d);
    machine.poke(0xe456, 0);
    expect(read()).toEqual([expect.toSatisfy((byte) => byte !== 0x5a), ...rom.slice(1)]);
    machine.restoreState(machine.saveState());
    machine.poke(54017, 0xfe);
    expect(read()).toEqual([0x5a, 0x5a, 0x5a, 0x5a]);
  });
});

describe("a run is repeatable", () => {
  afterEach(() => vi.unstubAllGlobals());

  // A DLI with WSYNC, a timer's IRQ, scrolling, a font in RAM, moving players, collisions and RANDOM, in each mode.
  const BUSY = numbered([
    pokes(1536, [72, 173, 10, 210, 141, 10, 212, 141, 26, 208, 104, 64, 230, 203, 104, 64]),
    "POKE 512,0:POKE 513,6:POKE 528,12:POKE 529,6:SOUND 0,200,10,8:POKE 16,193:POKE 53774,193",
    "FOR M=0 TO 11:GRAPHICS M:DL=PEEK(560)+256*PEEK(561):SC=PEEK(88)+256*PEEK(89):POKE DL+9,PEEK(DL+9)+176",
    "POKE 559,46:POKE 54279,64:POKE 53277,3:POKE 54286,192:POKE 704,66:IF M=1 THEN POKE 756,64",
    "FOR I=1 TO 5:R=PEEK(53770):POKE 53248,50+R/2:POKE 16916+R/4,R:POKE 16384+R,R:POKE SC+R,R:POKE SC+R/2,255",
    "POKE 54276,R:H=H+R*PEEK(53252):POKE 53278,0:NEXT I:NEXT M:GOTO 30",
  ]);
  const FRAMES = 400;

  async function stateAfter(prepare) {
    const machine = await startedMachine(atari800, BUSY);
    prepare(machine);
    runFrames(machine, FRAMES);
    const { H, M } = machine.probe.variables();
    expect([H > 0, M > 0, machine.probe.status().report]).toEqual([true, true, null]);
    return JSON.stringify([machine.cycles, machine.saveState()]);
  }

  it("is the same drawn, heard, watched, paused, without WebAssembly, and on the plain interpreter alone", async () => {
    const headless = await stateAfter(() => {});
    const same = async (prepare) => (await stateAfter(prepare)) === headless;
    expect(await same((machine) => Object.assign(machine, { drawing: true, sampleRate: 44_100 }))).toBe(true);
    expect(await same((machine) => Object.assign(machine, { onLine: () => true }))).toBe(true);
    vi.stubGlobal("WebAssembly", undefined);
    expect(await same(() => {})).toBe(true);
    const { runFast } = Cpu6502.prototype;
    onTestFinished(() => void Object.assign(Cpu6502.prototype, { runFast }));
    Cpu6502.prototype.runFast = () => 0;
    expect(await same(() => {})).toBe(true);
  });

  it.each([false, true])("draws from its caches what a new machine draws (artifacts %s)", async (artifacts) => {
    const machine = await startedMachine(atari800, BUSY, { config: { artifacts } });
    machine.drawing = true;
    for (let frame = 0; frame < FRAMES; frame += 20) {
      runFrames(machine, 19);
      const fresh = await bootedMachine(atari800, { artifacts });
      fresh.restoreState(structuredClone(machine.saveState()));
      fresh.drawing = true;
      for (const each of [machine, fresh]) runFrames(each, 1);
      expect(Buffer.compare(fresh.picture().pixels, machine.picture().pixels), `frame ${frame}`).toBe(0);
      expect(fresh.probe.variables()).toEqual(machine.probe.variables());
    }
  });

  it("is the same however it was loaded, and differs with the seed", async () => {
    const outcome = async (request) => {
      const machine = await startedMachine(
        atari800,
        "10 FOR I=1 TO 99:S=S+RND(0):NEXT I:T=PEEK(20):V=PEEK(54283):F=FRE(0)",
        request,
      );
      const start = machine.cycles;
      runUntilIdle(machine);
      return {
        ...machine.probe.variables(),
        cycles: machine.cycles - start,
        picture: Buffer.from(drawn(machine).pixels).toString("hex"),
      };
    };
    const atOnce = await outcome({});
    expect(await outcome({ realTape: true })).toEqual(atOnce);
    expect((await outcome({ seed: 1 })).S).not.toBe(atOnce.S);
  });

  it("goes back to a saved state, with its open files and typing", async () => {
    const machine = await ran(['OPEN #1,8,0,"D:F":? #1;1:INPUT A:? #1;A:CLOSE #1:LPRINT A']);
    machine.type("123\n");
    runFrames(machine, 5);
    const saved = machine.saveState();
    const finish = () => [runUntilIdle(machine), machine.cycles, machine.savedFiles(), machine.probe.printerText()];
    const first = JSON.stringify(finish());
    machine.restoreState(saved);
    expect(JSON.stringify(finish()) === first).toBe(true);
    expect(machine.probe.printerText()).toBe("123\n");
  });
});
