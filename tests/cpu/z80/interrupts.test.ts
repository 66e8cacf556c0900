import { describe, expect, it } from "vitest";
import { FLAG, registersOf } from "../../../src/cpu/z80/state.ts";
import { BACK_ENDS, recordingZ80s } from "./recording-z80.ts";

const [NOP, INC_A, HALT, DI, EI] = [0x00, 0x3c, 0x76, 0xf3, 0xfb];
const everywhere = recordingZ80s();
const byOpcode = recordingZ80s({ trapOpcodes: [INC_A] });

// The lengths are those of Zilog's manual.
describe.each(BACK_ENDS)("the Z80 as %s", (backEnd) => {
  function running(code: number[], state = {}, z80Of = everywhere) {
    const z80 = z80Of(backEnd);
    z80.bus.memory.set(code, 0x1000);
    Object.assign(z80.cpu, { pc: 0x1000, sp: 0x8000, a: 0, ...state });
    return { ...z80, pushed: () => z80.bus.memory[0x7ffe] | (z80.bus.memory[0x7fff] << 8) };
  }
  const enabled = { iff1: true, iff2: true };

  it.each([
    [0, 0xcf, 0x08, 13],
    [1, 0xcf, 0x38, 13],
    [2, 0xff, 0x1234, 19],
  ])("takes an interrupt in mode %i", (im, vector, pc, t) => {
    const { cpu, bus, run, pushed } = running([NOP], { ...enabled, im, i: 0x40, interrupt: true });
    bus.vector = () => vector;
    bus.memory.set([0x34, 0x12], 0x40ff);
    run(1);
    expect(cpu).toMatchObject({ pc, wz: pc, t, r: 1, iff1: false, iff2: false });
    expect(pushed()).toBe(0x1000);
  });

  it("takes an NMI with interrupts off or on, and RETN puts them back", () => {
    for (const iff of [false, true]) {
      const { cpu, bus, run } = running([NOP], { iff1: iff, iff2: iff, nmi: true });
      bus.memory.set([0xed, 0x45], 0x66);
      run(1);
      expect(cpu).toMatchObject({ pc: 0x66, t: 11, iff1: false, iff2: iff, nmi: false });
      run(1);
      expect(cpu).toMatchObject({ pc: 0x1000, iff1: iff });
    }
  });

  it.each([
    ["one instruction after EI", [EI, NOP, NOP], 0x1002],
    ["after the last of several EIs", [EI, EI, EI, NOP, NOP], 0x1004],
    ["after DI has undone an EI, only at the next", [EI, DI, NOP, EI, NOP, NOP], 0x1005],
    ["not among prefixes", [EI, 0xdd, 0xfd, 0xdd, 0x23, NOP], 0x1005],
  ])("lets an interrupt in %s, however the run is divided", (_, code, returnAddress) => {
    for (const step of [1, 100]) {
      const { cpu, run, pushed } = running(code, { im: 1, interrupt: true });
      while (cpu.t < 100) run(step);
      expect(pushed()).toBe(returnAddress);
    }
  });

  it("obeys the last of a run of prefixes, and keeps to its limit in an endless one", () => {
    const { cpu, bus, run } = running([0xdd, 0xfd, 0x23]);
    run(14);
    expect(cpu).toMatchObject({ ix: 0, iy: 1, t: 14 });
    bus.memory.fill(0xdd);
    run(1000);
    expect(cpu.t).toBe(1014);
  });

  it("counts refreshes while halted, and returns to after the HALT", () => {
    const { cpu, run, pushed } = running([HALT], { ...enabled, im: 1, r7: 0x80 });
    run(601);
    expect(cpu.t).toBe(604);
    expect(registersOf(cpu)).toMatchObject({ pc: 0x1000, r: 0x80 + (151 % 128) });
    cpu.interrupt = true;
    run(1);
    expect([cpu.halted, pushed()]).toEqual([false, 0x1001]);
  });

  it("reads IFF2 as off when an interrupt follows LD A,I", () => {
    const { cpu, run } = running([0xed, 0x57], { ...enabled, im: 1 });
    run(1);
    expect(cpu.f & FLAG.parity).toBe(FLAG.parity);
    cpu.interrupt = true;
    run(1);
    expect(cpu.f & FLAG.parity).toBe(0);
  });

  it("sees an interrupt that a port access raises", () => {
    const { cpu, bus, run, pushed } = running([0xdb, 0x00, NOP], { ...enabled, im: 1 });
    bus.input = () => {
      cpu.interrupt = true;
      return 0;
    };
    run(100);
    expect(pushed()).toBe(0x1002);
  });

  it.each([
    ["every instruction", everywhere],
    ["chosen opcodes", byOpcode],
  ])("stops at a trap tested in %s each time round, and changes nothing", (_, z80Of) => {
    const code = [EI, INC_A, NOP];
    const [trapped, plain] = [0, 1].map(() => running(code, { im: 1, interrupt: true }, z80Of));
    for (const { bus } of [trapped, plain]) bus.memory.set([0xc3, 0x00, 0x10], 0x38);
    trapped.bus.traps[0x1001] = 1;
    const stops = [];
    while (trapped.run(90 - trapped.cpu.t)) stops.push([trapped.cpu.t, trapped.cpu.pc, trapped.cpu.a]);
    plain.run(90);
    expect(stops).toEqual([0, 1, 2].map((pass) => [4 + 31 * pass, 0x1001, pass]));
    expect(trapped.cpu).toEqual(plain.cpu);
  });
});
