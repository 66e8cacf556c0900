import { expect, it } from "vitest";
import { splitAtChannels } from "../../src/reader/layout/gutters.ts";
import { runOf } from "../../src/reader/layout/runs.ts";

/** Each # is a letter 20 high, and each character is 14 wide. */
const runsOf = (rows: string[]) =>
  rows.map((row, y) =>
    runOf(
      [...row.matchAll(/#/g)].map(({ index }) => {
        const [left, top] = [index * 14, y * 28];
        return { left, top, right: left + 12, bottom: top + 20, area: 100, depth: 200 };
      }),
    ),
  );

const partsOfFirst = (rows: string[]) => {
  const runs = runsOf(rows);
  return splitAtChannels(runs[0], runs).map(({ letters }) => letters.length);
};

it("cuts a run where the rows around have a gap too, and not at a wider one of its own", () => {
  const first = "##########  ####   ######  ########";
  expect(partsOfFirst([first, ...Array(5).fill("##########  #############  ########")])).toEqual([10, 10, 8]);
  expect(partsOfFirst([first, ...Array(5).fill("#".repeat(first.length))])).toEqual([]);
});

it("leaves a line's number with its statement", () => {
  expect(partsOfFirst(Array(6).fill("####  ############"))).toEqual([]);
});
