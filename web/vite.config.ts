import { readFileSync } from "node:fs";
import { join } from "node:path";
import { defineConfig, type Plugin } from "vite";
import { VitePWA } from "vite-plugin-pwa";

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
        chunkFileNames: "player/[name]-[hash].js",
      },
    },
    // Preloading needs a document, which a worker lacks.
    modulePreload: false,
  },
  plugins: [
    fixedFiles,
    VitePWA({
      registerType: "autoUpdate",
      injectRegister: "script-defer",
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
        globIgnores: ["type-in.js"],
        // Routes are fragments, so any other page in the folder is someone else's.
        navigateFallback: null,
        runtimeCaching: [
          {
            urlPattern: /\/library(\.json|\/[^/]+)$/,
            handler: "NetworkFirst",
            options: {
              cacheName: "local-library",
              plugins: [{ handlerDidError: async () => new Response(null, { status: 204 }) }],
            },
          },
        ],
      },
    }),
  ],
});
