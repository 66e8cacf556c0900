import { describe, expect, it } from "vitest";
import type { Machine } from "../../../src/machines/machine.ts";
import { zx81 } from "../../../src/machines/zx81/definition.ts";
import { zx81Characters } from "../../../tokenizers/zx81/characters.ts";
import { bootedMachine, programOf, runFrames, runUntil, runUntilIdle } from "../../support/machines.ts";
import { randomZx81Lines } from "../../tokenizers/zx81/random-lines.ts";
import { started } from "./support.ts";

function enter(machine: Machine, text: string) {
  machine.type(text);
  return runUntilIdle(machine);
}

describe("keying lines into the ZX81's editor", () => {
  it("stores the tokenizer's bytes for random lines", async () => {
    const machine = await bootedMachine(zx81);
    const empty = machine.saveState();
    for (const { number, text, keys } of randomZx81Lines(81, 300)) {
      machine.restoreState(empty);
      const keyed = keys.map((key) => (key === '""' ? "{QUOTE}" : key.length > 1 ? `{${key}}` : key));
      enter(machine, `${number}${keyed.join("")}\n`);
      expect(machine.probe.program().bytes, text).toEqual(programOf(zx81, text).bytes);
    }
  });

  it.each([
    "10 IF A<=2 AND NOT B THEN PRINT AT 1,2;INT (RND*PI)**2",
    "10 FOR I=1 TO TOTAL STEP ABS POINT",
    '10 PRINT "GO TO ""PI"" <> 1"',
    '10 IF INKEY$="" THEN GOTO 10',
    "10 REM PRINT THEN STOP",
    "10 LPRINT CHR$ CODE A$( TO LEN A$)",
  ])("finds the keyword keys in %s", async (line) => {
    const machine = await bootedMachine(zx81);
    enter(machine, `${line.toLowerCase()}\n`);
    expect(machine.probe.program().bytes).toEqual(programOf(zx81, line).bytes);
  });

  it("enters every character, plain, inverse and graphic", async () => {
    const codes = Array.from({ length: 128 }, (_, index) => index + (index & 0x40));
    const machine = await bootedMachine(zx81);
    enter(machine, `1 REM X${codes.map((code) => zx81Characters.text(code)).join("")}\n`);
    expect([...machine.probe.program().bytes.slice(6, -1)]).toEqual(codes);
  });

  it("gives the word on each legend for its presses", async () => {
    const machine = await bootedMachine(zx81);
    const empty = machine.saveState();
    const legends = zx81.keyboard.rows.flat().flatMap((key) => key.legends ?? []);
    const keywords = Array.from({ length: 256 }, (_, code) => zx81Characters.keyword(code));
    expect(legends.map(({ text }) => text)).toEqual(expect.arrayContaining(keywords.filter(Boolean)));
    for (const { text, presses } of legends.filter((legend) => keywords.includes(legend.text))) {
      machine.restoreState(empty);
      for (const chord of presses) {
        for (const down of [true, false]) {
          for (const key of chord) machine.setKey(key, down);
          runFrames(machine, 12);
        }
      }
      expect(machine.peek(machine.peek(16404) + 256 * machine.peek(16405)), text).toBe(keywords.indexOf(text));
    }
  });
});

describe.each(["SLOW", "FAST"])("typing in %s", (mode) => {
  it("keeps a repeated key", async () => {
    const machine = await bootedMachine(zx81);
    enter(machine, `${mode}\nPRINT 1100\n`);
    expect(machine.probe.screenText()[0]).toBe("1100");
  });

  it("holds answers back while the program is busy or pauses", async () => {
    const machine = await started(
      `1 ${mode}\n10 FOR I=1 TO 100\n20 NEXT I\n30 INPUT A\n40 PAUSE 50\n50 INPUT A$\n60 INPUT B`,
      { config: { ramKb: 1 } },
    );
    expect(enter(machine, "2*1100\nAA TO  BB\n")).toMatchObject({ state: "input", line: 60 });
    expect(machine.probe.variables()).toMatchObject({ A: 2200, A$: "AA TO  BB" });
  });

  it.each([
    ["INKEY$", '20 IF INKEY$<>"" THEN GOTO 20\n30 IF INKEY$="" THEN GOTO 30\n40 LET A$=A$+INKEY$'],
    ["a loop that awaits no release", "20 LET A$=A$+INKEY$"],
    ["PAUSE", "20 PAUSE 4E4\n40 LET A$=A$+INKEY$"],
  ])("feeds %s each key once", async (_, reader) => {
    const machine = await started(`1 ${mode}\n10 LET A$=""\n${reader}\n50 IF LEN A$<5 THEN GOTO 20`);
    expect(enter(machine, "AAB+1").state).toBe("stopped");
    expect(machine.probe.variables().A$).toBe("AAB+1");
  });

  it.each([
    ["10 GOTO 10", "D/10"],
    ["10 INPUT A$", "D/10"],
    ["10 INPUT A", "D/10"],
    ["10 PAUSE 4E4\n20 GOTO 10", "D/20"],
  ])("breaks into %j", async (listing, report) => {
    const machine = await started(`1 ${mode}\n${listing}`);
    runFrames(machine, 30);
    machine.pressBreak();
    runUntil(machine, () => machine.probe.status().report !== null, 5);
    expect(machine.probe.status()).toMatchObject({ state: "stopped", report });
  });

  it("breaks into a PAUSE that has only just begun", async () => {
    const machine = await started(`1 ${mode}\n10 PAUSE 4E4\n20 GOTO 10`);
    runUntilIdle(machine);
    machine.pressBreak();
    runUntil(machine, () => machine.probe.status().report !== null, 5);
    expect(machine.probe.status().report).toBe("D/20");
  });
});

describe("typing for programs that read LAST_K", () => {
  it("serves PEEK", async () => {
    const machine = await started("10 LET K=PEEK 16421\n20 IF K=255 THEN GOTO 10");
    enter(machine, "A");
    expect(machine.probe.variables().K).toBe(0xfd);
  });

  it("serves machine code", async () => {
    // LD BC,(LAST_K); INC C; JR Z,$-7; RET
    const machine = await started("1 REM {$ED}{$4B}{$25}{$40}{$0C}{$28}{$F9}{$C9}\n10 LET K=USR 16514");
    enter(machine, "A");
    expect(machine.probe.variables().K).toBe(0xfdfe);
  });
});
