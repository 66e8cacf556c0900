import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { TypeinError } from "../../src/errors.ts";
import { machineNamed } from "../../src/machines/registry.ts";
import { parseScript } from "../../src/session/script/parse-script.ts";

const parse = (text, machine = "spectrum48") => parseScript({ text, file: "steps", line: 1 }, machineNamed(machine));

describe("parsing scripts", () => {
  it.each([
    ["wait 2s", { kind: "pause", duration: { amount: 2, unit: "seconds" } }],
    ["wait 30f", { kind: "pause", duration: { amount: 30, unit: "frames" } }],
    ["wait line 500", { condition: { kind: "line", line: 500 } }],
    ['wait text "A; B" within 10s', { condition: { text: "A; B" }, within: { amount: 10 } }],
    ["wait var S = 15", { condition: { left: { name: "S" }, comparison: "=", right: { value: 15 } } }],
    ["expect var c(1, 2)<>-1.5", { condition: { left: { name: "c()", subscripts: [1, 2] }, right: { value: -1.5 } } }],
    ['expect var a$ = "x"', { condition: { left: { name: "a$" }, right: { value: "x" } } }],
    ["key SPACE for 10f", { keys: ["SPACE"], hold: { amount: 10 } }],
    ["key shift+1 down", { keys: ["SHIFT", "1"], hold: true }],
    ["joy 1 up+fire for 6f", { port: 0, held: 17, duration: { amount: 6 } }],
    ["joy 1 none", { held: 0 }],
    ["poke &B7C3 12", { address: 0xb7c3, value: 12 }],
    ["screenshot board.png", { file: "board.png" }],
    ['expect no text "x"', { condition: { kind: "no", condition: { kind: "text" } } }],
    ["repeat 8 { wait 1f; wait 2f }", { count: 8, body: [{ kind: "pause" }, { kind: "pause" }] }],
    ["repeat until stop {\n wait input # a comment\n}", { kind: "repeatUntil", body: [{ kind: "wait" }] }],
  ])("reads %s", (text, step) => {
    expect(parse(text)).toMatchObject([step]);
  });

  it("keeps what is to be typed apart from how the step was written", () => {
    expect(parse('type "1\\n\\"\\\\"')).toMatchObject([
      { parts: [{ value: '1\n"\\' }], written: 'type "1\\n\\"\\\\"' },
    ]);
  });

  it.each([
    ["wait input\n  jump 3", /^steps:2:3: expected a step .* found jump/],
    ["wait 5", /^steps:1:6: expected a time with its unit/],
    ['type "abc', /no closing quote/],
    ["poke 704 256", /^steps:1:10: a byte must be/],
    ["key WARP", /^steps:1:5: spectrum48 has no key WARP/],
    ["joy 2 up", /no joystick port 2/],
    ["repeat 2 { wait 1f", /never closed/],
    ["wait input now", /found now/],
  ])("refuses %j with its place and cause", (text, message) => {
    expect(() => parse(text)).toThrow(message);
  });

  it("refuses any joystick on a machine without one", () => {
    expect(() => parse("joy 1 up", "zx81")).toThrow(/zx81 has no joystick port 1/);
  });

  it("fails on nonsense only with a usage error", () => {
    const word = fc.constantFrom(
      ...'wait type key joy repeat until no var peek text { } ; " \\ 1 2s = ( ) + # \n'.split(" "),
    );
    fc.assert(
      fc.property(fc.array(word, { maxLength: 12 }), (words) => {
        try {
          parse(words.join(" "));
        } catch (error) {
          expect(error).toBeInstanceOf(TypeinError);
          expect(error.fault).toBe("usage");
        }
      }),
      { seed: 1, numRuns: 2000 },
    );
  });
});
