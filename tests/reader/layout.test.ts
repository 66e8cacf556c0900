import { expect, it } from "vitest";
import { read } from "../../src/node/library.ts";
import { ownListing, scannedPages, squeezed } from "../support/made-pages.ts";

const LINES = ownListing("towers").slice(0, 24);

// A line may have a character wrong here and there. What is tested is that each is found, whole and in its place.
it.each([
  ["on a tint, with marks and notes, lying on its side", { ground: 0.7, isAnnotated: true }, { dpi: 150, degrees: 92 }],
  [
    "white on black in three narrow columns, upside down",
    { ground: 0, columns: 3, width: 32, gutter: 2, size: 8, wrap: "column", alignsNumbers: true, rowsPerColumn: 12 },
    { dpi: 170, degrees: 181 },
  ],
  ["photographed at a slant in poor light", { size: 11 }, { dpi: 140, degrees: -8, slant: [0.1, 0.12], shadow: 0.6 }],
])("finds a listing %s", async (_, style, camera) => {
  const { lines } = await read(await scannedPages(LINES, style, camera), { machine: "zx81" });
  const shapeOf = (text) => [Number.parseInt(text, 10), squeezed(text).length];
  expect(lines.map(({ text }) => shapeOf(text))).toEqual(LINES.map(shapeOf));
  expect(lines.filter(({ text }, at) => squeezed(text) === squeezed(LINES[at])).length).toBeGreaterThanOrEqual(21);
});
