import type { Program } from "../../../tokenizers/dialect.ts";
import type { MachineConfig } from "../definition.ts";

/** What LOAD leaves of the RAM: the display, system variables, graphics, stack, tape headers and 80 spare bytes. */
const RESERVED_BYTES = 7676;

export function tooBig(program: Program, { ramKb }: Pick<MachineConfig, "ramKb">): string | null {
  const size = program.bytes.length + (program.variables?.length ?? 0);
  const room = ramKb * 1024 - RESERVED_BYTES;
  return size > room ? `the program has ${size} bytes, and a ${ramKb}K Spectrum can load ${room}` : null;
}
