import { writeZ80Interpreter } from "../../cpu/z80/write-interpreter.ts";
import { MODELS } from "./models.ts";

/** An instruction that starts in one frame may end in the next. */
const CONTENTION_TABLE_SIZE = Math.max(...MODELS.map(({ timing }) => timing.frameCycles)) + 256;

const isContended = (address: string): string => `${address} >> 14 === 1`;
const cycle = (address: string, length: number): string =>
  `if (${isContended(address)}) $t += contention[$t]; $t += ${length};`;

/** The ULA may hold each T-state in which an address of its own lingers on the bus. */
const CONTENDED_IDLE = `function contendedIdle(t: number, cycles: number): number {
  do { t += contention[t] + 1; cycles -= 1; } while (cycles > 0);
  return t;
}`;

export default (): string =>
  writeZ80Interpreter({
    imports: `import type { Z80 } from "../../cpu/z80/state.ts";\nimport type { Board } from "./board.ts";`,
    type: "Board",
    prologue: "const { memory, contention, stops, unwatched, ramEnd } = bus;",
    arrays: {
      memory: ["Uint8Array", 0x10000],
      contention: ["Uint8Array", CONTENTION_TABLE_SIZE],
      stops: ["Uint8Array", 0x10000],
      unwatched: ["Int32Array", 1],
    },
    functions: CONTENDED_IDLE,
    fetch: (address) => `opcode = memory[${address}]; ${cycle(address, 4)}`,
    read: (address, target) => `${cycle(address, 3)} ${target} = memory[${address}];`,
    write: (address, value) => `${cycle(address, 3)}
      if (${address} >= unwatched[0] && ${address} < ramEnd) memory[${address}] = ${value};
      else if (memory[${address}] !== (${value})) bus.writeWatched(${address}, ${value}, $t);`,
    idle: (address, cycles) =>
      cycles === 1
        ? cycle(address, 1)
        : `if (${isContended(address)}) $t = contendedIdle($t, ${cycles}); else $t += ${cycles};`,
    input: (port, target) =>
      `$t = bus.portSampledAt(${port}, $t); ${target} = bus.readPort(${port}, $t, $bc, $pc); $t += 1;`,
    output: (port, value) => `$t = bus.writePort(${port}, ${value}, $t);`,
    trapWhen: "stops[$pc] !== 0",
    trapOpcodes: MODELS.flatMap(({ trapOpcodes }) => trapOpcodes),
  });
