import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { defineConfig, normalizePath, type Plugin, type Rolldown } from "vite";
import { VitePWA } from "vite-plugin-pwa";

import { READER_ASSETS, READER_FOLDER, READER_HELPER } from "../src/reader/assets.ts";

const ICON = "icon.svg";

/** These keep their names: the manifest's icon, and the element and the audio worklet, which are built before. */
const FIXED_FILES = {
  [ICON]: ICON,
  "type-in.js": "../dist/embed/type-in.js",
  "player/sound.js": "../dist/embed/player/sound.js",
};

const WORKER_FILES: Record<string, string> = { worker: "player/worker.js", helper: READER_HELPER };

const fixedFiles: Plugin = {
  name: "fixed-files",
  generateBundle() {
    for (const [fileName, path] of Object.entries(FIXED_FILES)) {
      this.emitFile({ type: "asset", fileName, source: readFileSync(join(import.meta.dirname, path)) });
    }
  },
};

const readerFiles: Plugin = {
  name: "reader-files",
  generateBundle(_, bundle) {
    // The decoders name their own WebAssembly, but are handed its bytes.
    for (const file of Object.keys(bundle))
      if (/^assets\/(pdfium|mozjpeg_dec|webp_dec)-.*\.wasm$/.test(file)) delete bundle[file];
    const { resolve } = createRequire(join(import.meta.dirname, "..", "package.json"));
    for (const [name, source] of Object.entries(READER_ASSETS)) {
      this.emitFile({ type: "asset", fileName: `${READER_FOLDER}/${name}`, source: readFileSync(resolve(source)) });
    }
  },
};

/** What only a picture needs is kept in the reader's folder, and is not fetched for working offline until it is used. */
const READER_MODULE =
  /src\/intake\/picture\/|src\/reader\/(?!formats|assets|choice)|@tensorflow|@hyzyla|@jsquash|image-meta/;

/** Large libraries that few files need. They too are kept for working offline only once they have been used. */
const RARE_MODULE = /node_modules\/(jschardet|iconv-lite|7z-wasm|@audio)\//;
/** After this long, what is cached is used in place of the network's answer. */
const networkTimeoutSeconds = 2;

function chunkPrefix(moduleIds: readonly string[]): string {
  if (moduleIds.some((id) => READER_MODULE.test(id))) return `${READER_FOLDER}/`;
  return moduleIds.some((id) => RARE_MODULE.test(id)) ? "player/rare-" : "player/";
}

const ENTRIES = {
  index: join(import.meta.dirname, "index.html"),
  worker: join(import.meta.dirname, "player/worker/main.ts"),
  helper: join(import.meta.dirname, "player/worker/helper-main.ts"),
};

/** What the same entries need at their start is one file. Otherwise each worker would ask for over sixty. */
function entriesNeeding(id: string, graph: Rolldown.ChunkingContext): string | undefined {
  const importers = new Set(graph.getModuleInfo(id)?.importers);
  for (const importer of importers)
    for (const next of graph.getModuleInfo(importer)?.importers ?? []) importers.add(next);
  const names = Object.entries(ENTRIES).flatMap(([name, path]) => (importers.has(normalizePath(path)) ? name : []));
  // The rest of the page's code needs a document, so what a worker takes of it later must stay apart.
  return names.includes("worker") ? `for-${names.join("-")}` : undefined;
}

export default defineConfig({
  base: "./",
  publicDir: false,
  // Vite reports a failed import to `window`, which a worker lacks.
  define: { "window.dispatchEvent": "globalThis.dispatchEvent" },
  build: {
    outDir: "../dist/web",
    emptyOutDir: true,
    target: "es2022",
    assetsInlineLimit: 0,
    // The worker is built with the page, so that the dialects and formats, which both use, are fetched once.
    rolldownOptions: {
      input: ENTRIES,
      output: {
        entryFileNames: ({ name }) => WORKER_FILES[name] ?? "assets/[name]-[hash].js",
        codeSplitting: {
          groups: [{ name: entriesNeeding, debugName: "entries", includeDependenciesRecursively: false }],
        },
        chunkFileNames: ({ moduleIds }) => `${chunkPrefix(moduleIds)}[name]-[hash].js`,
      },
    },
    // Preloading needs a document, which a worker lacks.
    modulePreload: false,
  },
  plugins: [
    fixedFiles,
    readerFiles,
    VitePWA({
      registerType: "prompt",
      injectRegister: false,
      manifest: {
        name: "typein",
        short_name: "typein",
        description: "1980s magazine BASIC, running on the machines it was written for",
        theme_color: "#f6f1e4",
        background_color: "#f6f1e4",
        icons: [{ src: ICON, sizes: "any", type: "image/svg+xml" }],
      },
      workbox: {
        globPatterns: ["**/*.{html,js,css,svg}"],
        globIgnores: [`${READER_FOLDER}/**`, "player/rare-*", "type-in.js"],
        clientsClaim: true,
        // Routes are fragments, so any other page in the folder is someone else's.
        navigateFallback: null,
        runtimeCaching: [
          {
            urlPattern: /\/reader\/[^/]+$/,
            handler: "NetworkFirst",
            options: { cacheName: "reader", networkTimeoutSeconds },
          },
          {
            urlPattern: /\/player\/rare-[^/]+$/,
            handler: "CacheFirst",
            options: { cacheName: "rare", expiration: { maxEntries: 20 } },
          },
          {
            urlPattern: /\/library(\.json|\/[^/]+)$/,
            handler: "NetworkFirst",
            options: {
              cacheName: "local-library",
              networkTimeoutSeconds,
              plugins: [{ handlerDidError: async () => new Response(null, { status: 204 }) }],
            },
          },
        ],
      },
    }),
  ],
});
