/** Bundles the command line, the library and the archive's worker. A few files load much faster than two hundred. */
import { rmSync } from "node:fs";
import { join } from "node:path";
import { type BuildOptions, build, type Plugin } from "esbuild";

const root = join(import.meta.dirname, "..");

/** Two large packages of which we use a little, so that little is bundled by itself and they need not be installed. */
const tensorflowApart: Plugin = {
  name: "tensorflow-apart",
  setup: ({ onResolve }) =>
    onResolve({ filter: /\/tensorflow\.ts$/ }, () => ({ path: "../chunks/tensorflow.js", external: true })),
};

const common: BuildOptions = {
  absWorkingDir: root,
  outbase: "src",
  outdir: "dist",
  bundle: true,
  platform: "node",
  target: "node20",
  packages: "external",
  logLevel: "warning",
};

for (const folder of ["cli", "node", "chunks"]) rmSync(join(root, "dist", folder), { recursive: true, force: true });
await Promise.all([
  build({
    ...common,
    entryPoints: ["src/cli/main.ts", "src/node/library.ts", "src/node/archive/archive-worker.ts"],
    format: "esm",
    splitting: true,
    chunkNames: "chunks/[name]-[hash]",
    plugins: [tensorflowApart],
  }),
  build({
    absWorkingDir: root,
    entryPoints: ["src/reader/recogniser/tensorflow.ts"],
    outdir: "dist/chunks",
    bundle: true,
    minify: true,
    format: "esm",
    // As for a page: if it saw Node, it would take over the process's uncaught errors.
    define: { process: "undefined" },
    logLevel: "warning",
  }),
]);
