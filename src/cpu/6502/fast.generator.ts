/**
 * Generates the fast interpreter, as WebAssembly: `run(left)` executes until `left` cycles are spent and returns what
 * remains. It works on flat memory, only counts the idle cycles, and calls nothing. It stops before an instruction
 * that it cannot do exactly, which is then the plain interpreter's.
 */
import { GUARDS_OFFSET, REGISTER, REGISTERS_OFFSET } from "./layout.ts";
import { type Instruction, instructions } from "./opcodes.ts";
import { type BusWriter, SCRATCH_VARIABLES, sequence } from "./sequences.ts";
import { compileModule } from "./wasm-compiler.ts";

/** These involve interrupts, whose timing is the plain interpreter's business. */
const DECLINED = ["BRK", "CLI", "SEI"];

function caseFor(instruction: Instruction): string {
  let cycles = 1;
  const taking = (count: number, text: string): string => {
    cycles += count;
    return text;
  };
  const flatMemory: BusWriter = {
    operand: (offset) => taking(1, `load8(${offset}, pc)`),
    operandWord: () => taking(2, "load16(1, pc)"),
    read: (address) => taking(1, `load8(0, ${address})`),
    write: (address, value) => taking(1, `store8(0, ${address}, ${value});`),
    idleRead: () => taking(1, ""),
    idleWrite: () => taking(1, ""),
    extraRead: () => "left = left - 1;",
    claim: (address, guards) => `if (load8(${GUARDS_OFFSET}, ${address}) & ${guards}) { break; }`,
    claimMask: (flags) => `if ((p ^ ${flags}) & 4) { break; }`,
    advance: (bytes) => `pc = pc + ${bytes};`,
  };
  const body = sequence(flatMemory, instruction);
  return `case ${instruction.opcode}: { ${body} left = left - ${cycles}; }`;
}

export default function generate(): string {
  const registers = Object.entries(REGISTER).map(([name, index]) => ({ name, at: REGISTERS_OFFSET + 4 * index }));
  const accepted = instructions().filter(({ documented, mnemonic }) => documented && !DECLINED.includes(mnemonic));
  const source = `
    ${registers.map(({ name, at }) => `${name} = load32(${at}, 0);`).join("")}
    dispatch (left > 0, load8(0, pc)) { ${accepted.map(caseFor).join("")} }
    pc = pc & 0xffff;
    ${registers.map(({ name, at }) => `store32(${at}, 0, ${name});`).join("")}
    return left;`;
  const bytes = compileModule("left", [...Object.keys(REGISTER), ...SCRATCH_VARIABLES], source);
  return `// Written by fast.generator.ts.\nexport const FAST_INTERPRETER = new Uint8Array([${bytes}]);\n`;
}
