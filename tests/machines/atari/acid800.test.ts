import { expect, it } from "vitest";
import { describeWithShared } from "../../support/requirements.ts";
import { acidNames, runAcid800 } from "./acid800.ts";

/** Every test that is not named here passes. Whatever fails is also a known gap in docs/machines/atari.md. */
const NOT_PASSED = { "CPU: 65C816 tests": "skip" };

describeWithShared("Acid800", () => {
  it.each([
    ["ntsc", "headless"],
    ["pal", "drawn"],
  ] as const)(
    "passes its 57 tests of a 6502 machine on %s, %s",
    (video, picture) => {
      const names = acidNames();
      const numbers = names.map((_, index) => index + 1);
      const results = [...runAcid800(numbers, video, picture === "drawn")];
      expect(results).toMatchObject(names.map((name) => ({ name, outcome: NOT_PASSED[name] ?? "pass" })));
      expect(results.filter(({ outcome }) => outcome === "pass")).toHaveLength(57);
    },
    240_000,
  );
});
