import { gunzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { LAST } from "../../../src/cpu/z80/state.ts";
import { describeWithShared, sharedBytes } from "../../support/requirements.ts";
import { BACK_ENDS, recordingZ80s } from "./recording-z80.ts";

const CASES = { base: 12600, cb: 12800, dd: 12600, ddcb: 12800, ed: 4000, fd: 12600, fdcb: 12800 };

/** The suite marks one T-state of each access with its pins: this one, counted from the cycle's start. */
const MARKS = { fetch: [1, "r-m-"], read: [1, "r-m-"], write: [1, "-wm-"], input: [2, "r--i"], output: [2, "-w-i"] };

function stateOf(given) {
  const { a, f, ix, iy, sp, pc, i, wz, q, im } = given;
  return {
    a,
    f,
    ix,
    iy,
    sp,
    pc,
    i,
    wz,
    q,
    im,
    bc: (given.b << 8) | given.c,
    de: (given.d << 8) | given.e,
    hl: (given.h << 8) | given.l,
    af2: given.af_,
    bc2: given.bc_,
    de2: given.de_,
    hl2: given.hl_,
    r: given.r & 0x7f,
    r7: given.r & 0x80,
    iff1: given.iff1 === 1,
    iff2: given.iff2 === 1,
    last: given.ei ? LAST.ei : given.p ? LAST.readOfIff2 : LAST.ordinary,
  };
}

function differences({ cpu, bus, run }, { initial, final, cycles, ports }) {
  Object.assign(cpu, stateOf(initial));
  cpu.t = 0;
  cpu.halted = false;
  for (const [address, value] of initial.ram) bus.memory[address] = value;
  bus.events.length = 0;
  bus.input = () => ports[0][1];
  run(1);

  const found: string[] = [];
  const compare = (what, actual, expected) => {
    if (actual !== expected) found.push(`${what} is ${actual}, not ${expected}`);
  };
  for (const [name, value] of Object.entries(stateOf(final))) compare(name, cpu[name], value);
  for (const [address, value] of final.ram) compare(`(${address})`, bus.memory[address], value);
  compare("the time", cpu.t, cycles.length);
  const accesses = bus.events
    .filter(({ kind }) => kind !== "idle")
    .map(({ kind, time, address, value }) => [time + MARKS[kind][0], address, MARKS[kind][1], value]);
  const expected = cycles.flatMap(([address, value, pins], time) =>
    pins === "----" ? [] : [[time, address, pins, value ?? cycles[time + 1][1]]],
  );
  compare("the bus", accesses.join(" "), expected.join(" "));
  return found;
}

describeWithShared("both forms of the Z80 against SingleStepTests", () => {
  const z80s = BACK_ENDS.map(recordingZ80s());

  it.each(Object.entries(CASES))("passes every %s case, with the time of each access", (group, count) => {
    const lines = gunzipSync(sharedBytes("suites/z80", `${group}.jsonl.gz`))
      .toString()
      .trim()
      .split("\n");
    const failures = lines.flatMap((line) => {
      const testCase = JSON.parse(line);
      return z80s.flatMap((z80) => differences(z80, testCase)).map((difference) => `${testCase.name}: ${difference}`);
    });
    expect(failures.slice(0, 10)).toEqual([]);
    expect(lines.length).toBe(count);
  });
});
