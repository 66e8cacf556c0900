import { TypeinError } from "../errors.ts";
import { readInput } from "../node/files.ts";
import { STANDARD_STREAM } from "./outputs.ts";

export const STANDARD_INPUT_NAME = "stdin";

let standardInputIsTaken = false;

/** A file, or standard input for `-`. */
export function readNamed(name: string): Promise<Uint8Array> {
  if (name !== STANDARD_STREAM) return readInput(name);
  if (standardInputIsTaken)
    throw new TypeinError("usage", "- is named twice, and standard input can be read only once");
  standardInputIsTaken = true;
  return readInput(STANDARD_INPUT_NAME, process.stdin);
}

export async function readNamedText(name: string): Promise<string> {
  return new TextDecoder().decode(await readNamed(name));
}
