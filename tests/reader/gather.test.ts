import { expect, it } from "vitest";
import { gatherRows } from "../../src/reader/layout/gather.ts";
import { baselineAt, runOf } from "../../src/reader/layout/runs.ts";

const blot = (left, top, bottom) => ({ left, top, right: left + 12, bottom, area: 60, depth: 200 });

it("keeps a row level where faint letters have lost their feet", () => {
  const cells = Array.from({ length: 20 }, (_, at) => ({ left: 100 + at * 18, isBroken: at >= 9 }));
  const letters = cells.map(({ left, isBroken }) => blot(left, 100, isBroken ? 116 : 121));
  const feet = cells.filter(({ isBroken }) => isBroken).map(({ left }) => blot(left + 2, 117, 121));
  const blots = [...letters, ...feet].sort((a, b) => a.left - b.left);
  const run = { ...runOf(letters), height: 21, pitch: 18 };
  const [row] = gatherRows({ blots, ink: { isLight: false }, rules: { divide: () => false } }, [run], []);
  expect(baselineAt(run, run.right)).toBeLessThan(118);
  expect([baselineAt(row, row.left), baselineAt(row, row.right)]).toEqual([expect.closeTo(121), expect.closeTo(121)]);
});

const letters = (from, count, bottom = 121) =>
  Array.from({ length: count }, (_, at) => blot(from + at * 13, 100, bottom));

function rightEndOf(start, rest, marks = []) {
  const run = { ...runOf(start), height: 21, pitch: 13 };
  const layer = { blots: [...start, ...marks, ...rest], ink: { isLight: false }, rules: { divide: () => false } };
  return gatherRows(layer, [run], [runOf(rest)])[0].right;
}

it("takes print with no grid after one space and a narrow letter, but not across a gutter", () => {
  const start = letters(100, 10);
  expect(rightEndOf(start, letters(229 + 20, 9))).toBe(365);
  expect(rightEndOf(start, letters(229 + 27, 9))).toBe(229);
});

it("takes the whole of a run, though descenders at its start tilt the row", () => {
  const stars = letters(165, 6).map(({ left }) => blot(left, 106, 114));
  expect(rightEndOf(letters(100, 4), [...letters(243, 2, 126), ...letters(269, 26)], stars)).toBe(606);
});

it("takes small, raised asterisks into their row, however many there are", () => {
  const start = letters(100, 5);
  const stars = letters(178, 20).map(({ left }) => blot(left, 100, 110));
  expect(rightEndOf(start, stars)).toBe(437);

  const layer = { blots: [...start, ...stars], ink: { isLight: false }, rules: { divide: () => false } };
  const runs = [start, stars.slice(0, 6), stars.slice(6)].map((some) => ({ ...runOf(some), pitch: 13 }));
  expect(gatherRows(layer, runs, []).map(({ left, right }) => [left, right])).toEqual([[100, 437]]);
});

it("does not take a short word from the edge of a column of prose", () => {
  const [word, line] = [letters(240, 3), letters(310, 12)];
  const prose = [-3, -2, -1, 1, 2, 3].map((row) =>
    runOf(letters(20, 20).map(({ left }) => blot(left, 100 + row * 34, 121 + row * 34))),
  );
  const layer = { blots: [...word, ...line], ink: { isLight: false }, rules: { divide: () => false } };
  const leftEndAmong = (others) => gatherRows(layer, [{ ...runOf(line), pitch: 13 }], others)[0].left;
  expect([leftEndAmong([]), leftEndAmong(prose)]).toEqual([240, 310]);
});
