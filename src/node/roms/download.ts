import { execFile } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import type { RomPackage } from "../../firmware/manifest.ts";

const TIME_LIMIT_MS = 180_000;
const APT_FOLDER = "/etc/apt";

/** One way to obtain a package. */
export interface Route {
  description: string;
  download(): Promise<Uint8Array>;
}

async function runTool(command: string, parameters: string[], cwd: string): Promise<void> {
  try {
    // On Windows npm is a batch file, which only a shell starts.
    await promisify(execFile)(command, parameters, {
      cwd,
      timeout: TIME_LIMIT_MS,
      shell: process.platform === "win32",
    });
  } catch (error) {
    const { code, stderr, killed } = error as { code?: string; stderr?: string; killed?: boolean };
    if (code === "ENOENT") throw new Error(`${command} is not installed`);
    const complaint = stderr?.split("\n").find((line) => /error|^E:/i.test(line));
    throw new Error(killed ? `${command} timed out` : (complaint ?? `${command} failed`));
  }
}

/** Lets `work` download into a temporary folder, and returns the file that it leaves there. */
async function downloadedFile(extension: string, work: (folder: string) => Promise<void>): Promise<Uint8Array> {
  const folder = mkdtempSync(join(tmpdir(), "typein-"));
  try {
    await work(folder);
    const name = readdirSync(folder).find((candidate) => candidate.endsWith(extension));
    if (!name) throw new Error(`no ${extension} file arrived`);
    return readFileSync(join(folder, name));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Goes through npm, and so through the user's own registry settings. */
function fromNpm(specifier: string): Promise<Uint8Array> {
  const parameters = [
    "pack",
    specifier,
    "--ignore-scripts",
    "--fetch-retries=0",
    "--dry-run=false",
    "--loglevel=error",
  ];
  return downloadedFile(".tgz", (folder) => runTool("npm", [...parameters, "--pack-destination=."], folder));
}

/** The entries of an apt source file that are Debian's own, with `contrib` as their only component. */
export function contribEntries(text: string): string {
  if (/^Components:/m.test(text)) {
    const stanzas = text
      .split(/\n\s*\n/)
      .filter((stanza) => /^(URIs|Signed-By):.*(\/debian|debian-archive)/m.test(stanza));
    return stanzas.map((stanza) => stanza.replace(/^Components:.*$/m, "Components: contrib")).join("\n\n");
  }
  const entries = text.matchAll(/^deb\s+(?:\[[^\]]*\]\s+)?\S*\/debian\S*\s+\S+(?=\s)/gm);
  return [...entries].map(([entry]) => `${entry} contrib\n`).join("");
}

/** Works in a folder of its own, so it needs no root and changes nothing on the system. */
function fromDebian(name: string): Promise<Uint8Array> {
  return downloadedFile(".deb", async (folder) => {
    for (const part of ["sources", "lists/partial", "cache"]) mkdirSync(join(folder, part), { recursive: true });
    const partsFolder = join(APT_FOLDER, "sources.list.d");
    const parts = existsSync(partsFolder) ? readdirSync(partsFolder).map((part) => join(partsFolder, part)) : [];
    [join(APT_FOLDER, "sources.list"), ...parts].forEach((path, index) => {
      const extension = /\.(list|sources)$/.exec(path)?.[0];
      if (!extension || !existsSync(path)) return;
      writeFileSync(join(folder, "sources", index + extension), contribEntries(readFileSync(path, "utf8")));
    });
    const settings = [
      `Dir::Etc::sourceparts=${join(folder, "sources")}`,
      "Dir::Etc::sourcelist=/dev/null",
      `Dir::State::lists=${join(folder, "lists")}`,
      `Dir::Cache=${join(folder, "cache")}`,
      "Acquire::Retries=0",
    ].flatMap((setting) => ["-o", setting]);
    await runTool("apt-get", [...settings, "update"], folder);
    await runTool("apt-get", [...settings, "download", name], folder);
  });
}

async function fromUrl(url: string): Promise<Uint8Array> {
  const response = await fetch(url, { signal: AbortSignal.timeout(TIME_LIMIT_MS) });
  if (!response.ok) throw new Error(`HTTP status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** In the order in which to try them. */
export function routesTo({ npm, debian, url }: RomPackage): Route[] {
  const routes: Route[] = [];
  if (npm) routes.push({ description: `the npm package ${npm}`, download: () => fromNpm(npm) });
  if (debian && existsSync(APT_FOLDER)) {
    routes.push({ description: `the Debian package ${debian}`, download: () => fromDebian(debian) });
  }
  if (url) routes.push({ description: url, download: () => fromUrl(url) });
  return routes;
}
