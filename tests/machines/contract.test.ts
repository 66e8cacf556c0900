/** What `Machine` promises, on every model in the registry. */

import { createHash } from "node:crypto";
import { afterEach, describe, expect, it, vi } from "vitest";
import { MACHINES } from "../../src/machines/registry.ts";
import { mediumOfImage, mediumOfPrograms } from "../../src/media/medium.ts";
import { bootedMachine, drive, programOf, runFrames, runUntilIdle } from "../support/machines.ts";

const Z80_HANG = { code: [0xf3, 0x76], cause: "halt", offset: 1 };

/** The little that the families' BASICs say differently. `hang` runs the code at `address`. */
const FAMILIES = {
  spectrum: {
    random: "RND",
    clock: "PEEK 23672",
    stopped: /^[HL] /,
    hang: { ...Z80_HANG, address: 32000, call: "RANDOMIZE USR 32000" },
  },
  zx81: {
    random: "RND",
    clock: "PEEK 16436",
    stopped: /^D\//,
    hang: { ...Z80_HANG, address: 30000, call: "FAST\n20 RAND USR 30000" },
  },
  atari: {
    random: "RND(0)",
    clock: "PEEK(20)",
    stopped: /^Stopped/,
    hang: { code: [0x68, 0x02], cause: "jam", offset: 1, address: 1536, call: "A=USR(1536)" },
  },
  cpc: { random: "RND", clock: "TIME", stopped: /^Break/, hang: { ...Z80_HANG, address: 16384, call: "CALL 16384" } },
};

const digest = (bytes) => createHash("md5").update(bytes).digest("hex");
const stateOf = (machine) =>
  JSON.stringify(machine.saveState(), (_, value) => (value instanceof Uint8Array ? digest(value) : value));
const numbersOf = (machine) =>
  Object.fromEntries(Object.entries(machine.probe.variables()).map(([name, value]) => [name.toUpperCase(), value]));

describe.each(MACHINES)("the $name", (definition) => {
  const { random, clock, stopped, hang } = FAMILIES[definition.family];
  const DICE = `5 PRINT "DICE"\n10 LET R=${random}\n20 FOR I=1 TO 20\n30 NEXT I\n40 LET T=${clock}\n50 PRINT R`;
  const SUM = "10 INPUT A\n20 INPUT B\n30 LPRINT A+B\n40 PRINT A+B".replace(
    "LPRINT",
    definition.family === "cpc" ? "PRINT #8," : "LPRINT",
  );
  let prompt: object;

  async function booted() {
    const machine = await bootedMachine(definition, {}, prompt);
    prompt ??= machine.saveState();
    return machine;
  }

  async function loaded(media, request = {}) {
    const machine = await booted();
    drive(machine, machine.start({ media, realTape: false, seed: 0, ...request }));
    return machine;
  }

  const started = (listing: string, request = {}) =>
    loaded(mediumOfPrograms([programOf(definition, listing)]), request);

  function outcomeOf(machine) {
    const start = machine.cycles;
    const status = runUntilIdle(machine);
    return { status, cycles: machine.cycles - start, numbers: numbersOf(machine), screen: machine.probe.screenText() };
  }

  afterEach(() => vi.unstubAllGlobals());

  it("gives the same run at once and from the tape's signal", async () => {
    const [quick, slow] = [await started(DICE, { seed: 7 }), await started(DICE, { seed: 7, realTape: true })];
    expect((slow.cycles - quick.cycles) / slow.cyclesPerSecond).toBeGreaterThan(4);
    const outcome = outcomeOf(quick);
    expect(outcome.status).toMatchObject({ state: "stopped", line: 50 });
    expect(outcomeOf(slow)).toEqual(outcome);
  });

  it("takes chance and the clock from the seed alone", async () => {
    const run = async (seed: number) => outcomeOf(await started(DICE, { seed })).numbers;
    const [one, other] = [await run(1), await run(100)];
    expect(await run(1)).toEqual(one);
    expect(other.R).not.toBe(one.R);
    expect(other.T).not.toBe(one.T);
  });

  // 16384 leaves the CPC's TIME at 0, and 65537 the Spectrum's FRAMES.
  for (const format of definition.formats.filter(({ medium }) => medium === "snapshot")) {
    it.each([0, 3, 16384, 65537])(`seeds a ${format.name} only if it was built without a seed: %i`, async (seed) => {
      const image = format.read((await started(DICE, { seed })).snapshot(format.name));
      const { numbers } = outcomeOf(await loaded(mediumOfImage(image, 0), { seed: 5 }));
      expect(numbers).toEqual(outcomeOf(await started(DICE, { seed: seed || 5 })).numbers);
    });
  }

  it("types repeated keys, and holds an answer back until it is asked for", async () => {
    const machine = await started(SUM);
    expect(runUntilIdle(machine)).toEqual({ state: "input", line: 10, report: null });
    machine.type("1100\n77\n");
    expect(runUntilIdle(machine).state).toBe("stopped");
    expect(numbersOf(machine)).toEqual({ A: 1100, B: 77 });
    expect(machine.probe.printerText().trim()).toBe("1177");
    expect(machine.probe.screenText().map((row) => row.trim())).toContain("1177");
  });

  it("refuses a character, a key, a joystick and a snapshot that it lacks", async () => {
    const machine = await booted();
    expect(() => machine.type("A€")).toThrow('keyboard has no "€"');
    expect(machine.typing).toBe(false);
    expect(() => machine.setKey("META", true)).toThrow('no key "META"');
    expect(() => machine.setJoystick(definition.joystickPorts, 1)).toThrow("no joystick");
    expect(() => machine.snapshot("png")).toThrow('no snapshot format "png"');
  });

  it.each(["10 GOTO 10", "10 INPUT A"])("breaks into %j", async (listing) => {
    const machine = await started(listing);
    runFrames(machine, 30);
    machine.pressBreak();
    runFrames(machine, 100);
    expect(machine.probe.status()).toMatchObject({
      state: "stopped",
      line: 10,
      report: expect.stringMatching(stopped),
    });
  });

  it("tells of each line entered, and can pause before it", async () => {
    const machine = await started("10 LET A=1\n20 GOSUB 50\n30 GOTO 70\n40 STOP\n50 LET A=2\n60 RETURN\n70 REM");
    const lines: number[] = [];
    machine.onLine = (line) => {
      lines.push(line);
      return line === 50;
    };
    while (machine.runFrame());
    expect([lines, machine.probe.status().line, numbersOf(machine)]).toEqual([[10, 20, 50], 50, { A: 1 }]);
    runUntilIdle(machine);
    // The Spectrum's RETURN goes back into the line of the GO SUB.
    expect(lines.filter((line, index) => index < 3 || line !== 20)).toEqual([10, 20, 50, 60, 30, 70]);
  });

  it("goes on from a saved state in another machine, in the middle of a frame and of typing", async () => {
    const machine = await started(SUM);
    machine.type("12\n34\n");
    machine.onLine = (line) => line === 20;
    while (machine.runFrame());
    const saved = machine.saveState();
    const copy = structuredClone(saved);
    const outcome = outcomeOf(machine);
    expect(JSON.stringify(saved) === JSON.stringify(copy)).toBe(true);

    const other = await booted();
    other.restoreState(copy);
    expect(outcomeOf(other)).toEqual(outcome);
    expect(other.probe.printerText().trim()).toBe("46");
    expect(stateOf(other)).toBe(stateOf(machine));
  });

  it("ends in the same state drawn, heard and watched, and without WebAssembly", async () => {
    const [headless, shown] = [await started(DICE), await started(DICE)];
    vi.stubGlobal("WebAssembly", undefined);
    const plain = await started(DICE);
    Object.assign(shown, { drawing: true, sampleRate: 8000, onLine: () => true });
    for (const machine of [headless, shown, plain]) runFrames(machine, 30);
    expect([stateOf(shown), stateOf(plain)]).toEqual([stateOf(headless), stateOf(headless)]);
    expect(shown.takeSound().length / 8000).toBeCloseTo(30 / shown.framesPerSecond, 1);
    expect(new Set(shown.picture().pixels).size).toBeGreaterThan(1);
  });

  it("reads back its program and lays out its text", async () => {
    const { probe } = await started(SUM);
    const listed = (program) => definition.dialect.list(program).lines.filter((line) => /^\s*\d/.test(line));
    expect(listed(probe.program())).toEqual(listed(programOf(definition, SUM)));
    expect(probe.textLayout().firstCells).toHaveLength(probe.screenText().length);
    expect(probe.hardware().length).toBeGreaterThan(1);
  });

  it("can be probed whatever memory holds", async () => {
    const machine = await started("10 DIM A(3)");
    runUntilIdle(machine);
    for (const step of [1, 37, 255]) {
      for (let address = 0; address < 0xc000; address++) machine.poke(address, address * step + (address >> 8));
      for (const look of Object.values(machine.probe)) expect(look).not.toThrow();
      runFrames(machine, 3);
    }
  });

  it("says where its processor has hung, and is still running", async () => {
    const machine = await started(`10 ${hang.call}`);
    for (const [offset, byte] of hang.code.entries()) machine.poke(hang.address + offset, byte);
    expect(machine.probe.status().hang).toBeUndefined();
    runFrames(machine, 20);
    const address = hang.address + hang.offset;
    expect(machine.probe.status()).toMatchObject({
      state: "running",
      hang: { cause: hang.cause, address, message: expect.stringContaining(`at address ${address}`) },
    });
  });
});
