/** Bundles the `<type-in>` element, and the worker and the audio worklet that it shares with the app. */
import { rmSync } from "node:fs";
import { join } from "node:path";
import { type BuildOptions, build, type Plugin } from "esbuild";

const root = join(import.meta.dirname, "..");
const common: BuildOptions = {
  absWorkingDir: root,
  outdir: "dist/embed",
  bundle: true,
  minify: true,
  target: "es2022",
  logLevel: "warning",
};

/** The element reads the machines' definitions, but only its worker follows their `import()` to the emulators. */
const withoutEmulators: Plugin = {
  name: "without-emulators",
  setup: ({ onResolve }) =>
    onResolve({ filter: /./ }, ({ kind }) => (kind === "dynamic-import" ? { external: true } : undefined)),
};

/** The element reads no pictures, so its worker need not carry the reader. */
const withoutReader: Plugin = {
  name: "without-reader",
  setup: ({ onResolve }) => onResolve({ filter: /\/open-pictures\.ts$/ }, () => ({ external: true })),
};

rmSync(join(root, "dist", "embed"), { recursive: true, force: true });
await Promise.all([
  build({
    ...common,
    entryPoints: { "type-in": "web/embed/type-in.ts", "player/sound": "web/player/sound-worklet.ts" },
    plugins: [withoutEmulators],
  }),
  build({
    ...common,
    entryPoints: { "player/worker": "web/player/worker/main.ts" },
    format: "esm",
    splitting: true,
    plugins: [withoutReader],
    chunkNames: "player/[name]-[hash]",
  }),
]);
