import { describe, expect, it, onTestFinished, vi } from "vitest";
import { JOYSTICK } from "../../src/machines/machine.ts";
import { verifyClaim } from "../../src/verify/verdicts.ts";
import { Engine } from "../../web/player/worker/engine.ts";
import { exhibitWithProbe } from "../support/exhibits.ts";
import { testRoms } from "../support/sessions.ts";

/** Replays a claim on a clock of the test's own, and does `meddle` a fifth of a second in. */
async function replayed(request, meddle = (_: Engine) => {}) {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] });
  const { promise: started, resolve } = deferred();
  const engine = new Engine(testRoms, { postMessage: resolve });
  onTestFinished(() => {
    engine.stop();
    vi.useRealTimers();
  });
  let isOver = false;
  const result = engine.replay(request).finally(() => {
    isOver = true;
  });
  await Promise.race([started, result]);
  await vi.advanceTimersByTimeAsync(200);
  meddle(engine);
  for (let ticks = 0; !isOver && ticks < 100; ticks++) await vi.advanceTimersByTimeAsync(100);
  expect(isOver).toBe(true);
  return { engine, result: await result };
}

function deferred() {
  let resolve: (value: unknown) => void;
  const promise = new Promise((settle) => {
    resolve = settle;
  });
  return { promise, resolve };
}

describe("a replay", () => {
  const steering = exhibitWithProbe("atari800", {
    listing: "10 S=STICK(0):K=PEEK(764):GOTO 10",
    setup: "joy 1 up; wait 1s",
    test: "expect running; expect var S = 14; expect var K = 255",
  });

  it.each([
    ["a character", (engine) => engine.pressCharacter("KeyA", "a")],
    ["a key", (engine) => engine.pressKeys("KeyA", ["A"])],
    ["the pictured keyboard", (engine) => engine.pressInTurn([["A"]])],
    ["pasted text", (engine) => engine.typeText("A")],
    ["Break", (engine) => engine.pressBreak()],
    ["a joystick", (engine) => engine.setJoystick(0, JOYSTICK.left)],
    ["a breakpoint", (engine) => engine.setBreakpoints([10])],
    ["rewinding", (engine) => engine.rewindTo(0)],
  ])("ends with no verdict at %s", async (_, meddle) => {
    expect((await replayed(steering, meddle)).result).toBeUndefined();
  });

  it.each([
    ["letting go of a joystick", (engine) => engine.setJoystick(0, 0)],
    ["letting go of the keys", (engine) => engine.release()],
    ["a pause", (engine) => [engine.pause(), engine.resume()]],
  ])("keeps its verdict through %s", async (_, meddle) => {
    expect((await replayed(steering, meddle)).result.verdict).toBe("confirmed");
  });

  it("hands over a machine on which the script holds nothing", async () => {
    const { engine } = await replayed(steering, (it) => it.pressKeys("KeyA", ["A"]));
    await vi.advanceTimersByTimeAsync(300);
    expect(engine.internals().variables).toMatchObject({ S: 15, K: 63 });
  });

  it("does not start once something else has been asked for", async () => {
    const events = [];
    const engine = new Engine(testRoms, { postMessage: (event) => events.push(event) });
    onTestFinished(() => engine.stop());
    const result = engine.replay(steering);
    engine.stop();
    expect([await result, events]).toEqual([undefined, [{ kind: "stopped" }]]);
  });

  it("runs at the pace at which the claim is verified, and gives the same evidence", async () => {
    const evidence = [];
    for (const pace of [undefined, "firmware", "period"]) {
      const request = exhibitWithProbe("atari800", {
        listing: "10 FOR I=1 TO 9999:NEXT I",
        setup: "wait 30f",
        test: "expect var I > 1",
        pace,
      });
      const { result } = await replayed(request);
      const [run] = (await verifyClaim(request.exhibit, request.claim, { roms: testRoms, takePictures: true })).runs;
      expect([result.evidence, result.picture]).toEqual([run.evidence, run.picture]);
      evidence.push(result.evidence);
    }
    expect(evidence[1]).toBe(evidence[0]);
    expect(evidence[2]).not.toBe(evidence[0]);
  });
});
