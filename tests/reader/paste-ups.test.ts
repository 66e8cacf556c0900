import { expect, it } from "vitest";
import { read } from "../../src/node/library.ts";
import { asPng, ownListing, pictured, squeezed } from "../support/made-pages.ts";
import { show } from "../support/pdf-writer.ts";

const LINES = ownListing("towers")
  .filter((line) => line.length <= 36)
  .slice(0, 36);

function strip(lines: string[], x: number, degrees: number) {
  const [cos, sin] = [Math.cos, Math.sin].map((ratio) => ratio((degrees * Math.PI) / 180).toFixed(4));
  const rows = lines.map((line, at) => show("Listing", 10, 0, -13 * at, line));
  return `q ${cos} ${sin} ${-sin} ${cos} ${x} 700 cm\n${rows.join("")}Q\n`;
}

it("reads strips that were pasted on one page at different angles", async () => {
  const page = await pictured(strip(LINES.slice(0, 18), 70, -5) + strip(LINES.slice(18), 320, 9), { dpi: 170 });
  const { lines } = await read(asPng(page), { machine: "zx81" });
  expect(lines.map(({ text }) => squeezed(text))).toEqual(LINES.map(squeezed));
});
