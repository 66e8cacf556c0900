/**
 * Loads the command line's bundle as `require` would, but with the bytecode that the build saved, which Node 20 does
 * not do by itself. Compiling the bundle takes longer than running a short listing.
 */
import { createRequire } from "node:module";

// Importing Node's own modules would load all their lazy parts too.
const require = createRequire(import.meta.url);
const { existsSync, readFileSync } = require("node:fs");
const { dirname } = require("node:path");
const { Script } = require("node:vm");

const BUNDLE = require.resolve("../dist/cli/main.cjs");
/** Bytecode suits only the Node that made it. Any other compiles the bundle afresh. */
export const BYTECODE = `${BUNDLE}.${process.version}-${process.platform}-${process.arch}.cache`;

export function startCommandLine() {
  const script = new Script(`(function (require, __dirname) {${readFileSync(BUNDLE, "utf8")}\n})`, {
    filename: BUNDLE,
    cachedData: existsSync(BYTECODE) ? readFileSync(BYTECODE) : undefined,
  });
  script.runInThisContext()(createRequire(BUNDLE), dirname(BUNDLE));
  return script;
}
