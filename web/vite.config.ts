import { readFileSync } from "node:fs";
import { join } from "node:path";
import { defineConfig, type Plugin } from "vite";
import { VitePWA } from "vite-plugin-pwa";

const ICON = "icon.svg";

/** The manifest needs the icon under a fixed name, and the public folder is taken by the player's bundle. */
const icon: Plugin = {
  name: "icon",
  generateBundle() {
    this.emitFile({ type: "asset", fileName: ICON, source: readFileSync(join(import.meta.dirname, ICON)) });
  },
};

export default defineConfig({
  base: "./",
  publicDir: "../dist/embed",
  build: { outDir: "../dist/web", emptyOutDir: true, target: "es2022", assetsInlineLimit: 0 },
  plugins: [
    icon,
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
