import { execFile } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, sep } from "node:path";
import { promisify } from "node:util";
import type { RomPackage } from "../../firmware/manifest.ts";
import { PACKAGE_ROOT } from "../locations.ts";

const TIME_LIMIT_MS = 180_000;
const APT_FOLDER = "/etc/apt";
const PROXY_VARIABLES = ["http_proxy", "https_proxy", "no_proxy"];

/** One way to obtain a package. */
export interface Route {
  description: string;
  download(): Promise<Uint8Array>;
}

async function runTool(command: string, parameters: string[], cwd: string, settings: NodeJS.ProcessEnv): Promise<void> {
  try {
    // On Windows npm is a batch file, which only a shell starts.
    await promisify(execFile)(command, parameters, {
      cwd,
      env: { ...process.env, ...settings },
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

/** Where npm finds a project's `.npmrc`: the project that holds typein if it has one, or else where the user is. */
function npmProject(): string {
  const [holder] = PACKAGE_ROOT.split(`${sep}node_modules${sep}`);
  return existsSync(join(holder, ".npmrc")) ? holder : process.cwd();
}

/** Goes through npm, and so through the user's own registry and proxy settings. */
function fromNpm(specifier: string): Promise<Uint8Array> {
  const parameters = [
    "pack",
    specifier,
    "--ignore-scripts",
    "--fetch-retries=0",
    "--dry-run=false",
    "--loglevel=error",
  ];
  return downloadedFile(".tgz", (folder) =>
    runTool("npm", parameters, npmProject(), { npm_config_pack_destination: folder }),
  );
}

/**
 * The entries of an apt source file that are Debian's own, turned to `contrib` of the suite that has the wanted
 * release. A later Debian packages a later one, with other images.
 */
export function contribEntries(text: string, suite: string): string {
  if (/^Components:/m.test(text)) {
    return text
      .split(/\n\s*\n/)
      .filter(
        (stanza) =>
          /^(URIs|Signed-By):.*(\/debian|debian-archive)/m.test(stanza) && !/^Suites:.*security/m.test(stanza),
      )
      .map((stanza) =>
        stanza.replace(/^Components:.*$/m, "Components: contrib").replace(/^Suites:.*$/m, `Suites: ${suite}`),
      )
      .join("\n\n");
  }
  const entries = [...text.matchAll(/^(deb\s+(?:\[[^\]]*\]\s+)?\S*\/debian\S*)\s+(\S+)\s/gm)];
  const mirrors = entries.filter(([, , own]) => !own.includes("security")).map(([, mirror]) => mirror);
  return [...new Set(mirrors)].map((mirror) => `${mirror} ${suite} contrib\n`).join("");
}

/** Works in a folder of its own, so it needs no root and changes nothing on the system. */
function fromDebian(specifier: string): Promise<Uint8Array> {
  const [name, suite] = specifier.split("/");
  // apt knows the proxy variables in lower case only.
  const proxies = Object.fromEntries(
    PROXY_VARIABLES.map((key) => [key, process.env[key] ?? process.env[key.toUpperCase()]]),
  );
  return downloadedFile(".deb", async (folder) => {
    for (const part of ["sources", "lists/partial", "cache"]) mkdirSync(join(folder, part), { recursive: true });
    const partsFolder = join(APT_FOLDER, "sources.list.d");
    const parts = existsSync(partsFolder) ? readdirSync(partsFolder).map((part) => join(partsFolder, part)) : [];
    [join(APT_FOLDER, "sources.list"), ...parts].forEach((path, index) => {
      const extension = /\.(list|sources)$/.exec(path)?.[0];
      if (!extension || !existsSync(path)) return;
      writeFileSync(join(folder, "sources", index + extension), contribEntries(readFileSync(path, "utf8"), suite));
    });
    const settings = [
      `Dir::Etc::sourceparts=${join(folder, "sources")}`,
      "Dir::Etc::sourcelist=/dev/null",
      `Dir::State::lists=${join(folder, "lists")}`,
      `Dir::Cache=${join(folder, "cache")}`,
      "Acquire::Retries=0",
    ].flatMap((setting) => ["-o", setting]);
    await runTool("apt-get", [...settings, "update"], folder, proxies);
    await runTool("apt-get", [...settings, "download", name], folder, proxies);
  });
}

async function fromUrl(url: string): Promise<Uint8Array> {
  // Node's own fetch pays no heed to the proxy variables.
  const { EnvHttpProxyAgent, fetch } = await import("undici");
  const dispatcher = new EnvHttpProxyAgent();
  const response = await fetch(url, { dispatcher, signal: AbortSignal.timeout(TIME_LIMIT_MS) }).catch((error) => {
    throw error.cause ?? error;
  });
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
