import type { MachineDefinition } from "../../machines/definition.ts";
import { MACHINES } from "../../machines/registry.ts";
import { isFault } from "../line-text.ts";
import type { PrintRow } from "./print-row.ts";

/** What only a Spectrum lists: small letters, and its longer spellings of the ZX81's keywords. */
const NOT_ZX81 = /[a-z]|GO TO|GO SUB|RANDOMIZE|CONTINUE/;
const ONLY_ZX81 = /^\d+ (IF .* THEN )?(GOTO|GOSUB|RAND|UNPLOT|SCROLL|FAST|SLOW)\b/;

/** The machine in whose own characters nearly all the rows are printed. `lines` are the listing, roughly read. */
export function machineOfFace(rows: readonly PrintRow[], lines: readonly string[]): MachineDefinition | undefined {
  const isIn = (name: string): boolean => rows.filter(({ face }) => face === name).length > rows.length * 0.8;
  if (!isIn("sinclair")) return MACHINES.find(({ family }) => isIn(family));
  // The two Sinclairs have the same shapes, so the words must tell.
  const [spectrum, zx81] = ["spectrum", "zx81"].map((name) => MACHINES.find(({ family }) => family === name));
  const isFaulty = (line: string, machine?: MachineDefinition): boolean =>
    machine?.dialect.parseLine(line).problems.some(isFault) ?? true;
  const forSpectrum = lines.filter((it) => NOT_ZX81.test(it) || (isFaulty(it, zx81) && !isFaulty(it, spectrum)));
  const forZx81 = lines.filter((it) => ONLY_ZX81.test(it) || (isFaulty(it, spectrum) && !isFaulty(it, zx81)));
  const inverse = rows.flatMap(({ cells }) => cells.flatMap(({ readings: [it] }) => (it.isInverse ? it.text : [])));
  // Inverse characters are commoner in a ZX81's listings, but it has no small ones.
  const isInverseZx81s = inverse.length > 0 && !NOT_ZX81.test(inverse.join(""));
  return forSpectrum.length > forZx81.length + Number(isInverseZx81s) ? spectrum : zx81;
}
