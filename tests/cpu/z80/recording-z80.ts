import { transformSync } from "esbuild";
import { instantiate, newSharedBuffer } from "../../../src/cpu/wasm/runtime.ts";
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

const KINDS = ["fetch", "read", "write", "idle", "input", "output"] as const;

const cycle = (kind: BusEvent["kind"], address: string, value: string, length: number) =>
  `bus.log(${KINDS.indexOf(kind)}, $t, ${address}, ${value}); $t += ${length};`;

const RECORDING_BUS: Z80Bus = {
  imports: "",
  type: "unknown",
  prologue: "const { memory, traps } = bus;",
  arrays: { memory: ["Uint8Array", 0x10000], traps: ["Uint8Array", 0x10000] },
  fetch: (address) => `opcode = memory[${address}]; ${cycle("fetch", address, "opcode", 4)}`,
  read: (address, target) => `${target} = memory[${address}]; ${cycle("read", address, target, 3)}`,
  write: (address, value) => `memory[${address}] = ${value}; ${cycle("write", address, value, 3)}`,
  idle: (address, cycles) => cycle("idle", address, "0", 1).repeat(cycles),
  input: (port, target) => `${target} = bus.input(${port}); ${cycle("input", port, target, 4)}`,
  output: (port, value) => cycle("output", port, value, 4),
  acknowledge: "opcode = bus.vector(); $t += 6;",
  trapWhen: "traps[$pc] !== 0",
};

export const BACK_ENDS = ["compiledZ80", "plainZ80"] as const;

/** Gives, for either form of the interpreter, a Z80 on 64K of RAM that logs every bus cycle. */
export function recordingZ80s(changes: Partial<Z80Bus> = {}) {
  const { code } = transformSync(writeZ80Interpreter({ ...RECORDING_BUS, ...changes }), { loader: "ts" });
  const body = `${code.replace(/^import .*|^export /gm, "")}; return { newZ80Arrays, ${BACK_ENDS} };`;
  const module = new Function("instantiate", "newSharedBuffer", body)(instantiate, newSharedBuffer);
  return (backEnd: (typeof BACK_ENDS)[number]) => {
    const cpu = newZ80();
    const bus = {
      ...module.newZ80Arrays(),
      events: [] as BusEvent[],
      log: (kind, time, address, value) => void bus.events.push({ kind: KINDS[kind], time, address, value }),
      vector: () => 0xff,
      input: (port: number) => port >> 8,
    };
    const runZ80: () => boolean = module[backEnd](cpu, bus);
    const run = (cycles: number) => {
      cpu.limit = cpu.t + cycles;
      return runZ80();
    };
    return { cpu, bus, run };
  };
}
