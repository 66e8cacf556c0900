import { describe, expect, it } from "vitest";
import { spectrum48 } from "../../../src/machines/spectrum/definition.ts";
import { bootedMachine, runFrames, runUntil, runUntilIdle } from "../../support/machines.ts";
import { randomSpectrumLines } from "../../tokenizers/spectrum/random-lines.ts";
import { finished, program, started } from "./support.ts";

async function answered(listing: string, text: string) {
  const machine = await started(listing);
  machine.type(text);
  runUntilIdle(machine);
  return machine;
}

describe("typing into a program", () => {
  const ASCII = Array.from({ length: 95 }, (_, index) => String.fromCharCode(32 + index)).join("");

  it.each([
    ["10 INPUT a", "1100\n", { a: 1100 }],
    ["10 INPUT a", "SQR 16+INT PI\n", { a: 7 }],
    ["10 INPUT a$", "GO TO THE PRINT room\n", { a$: "GO TO THE PRINT room" }],
    ["10 INPUT LINE a$", `${ASCII}£©▞▝█\n`, { a$: `${ASCII.replace("`", "£")}£©▞▝█` }],
    ["10 INPUT a: BEEP 1,0: PAUSE 20: INPUT b", "1\n2\n", { a: 1, b: 2 }],
    ["10 PAUSE 0: LET a$=INKEY$: PAUSE 0: LET b$=INKEY$", "xx", { a$: "x", b$: "x" }],
    ['10 IF INKEY$="" THEN GO TO 10\n20 LET a$=INKEY$: INPUT b', "y7\n", { a$: "y", b: 7 }],
    ['5 LET a$=""\n10 LET a$=a$+INKEY$: IF LEN a$<5 THEN GO TO 10', "hello", { a$: "hello" }],
    ['10 IF INKEY$<>"" THEN GO TO 10\n20 IF INKEY$="" THEN GO TO 20\n30 LET a$=INKEY$', "Q", { a$: "Q" }],
    ['10 BEEP .5,0: LET a$=INKEY$: BEEP .5,0: IF a$="" THEN GO TO 10', "k", { a$: "k" }],
    ["10 POKE 23560,0\n20 LET a=PEEK 23560: IF NOT a THEN GO TO 20", "z", { a: 122 }],
    ["10 LET a=IN 65022: IF a=191 THEN GO TO 10", "s", { a: 189 }],
  ])("%j takes %j", async (listing, text, variables) => {
    expect((await answered(listing, text)).probe.variables()).toEqual(variables);
  });

  it.each([
    ["scans A to G", "3efd dbfe 2f e61f 28f7 4f 0600 c9", "d1\n", 4],
    ["watches LAST_K", "21085c 3600 7e a7 28fc 4f 0600 c9", "d1\n", 100],
    ["only counts for a second, and must not use up a key", "010000 0b 00000000 78 b1 20f7 c9", "1\n", 0],
  ])("types past machine code that %s", async (_, code, text, a) => {
    const machine = await started("10 LET a=USR 40000: INPUT b");
    for (const [offset, byte] of Buffer.from(code.replaceAll(" ", ""), "hex").entries())
      machine.poke(40000 + offset, byte);
    machine.type(text);
    runUntilIdle(machine);
    expect(machine.probe.variables()).toEqual({ a, b: 1 });
  });

  it.each([
    ["10 GO TO 10", "L BREAK into program, 10:1"],
    ["10 PAUSE 0", "L BREAK into program, 10:1"],
    ["10 PRINT 1: GO TO 10", "D BREAK - CONT repeats, 10:1"],
    ['10 LOAD ""', "D BREAK - CONT repeats, 10:1"],
    ["10 INPUT a", "H STOP in INPUT, 10:1"],
    ["10 INPUT a$", "H STOP in INPUT, 10:1"],
    ["10 INPUT LINE a$", "H STOP in INPUT, 10:1"],
  ])("breaks into %s", async (listing, report) => {
    const machine = await started(listing);
    runFrames(machine, 50);
    machine.pressBreak();
    runUntilIdle(machine, 5);
    runFrames(machine, 50);
    expect(machine.probe.status()).toMatchObject({ state: "stopped", report });
    expect(machine.probe.screenText()[23]).toBe(report);
  });

  it("gives the host's comma and cursor keys as the Spectrum's chords", async () => {
    const machine = await finished("10 INPUT a$");
    for (const hostKey of ["a", ",", "ArrowLeft", "B", "Enter"]) {
      for (const down of [true, false]) {
        for (const key of spectrum48.keyboard.chordFor(hostKey)) machine.setKey(key, down);
        runFrames(machine, 6);
      }
    }
    expect(machine.probe.variables()).toEqual({ a$: "aB," });
  });
});

describe("typing at the editor", () => {
  it.each([
    ["10 FOR i=1 TO 3: PRINT AT i,0;CHR$ (64+i): NEXT i"],
    ["10 IF a<=2 AND TOTAL<>1 THEN GO SUB 100: REM PRINT IT"],
    ['10 PRINT "IF 1 TO 2";VAL$ a$;INKEY$'],
    ["10 GO TO 5", "10 goto 5"],
    ["10 FOR i=1 TO 3", "10{FOR}i=1{TO}3"],
    ["10 PRINT 1", "10p1"],
  ])("stores %s", async (listing, keyed = listing) => {
    const machine = await bootedMachine(spectrum48);
    machine.type(`${keyed}\n`);
    runUntilIdle(machine);
    expect(machine.probe.program().bytes).toEqual(program(listing).bytes);
  });

  it("is not done with a command until that has started", async () => {
    const machine = await finished("10 LET a=1: PAUSE 50");
    machine.type("RUN\n");
    runUntil(machine, () => !machine.typing);
    expect(machine.probe.status().state).toBe("running");
  });

  it("stores what the tokenizer does, for random lines", async () => {
    const machine = await bootedMachine(spectrum48);
    const booted = machine.saveState();
    for (const { number, text, keys } of randomSpectrumLines(1982, 150)) {
      machine.restoreState(booted);
      machine.type(`${number}${keys.map((key) => ([...key].length > 1 ? `{${key}}` : key)).join("")}\n`);
      runUntilIdle(machine, 300);
      expect(machine.probe.program().bytes, text).toEqual(program(text).bytes);
    }
  }, 60_000);
});
