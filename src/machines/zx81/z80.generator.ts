import { SKIP_HALT } from "../../cpu/z80/bus.ts";
import { writeZ80Interpreter } from "../../cpu/z80/write-interpreter.ts";
import { TRAP_OPCODES } from "./models.ts";

/** INT is wired to A6, so it is low in the refresh that ends an M1 cycle whenever bit 6 of R is. */
const SAMPLE_INTERRUPT = "if ($iff1) { $interrupt = $r < 0x40; $stop = 0; }";

const HALT_UNTIL_A6_FALLS = `{
  const fetches = Math.min($r < 0x40 ? 1 : 0x81 - $r, ($limit - $t + 3) >> 2);
  $interrupt = (($r + fetches - 1) & 0x40) === 0;
  $t += fetches << 2;
  $r = ($r + fetches) & 0x7f;
}`;

export default (): string =>
  writeZ80Interpreter({
    imports: `import type { Z80 } from "../../cpu/z80/state.ts";\nimport type { Board } from "./board.ts";`,
    type: "Board",
    prologue: "const { memory, stops, ula, hasEchoes } = bus;",
    arrays: { memory: ["Uint8Array", 0x8000], stops: ["Uint8Array", 0x10000] },
    // Above 32 KB the ULA takes any byte with bit 6 clear as a character, and gives the CPU a NOP.
    fetch: (address) => `opcode = memory[(${address}) & 0x7fff];
      if ((${address}) > 0x7fff && (opcode & 0x40) === 0) { ula.shiftOut(opcode, $i << 8 | $r7 | $r, $t); opcode = 0; }
      ${SAMPLE_INTERRUPT} $t += 4;`,
    read: (address, target) => `${target} = memory[(${address}) & 0x7fff]; $t += 3;`,
    write: (address, value) => `if (hasEchoes) bus.poke(${address}, ${value});
      else if ((${address}) & 0x4000) memory[(${address}) & 0x7fff] = ${value};
      $t += 3;`,
    input: (port, target) => `${target} = bus.input(${port}, $t + 1, $pc); $t += 4;`,
    output: (port, value) => `bus.output(${port}, ${value}, $t + 1); $t += 4;`,
    acknowledge: "$interrupt = false; bus.acknowledgeInterrupt($t); $t += 6;",
    acknowledgeNmi: "$t = ula.endOfNmiWait($t, $halted) + 4;",
    halt: `if ($iff1) ${HALT_UNTIL_A6_FALLS} else ${SKIP_HALT}`,
    trapWhen: "stops[$pc] !== 0",
    trapOpcodes: TRAP_OPCODES,
  });
