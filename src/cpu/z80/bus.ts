/**
 * How a machine's bus behaves, as fragments of TypeScript that are written into its interpreter.
 *
 * In a fragment, `$name` is that field of `Z80` (`$t`, `$pc`, `$r`, `$iff1`), wherever the interpreter keeps it; `bus`
 * and the names of the prologue are in scope. Each fragment adds its own time to `$t`. Addresses and values arrive as
 * expressions that may be repeated. Code that is called sees stale registers in the `Z80` object, so pass it what it
 * needs; it may change `limit`, `interrupt` and `nmi` there. They are read again after a port access, and after any
 * instruction in which a fragment does `$stop = 0`.
 */
export interface Z80Bus {
  /** Import statements, with paths from the generated file. They include the type `Z80`. */
  imports: string;
  /** The type of `bus`. */
  type: string;
  /** Runs once, when an interpreter is made: `const { memory } = bus;`. */
  prologue: string;
  /**
   * The arrays that fragments index, under their names in the prologue. The machine takes them from the generated
   * `newZ80Arrays()`. The interpreter is also compiled to WebAssembly, so fragments must keep to integers, stay within
   * the arrays, and read nothing else that can change except through a call.
   */
  arrays: Readonly<Record<string, readonly [type: "Uint8Array" | "Int32Array", length: number]>>;
  /** Function declarations that fragments call, which are compiled with them. */
  functions?: string;

  /** An M1 cycle of 4 T-states, which sets `opcode`. `$r` is still the refresh address's low seven bits. */
  fetch(address: string): string;
  /** 3 T-states. */
  read(address: string, target: string): string;
  /** 3 T-states. */
  write(address: string, value: string): string;
  /** T-states in which the CPU works and leaves an address on the bus. By default they only take their time. */
  idle?(address: string, cycles: number): string;
  /** 4 T-states. */
  input(port: string, target: string): string;
  /** 4 T-states. */
  output(port: string, value: string): string;
  /** The 6 T-states that acknowledge INT. `opcode` is the byte on the bus, 0xff unless this sets it. */
  acknowledge?: string;
  /** The M1 cycle, of 4 T-states, with which an NMI starts. `$halted` still says whether it ends a HALT. */
  acknowledgeNmi?: string;
  /**
   * Passes time while halted, or leaves that to the machine with `break run;`. The default, `SKIP_HALT`, goes straight
   * to the limit.
   */
  halt?: string;

  /** Runs before each instruction, and may end the run there with `break run;`. */
  beforeInstruction?: string;
  /**
   * A condition, such as `traps[$pc] !== 0`, that ends the run before an instruction. If PC is left alone, the next
   * run goes on as if there had been no trap.
   */
  trapWhen?: string;
  /**
   * The opcodes that stand at the trapped addresses, for a bus whose fetch from those takes 4 T-states and has no
   * other effect. `trapWhen` is then tested in these instructions alone, and costs the rest nothing.
   */
  trapOpcodes?: readonly number[];
}

/** A halted Z80 goes on fetching, 4 T-states and one refresh at a time. */
export const SKIP_HALT = `{
  const fetches = ($limit - $t + 3) >> 2;
  $t += fetches << 2;
  $r = ($r + fetches) & 0x7f;
}`;
