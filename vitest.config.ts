import { defineConfig } from "vitest/config";

/** Each has a process of its own, and they start first: the longest, and those that replace globals or need cold caches. */
const APART = [
  "tests/{package,browser}/*.test.ts",
  "tests/machines/{contract,spectrum/machine,atari/machine}.test.ts",
  "tests/{node/roms,web/replays,reader/recogniser,cpu/6502/cpu}.test.ts",
];

export default defineConfig({
  test: {
    projects: [
      { extends: true, test: { name: "apart", include: APART } },
      // Loading the source again for each file would take a tenth of the whole run.
      { extends: true, test: { name: "together", include: ["tests/**/*.test.ts"], exclude: APART, isolate: false } },
    ],
    execArgv: ["--enable-source-maps", "--import", "./tests/support/strip-types.js"],
    server: { deps: { external: [/\/(src|tokenizers)\/.*\.ts$/] } },
    // Vitest would leave one core free, which on two cores halves the pace.
    maxWorkers: "100%",
    // Generous, so that a slow machine fails no test: speed is the benchmark's job.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    // Transforming the source again takes longer than most test files run.
    experimental: { fsModuleCache: true },
  },
});
