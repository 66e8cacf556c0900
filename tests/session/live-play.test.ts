import { describe, expect, it } from "vitest";
import { MACHINES } from "../../src/machines/registry.ts";
import { BasicDebugger } from "../../src/session/debugger.ts";
import { JoystickWatch } from "../../src/session/joystick-watch.ts";
import { LiveInput } from "../../src/session/live-input.ts";
import { Pacer } from "../../src/session/pacer.ts";
import { Rewinder } from "../../src/session/rewinder.ts";
import { listingFor } from "../support/listings.ts";
import { play, sessionOf } from "../support/sessions.ts";

function runFrames(session, frames, companion) {
  for (let done = 0; done < frames; ) {
    if (!session.advance()) continue;
    companion.afterFrame();
    done++;
  }
}

describe.each(MACHINES.map(({ name }) => name))("playing live on %s", (machine) => {
  const counter = () => sessionOf(listingFor(machine, "10 LET S=0", "20 LET S=S+1", "30 LET T=SQR(S)", "40 GOTO 20"));

  it("stops at a breakpoint, steps by line, and finds the slow line", async () => {
    const session = await counter();
    const basicDebugger = new BasicDebugger(session);
    const nextPause = (stepping) => {
      basicDebugger.resume(stepping);
      while (basicDebugger.pausedAt === null) session.advance();
      return basicDebugger.pausedAt;
    };
    basicDebugger.breakpoints = new Set([30]);
    expect([nextPause(false), nextPause(true), nextPause(true), nextPause(false)]).toEqual([30, 40, 20, 30]);
    basicDebugger.breakpoints = new Set();
    basicDebugger.resume(false);
    runFrames(session, 100, basicDebugger);
    const times = basicDebugger.timeByLine();
    expect(times[0].line).toBe(30);
    expect(times.reduce((sum, { seconds }) => sum + seconds, 0)).toBeCloseTo(session.seconds, 1);
  });

  it("pictures the screen as it is before a line, and runs on as if nobody had looked", async () => {
    const pausedAt20 = async (line) => {
      const session = await sessionOf(listingFor(machine, '10 PRINT "ONE"', line, "30 GOTO 30"));
      const unwatch = session.watchLines((number) => number === 20);
      while (session.advance());
      unwatch();
      return session;
    };
    const [printing, idle] = [await pausedAt20('20 PRINT "TWO"'), await pausedAt20('20 REM "TWO"')];
    const shown = printing.picture({ beforeLine: true }).pixels;
    expect(Buffer.compare(shown, idle.picture().pixels)).toBe(0);
    expect(play(printing, "wait line 30").screen.join("")).toMatch(/ONE *TWO/);
  });

  it("counts each line once after a rewind", async () => {
    const session = await counter();
    const basicDebugger = new BasicDebugger(session);
    const rewinder = new Rewinder(session, basicDebugger);
    const both = { afterFrame: () => [basicDebugger, rewinder].map((it) => it.afterFrame()) };
    runFrames(session, 100, both);
    const [end, times] = [session.seconds, structuredClone(basicDebugger.timeByLine())];
    rewinder.goTo(1);
    expect(session.seconds).toBeLessThanOrEqual(1);
    while (session.seconds < end) runFrames(session, 1, both);
    expect(basicDebugger.timeByLine()).toEqual(times);
  });

  it("rewinds more than 30 seconds, and comes the same way again", async () => {
    const session = await counter();
    const rewinder = new Rewinder(session);
    runFrames(session, 2400, rewinder);
    const before = session.observe();
    rewinder.goTo(before.seconds - 35);
    expect(before.seconds - session.seconds).toBeGreaterThanOrEqual(35);
    while (session.observe().seconds < before.seconds) runFrames(session, 1, rewinder);
    expect(session.observe()).toEqual(before);
  });

  it("loses no character of a burst at a prompt", async () => {
    const session = await sessionOf(listingFor(machine, "10 INPUT A", "20 PRINT A+1"));
    play(session, "wait input");
    const input = new LiveInput(session);
    for (const key of [..."1100", "Enter"]) {
      input.pressCharacter(key, key);
      input.release(key);
    }
    runFrames(session, 300, input);
    expect(session.observe().screen.join("\n")).toContain("1101");
  });

  it("keeps a burst that comes early for the next prompt", async () => {
    const session = await sessionOf(listingFor(machine, "10 FOR I=1 TO 50", "20 NEXT I", "30 INPUT A", "40 PRINT A*2"));
    const input = new LiveInput(session);
    runFrames(session, 1, input);
    for (const key of [..."217", "Enter"]) {
      input.pressCharacter(key, key);
      input.release(key);
    }
    runFrames(session, 400, input);
    expect(session.observe().screen.join("\n")).toMatch(/\b434\b/);
  });

  it("keeps editing keys and hurried taps of one key in their order", async () => {
    const session = await sessionOf(listingFor(machine, "10 INPUT A", "20 PRINT A+1"));
    play(session, "wait input");
    const input = new LiveInput(session);
    for (const key of ["7", "9", "Backspace"]) input.pressCharacter(key, key);
    input.releaseAll();
    for (const key of ["1", "1", "ENTER"]) {
      input.pressKeys(key, [key]);
      input.release(key);
    }
    runFrames(session, 300, input);
    expect(session.observe().screen.join("\n")).toContain("712");
  });

  it("takes a command with its keywords spelled out", async () => {
    const session = await sessionOf(listingFor(machine, "10 REM"));
    play(session, "wait stop");
    const input = new LiveInput(session);
    input.typeText("PRINT INT(SQR(50))*111\n");
    runFrames(session, 600, input);
    expect(session.observe().screen.join("\n")).toContain("777");
  });
});

describe("a program is being steered", () => {
  it.each([
    ["atari800", "10 S=STICK(0):GOTO 10", true],
    ["atari800", '10 IF PEEK(632)=15 THEN ? "GET #":GOTO 10', true],
    ["atari800", "10 S=STICK(0)\n20 K=PEEK(764):GOTO 10", false],
    ["atari800", "10 FOR I=1 TO 9\n20 S=STICK(0):NEXT I\n30 INPUT A", false],
    ["cpc464", "10 IF INKEY(72) THEN 10", true],
    ["cpc464", "10 j=JOY(0):k$=INKEY$:GOTO 10", false],
    ["spectrum48", "10 LET j=IN 31: GO TO 10", true],
    ["spectrum48", "10 LET j=IN 31: LET k=IN 65022: GO TO 10", false],
  ])("on %s, in %j: %s", async (machine, listing, isSteering) => {
    const session = await sessionOf(listing, { machine });
    const watch = new JoystickWatch(session);
    runFrames(session, 50, watch);
    expect(watch.isSteering).toBe(isSteering);
  });
});

describe("pacing", () => {
  it.each([60, 120, 144, 165])("gives 500 PAL frames in ten seconds at %i Hz", (rate) => {
    const pacer = new Pacer(50);
    let frames = 0;
    for (let tick = 0; tick <= rate * 10; tick++) frames += pacer.framesDue((tick * 1000) / rate);
    expect(Math.abs(frames - 500)).toBeLessThanOrEqual(1);
  });

  it("does not race to make up a long stall", () => {
    const pacer = new Pacer(50);
    pacer.framesDue(0);
    expect(pacer.framesDue(60_000)).toBeLessThan(15);
  });
});
