import { DISPLAY_END } from "../../chips/spectrum-ula.ts";
import { writeZ80Interpreter } from "../../cpu/z80/write-interpreter.ts";
import { TRAP_OPCODES } from "./rom.ts";

const isContended = (address: string): string => `${address} >> 14 === 1`;
const contend = (address: string): string => `if (${isContended(address)}) $t = $t + contention[$t] | 0;`;
const pass = (cycles: number): string => `$t = $t + ${cycles} | 0;`;

export default (): string =>
  writeZ80Interpreter({
    imports: `import type { Z80 } from "../../cpu/z80/state.ts";\nimport type { Board } from "./board.ts";`,
    type: "Board",
    prologue: "const { memory, contention, traps, ramEnd } = bus;",
    fetch: (address) => `${contend(address)} opcode = memory[${address}]; ${pass(4)}`,
    read: (address, target) => `${contend(address)} ${target} = memory[${address}]; ${pass(3)}`,
    write: (address, value) => `${contend(address)} ${pass(3)}
      if (${address} >= ${DISPLAY_END} && ${address} < ramEnd) memory[${address}] = ${value};
      else bus.writeOutsideWorkingRam(${address}, ${value}, $t);`,
    idle: (address, cycles) =>
      cycles === 1
        ? `${contend(address)} ${pass(1)}`
        : `if (${isContended(address)}) $t = bus.afterContendedIdle($t, ${cycles}) | 0; else ${pass(cycles)}`,
    input: (port, target) =>
      `$t = bus.portSampledAt(${port}, $t); ${target} = bus.readPort(${port}, $t, $bc); ${pass(1)}`,
    output: (port, value) => `$t = bus.writePort(${port}, ${value}, $t);`,
    trapWhen: "traps[$pc] !== 0",
    trapOpcodes: Object.values(TRAP_OPCODES),
  });
