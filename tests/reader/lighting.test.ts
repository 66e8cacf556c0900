import { expect, it } from "vitest";
import { read } from "../../src/node/library.ts";
import { isUnevenlyLit } from "../../src/reader/layout/lighting.ts";
import { Pyramid } from "../../src/reader/layout/raster.ts";
import { straighten } from "../../src/reader/layout/sheet.ts";
import { survey } from "../../src/reader/layout/survey.ts";
import { asPng, snippet } from "../support/made-pages.ts";

const LINES = [
  "10 FOR I=1 TO 60:READ A:POKE 1535+I,A:NEXT I",
  '20 PRINT "WHAT IS THE NAME OF YOUR ANIMAL"',
  "30 IF PEEK(53253)=0 THEN X=PEEK(1662)+4",
  "40 DATA 9,4,152,132,8,56,6,1,116,26,238,2",
  "50 DATA 67,0,6,0,1,97,181,79,8,128,1,14,7",
  "60 GOSUB 20:GOTO 10",
];
const page = await snippet(LINES);
const { width, pixels } = page;
const readAs = async (shown, options = {}) =>
  (await read(asPng({ ...page, pixels: pixels.map(shown) }), { machine: "atari800", ...options })).lines;
const textsOf = (lines) => lines.map(({ text }) => text);

it.each([
  ["a shadow", (x) => Math.min(1, Math.max(0, (x - width / 2) / 150))],
  ["a patch of tint", (x, y) => Number(x > 400 + y)],
])("reads rows that run into %s", async (_, depthAt) => {
  const lightAt = (at) => 1 - 0.55 * depthAt(at % width, at / width);
  expect(textsOf(await readAs((grey, at) => (30 + grey * 0.8) * lightAt(at)))).toEqual(LINES);
});

it("notices a shadow whose edge crosses no row", () => {
  const isNoticed = (depth) => {
    const lit = new Pyramid({ ...page, pixels: pixels.map((grey, at) => (at > 236 * width ? grey * depth : grey)) });
    return isUnevenlyLit(straighten(lit, survey(lit)[0]));
  };
  expect([0.9, 0.4].map(isNoticed)).toEqual([false, true]);
});

it("passes over print that shows through from the other side", async () => {
  // The first row, mirrored, stands in the right third of the last.
  const behind = (at) => (at % width > width * 0.6 ? pixels[at + width - 1 - 2 * (at % width) - 271 * width] : 255);
  const lines = await readAs((grey, at) => Math.min(grey, 205 + (behind(at) ?? 255) * 0.196));
  expect([lines[5].text, lines[5].doubts]).toEqual([LINES[5], []]);
});

it("doubts each row that a region cuts short, and no other", async () => {
  const lines = await readAs((grey) => grey, { region: [0, 0, width - 290, page.height] });
  const isCut = ({ doubts }) => doubts.some(({ reason }) => reason.includes("reaches the edge"));
  expect(lines.map(isCut)).toEqual([true, true, true, true, true, false]);
});
