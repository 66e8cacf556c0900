/** Bundles the command line, the library and their workers. Most of a short run is spent loading them. */
import { rmSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { build, type Plugin } from "rolldown";

const root = join(import.meta.dirname, "..");
const dist = join(root, "dist");

/** Two large packages of which we use a little, so that little is bundled by itself and they need not be installed. */
const tensorflowApart: Plugin = {
  name: "tensorflow-apart",
  resolveId: (id) => (id.endsWith("/tensorflow.ts") ? { id: "./tensorflow.js", external: "absolute" } : null),
};

/** Node takes a millisecond to load any file, so what every run needs is gathered, with all that it imports. */
const GATHERED = {
  // First, so that the reader's second thread loads none of the rest.
  base: ["errors", "node/reader-assets", "reader/recogniser/shared-reading"],
  core: ["intake/open-source", "node/exhibits/shelf", "node/inputs", "node/roms/rom-store", "session/headless"],
  run: ["cli/commands/run"],
};
const groups = Object.entries(GATHERED).map(([name, modules]) => ({
  name,
  test: (id: string) => modules.some((module) => id === join(root, "src", `${module}.ts`)),
}));

for (const folder of ["cli", "node", "chunks"]) rmSync(join(dist, folder), { recursive: true, force: true });
await Promise.all([
  build({
    cwd: root,
    input: {
      "cli/main": "./src/cli/main.ts",
      "node/library": "./src/node/library.ts",
      "node/reader-worker": "./src/node/reader-worker.ts",
      "node/archive/archive-worker": "./src/node/archive/archive-worker.ts",
    },
    platform: "node",
    transform: { target: "node20" },
    external: (id) => !id.startsWith(".") && !isAbsolute(id),
    plugins: [tensorflowApart],
    output: {
      dir: dist,
      chunkFileNames: "chunks/[name]-[hash].js",
      codeSplitting: { groups },
      // Names are kept for stack traces and profiles.
      minify: { compress: false, mangle: { keepNames: true }, codegen: { asciiOnly: true } },
      comments: false,
    },
  }),
  build({
    cwd: root,
    input: "./src/reader/recogniser/tensorflow.ts",
    platform: "browser",
    // As for a page: if it saw Node, it would take over the process's uncaught errors.
    transform: { define: { process: "undefined" } },
    output: { dir: join(dist, "chunks"), minify: true },
  }),
]);
