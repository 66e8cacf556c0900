import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { compileToWasm } from "../../../src/cpu/wasm/compile.ts";

const ARRAYS = new Map([
  ["bytes", { address: 256, elementSize: 1 }],
  ["words", { address: 512, elementSize: 4 }],
] as const);

function compiled(body: string, host = {}) {
  const { bytes } = compileToWasm(`function f(x: number, y: number): number { ${body} }`, ARRAYS);
  const memory = new WebAssembly.Memory({ initial: 1 });
  return new WebAssembly.Instance(new WebAssembly.Module(bytes), { host: { memory, ...host } }).exports.f;
}

describe("compileToWasm", () => {
  it.each([
    "return (x >> 3 ^ y << 5 | ~x & y >>> 1) - -x + y * 3 + 0x12345678 + -65;",
    "return x < y && !(x === 0) || y >= 5 ? Math.min(x, y) : x !== y;",
    "let z: number; z = y = x + 1; z += y; z &= 0xfff; return z;",
    "bytes[3] = x; words[2] = y; words[3] = 7; words[2] += 1; return bytes[3] + words[2];",
    "switch (x & 7) { case 0: case 2: y += 1; case 3: y += 2; break; case 6: return 9; } return y;",
    `x &= 15; outer: while (x > 0) { x -= 1; do { y += 1; if (y & 4) continue outer; if (x === 3) break outer;
       if (y & 2) continue; else if (y & 8) break; y += x; } while (y & 1); } return x * 1000 + y;`,
  ])("agrees with JavaScript on %s", (body) => {
    const plain = new Function("x", "y", "bytes", "words", body.replace(": number", ""));
    const f = compiled(body);
    const integer = fc.integer({ min: -70000, max: 70000 });
    const property = fc.property(integer, integer, (x, y) => {
      expect(f(x, y)).toBe(plain(x, y, new Uint8Array(8), new Int32Array(8)) | 0);
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  it("calls the host, with or without using the result", () => {
    const seen = [];
    const f = compiled("bus.note(x); return bus.note(y) + 1;", { "bus.note": (value) => seen.push(value) });
    expect([f(5, 6), seen]).toEqual([3, [5, 6]]);
  });

  it.each(["return x / 2;", "return 0.5;", 'return "1";', "for (;;) {}", "return other[x];", "x++;"])(
    "refuses %s",
    (body) => {
      expect(() => compiled(body)).toThrow("cannot be compiled");
    },
  );
});
