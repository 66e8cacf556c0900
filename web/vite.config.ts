import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { defineConfig, type Plugin } from "vite";
import { VitePWA } from "vite-plugin-pwa";

import { READER_ASSETS, READER_FOLDER } from "../src/reader/assets.ts";

const ICON = "icon.svg";

/** These keep their names: the manifest's icon, and the element and the audio worklet, which are built before. */
const FIXED_FILES = {
  [ICON]: ICON,
  "type-in.js": "../dist/embed/type-in.js",
  "player/sound.js": "../dist/embed/player/sound.js",
};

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
  generateBundle() {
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

export default defineConfig({
  base: "./",
  publicDir: false,
  build: {
    outDir: "../dist/web",
    emptyOutDir: true,
    target: "es2022",
    assetsInlineLimit: 0,
    // The worker is built with the page, so that the dialects and formats, which both use, are fetched once.
    rolldownOptions: {
      input: {
        index: join(import.meta.dirname, "index.html"),
        worker: join(import.meta.dirname, "player/worker/main.ts"),
      },
      output: {
        entryFileNames: ({ name }) => (name === "worker" ? "player/worker.js" : "assets/[name]-[hash].js"),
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
