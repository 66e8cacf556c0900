/** Generates the plain interpreter: one instruction a call, with every cycle on the bus. */
import { REGISTER } from "./layout.ts";
import { instructions } from "./opcodes.ts";
import { PACK_FLAGS } from "./operations.ts";
import { type BusWriter, SCRATCH_VARIABLES, sequence } from "./sequences.ts";

const read = (address: string): string => `bus.read(${address})`;
const write = (address: string, value: string): string => `bus.write(${address}, ${value});`;
const operand = (offset: number): string => read(`pc + ${offset} & 0xffff`);

const EVERY_CYCLE: BusWriter = {
  operand,
  operandWord: () => `${operand(1)} | ${operand(2)} << 8`,
  read,
  write,
  idleRead: (address) => `${read(address)};`,
  extraRead: (address) => `${read(address)};`,
  idleWrite: write,
  claim: () => "",
  claimMask: () => "",
  advance: (bytes) => `pc = pc + ${bytes} & 0xffff;`,
};

export default function generate(): string {
  const registers = Object.entries(REGISTER);
  const loads = registers.map(([name, index]) => `${name} = registers[${index}]`).join(", ");
  const cases = instructions().map((instruction) => {
    const body = sequence(EVERY_CYCLE, instruction).replace(/\s+/g, " ");
    return `    // ${instruction.mnemonic} ${instruction.mode}\n    case ${instruction.opcode}: ${body} break;`;
  });
  return `// Written by plain.generator.ts.
import type { Bus } from "./cpu.ts";

export function packFlags(p: number, c: number, nz: number): number {
  return ${PACK_FLAGS};
}

/** Returns the opcode. */
export function executeInstruction(registers: Int32Array, bus: Bus): number {
  let ${loads};
  let ${SCRATCH_VARIABLES.map((name) => `${name} = 0`).join(", ")};
  const opcode = bus.read(pc);
  switch (opcode) {
${cases.join("\n")}
  }
  ${registers.map(([name, index]) => `registers[${index}] = ${name};`).join(" ")}
  return opcode;
}
`;
}
