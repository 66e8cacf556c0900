import { expect, it } from "vitest";
import { atari800, atari800xl } from "../../../src/machines/atari/definition.ts";
import { bas } from "../../../src/media/atari/bas.ts";
import { cas } from "../../../src/media/atari/cas.ts";
import { programOf, runUntilIdle } from "../../support/machines.ts";
import { describeWithProgram } from "../../support/requirements.ts";
import { peerAnswer } from "./peer-emulator.ts";
import { numbered, ran } from "./support.ts";

const REPORT = 'OPEN #1,8,0,"H6:OUT.TXT"';
const SCREENS = {
  text: "GRAPHICS 0",
  off: "GRAPHICS 0:POKE 559,0",
  large: "GRAPHICS 2",
  fine: "GRAPHICS 24",
  players: "GRAPHICS 7:POKE 559,62",
  wide: "GRAPHICS 0:POKE 559,35",
};

describeWithProgram("atari800", "against atari800", () => {
  it.each([
    ["-atari -ntsc", atari800, "ntsc"],
    ["-xl -pal", atari800xl, "pal"],
  ])("times BASIC's loops within a hundredth (%s)", async (flags, definition, video) => {
    const loop = "POKE 20,0:POKE 19,0:FOR I=1 TO 1500:X=I*I/3:NEXT I:X=PEEK(20)";
    const timings = Object.values(SCREENS).map((screen, index) => `${screen}:${loop}:T(${index})=X+256*PEEK(19)`);
    const lines = [`DIM T(${timings.length - 1})`, ...timings];
    const report = `${REPORT}:FOR I=0 TO ${timings.length - 1}:? #1;T(I);" ";:NEXT I:? #1:CLOSE #1`;
    const theirs = (await peerAnswer(numbered([...lines, report]), flags)).split(" ").map(Number);
    const ours = (await ran(lines, { config: { video } }, definition)).probe.variables()["T()"];
    Object.keys(SCREENS).forEach((name, index) => {
      expect(
        Math.abs(ours[index] / theirs[index] - 1),
        `${name}: ${ours[index]} against ${theirs[index]}`,
      ).toBeLessThan(0.01);
    });
  });

  const answering = () => programOf(atari800, `10 ${REPORT}:? #1;6*7:CLOSE #1`);
  /** The editor reads both commands from the screen, and CH holds the RETURN that CLOAD waits for. */
  const CLOAD = '1 ? CHR$(125):POS.2,4:? "POKE 764,12:CLOAD":POS.2,12:? "RUN":POS.2,0:POKE 842,13:END';

  it("loads our BAS", async () => {
    expect(await peerAnswer('1 RUN "H1:T.BAS"', "-atari", { "T.BAS": bas.write([answering()]) })).toBe("42");
  });

  it("loads our CAS at real speed", async () => {
    expect(await peerAnswer(CLOAD, "-atari -nopatch -tape t.cas", { "t.cas": cas.write([answering()]) })).toBe("42");
  });

  it("loads what our CSAVE recorded at real speed", async () => {
    const machine = await ran([`${REPORT}:? #1;6*7:CLOSE #1`], { realTape: true });
    machine.type("CSAVE\n\n");
    runUntilIdle(machine);
    expect(await peerAnswer(CLOAD, "-atari -nopatch -tape t.cas", { "t.cas": machine.savedFiles()[0].bytes })).toBe(
      "42",
    );
  });
});
