/** Bundles the command line, the library and the archive's worker. One file loads much faster than two hundred. */
import { spawnSync } from "node:child_process";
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

/** Puts a module of our writing between the bundle and a package, which that module may `require`. */
function standIn(name: string, contents: string): Plugin {
  return {
    name,
    setup({ onResolve, onLoad }) {
      onResolve({ filter: new RegExp(`^${name}$`), namespace: "file" }, () => ({ path: "stand-in", namespace: name }));
      onLoad({ filter: /./, namespace: name }, () => ({ contents, resolveDir: root }));
    },
  };
}

/** The package is loaded when one of its exports is first used. */
async function lazily(name: string): Promise<Plugin> {
  const getters = Object.keys(await import(name)).map((key) => `get ${key}() { return require("${name}").${key}; }`);
  return standIn(name, `module.exports = { ${getters.join(", ")} };`);
}

/** The build has no firmware, so the run is given a folder without any, and ends where the machine would start. */
function saveBytecode(): void {
  const command = ["scripts/save-bytecode.js", "run", "-", "--machine", "spectrum48", "--roms", "dist/cli"];
  const { stderr } = spawnSync(process.execPath, command, { cwd: root, input: '10 PRINT "A";1\n', encoding: "utf8" });
  if (!stderr.includes("firmware is missing")) throw new Error(`the command line does not start:\n${stderr}`);
}

for (const folder of ["cli", "node", "chunks"]) rmSync(join(root, "dist", folder), { recursive: true, force: true });
await Promise.all([
  build({
    ...common,
    entryPoints: ["src/node/library.ts", "src/node/archive/archive-worker.ts"],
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
  // A script, since only a script's bytecode can be saved. What it imports dynamically still runs only when asked for.
  build({
    ...common,
    entryPoints: ["src/cli/main.ts"],
    format: "cjs",
    outExtension: { ".js": ".cjs" },
    supported: { "dynamic-import": false },
    define: { "import.meta.dirname": "__dirname" },
    plugins: [
      tensorflowApart,
      // These two build tables as they load, and only a zip or a web page needs them.
      await lazily("fflate"),
      await lazily("htmlparser2"),
      // esbuild would take this ES module, once required, for its own default export.
      standIn("open", 'export default require("open").default;'),
    ],
  }),
]);
saveBytecode();
