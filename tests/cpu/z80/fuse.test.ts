import { expect, it } from "vitest";
import { newZ80, registersOf, setRegisters } from "../../../src/cpu/z80/state.ts";
import { describeWithShared, sharedText } from "../../support/requirements.ts";
import { BACK_ENDS, type BusEvent, recordingZ80s } from "./recording-z80.ts";

const WORDS = ["af", "bc", "de", "hl", "af2", "bc2", "de2", "hl2", "ix", "iy", "sp", "pc", "wz"];

/**
 * Cases that stop a block instruction while it repeats. Fuse's results predate the finding that a repeat changes F
 * and MEMPTR; SingleStepTests has it in every such case of the same opcodes, and the two cannot both be met.
 */
const OUTDATED = { edb2_1: ["af", "wz"], edb3_1: ["af", "wz"], edb9_2: ["af"], edba_1: ["wz"], edbb_1: ["af", "wz"] };

/** Fuse times the displacement of a relative jump that is not taken, but does not log its value. */
const UNLOGGED_READS = {
  10: "131,MR,2,253",
  "20_2": "7,MR,1,64",
  "28_1": "7,MR,1,142",
  "30_2": "7,MR,1,80",
  "38_1": "7,MR,1,102",
};

const hex = (text: string) => Number.parseInt(text, 16);
const fields = (line: string) => line.trim().split(/\s+/);

function parseCase(text: string) {
  const [name, ...lines] = text.trim().split("\n");
  const events = lines.filter((line) => line.startsWith(" ")).map(fields);
  const [words, rest, ...blocks] = lines.slice(events.length).map(fields);
  const [iff1, iff2, im, halted, t] = rest.slice(2).map(Number);
  const state = {
    ...Object.fromEntries(WORDS.map((word, index) => [word, hex(words[index])])),
    ...{ i: hex(rest[0]), r: hex(rest[1]), iff1: iff1 === 1, iff2: iff2 === 1, im, halted: halted === 1, t },
  };
  const memory = blocks.flatMap(([start, ...bytes]) =>
    bytes.slice(0, -1).map((byte, offset) => [(hex(start) + offset) & 0xffff, hex(byte)]),
  );
  return { name, state, memory, events: events.map(([time, kind, ...rest]) => [time, kind, ...rest.map(hex)].join()) };
}

/** Fuse logs each point at which a Spectrum could hold the CPU (MC, PC), and each transfer. */
function asFuseLogs({ kind, time, address, value }: BusEvent) {
  const point = (offset, name) => [time + offset, name, address].join();
  const transfer = (offset, name) => [time + offset, name, address, value].join();
  if (kind === "idle") return [point(0, "MC")];
  if (kind === "write") return [point(0, "MC"), transfer(3, "MW")];
  if (kind === "fetch" || kind === "read") return [point(0, "MC"), transfer(kind === "fetch" ? 4 : 3, "MR")];
  const contended = address >> 14 === 1;
  const later = address & 1 ? (contended ? [1, 2, 3] : []) : [1];
  const access = transfer(1, kind === "input" ? "PR" : "PW");
  return [...(contended ? [point(0, "PC")] : []), access, ...later.map((offset) => point(offset, "PC"))];
}

describeWithShared("the Z80 against Fuse's core tests", () => {
  const casesOf = (file) => sharedText("suites/z80/fuse", file).trim().split(/\n\n+/).map(parseCase);

  const z80Of = recordingZ80s();

  it.each(BACK_ENDS)("passes every case, with the time of each access and contention point: %s", (backEnd) => {
    const { cpu, bus, run } = z80Of(backEnd);
    const results = casesOf("tests.expected");
    const differing = {};
    for (const [index, { name, state, memory }] of casesOf("tests.in").entries()) {
      const expected = results[index];
      setRegisters(Object.assign(cpu, newZ80()), state);
      cpu.wz = state.wz;
      bus.memory.fill(0);
      for (const [address, value] of memory) bus.memory[address] = value;
      bus.events.length = 0;
      run(state.t);

      const actual = { ...registersOf(cpu), wz: cpu.wz, halted: cpu.halted, t: cpu.t };
      const wrong = Object.keys(actual).filter((key) => actual[key] !== expected.state[key]);
      if (wrong.length > 0) differing[name] = wrong;
      for (const [address, value] of expected.memory) expect(bus.memory[address], name).toBe(value);
      const events = bus.events.flatMap(asFuseLogs).filter((event) => event !== UNLOGGED_READS[name]);
      expect(events, name).toEqual(expected.events);
    }
    expect(differing).toEqual(OUTDATED);
    expect(results.length).toBe(1356);
  });
});
