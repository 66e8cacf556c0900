import type { MachineDefinition } from "../../machines/definition.ts";
import { machineNamed } from "../../machines/registry.ts";
import { AmbiguousMachineError } from "../errors.ts";
import { familyDefaults, preferredAmong } from "../families.ts";
import { Grammar } from "../grammar.ts";
import type { SourceOptions } from "../source.ts";
import { type Decoded, mayBeNative, withoutPadding } from "./decode.ts";
import { LINE_BREAK } from "./traced.ts";

/** No machine here could have written more, or have read it back. */
const MAX_NATIVE_BYTES = 256 * 1024;

/** The machine in whose own character set a file is written, if that reads at least as well as ordinary text does. */
export function nativeMachineOf(
  bytes: Uint8Array,
  decoded: Decoded,
  options: SourceOptions,
): MachineDefinition | undefined {
  if (bytes.length > MAX_NATIVE_BYTES || !/^\s*\d/.test(decoded.text) || !mayBeNative(decoded)) return undefined;
  const machines = options.machine ? [machineNamed(options.machine)] : familyDefaults();
  const soundLines = ({ dialect }: MachineDefinition, lines: readonly string[]): number => {
    const grammar = new Grammar([dialect], dialect.notations[0].name);
    return lines.filter((line) => grammar.judge(line).sound).length;
  };
  const body = withoutPadding(bytes);
  const scores = machines.map((machine) => soundLines(machine, machine.dialect.decodeNativeText(body)));
  const best = Math.max(...scores);
  const ordinaryLines = decoded.text.split(LINE_BREAK);
  if (best === 0 || machines.some((machine) => soundLines(machine, ordinaryLines) > best)) return undefined;

  const fitting = machines.filter((_, index) => scores[index] === best);
  const chosen = fitting.length === 1 ? fitting[0] : preferredAmong(fitting, options.candidates);
  if (chosen) return chosen;
  throw new AmbiguousMachineError(
    `${options.file}: the listing holds codes from a machine's own character set, and fits several machines equally`,
    fitting.map(({ name }) => name),
  );
}
