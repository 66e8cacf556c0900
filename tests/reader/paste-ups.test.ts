import { expect, it } from "vitest";
import { read } from "../../src/node/library.ts";
import { asPng, ownListing, pictured, squeezed } from "../support/made-pages.ts";
import { show } from "../support/pdf-writer.ts";

const LINES = ownListing("towers")
  .filter((line) => line.length <= 36)
  .slice(0, 36);

function strip(lines: string[], x: number, degrees: number, y = 700) {
  const [cos, sin] = [Math.cos, Math.sin].map((ratio) => ratio((degrees * Math.PI) / 180).toFixed(4));
  const rows = lines.map((line, at) => show("Listing", 10, 0, -13 * at, line));
  return `q ${cos} ${sin} ${-sin} ${cos} ${x} ${y} cm\n${rows.join("")}Q\n`;
}

it("reads strips that were pasted on one page at different angles", async () => {
  const page = await pictured(strip(LINES.slice(0, 18), 70, -5) + strip(LINES.slice(18), 320, 9), { dpi: 170 });
  const { lines } = await read(asPng(page), { machine: "zx81" });
  expect(lines.map(({ text }) => squeezed(text))).toEqual(LINES.map(squeezed));
});

it("finds which way is up, though the longest rows are a puzzle's answers printed upside down", async () => {
  const listing = Array.from({ length: 50 }, (_, at) => `${10 * (at + 1)} PLOT ${at + 7},${at + 2}`);
  const answers = Array.from({ length: 13 }, (_, at) => `ANSWER ${at + 1} IS BEHIND THE RED DOOR`);
  const { lines } = await read(asPng(await pictured(strip(listing, 50, 0) + strip(answers, 560, 180, 300))), {
    machine: "zx81",
  });
  expect(lines.map(({ text }) => text)).toEqual(listing);
});
