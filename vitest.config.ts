import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/**/*.test.ts"],
    // Vitest would leave one core free, which on two cores halves the pace.
    maxWorkers: "100%",
    // Generous, so that a slow machine fails no test: speed is the benchmark's job.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    // Transforming the source again takes longer than most test files run.
    experimental: { fsModuleCache: true },
  },
});
