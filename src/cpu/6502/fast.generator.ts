/**
 * Generates the fast interpreter, as WebAssembly and as JavaScript: `run(left)` executes until `left` cycles are spent
 * and returns what remains. It works on flat memory, only counts the idle cycles, and calls nothing. It stops before
 * an instruction that it cannot do exactly, which is then the plain interpreter's.
 */
import { compileToWasm } from "../wasm/compile.ts";
import type { ArrayPlace } from "../wasm/expressions.ts";
import { GUARDS_OFFSET, REGISTER, REGISTERS_OFFSET, SHORT_BRANCH } from "./layout.ts";
import { type Instruction, instructions } from "./opcodes.ts";
import { type BusWriter, SCRATCH_VARIABLES, sequence } from "./sequences.ts";

/** These involve interrupts, whose timing is the plain interpreter's business. */
const DECLINED = ["BRK", "CLI", "SEI"];

/** Operands are read through views that start a byte or two in, which saves an addition. */
const ARRAYS = new Map<string, ArrayPlace>([
  ["memory", { address: 0, elementSize: 1 }],
  ["operand1", { address: 1, elementSize: 1 }],
  ["operand2", { address: 2, elementSize: 1 }],
  ["guards", { address: GUARDS_OFFSET, elementSize: 1 }],
  ["registers", { address: REGISTERS_OFFSET, elementSize: 4 }],
]);

/**
 * The instructions that most often come next, by mnemonic. Testing for them in line costs the host less than a pass
 * through the jump table.
 */
const LIKELY_NEXT: Readonly<Record<string, readonly string[]>> = {
  "LDA zp": ["ADC zp"],
  "LDA zpx": ["ADC zp", "STA zpx"],
  "LDA izy": ["INY imp", "STA izy"],
  "LDY imm": ["LDA izy"],
  "STA zp": ["LDA zp", "LDA izy"],
  "STA zpx": ["DEX imp", "INX imp"],
  "STA izy": ["DEY imp", "INY imp"],
  "ADC zp": ["STA zp"],
  "ADC zpx": ["STA zpx"],
  "SBC zp": ["STA zp"],
  "CLC imp": ["ADC zp", "ADC zpx"],
  "CMP imm": ["BCC rel", "BCS rel"],
  "CMP zp": ["BEQ rel", "BCC rel"],
  "DEX imp": ["BPL rel", "BNE rel"],
  "DEY imp": ["BPL rel", "BNE rel"],
  "INX imp": ["BNE rel", "DEY imp"],
  "INY imp": ["STA zp"],
  "ASL imp": ["ROL zp"],
  "ASL zp": ["ROL zp"],
  "LSR imp": ["LSR imp"],
  "ROL zp": ["ROL zp"],
};

const LONGEST_CHAIN = 2;

function codeFor(instruction: Instruction): string {
  let cycles = 1;
  const cycle = (text: string): string => {
    cycles++;
    return text;
  };
  const flatMemory: BusWriter = {
    operand: (offset) => cycle(`operand${offset}[pc]`),
    read: (address) => cycle(`memory[${address}]`),
    write: (address, value) => cycle(`memory[${address}] = ${value};`),
    idleRead: () => cycle(""),
    idleWrite: () => cycle(""),
    extraRead: () => "left -= 1;",
    claim: (address, guards) => `if (guards[${address}] & ${guards}) break running;`,
    claimMask: (flags) => `if ((p ^ ${flags}) & 4) break running;`,
    advance: (bytes) => `pc += ${bytes};`,
    // The mark is what will be left after the branch, which tells whether it was the last instruction.
    markShortBranch: () => `registers[${SHORT_BRANCH}] = left - ${cycles};`,
    breakVector: () => "0xfffe",
  };
  const body = sequence(flatMemory, instruction);
  return `${body} left -= ${cycles};`;
}

const nameOf = ({ mnemonic, mode }: Instruction): string => `${mnemonic} ${mode}`;

function withSuccessors(instruction: Instruction, accepted: readonly Instruction[], depth: number): string {
  const names = (depth > 0 && LIKELY_NEXT[nameOf(instruction)]) || [];
  const tests = names
    .flatMap((name) => accepted.filter((next) => nameOf(next) === name))
    .map((next) => `if (memory[pc] === ${next.opcode}) { ${withSuccessors(next, accepted, depth - 1)} }`);
  return `${codeFor(instruction)} ${tests.length > 0 ? `if (left <= 0) break running; ${tests.join("")}` : ""} continue running;`;
}

function runFunction(longestChain: number): string {
  const registers = Object.entries(REGISTER);
  const accepted = instructions().filter(({ documented, mnemonic }) => documented && !DECLINED.includes(mnemonic));
  const cases = accepted.map(
    (instruction) => `case ${instruction.opcode}: ${withSuccessors(instruction, accepted, longestChain)}`,
  );
  return `function run(left: number): number {
    let ${registers.map(([name, index]) => `${name} = registers[${index}]`)}, ${SCRATCH_VARIABLES.map((name) => `${name} = 0`)};
    running: while (left > 0) {
      switch (memory[pc]) { ${cases.join("\n")} }
      break;
    }
    pc &= 0xffff;
    ${registers.map(([name, index]) => `registers[${index}] = ${name};`).join("")}
    return left;
  }`;
}

export default function generate(): string {
  const { bytes } = compileToWasm(runFunction(LONGEST_CHAIN), ARRAYS);
  const views = [...ARRAYS].map(
    ([name, { address, elementSize }]) =>
      `const ${name} = new ${elementSize === 4 ? "Int32Array" : "Uint8Array"}(buffer, ${address});`,
  );
  // The JavaScript has no chains: each path that is first taken late costs its optimized code.
  return `// Written by fast.generator.ts.
export const FAST_INTERPRETER: string = "${Buffer.from(bytes).toString("base64")}";

export function fastInterpreterInJavaScript(buffer: ArrayBuffer): (left: number) => number {
  ${views.join("\n  ")}
  return ${runFunction(0)};
}
`;
}
