import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import decodeWav from "@audio/decode-wav";
import { TypeinError } from "../../src/errors.ts";
import { openSource } from "../../src/intake/open-source.ts";
import { inTurn, RATE } from "./wear.ts";

/** Runs a tool that takes an input file and then an output file as its last parameters. */
export function convert(command: string[], name: string, bytes: Uint8Array, output: string): Uint8Array {
  const folder = mkdtempSync(join(tmpdir(), "typein-"));
  try {
    writeFileSync(join(folder, name), bytes);
    const [program, ...parameters] = command.includes(name) ? command : [...command, name];
    execFileSync(program, [...parameters, output], { cwd: folder, stdio: "pipe" });
    return new Uint8Array(readFileSync(join(folder, output)));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** With half a second of quiet at each end. */
export function soundOf(wav: Uint8Array): Float32Array {
  const [sound] = decodeWav(wav).channelData;
  return inTurn(new Float32Array(RATE / 2).fill(sound[0]), sound, new Float32Array(RATE / 2).fill(sound.at(-1)));
}

export type Verdict = "whole" | "reported" | "wrong";

/** Whether a recording gives this program and its variables byte for byte, says that it cannot, or gives another. */
export async function verdictOn(
  wav: Uint8Array,
  truth: { bytes: Uint8Array; variables?: Uint8Array },
): Promise<Verdict> {
  try {
    const { program } = await openSource(wav, { file: "worn.wav" });
    if (!program) return "reported";
    const isSame = (left = new Uint8Array(), right = new Uint8Array()) => Buffer.compare(left, right) === 0;
    return isSame(program.bytes, truth.bytes) && isSame(program.variables, truth.variables) ? "whole" : "wrong";
  } catch (error) {
    if (error instanceof TypeinError) return "reported";
    throw error;
  }
}
