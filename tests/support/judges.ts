import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Runs an independent tool on a file, and returns what it prints, or the file `output` that it writes. */
export function judge(program: string, name: string, bytes: Uint8Array, output?: string) {
  const folder = mkdtempSync(join(tmpdir(), "typein-"));
  try {
    writeFileSync(join(folder, name), bytes);
    const printed = execFileSync(program, output ? [name, output] : [name], { cwd: folder, stdio: "pipe" });
    return output ? readFileSync(join(folder, output)) : printed;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
