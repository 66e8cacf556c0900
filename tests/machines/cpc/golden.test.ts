import { createHash } from "node:crypto";
import { describe, expect, it } from "vitest";
import { diskOfFiles } from "../../../src/media/cpc/amsdos-disk.ts";
import { FILE_TYPE } from "../../../src/media/cpc/file.ts";
import { tapeOfFiles } from "../../../src/media/cpc/tape-files.ts";
import { bootedMachine, runFrames, runUntilIdle, startedMachine } from "../../support/machines.ts";
import { describeWithShared, sharedText } from "../../support/requirements.ts";
import { randomLines } from "../../tokenizers/locomotive/random-lines.ts";
import { enter, finished, formatOf, hardwareValue, hex, MODELS, peekBytes, screenOf } from "./support.ts";

describeWithShared("the Sabotage tricks", () => {
  const tricks = JSON.parse(sharedText("golden/cpc/tricks/expected.json"));

  describe.each(MODELS)("on the %s", (model, definition) => {
    it.each(Object.keys(tricks))("%s", async (name) => {
      const expected = tricks[name][model];
      const machine = await startedMachine(definition, sharedText(`golden/cpc/tricks/${name}.bas`));
      const { inks } = machine.board.gateArray;
      runFrames(machine, 200);
      const inksBeforeFlash = [...inks.subarray(0, 7)];
      runFrames(machine, 10);

      const screen = peekBytes(machine, 0xc000, 0x4000);
      expect(createHash("sha256").update(screen).digest("hex")).toBe(expected.screen_sha256);
      expect([Number(hardwareValue(machine, "Displayed mode"))]).toEqual(expected.hardware_modes_seen);
      expect([inksBeforeFlash, [...inks.subarray(0, 7)]]).toContainEqual(expected.hw_inks_0_to_6);
      expect(inks[16]).toBe(expected.hw_border);
      expect([machine.peek(0xb1c8), machine.peek(0xb7c3)]).toEqual([expected.B1C8, expected.B7C3]);
      expect(hex(peekBytes(machine, 0xb1cf, 8))).toBe(expected.B1CF_8);
      expect(hex(machine.probe.program().bytes)).toBe(expected.program_after_run);
      // The golden text marks every cell that is not plain text, and reads fewer of them than the probe does.
      if (!/[?_]/.test(expected.text)) expect(screenOf(machine).trimStart()).toBe(expected.text.trimStart());
    });

    it("shows four colours in a tile of two MODE 2 characters after CALL &BD1C,1", async () => {
      const machine = await startedMachine(definition, sharedText("golden/cpc/tricks/11-bd1c.bas"));
      machine.drawing = true;
      runFrames(machine, 50);
      const { pixels, palette, width } = machine.picture();
      const { x, y } = machine.probe.textLayout().area;
      const colours = new Set<number>();
      for (let dot = 0; dot < 16 * 8; dot++) colours.add(palette[pixels[(y + (dot >> 4)) * width + x + (dot & 15)]]);
      expect(colours).toEqual(new Set([0x000080, 0xffff00, 0x00ffff, 0xff0000]));
      expect(hardwareValue(machine, "Firmware mode")).toBe("2");
    });

    it("prints 200 cells in about 580 ticks, and in about 490 after the POKE", async () => {
      const { v, t } = (await finished(definition, sharedText("golden/cpc/tricks/24-speed.bas"))).probe.variables();
      expect(Math.abs(Number(v) / 580 - 1)).toBeLessThan(0.02);
      expect(Math.abs(Number(t) / 490 - 1)).toBeLessThan(0.02);
    });
  });
});

describeWithShared("loading and running, as the ROMs do it", () => {
  const golden = JSON.parse(sharedText("golden/cpc/load-and-run.json"));

  describe.each(MODELS)("on the %s", (model, definition) => {
    // The cases were loaded from disk. It is AMSDOS that ends a file at CONTROL-Z, and our 464 has none.
    const cases = Object.keys(golden[model].ascii_load).filter((name) => model !== "464" || !name.includes("ctrl-Z"));

    it.each(cases)("loads text with %s", async (name) => {
      const { file, message, program } = golden[model].ascii_load[name];
      const machine = await bootedMachine(definition);
      const data = new Uint8Array(Buffer.from(file, "hex"));
      const files = [{ name: "T", type: FILE_TYPE.ascii, loadAddress: 0, entryAddress: 0, data }];
      if (model === "464") machine.parts.cassette.insert(tapeOfFiles(files), 0, false);
      else machine.parts.drive.mount(diskOfFiles(files));
      expect(enter(machine, 'LOAD"t"').report ?? "").toBe(message);
      expect(hex(machine.probe.program().bytes)).toBe(program);
    });

    it("marks a program as it runs, and saves it clean", async () => {
      const expected = golden[model].run_mutation;
      const machine = await bootedMachine(definition);
      enter(machine, '10 a=1:GOTO 20\n20 b$="x":END');
      expect(hex(machine.probe.program().bytes)).toBe(expected.typed);
      enter(machine, "RUN");
      expect(hex(machine.probe.program().bytes)).toBe(expected.after_run);
      enter(machine, 'SAVE"!x"');
      const [{ name, bytes }] = machine.savedFiles();
      expect(hex(formatOf(name.slice(-3)).read(bytes).entries[0].program.bytes)).toBe(expected.saved_after_run);
    });
  });
});

describe.each(MODELS)("the %s's ROM", (model, definition) => {
  it("takes the measured time over an empty loop, within 0.5%", async () => {
    const machine = await finished(definition, "10 t=TIME:FOR i=1 TO 10000:NEXT:t=TIME-t");
    const measured = { 464: 3211, 6128: 3181 }[model];
    expect(Math.abs(Number(machine.probe.variables().t) / measured - 1)).toBeLessThan(0.005);
  });

  it("stores random lines as the tokenizer does", async () => {
    const machine = await bootedMachine(definition);
    const prompt = machine.saveState();
    for (const line of randomLines(Number(model), 200)) {
      machine.restoreState(prompt);
      machine.type(`${line}\n`);
      runUntilIdle(machine);
      const { program, problems } = definition.dialect.tokenize([line], { notation: "printed" });
      const refused = problems.some(({ severity }) => severity === "error");
      expect(hex(machine.probe.program().bytes), line).toBe(refused ? "00 00" : hex(program.bytes));
    }
  });

  it("has FRAME, and DEC$ with one bracket, only in BASIC 1.1", async () => {
    const machine = await bootedMachine(definition);
    const report = model === "464" ? "Syntax error" : null;
    expect(enter(machine, "frame").report).toBe(report);
    expect(enter(machine, 'a$=dec$(5,"##")').report).toBe(report);
    if (model === "464") enter(machine, 'a$=dec$((5,"##")');
    expect(machine.probe.variables().a$).toBe(" 5");
  });
});
