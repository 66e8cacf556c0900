import { describe, expect, it } from "vitest";
import { MACHINES } from "../../src/machines/registry.ts";
import { DOUBLERS, listingFor } from "../support/listings.ts";
import { play, sessionOf } from "../support/sessions.ts";

const COUNTER = ["10 LET S=0", "20 LET S=S+1", "30 GOTO 20"];
const variable = ({ variables }, name) => variables[name] ?? variables[name.toLowerCase()];

describe.each(MACHINES.map(({ name }) => name))("scripts on %s", (machine) => {
  const started = (...lines) => sessionOf(listingFor(machine, ...lines));

  it("answers a prompt, and sees the program stop", async () => {
    const session = await sessionOf(DOUBLERS[machine], { machine });
    expect(play(session, "wait input")).toMatchObject({ state: "input", line: 20, report: null });
    const end = play(session, 'type "21\\n"; wait stop; expect text "TWICE 42"; expect var n = 21');
    expect(end).toMatchObject({ machine, state: "stopped", errata: [], printer: "" });
  });

  it("takes a wait for input after typing to mean the next prompt", async () => {
    const session = await started("10 LET T=0", "20 INPUT A", "30 LET T=T+A", "40 GOTO 20");
    expect(variable(play(session, 'repeat 5 { wait input; type "11\\n" }; wait input'), "T")).toBe(55);
  });

  it("does not lose a key that follows the same one typed", async () => {
    const session = await started("10 INPUT A");
    expect(variable(play(session, 'type "6"; key 6; type "6\\n"; wait stop'), "A")).toBe(666);
  });

  it("has the cursor keys and BREAK, as keys or as chords", async () => {
    const session = await started("10 GOTO 10");
    const breaks = machine.startsWith("cpc") ? "key BREAK; key BREAK" : "key BREAK";
    expect(play(session, `key UP; key left; ${breaks}; wait stop`).state).toBe("stopped");
  });

  it("soon gives up waiting for a variable once the program has ended", async () => {
    const session = await started("10 LET S=1");
    expect(() => play(session, "wait var S = 2")).toThrow("has stopped");
    expect(session.seconds).toBeLessThan(5);
  });

  it("stops before each visit to a line", async () => {
    const session = await started(...COUNTER);
    expect(play(session, "wait line 10").line).toBe(10);
    expect(variable(play(session, "repeat 7 { wait line 30 }"), "S")).toBe(7);
  });

  it("does not miss a line that ran while it was typing", async () => {
    const session = await started("10 INPUT A", "20 LET B=A", "30 GOTO 30");
    expect(play(session, 'wait input; type "1\\n"; wait line 20 within 2s').state).toBe("running");
  });

  it("does not miss the later of several such lines, but keeps their order", async () => {
    const lines = ["10 INPUT A", "20 LET B=1", "30 LET B=2", "40 INPUT A"];
    const typed = 'wait input; type "1"; key ENTER for 20f';
    expect(play(await started(...lines), `${typed}; wait line 20; wait line 30; wait line 40`).state).toBe("input");
    const session = await started(...lines);
    expect(() => play(session, `${typed}; wait line 30; wait line 20 within 1s`)).toThrow("gave up");
  });

  it("catches a value that lasts less than a frame", async () => {
    expect(variable(play(await started(...COUNTER), "wait var S = 15"), "S")).toBe(15);
  });

  it("reads an array's elements by BASIC's own subscripts", async () => {
    const session = await started("10 DIM A(3)", "20 LET A(2)=.1");
    expect(play(session, "wait stop; expect var A(2) = 0.1; expect no var A(3) = 0.1").state).toBe("stopped");
  });

  it("leaves a repeat until stop even inside a wait", async () => {
    const end = play(await started("10 FOR I=1 TO 20", "20 NEXT I"), "repeat until stop { wait 100s }");
    expect(end.state).toBe("stopped");
    expect(end.seconds).toBeLessThan(2);
  });

  it("breaks into a program", async () => {
    expect(play(await started(...COUNTER), "wait 1s; break; wait stop within 3s").state).toBe("stopped");
  });

  it("runs the same from the same seed, and otherwise from another", async () => {
    const draw = machine.startsWith("atari") ? "10 LET R=RND(0)" : "10 LET R=RND";
    const drawn = async (seed) =>
      variable(play(await sessionOf(listingFor(machine, draw), { seed }), "wait stop"), "R");
    expect(await drawn(7)).toBe(await drawn(7));
    expect(await drawn(7)).not.toBe(await drawn(8));
  });

  it("is not changed by being photographed", async () => {
    const [watched, plain] = [await started(...COUNTER), await started(...COUNTER)];
    play(watched, "wait 1s; wait line 30; expect colours > 0; wait 1s");
    play(plain, "wait 1s; wait line 30; wait 1s");
    expect(watched.machine.cycles).toBe(plain.machine.cycles);
    expect(watched.observe()).toEqual(plain.observe());
  });
});

describe("failing steps", () => {
  const counter = () => sessionOf(listingFor("spectrum48", ...COUNTER));

  it("give up after 120 seconds, or as within says", async () => {
    const session = await counter();
    expect(() => play(session, "wait input within 3s")).toThrow(
      /script:1:1: wait input within 3s: gave up after 3 seconds/,
    );
    expect(session.seconds).toBeCloseTo(3, 1);
    expect(() => play(session, "wait input")).toThrow(/gave up after 120 seconds; the program is running/);
  });

  it("do not include a long wait for a time", async () => {
    expect(play(await counter(), "wait 130s").seconds).toBeCloseTo(130, 1);
  });

  it("end at the run's cap, even in a loop that takes no time", async () => {
    const session = await counter();
    expect(() => play(session, "repeat until stop { poke 40000 1 }", 2)).toThrow(/limit of emulated seconds/);
  });

  it("end counted loops that let no time pass", async () => {
    const session = await sessionOf(listingFor("zx81", "10 GOTO 10"));
    expect(() => play(session, "repeat 1000000 { repeat 1000000 { poke 1 1 } }")).toThrow("lets no time pass");
  });

  it("say what was found", async () => {
    const session = await counter();
    expect(() => play(session, "poke 40000 7; expect peek 40000 = 8")).toThrow(/PEEK 40000 is 7/);
    expect(() => play(session, "expect var zz = 1")).toThrow(/zz does not exist/);
    expect(() => play(session, "remember s = peek 40000; expect peek 40000 > remembered s")).toThrow(
      /remembered s is 7/,
    );
  });

  it("give BASIC's report when the program fails first", async () => {
    const session = await sessionOf(listingFor("spectrum48", "10 PRINT 1/0"));
    expect(() => play(session, "wait input")).toThrow(/has failed at line 10 with "6 Number too big, 10:1"/);
  });
});

describe("keys and joysticks", () => {
  it("hold for as long as the step says", async () => {
    const session = await sessionOf(listingFor("spectrum48", "10 LET j=IN 31: LET k=CODE INKEY$: GO TO 10"));
    play(
      session,
      "joy 1 up+fire; wait 5f; expect var j = 24; joy 1 left for 6f; expect var j = 2; wait 5f; expect var j = 0",
    );
    expect(play(session, "key A for 5f; expect var k = 97; wait 5f").variables.k).toBe(0);
  });

  it("leave time between two presses of one key", async () => {
    const session = await sessionOf(listingFor("spectrum48", "10 INPUT a$"));
    expect(play(session, "wait input; repeat 3 { key A }; key ENTER; wait stop").variables.a$).toBe("aaa");
  });
});
