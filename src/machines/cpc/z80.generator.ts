import { FLAG } from "../../cpu/z80/state.ts";
import { writeZ80Interpreter } from "../../cpu/z80/write-interpreter.ts";
import { MEMORY_SIZE } from "./memory.ts";
import { ONLY_WITH_CARRY, TRAP_OPCODES } from "./models.ts";

/**
 * The gate array holds WAIT for three T-states of every four, so a cycle ends only on that grid. A port access looks at
 * WAIT one T-state later than a memory cycle does, and the acknowledgement of an interrupt two.
 */
const wait = (lateness: number): string => `$t = ($t + ${3 + lateness} & -4) - ${lateness};`;
const memoryCycle = (length: number): string => `$t = ($t + 3 & -4) + ${length};`;
const byteAt = (offsets: string, address: string): string => `bytes[${offsets}[(${address}) >> 14] + (${address}) | 0]`;

export default (): string =>
  writeZ80Interpreter({
    imports: `import type { Z80 } from "../../cpu/z80/state.ts";\nimport type { Board } from "./board.ts";`,
    type: "Board",
    prologue: "const { bytes, readOffsets, writeOffsets, stops } = bus.arrays;",
    arrays: {
      bytes: ["Uint8Array", MEMORY_SIZE],
      readOffsets: ["Int32Array", 4],
      writeOffsets: ["Int32Array", 4],
      stops: ["Uint8Array", 0x10000],
    },
    fetch: (address) => `${memoryCycle(4)} opcode = ${byteAt("readOffsets", address)};`,
    read: (address, target) => `${memoryCycle(3)} ${target} = ${byteAt("readOffsets", address)};`,
    write: (address, value) => `${memoryCycle(3)} ${byteAt("writeOffsets", address)} = ${value};`,
    input: (port, target) => `${wait(1)} $t += 4; ${target} = bus.input(${port}, $t);`,
    output: (port, value) => `${wait(1)} $t += 4; bus.output(${port}, ${value}, $t);`,
    acknowledge: `${wait(2)} $t += 6; bus.acknowledgeInterrupt($t);`,
    trapWhen: `stops[$pc] !== 0 && (stops[$pc] < ${ONLY_WITH_CARRY} || ($f & ${FLAG.carry}) !== 0)`,
    trapOpcodes: TRAP_OPCODES,
  });
