import { describe, expect, it } from "vitest";
import { MACHINES } from "../../src/machines/registry.ts";
import { BasicDebugger } from "../../src/session/debugger.ts";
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

  it("takes a command with its keywords spelled out", async () => {
    const session = await sessionOf(listingFor(machine, "10 REM"));
    play(session, "wait stop");
    const input = new LiveInput(session);
    input.typeText("PRINT INT (SQR (50))*111\n");
    runFrames(session, 600, input);
    expect(session.observe().screen.join("\n")).toContain("777");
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
