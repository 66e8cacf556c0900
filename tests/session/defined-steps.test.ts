import { describe, expect, it } from "vitest";
import { parseScript } from "../../src/session/script/parse-script.ts";
import { play, sessionOf } from "../support/sessions.ts";

const COUNTER = "10 n=0\n20 n=n+1:CALL &BD19:CALL &BD19:GOTO 20\n";
const counter = () => sessionOf(COUNTER, { machine: "cpc464" });

describe("a step that a script defines", () => {
  it("does nothing until it is used", async () => {
    expect(play(await counter(), "define never { wait 5s }").seconds).toBeLessThan(1);
  });

  it("takes its values in order, and can use an earlier step", async () => {
    const script = `
      define reach count { wait var n = remembered count }
      define between low high { reach 7; expect var n > remembered low; expect var n < remembered high }
      between 6 8`;
    expect(play(await counter(), script).variables.n).toBe(7);
  });

  it("can pass its values on, in another order", async () => {
    const script = `
      define inner a b { expect remembered a = 2; expect remembered b = 1 }
      define outer a b { inner remembered b remembered a }
      outer 1 2`;
    const session = await counter();
    expect(() => play(session, script)).not.toThrow();
    expect(() => play(session, `${script}; outer 2 1`)).toThrow(/the remembered a is 1/);
  });

  it("can be given a limit of time", async () => {
    const session = await counter();
    expect(() => play(session, "define idle { wait 5s }\nidle within 1s")).toThrow(
      /script:2:1: idle within 1s: gave up/,
    );
  });

  it("is known to a later script that shares the definitions", async () => {
    const { machine } = (await counter()).source;
    const definitions = new Map();
    parseScript({ text: "define tap { key A }", file: "setup", line: 1 }, machine, definitions);
    expect(parseScript({ text: "tap", file: "test", line: 1 }, machine, definitions)[0].kind).toBe("call");
  });

  it.each([
    ["define again { again }", /1:16: expected a step .* found again/],
    ["define go x y { }\ngo 1", /2:5: expected a value for y/],
    ["define go x { }\ngo 1 2", /2:6: expected a ; or a new line/],
    ["define 5 { }", /1:8: expected a name/],
  ])("reports the mistake in %j", async (script, message) => {
    const session = await counter();
    expect(() => play(session, script)).toThrow(message);
  });
});

describe("typing a value", () => {
  const QUIZ = '10 n=-47:w$="Tea":f=0.1+0.2:DIM a(1)\n20 INPUT x,y$,z:n=0:INPUT a$\n';
  const quiz = () => sessionOf(QUIZ, { machine: "cpc464" });

  it("keys what was remembered or is read, among texts", async () => {
    const script = `
      wait input; remember secret = var n
      type remembered secret "," var w$ "," var f "\\n" within 10s
      wait input; type remembered secret "\\n"; wait stop`;
    expect(play(await quiz(), script).variables).toMatchObject({ n: 0, x: -47, y$: "Tea", z: 0.3, a$: "-47" });
  });

  it("says what cannot be typed", async () => {
    const session = await quiz();
    expect(() => play(session, "wait input; type remembered lost")).toThrow("the remembered lost does not exist");
    expect(() => play(session, "type var a()")).toThrow("a() is an array");
  });
});
