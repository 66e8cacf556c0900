import { transformSync } from "esbuild";
import type { Z80Bus } from "../../../src/cpu/z80/bus.ts";
import { newZ80 } from "../../../src/cpu/z80/state.ts";
import { writeZ80Interpreter } from "../../../src/cpu/z80/write-interpreter.ts";

export interface BusEvent {
  kind: "fetch" | "read" | "write" | "idle" | "input" | "output";
  /** When the cycle starts. */
  time: number;
  address: number;
  value: number;
}

const cycle = (kind: string, address: string, value: string, length: number) =>
  `events.push({ kind: "${kind}", time: $t, address: ${address}, value: ${value} }); $t += ${length};`;

const RECORDING_BUS: Z80Bus = {
  imports: "",
  type: "unknown",
  prologue: "const { memory, events, traps } = bus;",
  fetch: (address) => `opcode = memory[${address}]; ${cycle("fetch", address, "opcode", 4)}`,
  read: (address, target) => `${target} = memory[${address}]; ${cycle("read", address, target, 3)}`,
  write: (address, value) => `memory[${address}] = ${value}; ${cycle("write", address, value, 3)}`,
  idle: (address, cycles) => cycle("idle", address, "0", 1).repeat(cycles),
  input: (port, target) => `${target} = bus.input(${port}); ${cycle("input", port, target, 4)}`,
  output: (port, value) => cycle("output", port, value, 4),
  acknowledge: "opcode = bus.vector; $t += 6;",
  trapWhen: "traps.has($pc)",
};

/** A Z80 on 64K of RAM that logs every bus cycle. */
export function recordingZ80(changes: Partial<Z80Bus> = {}) {
  const { code } = transformSync(writeZ80Interpreter({ ...RECORDING_BUS, ...changes }), { loader: "ts" });
  const createZ80 = new Function(`${code.replace("export ", "")}; return createZ80;`)();
  const cpu = newZ80();
  const bus = {
    memory: new Uint8Array(0x10000),
    events: [] as BusEvent[],
    traps: new Set<number>(),
    vector: 0xff,
    input: (port: number) => port >> 8,
  };
  const runZ80: () => boolean = createZ80(cpu, bus);
  const run = (cycles: number) => {
    cpu.limit = cpu.t + cycles;
    return runZ80();
  };
  return { cpu, bus, run };
}
