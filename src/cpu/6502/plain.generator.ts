/** Generates the plain interpreter: one instruction a call, with every cycle on the bus. */
import { REGISTER, SHORT_BRANCH } from "./layout.ts";
import { type Instruction, instructions } from "./opcodes.ts";
import { PACK_FLAGS } from "./operations.ts";
import { type BusWriter, SCRATCH_VARIABLES, sequence } from "./sequences.ts";

const read = (address: string): string => `bus.read(${address})`;
const write = (address: string, value: string): string => `bus.write(${address}, ${value});`;
const operand = (offset: number): string => read(`pc + ${offset} & 0xffff`);

const EVERY_CYCLE: BusWriter = {
  operand,
  read,
  write,
  idleRead: (address) => `${read(address)};`,
  extraRead: (address) => `${read(address)};`,
  idleWrite: write,
  claim: () => "",
  claimMask: () => "",
  advance: (bytes) => `pc = pc + ${bytes} & 0xffff;`,
  markShortBranch: () => `registers[${SHORT_BRANCH}] = 0;`,
  breakVector: () => "bus.irqVector?.() ?? 0xfffe",
};

/** A function of its own for each opcode, since an engine recompiles a large one whenever a new case turns up. */
function functionFor(instruction: Instruction): string {
  const body = sequence(EVERY_CYCLE, instruction).replace(/\s+/g, " ");
  const uses = (pattern: string): boolean => new RegExp(`\\b${pattern}`).test(body);
  const registers = Object.entries(REGISTER).filter(([name]) => uses(`${name}\\b`));
  const locals = [
    ...registers.map(([name, index]) => `${name} = registers[${index}]`),
    ...SCRATCH_VARIABLES.filter((name) => uses(`${name} = `)),
  ];
  const stores = registers.filter(([name]) => uses(`${name} = `)).map(([name, at]) => `registers[${at}] = ${name};`);
  return `  // ${instruction.mnemonic} ${instruction.mode}
  (registers, bus) => { let ${locals.join(", ")}; ${body} ${stores.join(" ")} },`;
}

export default function generate(): string {
  return `// Written by plain.generator.ts.
import type { Bus } from "./cpu.ts";

export function packFlags(p: number, c: number, nz: number): number {
  return ${PACK_FLAGS};
}

/** Indexed by opcode. Each does all that follows the opcode's fetch. */
export const INSTRUCTIONS: readonly ((registers: Int32Array, bus: Bus) => void)[] = [
${instructions().map(functionFor).join("\n")}
];
`;
}
