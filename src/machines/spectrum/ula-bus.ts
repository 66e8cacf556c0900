/** What the flat and the paged interpreters share: the ULA's hold on the bus, the ports and the traps. */
import type { Z80Bus } from "../../cpu/z80/bus.ts";
import type { Model } from "./models.ts";

/** The ULA may hold each T-state in which an address of its own lingers on the bus. */
const CONTENDED_IDLE = `function contendedIdle(t: number, cycles: number): number {
  do { t += contention[t] + 1; cycles -= 1; } while (cycles > 0);
  return t;
}`;

/** How memory is reached, as fragments of the interpreter. */
interface MemoryAccess extends Pick<Z80Bus, "prologue" | "arrays"> {
  isContended(address: string): string;
  /** The index into `memory`. */
  placeOf(address: string): string;
  /** Whether the board need not hear of a write. */
  isUnwatched(address: string): string;
}

export function ulaBus(models: readonly Model[], access: MemoryAccess): Z80Bus {
  const { isContended, placeOf, isUnwatched } = access;
  // An instruction that starts in one frame may end in the next.
  const contentionSize = Math.max(...models.map(({ timing }) => timing.frameCycles)) + 256;
  const cycle = (address: string, length: number): string =>
    `if (${isContended(address)}) $t += contention[$t]; $t += ${length};`;
  const byteAt = (address: string): string => `memory[${placeOf(address)}]`;
  return {
    imports: `import type { Z80 } from "../../cpu/z80/state.ts";\nimport type { Board } from "./board.ts";`,
    type: "Board",
    prologue: access.prologue,
    arrays: { ...access.arrays, contention: ["Uint8Array", contentionSize], stops: ["Uint8Array", 0x10000] },
    functions: CONTENDED_IDLE,
    fetch: (address) => `opcode = ${byteAt(address)}; ${cycle(address, 4)}`,
    read: (address, target) => `${cycle(address, 3)} ${target} = ${byteAt(address)};`,
    write: (address, value) => `${cycle(address, 3)}
      if (${isUnwatched(address)}) ${byteAt(address)} = ${value};
      else if (${byteAt(address)} !== (${value})) bus.writeWatched(${placeOf(address)}, ${value}, $t);`,
    idle: (address, cycles) =>
      cycles === 1
        ? cycle(address, 1)
        : `if (${isContended(address)}) $t = contendedIdle($t, ${cycles}); else $t += ${cycles};`,
    input: (port, target) =>
      `$t = bus.portSampledAt(${port}, $t); ${target} = bus.readPort(${port}, $t, $bc, $pc); $t += 1;`,
    output: (port, value) => `$t = bus.writePort(${port}, ${value}, $t);`,
    trapWhen: "stops[$pc] !== 0",
    trapOpcodes: models.flatMap(({ trapOpcodes }) => trapOpcodes),
  };
}
