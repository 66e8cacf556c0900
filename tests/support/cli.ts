import { spawn, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { onTestFinished } from "vitest";
import { projectRoot } from "./requirements.ts";

export const BIN = join(projectRoot, "bin/typein.js");

export function writeFiles(folder: string, files: Record<string, string | Uint8Array>) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

/** A folder with these files, which is removed when the test ends. */
export function scratchFolder(files: Record<string, string | Uint8Array> = {}) {
  const folder = mkdtempSync(join(tmpdir(), "typein-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  writeFiles(folder, files);
  return folder;
}

/** Every file below a folder, by its path from there. */
export function filesBelow(folder: string) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((entry) => join(entry.parentPath, entry.name)).sort();
  return Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path)]));
}

export function typein(cwd: string, parameters: string[], options: { input?: string; env?: object } = {}) {
  const env = { ...process.env, ...options.env };
  const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...parameters], {
    cwd,
    env,
    input: options.input,
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  return { status, stdout, stderr };
}

/** Starts `typein serve` on a free port. */
export async function startServer(parameters: string[] = [], command = [process.execPath, BIN], options = {}) {
  const child = spawn(command[0], [...command.slice(1), "serve", "--port", "0", ...parameters], options);
  let said = "";
  const url = await new Promise<string>((resolve, reject) => {
    child.stderr.on("data", (data) => {
      said += data;
    });
    child.stdout.on("data", (data) => resolve(/http:\S+/.exec(`${data}`)?.[0] ?? ""));
    child.on("exit", () => reject(new Error(`serve ended: ${said}`)));
  });
  return { url, stop: () => void child.kill() };
}
