import { existsSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { describe, it } from "vitest";

export const projectRoot = resolve(import.meta.dirname, "../..");
const sharedRoot = resolve(process.env.TYPEIN_TEST_DATA ?? join(projectRoot, "../shared"));

export const sharedPath = (...parts: string[]) => join(sharedRoot, ...parts);
export const sharedBytes = (...parts: string[]) => new Uint8Array(readFileSync(sharedPath(...parts)));
export const sharedText = (...parts: string[]) => readFileSync(sharedPath(...parts), "utf8");
export const sharedFiles = (...parts: string[]) => readdirSync(sharedPath(...parts)).sort();

export function findProgram(...names: string[]) {
  const folders = [...(process.env.PATH ?? "").split(delimiter), "/usr/games"];
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

/** The headless shell comes first: the whole browser spends a second of CPU on each window's own interface. */
export const findChromium = () =>
  process.env.TYPEIN_CHROMIUM ??
  findProgram("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome");

/** A suite that skips loudly when `missing` names something absent, and then fails under CI unless it is optional. */
export function describeUnless(missing: string | false, title: string, body: () => void, { optional = false } = {}) {
  if (!missing) {
    describe(title, body);
  } else if (process.env.CI && !optional) {
    it(title, () => {
      throw new Error(`CI may not skip this: ${missing}`);
    });
  } else {
    process.stderr.write(`\n*** SKIPPED "${title}": ${missing} ***\n`);
    it.skip(title, () => {});
  }
}

export function describeWithShared(title: string, body: () => void) {
  const missing = !existsSync(sharedPath("golden")) && `no test data in ${sharedRoot} (set TYPEIN_TEST_DATA)`;
  describeUnless(missing, title, body);
}

/** For checks against an independent tool that `.ci/run` installs. */
export function describeWithProgram(program: string, title: string, body: () => void) {
  describeUnless(!findProgram(program) && `${program} is not installed`, title, body);
}
