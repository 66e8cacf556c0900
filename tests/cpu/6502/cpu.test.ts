import { gunzipSync } from "node:zlib";
import { beforeAll, describe, expect, it, vi } from "vitest";
import { Cpu6502, VECTOR } from "../../../src/cpu/6502/cpu.ts";
import { GUARD, REGISTER } from "../../../src/cpu/6502/layout.ts";
import { instructions } from "../../../src/cpu/6502/opcodes.ts";
import { UNSTABLE_STORES } from "../../../src/cpu/6502/operations.ts";
import { describeWithShared, sharedBytes } from "../../support/requirements.ts";

/** The suite's cycles for these NOPs are known to be wrong. */
const UNTRUSTED_CYCLES = [0x0c, 0x1c, 0x3c, 0x5c, 0x7c, 0xdc, 0xfc];

/** The suite has these carry into the next page like any store. The chip does not, as Acid800 shows. */
function isUnstableAcrossPage({ mnemonic, cycles }) {
  const [[uncarried], [address]] = cycles.slice(-2);
  return mnemonic in UNSTABLE_STORES && uncarried !== address;
}

function recordingBus(memory) {
  const cycles = [];
  const read = (address) => {
    cycles.push([address, memory[address], "read"]);
    return memory[address];
  };
  const write = (address, value) => {
    cycles.push([address, value, "write"]);
    memory[address] = value;
  };
  return { cycles, read, write };
}

function prepare(cpu, { pc, a, x, y, s, p, ram }) {
  const values = { pc, a, x, y, s, p: p & 0x4c, c: p & 1, nz: ((p & 0x80) << 8) | (~p & 2) };
  for (const [name, index] of Object.entries(REGISTER)) cpu.registers[index] = values[name];
  for (const [address, value] of ram) cpu.memory[address] = value;
}

const summary = ({ pc, a, x, y, s, p, ram }) => JSON.stringify([pc, a, x, y, s, p | 0x30, ram]);

function outcome(cpu, { ram }) {
  const [pc, a, x, y, s] = cpu.registers;
  return summary({ pc, a, x, y, s, p: cpu.flags, ram: ram.map(([address]) => [address, cpu.memory[address]]) });
}

describeWithShared("the 6502 against ProcessorTests", () => {
  let cases: object[];
  beforeAll(() => {
    const suite = JSON.parse(gunzipSync(sharedBytes("suites/6502/cases.json.gz")).toString());
    cases = instructions()
      .filter(({ mnemonic }) => mnemonic !== "JAM")
      .flatMap((instruction) =>
        suite[instruction.opcode.toString(16).padStart(2, "0")].map((test) => ({ ...test, ...instruction })),
      );
  });

  it("gives every result and every bus cycle on the plain interpreter", () => {
    const cpu = new Cpu6502();
    const trusted = cases.filter((test) => !isUnstableAcrossPage(test));
    const failures = trusted.filter(({ initial, final, cycles, opcode }) => {
      const bus = recordingBus(cpu.memory);
      prepare(cpu, initial);
      cpu.step(bus);
      const cyclesAgree = UNTRUSTED_CYCLES.includes(opcode) || JSON.stringify(bus.cycles) === JSON.stringify(cycles);
      return !cyclesAgree || outcome(cpu, final) !== summary(final);
    });
    expect(cases).toHaveLength(24400);
    expect(cases.length - trusted.length).toBeLessThan(300);
    expect(failures.map(({ name }) => name)).toEqual([]);
  });

  it.each([
    ["WebAssembly", WebAssembly],
    ["JavaScript", undefined],
  ])("gives the same result and time on the fast interpreter in %s, or changes nothing", (_, webAssembly) => {
    vi.stubGlobal("WebAssembly", webAssembly);
    const cpu = new Cpu6502();
    vi.unstubAllGlobals();
    const declined = new Set();
    const failures = cases.filter(({ initial, final, cycles, documented, mnemonic }) => {
      if (initial.pc > 0xfffd) return false;
      prepare(cpu, initial);
      const spent = cpu.runFast(1);
      if (spent > 0) return spent !== cycles.length || outcome(cpu, final) !== summary(final);
      if (documented) declined.add(mnemonic);
      return outcome(cpu, initial) !== summary(initial);
    });
    expect(failures.map(({ name }) => name)).toEqual([]);
    expect([...declined].sort()).toEqual(["BRK", "CLI", "PLP", "SEI"]);
  });
});

describe("the 6502", () => {
  function cpuWith(code, p = 0) {
    const cpu = new Cpu6502();
    prepare(cpu, { pc: 0x600, a: 0, x: 1, y: 0, s: 0xff, p, ram: code.map((byte, at) => [0x600 + at, byte]) });
    return cpu;
  }

  it.each([
    ["LDA $2FFF,X", 0xbd, GUARD.read, GUARD.write],
    ["STA $2FFF,X", 0x9d, GUARD.write, GUARD.read],
    ["INC $2FFF,X", 0xfe, GUARD.write, 0],
  ])("leaves a guarded %s to the bus", (_, opcode, stopping, harmless) => {
    const cpu = cpuWith([opcode, 0xff, 0x2f]);
    cpu.guards[0x3000] = stopping;
    expect(cpu.runFast(1)).toBe(0);
    cpu.guards[0x3000] = harmless;
    expect(cpu.runFast(1)).toBeGreaterThan(4);
  });

  it.each([
    ["SHY $12FF,X", [0x9c, 0xff, 0x12], 0x0300],
    ["SHX $12FF,Y", [0x9e, 0xff, 0x12], 0x0106],
  ])("has %s put its byte in the address's high byte too", (_, code, address) => {
    const cpu = cpuWith(code);
    cpu.registers[REGISTER.y] = 7;
    const bus = recordingBus(cpu.memory);
    cpu.step(bus);
    expect(bus.cycles.at(-1)).toEqual([address, address >> 8, "write"]);
  });

  it.each([
    ["a branch that is not taken", [0x10, 0x02], 2],
    ["a branch within its page", [0x30, 0x02], 3],
    ["a branch across a page", [0x30, 0x80], 2],
    ["a JAM", [0x02], 0],
  ])("looks for interrupts so many cycles before the end of %s", (_, code, cycles) => {
    const [plain, fast] = [cpuWith(code, 0x80), cpuWith(code, 0x80)];
    plain.step(recordingBus(plain.memory));
    if (fast.runFast(1) === 0) fast.step(recordingBus(fast.memory));
    expect([plain.polledAgo, fast.polledAgo]).toEqual([cycles, cycles]);
  });

  it("takes an IRQ only one instruction after CLI", () => {
    const cpu = cpuWith([0x58, 0xea], 0x04);
    cpu.step(recordingBus(cpu.memory));
    expect(cpu.acceptsIrq).toBe(false);
    cpu.runFast(1);
    expect(cpu.acceptsIrq).toBe(true);
  });

  it("enters an interrupt in seven cycles, with B clear in the pushed flags", () => {
    const cpu = cpuWith([0xea], 0x81);
    cpu.memory.set([0x34, 0x12], VECTOR.nmi);
    const bus = recordingBus(cpu.memory);
    cpu.interrupt(bus, VECTOR.nmi);
    expect(bus.cycles).toHaveLength(7);
    expect([...cpu.memory.subarray(0x1fd, 0x200)]).toEqual([0xa1, 0x00, 0x06]);
    expect([cpu.registers[REGISTER.pc], cpu.acceptsIrq]).toEqual([0x1234, false]);
  });
});
