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
  ["in narrow, heavy print whose letters touch", { squeeze: 0.7, size: 11 }, { blurs: 2, weight: 2.4 }],
])("finds a listing %s", async (_, style, camera) => {
  const { lines } = await read(await scannedPages(LINES, style, camera), { machine: "zx81" });
  const shapeOf = (text) => [Number.parseInt(text, 10), squeezed(text).length];
  expect(lines.map(({ text }) => shapeOf(text))).toEqual(LINES.map(shapeOf));
  expect(lines.filter(({ text }, at) => squeezed(text) === squeezed(LINES[at])).length).toBeGreaterThanOrEqual(21);
});

it("leaves nothing in silence of a listing in proportional type, among prose", async () => {
  const listing = [
    "10 REM a plain remark",
    "20 'and still another",
    "30 MODE 1:BORDER 0",
    "40 FOR i=1 TO 9:PRINT i:NEXT",
  ];
  listing.push("50 LOCATE 1,1:PEN 2", "60 IF INKEY(47) THEN 60", "70 SOUND 1,100,20,15", "80 GOTO 30");
  const { lines } = await read(await scannedPages(listing, { font: "Helvetica", size: 11 }), { machine: "cpc6128" });
  expect(lines.map(({ text }) => Number.parseInt(text, 10))).toEqual([10, 20, 30, 40, 50, 60, 70, 80]);
  expect(lines.filter(({ text, doubts }, at) => squeezed(text) !== squeezed(listing[at]) && !doubts.length)).toEqual(
    [],
  );
});

it("finds a last character that stands alone at the top of a column", async () => {
  const style = { columns: 2, width: 24, wrap: "column", rowsPerColumn: 4, size: 10 };
  const listing = ["10 MODE 1", "20 LOCATE 1,1:PEN 2", "30 SOUND 1,100,20,15", "40 LET T=T+1:LET S=T*1005"];
  listing.push("50 IF INKEY(47) THEN 50", "60 PRINT S;T:PEN 3", "70 IF S<900 THEN 10");
  const { lines } = await read(await scannedPages(listing, { ...style, gutter: 26 }), { machine: "cpc6128" });
  expect(lines.map(({ text }) => squeezed(text))).toEqual(listing.map(squeezed));
});

it("keeps a comma that starts a wrapped row and touches the row below", async () => {
  const listing = Array.from({ length: 6 }, (_, at) => `${100 + at} DATA 191,60,95,68,128,19${at},95,81,128`);
  const style = { width: 29, wrap: "column", leading: 0.74, size: 12 };
  const { lines } = await read(await scannedPages(listing, style, { blurs: 1, weight: 1.5 }), { machine: "atari800" });
  expect(lines.map(({ text }) => text)).toEqual(listing);
});
