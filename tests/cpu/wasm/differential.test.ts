import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { compileToWasm } from "../../../src/cpu/wasm/compile.ts";
import { randomBody } from "./random-functions.ts";

const ARRAYS = new Map([
  ["bytes", { address: 256, elementSize: 1 }],
  ["words", { address: 512, elementSize: 4 }],
] as const);
const REFUSAL = /^line \d+, column \d+, in f: ".*" cannot be compiled to WebAssembly: /s;
const INPUTS = [
  [0, 5],
  [7, 0],
  [-3, 2],
  [0x7fffffff, -0x80000000],
];

const compile = (body) => compileToWasm(`function f(x: number, y: number): number { ${body} }`, ARRAYS);

/** All that a call does: what it returns, what it tells the host, and what it leaves in the arrays. */
function outcome(call) {
  const memory = new WebAssembly.Memory({ initial: 1 });
  const [bytes, words] = [new Uint8Array(memory.buffer, 256, 4), new Int32Array(memory.buffer, 512, 4)];
  const noted = [];
  const result = Number(call({ memory, bytes, words, note: (value) => noted.push(Number(value)) }));
  return { result, noted, bytes: [...bytes], words: [...words] };
}

function expectAgreement(body, { bytes: code }) {
  const module = new WebAssembly.Module(code);
  const plain = new Function("x", "y", "{ bytes, words, note }", `let z = 0; const cpu = { a: 0 }; { ${body} }`);
  for (const [x, y] of INPUTS) {
    const compiled = outcome((host) => new WebAssembly.Instance(module, { host }).exports.f(x, y));
    expect(compiled, body).toEqual(outcome((host) => plain(x, y, host)));
  }
}

describe("WebAssembly against JavaScript", () => {
  it.each([
    "return x || y;",
    "let a = 1; { let a = 2; note(a); } return a;",
    "{ let x = 9; note(x); } { let z = 4; } return x ^ z;",
    "return Math.min(note(x), y ^= 1);",
    "bytes[note(x) & 3] += 5; words[(y ^= 1) & 3] |= 6; return y;",
    "switch (x & 7) { case 0: y = 1; break; case 0: y = 2; } return y;",
    "return (x >>> 0) & 0xffffffff;",
  ])("agrees on %s", (body) => expectAgreement(body, compile(body)));

  it.each([
    ["return (x >>> 0) < 5;", "x >>> 0"],
    ["x >>>= y; return x;", "x >>>= y"],
    ["return x < 0x80000000;", "0x80000000"],
    ["return x * y | 0;", "x * y"],
    ["return (x < y) === 1;", "x < y"],
    ["{ note(y); let y = 2; } return 0;", "y"],
    ["let a; if (x) a = 1; return a;", "a"],
    ["{ var a = 1; } return a;", "var a = 1;"],
    ["const a = 1; a = 2; return a;", "a = 2"],
    ["switch (x) { case true: return 1; } return 0;", "case true: return 1;"],
    ["note(x); note(x, y); return 0;", "note(x, y)"],
    ["return g(); } function g(): void {", "g()"],
    ["return x.length;", "x.length"],
    ["return undefined;", "undefined"],
    ["out: { break out; } return 0;", "break out;"],
  ])("refuses %s", (body, culprit) => {
    expect(() => compile(body)).toThrow(`in f: "${culprit}" cannot be compiled`);
  });

  it("gives the place of what it refuses", () => {
    expect(() => compile("\n\n  return x / 2;")).toThrow('line 3, column 10, in f: "x / 2"');
  });

  it("refuses a variable that would lie on an array, or that the host does not share", () => {
    const source = "function f(): void { bus.count = 1; }";
    expect(() => compileToWasm(source, new Map([["memory", { address: 0, elementSize: 1 }]]))).toThrow("no room");
    expect(() => compileToWasm(source, ARRAYS, (_, isAssigned) => !isAssigned)).toThrow("the host would not see");
  });

  it("agrees on random functions, or refuses them with the place", () => {
    const numRuns = Number(process.env.FUZZ_RUNS ?? 600);
    let agreed = 0;
    for (const body of fc.sample(randomBody, { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns })) {
      let compiled: ReturnType<typeof compile>;
      try {
        compiled = compile(body);
      } catch (error) {
        expect(error.message).toMatch(REFUSAL);
        continue;
      }
      expectAgreement(body, compiled);
      agreed++;
    }
    expect(agreed).toBeGreaterThan(numRuns / 4);
  });
});
