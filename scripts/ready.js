/**
 * Makes a checkout ready to use, doing only what is out of date: install, build, and with --roms the firmware.
 * It is plain JavaScript with no dependency, since it runs before anything is installed.
 */
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const root = join(import.meta.dirname, "..");
const BUILD_INPUTS = ["src", "tokenizers", "web", "scripts", "basic-listings", "roms/manifest.json", "package.json"];
const BUILD_STAMP = join(root, "dist", ".built-from");

function step(title, command) {
  console.error(`typein: ${title}`);
  // Standard output is left to the caller: `npm pack` prints the tarball's name there.
  return spawnSync(command, { cwd: root, shell: true, stdio: ["ignore", 2, 2] }).status === 0;
}

function requiredStep(title, command) {
  if (!step(title, command)) process.exit(1);
}

function isInstalled() {
  const lockOf = (path) => JSON.parse(readFileSync(join(root, path), "utf8")).packages;
  if (!existsSync(join(root, "node_modules", ".package-lock.json"))) return false;
  const installed = lockOf("node_modules/.package-lock.json");
  const wanted = Object.entries(lockOf("package-lock.json"));
  return wanted.every(([path, { version, optional }]) => !path || optional || installed[path]?.version === version);
}

function sourceDigest() {
  const hash = createHash("sha256");
  const add = (path) => {
    if (/\.generated\.ts$|originals$/.test(path)) return;
    if (statSync(join(root, path)).isFile()) hash.update(path).update(readFileSync(join(root, path)));
    else for (const name of readdirSync(join(root, path)).sort()) add(join(path, name));
  };
  for (const path of BUILD_INPUTS) add(path);
  return hash.digest("hex");
}

// As the `prepare` script this may run inside an install, which must not be begun again, or with nothing installed:
// `npm pack` in a fresh clone, or a global install from git.
const hasBuildTools = existsSync(join(root, "node_modules", "tsx"));
if (process.argv.includes("--prepare") ? !hasBuildTools : !isInstalled()) {
  const overrides = "--global=false --location=project --dry-run=false --prefix=.";
  requiredStep("installing the dependencies", `npm ci --include=dev --ignore-scripts ${overrides}`);
}
const digest = sourceDigest();
if (!existsSync(BUILD_STAMP) || readFileSync(BUILD_STAMP, "utf8") !== digest) {
  requiredStep("building", "npm run --silent build");
  writeFileSync(BUILD_STAMP, digest);
}
// A package that cannot be had has been reported, and the other machines still work.
if (process.argv.includes("--roms")) step("obtaining the firmware", "node bin/typein.js roms fetch");
