import { describe, expect, it } from "vitest";
import { JOYSTICK } from "../../src/machines/machine.ts";
import { LiveInput } from "../../src/session/live-input.ts";
import { Recorder } from "../../src/session/recorder/recorder.ts";
import { play, sessionOf } from "../support/sessions.ts";

/** A person at the machine, worked as the page's worker works it. */
async function playerOf(machine: string, lines: string[]) {
  const listing = lines.join("\n");
  const session = await sessionOf(listing, { machine });
  const recorder = new Recorder(session);
  const input = new LiveInput(session, recorder.controls);
  const idle = (frames: number) => {
    for (let frame = 0; frame < frames; frame++) {
      do recorder.beforeAdvance();
      while (!session.advance());
      input.afterFrame();
      recorder.afterFrame();
    }
  };
  const tap = (key: string, frames = 4) => {
    input.pressCharacter(key, key);
    idle(frames);
    input.release(key);
    idle(17);
  };
  /** The script, once a fresh machine has been seen to reach the same cycle and state by it. */
  const mark = async () => {
    const script = recorder.mark();
    expect(play(await sessionOf(listing, { machine }), script), script).toEqual(session.observe());
    return script;
  };
  return { session, input, idle, tap, mark };
}

const FAMILIES = [
  { machine: "spectrum48", seed: "RANDOMIZE", random: "RND", key: "LET K=CODE INKEY$", none: 0 },
  { machine: "zx81", seed: "RAND", random: "RND", key: "LET K=CODE INKEY$", none: 0 },
  { machine: "atari800", seed: "REM", random: "RND(0)", key: "K=PEEK(764):POKE 764,255", none: 255 },
  { machine: "cpc464", seed: "RANDOMIZE TIME", random: "RND", key: "K=ASC(INKEY$+CHR$(0))", none: 0 },
];

describe.each(FAMILIES)("a recording on the $machine", ({ machine, seed, random, key, none }) => {
  it("waits for prompts, however long the player took, and replays random numbers drawn from the clock", async () => {
    const lines = ["10 INPUT A", `20 ${seed}`, `30 LET R=${random}`, "40 INPUT B", "50 PRINT A*B,R"];
    const { session, idle, tap, mark } = await playerOf(machine, lines);
    idle(70);
    for (const character of ["1", "2", "Enter"]) tap(character);
    idle(53);
    expect(await mark()).toBe('wait input; type "12\\n"\nwait input');
    for (const character of ["4", "5", "Backspace", "Enter"]) tap(character);
    idle(60);
    const script = await mark();
    expect(script).toMatch(/wait stop/);
    expect(script).not.toMatch(/wait \d/);
    expect(session.observe().screen.join("\n")).toMatch(/\b48\b/);
  });

  it("ties a game's keys to its lines", async () => {
    const lines = [
      "10 LET N=0",
      "15 LET T=0",
      "20 LET T=T+1",
      `30 ${key}`,
      `40 IF K<>${none} THEN LET N=N+T`,
      "50 GOTO 20",
    ];
    const { session, idle, tap, mark } = await playerOf(machine, lines);
    idle(40);
    for (const character of "qpq") tap(character, 12);
    const script = await mark();
    expect(script).toMatch(/wait line \d+ }; key Q down/);
    expect(script).not.toMatch(/wait \d/);
    const { n, N } = session.observe().variables;
    expect(n ?? N).toBeGreaterThan(0);
  });

  it("records Break, and a command typed after it", async () => {
    const { session, input, idle, mark } = await playerOf(machine, ["10 LET A=6", "20 GOTO 20"]);
    idle(30);
    input.controls.pressBreak();
    idle(60);
    input.typeText("PRINT A*7\n");
    idle(150);
    expect(await mark()).toMatch(/break\nwait stop; type/);
    expect(session.observe().screen.join("\n")).toContain("42");
  });
});

describe("a recording", () => {
  it("keeps a joystick, and drops text that the program never takes", async () => {
    const lines = ["10 IF STICK(0)=7 THEN X=X+1", "20 GOTO 10"];
    const { session, input, idle, mark } = await playerOf("atari800", lines);
    idle(10);
    input.typeText("HELLO");
    idle(30);
    input.setJoystick(0, JOYSTICK.right);
    idle(150);
    input.setJoystick(0, 0);
    idle(20);
    const script = await mark();
    expect(script).toMatch(/joy 1 right\n.*joy 1 none/);
    expect(script).not.toContain("type");
    expect(session.observe().variables.X).toBeGreaterThan(0);
  });

  it("counts frames only where no line begins", async () => {
    const { idle, mark } = await playerOf("spectrum48", ["10 BEEP 5,0"]);
    idle(60);
    expect(await mark()).toMatch(/^wait line 10; wait \d+f$/);
  });

  it.each([
    ['PRINT "A": PAUSE 80', /^wait line 20$/],
    ['PRINT "A": PAUSE 80: CLS', /wait \d+f$/],
    ["BORDER 2: PAUSE 80: BORDER 7", /wait \d+f$/],
  ])("sees a slow line out, unless that takes away what is shown: %s", async (line, script) => {
    const { idle, mark } = await playerOf("spectrum48", [`10 ${line}`, "20 GOTO 20"]);
    idle(30);
    expect(await mark()).toMatch(script);
  });

  it("waits for a closing report that is printed after the program has stopped", async () => {
    const { session, idle, mark } = await playerOf("cpc464", ["10 PRINT 1/0:ERROR 5"]);
    idle(60);
    await mark();
    expect(session.observe().screen.join("\n")).toMatch(/Improper argument in 10\nReady/);
  });

  it("refuses at once a character that the machine lacks", async () => {
    const { input } = await playerOf("zx81", ["10 INPUT A$"]);
    expect(() => input.typeText("é")).toThrow(/keyboard has no/);
  });
});
