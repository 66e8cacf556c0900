import type { MachineDefinition } from "../../machines/definition.ts";
import { machineNamed } from "../../machines/registry.ts";
import { AmbiguousMachineError } from "../errors.ts";
import { familyDefaults, preferredAmong } from "../families.ts";
import { Grammar } from "../grammar.ts";
import { checkSize, MAX_TEXT_LENGTH } from "../limits.ts";
import type { SourceOptions } from "../source.ts";
import { CONTROL_CODE, TERMINAL_COLOUR } from "./binary.ts";
import { type Decoded, withoutPadding } from "./decode.ts";
import { type DocumentText, plainText } from "./document-text.ts";
import { LINE_BREAK } from "./traced.ts";

/** No machine here could have written more, or have read it back. */
export const MAX_NATIVE_BYTES = 256 * 1024;

/** The machine in whose own character set a file is written, if that reads at least as well as ordinary text does. */
export function nativeMachineOf(
  bytes: Uint8Array,
  decoded: Decoded,
  options: SourceOptions,
): MachineDefinition | undefined {
  if (bytes.length > MAX_NATIVE_BYTES || !/^\s*\d/.test(decoded.text) || !mayBeNative(decoded)) return undefined;
  const machines = options.machine ? [machineNamed(options.machine)] : familyDefaults(options.among);
  const soundLines = ({ dialect }: MachineDefinition, lines: readonly string[]): number => {
    const grammar = new Grammar([dialect], dialect.notations[0].name);
    return lines.filter((line) => grammar.accepts(line)).length;
  };
  const body = withoutPadding(bytes);
  const scores = machines.map((machine) => soundLines(machine, machine.dialect.decodeNativeText(body)));
  const best = Math.max(...scores);
  const ordinaryLines = decoded.text.split(LINE_BREAK);
  if (best === 0 || machines.some((machine) => soundLines(machine, ordinaryLines) > best)) return undefined;

  const fitting = machines.filter((_, index) => scores[index] === best);
  const chosen = fitting.length === 1 ? fitting[0] : preferredAmong(fitting, options.candidates);
  if (chosen || options.settlesTies) return chosen ?? fitting[0];
  throw new AmbiguousMachineError(
    `${options.file}: the listing holds codes from a machine's own character set, and fits several machines equally`,
    fitting.map(({ name }) => name),
  );
}

export function nativeText(bytes: Uint8Array, native: MachineDefinition, file: string): DocumentText {
  checkSize(`${file}: the text is`, bytes.length, MAX_TEXT_LENGTH);
  const notes = [`The text was read in the character set of the ${native.title}.`];
  return { ...plainText(native.dialect.decodeNativeText(bytes).join("\n"), file, notes), form: "formatted", native };
}

/** Whether the bytes hold what a modern editor would not write, and so may be in a machine's own character set. */
function mayBeNative({ text, encoding, isAssumed }: Decoded): boolean {
  const foreign = text.replace(/[\0-\x7f]+/g, "");
  if (!isAssumed && (foreign || encoding !== "UTF-8")) return false;
  // The CPC saves a line feed inside a string as LF CR, and other tools leave it bare among their CR LFs.
  if (text.includes("\r\n") && /[^\r]\n\r|(^|\r\n)[^"\r\n]*("[^"\r\n]*"[^"\r\n]*)*"[^"\r\n]*\n/.test(text)) return true;
  if (text.replace(TERMINAL_COLOUR, "").search(CONTROL_CODE) >= 0) return true;
  // High bytes inside the words of remarks are the accented letters of some code page.
  const inWords =
    text
      .replace(/"[^"\r\n]*"?/g, "")
      .match(/(?<=[A-Za-z])[^\0-\x7f]{1,2}(?=[a-z])/g)
      ?.join("").length ?? 0;
  if (inWords * 2 > foreign.length) return false;
  const ordinary = /[\u00a0£©°«»‘’“”„–—…]|(?<=[a-z])[À-ÿ]|[À-ÿ](?=[a-z])|(?<=[a-z] )à(?= )/g;
  return foreign.length > (text.match(ordinary)?.length ?? 0);
}
