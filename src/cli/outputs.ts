import { statSync } from "node:fs";
import { join } from "node:path";
import { TypeinError } from "../errors.ts";
import { isFolder, realPath, writeAtomically } from "../node/files.ts";
import { say } from "./messages.ts";
import type { OutputOptions } from "./options.ts";

export const STANDARD_STREAM = "-";

export interface PlannedOutput {
  path: string;
  /** What would be written there, for a message. */
  from: string;
}

/** The same for two names of one file, through links too. */
export function identityOf(path: string): string {
  if (path === STANDARD_STREAM) return path;
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    return `${dev}:${ino}`;
  } catch {
    return process.platform === "linux" ? realPath(path) : realPath(path).toLowerCase();
  }
}

/** To be called before anything is written. */
export function refuseClashes(
  outputs: readonly PlannedOutput[],
  inputs: readonly (string | false | undefined)[],
): void {
  const files = inputs.filter((input): input is string => Boolean(input) && input !== STANDARD_STREAM);
  const inputIdentities = new Set(files.map(identityOf));
  const taken = new Map<string, string>();
  for (const { path, from } of outputs) {
    if (path !== STANDARD_STREAM && isFolder(path)) throw new TypeinError("usage", `${path} is a folder: name a file`);
    const identity = identityOf(path);
    if (inputIdentities.has(identity)) {
      throw new TypeinError("usage", `${path} is an input, and is never written over: name another output`);
    }
    const earlier = taken.get(identity);
    if (earlier !== undefined) {
      const place = path === STANDARD_STREAM ? "standard output" : path;
      throw new TypeinError("usage", `${earlier} and ${from} would both be written to ${place}`);
    }
    taken.set(identity, from);
  }
}

export function refuseOneOutputForMany(inputs: readonly string[], { output }: OutputOptions): void {
  if (output !== undefined && inputs.length > 1) {
    throw new TypeinError("usage", `${inputs.length} inputs would all be written to ${output}: use --out-dir`);
  }
}

export function outputPath({ output, outDir = "." }: OutputOptions, stem: string, extension: string): string {
  return output ?? join(outDir, `${stem}.${extension}`);
}

export function writeOutput(path: string, content: Uint8Array | string): void {
  if (path === STANDARD_STREAM) {
    process.stdout.write(content);
  } else {
    writeAtomically(path, content);
    say(`wrote ${path}`);
  }
}
