import { describe, expect, it } from "vitest";
import { runFrames, runUntilIdle } from "../../support/machines.ts";
import { describeWithShared } from "../../support/requirements.ts";
import { corpusFile, dots, dotsOfByte, started, startedImage } from "./support.ts";

const FONT = 0x1e00;
const LETTER_A = 0x26;

describe("the ZX81's picture", () => {
  it.each([
    ["pal", 16, "SLOW"],
    ["pal", 1, "SLOW"],
    ["ntsc", 2, "SLOW"],
    ["pal", 16, "FAST"],
    ["ntsc", 1, "FAST"],
  ] as const)("shows the ROM's font in the corners on %s with %i KB in %s", async (video, ramKb, mode) => {
    const machine = await started(`10 ${mode}\n20 PRINT "A";AT 21,31;"{%A}"\n30 PAUSE 4E4`, {
      config: { video, ramKb },
    });
    runUntilIdle(machine);
    const glyph = Array.from({ length: 8 }, (_, line) => machine.peek(FONT + 8 * LETTER_A + line));
    expect(dots(machine, 8, 8)).toEqual(glyph.map(dotsOfByte));
    expect(dots(machine, 8, 8, 248, 168)).toEqual(glyph.map((byte) => dotsOfByte(byte ^ 0xff)));
    expect(machine.picture().pixels.filter(Boolean)).toHaveLength(64);
  });

  it("keeps the display file collapsed in small memory", async () => {
    const size = async (ramKb: number) => {
      const machine = await started('10 PRINT "AB"\n20 LET S=PEEK 16400+256*PEEK 16401-PEEK 16396-256*PEEK 16397', {
        config: { ramKb },
      });
      runUntilIdle(machine);
      return machine.probe.variables().S;
    };
    expect([await size(1), await size(2), await size(16)]).toEqual([27, 27, 793]);
  });

  it("has a whole picture two frames after drawing starts, wherever in the field that is", async () => {
    const machine = await started('10 PRINT "█";AT 21,0;"█"\n20 GOTO 20', { config: { video: "ntsc" } });
    for (let attempt = 0; attempt < 20; attempt++) {
      machine.drawing = false;
      runFrames(machine, 131);
      machine.drawing = true;
      runFrames(machine, 2);
      expect(machine.picture().pixels.filter(Boolean)).toHaveLength(128);
    }
  });

  it("shows no text while it computes in FAST", async () => {
    const machine = await started('10 PRINT "A"\n20 FAST\n30 GOTO 30');
    runFrames(machine, 20);
    dots(machine, 0, 0);
    expect(new Set(machine.picture().pixels).size).toBe(1);
  });

  it("takes dots from the page of ROM that I names", async () => {
    // LD A,8; LD I,A; RET
    const machine = await started('1 REM {$3E}{$08}{$ED}{$47}{$C9}\n10 PRINT "A"\n20 RAND USR 16514');
    runUntilIdle(machine);
    const expected = Array.from({ length: 8 }, (_, line) => dotsOfByte(machine.peek(0x800 + 8 * LETTER_A + line)));
    expect(dots(machine, 8, 8)).toEqual(expected);
  });

  it("takes dots from RAM at the refresh address, as WRX does", async () => {
    // LD A,$70; LD I,A; RET. The ROM's first character of a line is fetched with R at $DF.
    const machine = await started("1 REM {$3E}{$70}{$ED}{$47}{$C9}\n10 RAND USR 16514");
    machine.poke(0x70df, 0xa5);
    machine.poke(0x70e0, 0x0f);
    runUntilIdle(machine);
    expect(dots(machine, 16, 2)).toEqual(["#.#..#.#....####", "#.#..#.#....####"]);
    expect(machine.probe.hardware()[0].rows).toContainEqual({ label: "Dots from", value: "RAM (WRX)", notable: true });
  });
});

describe("the ZX81's speed", () => {
  const passesPerSecond = async (mode: string, video: "pal" | "ntsc") => {
    const machine = await started(`10 ${mode}\n20 FOR I=1 TO 1E9\n30 NEXT I`, { config: { video } });
    runFrames(machine, 500);
    return Number(machine.probe.variables().I) / (500 / machine.framesPerSecond);
  };

  it("makes 215 passes of an empty loop a second in FAST", async () => {
    expect((await passesPerSecond("FAST", "pal")) / 215).toBeCloseTo(1, 1.5);
  });

  // Another emulator's 62 and 40 give the ratio. Both are too fast for a real ZX81, so CLCKFREQ below gives the scale.
  it("loses the time of 48 margin lines on NTSC", async () => {
    const ratio = (await passesPerSecond("SLOW", "ntsc")) / (await passesPerSecond("SLOW", "pal"));
    expect(ratio / (40 / 62)).toBeCloseTo(1, 1.5);
  });
});

describeWithShared("real programs that lean on the ZX81's display hardware", () => {
  it("takes as many frames over CLCKFREQ as its author's real ZX81, within 0.3%", async () => {
    const machine = await startedImage(corpusFile("chernandez-clckfreq.p"));
    runUntilIdle(machine);
    const text = machine.probe.screenText().join("\n");
    const [taken, real] = [/FRAMES TAKEN: +(\d+)/, /FRAMES ON ZX81: +(\d+)/].map((label) => label.exec(text)?.[1]);
    expect(Math.abs(Number(taken) / Number(real) - 1)).toBeLessThan(0.003);
  });

  it("shows Forty Niner's pseudo-hi-res title as a steady black field of full size", async () => {
    const machine = await startedImage(corpusFile("tomwhite-fortyniner.p"));
    runFrames(machine, 500);
    const rows = dots(machine, 320, 240, -32, -24).filter((row) => row.includes("#"));
    expect(rows).toHaveLength(192);
    expect(Math.max(...rows.map((row) => row.lastIndexOf("#"))) - rows[0].indexOf("#")).toBe(255);
    expect(machine.probe.hardware()[0].rows.find((row) => row.label === "Display routine")?.notable).toBe(true);
  });

  it("shows the WRX demonstration's window of 64 by 48 dots", async () => {
    const machine = await startedImage(corpusFile("chernandez-wrx1k1.p"), { ramKb: 2 });
    runFrames(machine, 3000);
    const rows = dots(machine, 320, 240, -32, -24).filter((row) => row.includes("#"));
    expect(rows).toHaveLength(48);
    expect(rows[0].lastIndexOf("#") - rows[0].indexOf("#")).toBe(63);
  });
});
