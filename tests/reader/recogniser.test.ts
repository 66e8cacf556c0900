import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { loadReaderAsset } from "../../src/node/reader-assets.ts";
import { startReaderHelper, stopReaderHelper } from "../../src/node/reader-helper.ts";
import { learnFace } from "../../src/reader/faces/learn-face.ts";
import { Pyramid } from "../../src/reader/layout/raster.ts";
import type { StripRow } from "../../src/reader/recogniser/cells.ts";
import { loadNetworks } from "../../src/reader/recogniser/network.ts";
import { loadRecogniser, STRIP } from "../../src/reader/recogniser/recogniser.ts";
import { readBatch, SharedReading } from "../../src/reader/recogniser/shared-reading.ts";
import { projectRoot } from "../support/requirements.ts";

const FONT = readFileSync(join(projectRoot, "roms/spectrum-48.rom")).subarray(0x3c00);

/** The text in the Spectrum's characters, two cells in from the left. */
function stripOf(text: string, pitch: number = STRIP.pitch) {
  const width = (text.length + 4) * 8;
  const pixels = new Uint8Array(width * 16).map((_, at) => {
    const [x, y] = [at % width, Math.floor(at / width) - 4];
    const code = `  ${text}  `.charCodeAt(x >> 3);
    return y >= 0 && y < 8 && FONT[code * 8 + y] & (128 >> (x & 7)) ? 0 : 255;
  });
  const view = [8 / pitch, 0, 0, 0, 16 / STRIP.height, 0, 0, 0, 1];
  return new Pyramid({ width, height: 16, pixels }).render(view, Math.ceil((width * pitch) / 8), STRIP.height);
}

const textOf = ({ cells }: StripRow) =>
  cells
    .map(({ readings }) => readings[0].text)
    .join("")
    .trim();
const cellsOf = (row: StripRow, text: string) => row.cells.filter(({ readings }) => readings[0].text === text);

describe("the recogniser", () => {
  it.each([13, 14, 15.2])("counts spaces and repeats from a pitch of %d", async (pitch) => {
    const text = '10 PRINT "A       B  -----  88888"';
    const row = (await loadRecogniser(loadReaderAsset)).readRow(stripOf(text, pitch));
    expect(textOf(row)).toBe(text);
    expect(row.face).toBe("sinclair");
    expect(row.pitch).toBeCloseTo(pitch, 0);
    expect(Math.abs(cellsOf(row, "B")[0].left - (2 + text.indexOf("B")) * pitch)).toBeLessThan(1.5);
  });

  it("reads a misprint as printed", async () => {
    const text = "1O0 PRlNT 2S5: G0 TO B0";
    expect(textOf((await loadRecogniser(loadReaderAsset)).readRow(stripOf(text)))).toBe(text);
  });

  it("says what a site's policy must allow, where WebAssembly is refused", async () => {
    vi.spyOn(WebAssembly, "compile").mockRejectedValueOnce(new WebAssembly.CompileError("refused"));
    await expect(loadNetworks(loadReaderAsset)).rejects.toThrow("'wasm-unsafe-eval'");
  });
});

describe("learning a page's face", () => {
  const page = async () => {
    const { readRow } = await loadRecogniser(loadReaderAsset);
    return ["10 LET B=188", "20 LET B=B+1818", "30 LET B=B-8181", "40 PRINT 18;Q"].map((text) =>
      readRow(stripOf(text)),
    );
  };
  const readings = (...pairs: [string, number][]) => pairs.map(([text, probability]) => ({ text, probability }));

  it("settles a doubtful cell by the sure ones, even on a character that the network did not name", async () => {
    const rows = await page();
    const [[one], [eight]] = [cellsOf(rows[3], "1"), cellsOf(rows[3], "8")];
    eight.readings = readings(["B", 0.7], ["8", 0.3]);
    one.readings = readings(["L", 0.6], ["T", 0.4]);
    learnFace(rows);
    expect(textOf(rows[3])).toBe("40 PRINT 18;Q");
    expect(eight.readings[0].probability).toBeGreaterThan(0.95);
  });

  it("keeps a character that the page has only once", async () => {
    const rows = await page();
    cellsOf(rows[3], "Q")[0].readings = readings(["Q", 0.7], ["0", 0.3]);
    learnFace(rows);
    expect(textOf(rows[3])).toBe("40 PRINT 18;Q");
  });

  it.each(["8", "Q"])("marks a blotted %s as damaged, however sure the network is", async (text) => {
    const rows = await page();
    const [{ strip }, [blotted]] = [rows[3], cellsOf(rows[3], text)];
    const left = Math.round(blotted.left);
    for (let y = 9; y < 19; y++) strip.pixels.fill(0, y * strip.width + left + 3, y * strip.width + left + 11);
    learnFace(rows);
    expect(rows.flatMap(({ cells }) => cells.filter(({ isDamaged }) => isDamaged))).toEqual([blotted]);
  });

  it("gives each shape one number", async () => {
    const rows = await page();
    learnFace(rows);
    const glyphsOf = (text: string) => [
      ...new Set(rows.flatMap((row) => cellsOf(row, text)).map(({ glyph }) => glyph)),
    ];
    const glyphs = [..."81B"].flatMap(glyphsOf);
    expect(glyphs).toHaveLength(3);
    expect(new Set(glyphs).size).toBe(3);
  });
});

describe("a second thread", () => {
  const texts = Array.from({ length: 21 }, (_, at) => `${at + 1}0 PRINT ${at * 37}`);
  const rows = texts.map((text) => ({ picture: stripOf(text), spacing: "fixed" }));
  const readShared = async (recogniser, helper, wanted = rows) => {
    const reading = new SharedReading(recogniser, helper);
    await reading.offer(rows);
    return reading.read(wanted, () => {});
  };

  it("takes some of the rows, and reads them just as the first would", async () => {
    const recogniser = await loadRecogniser(loadReaderAsset);
    const helper = await startReaderHelper();
    const counted = vi.fn(helper);
    const shared = await readShared(recogniser, Promise.resolve(helper && counted), rows.slice(1));
    expect(shared.map(textOf)).toEqual(texts.slice(1));
    expect(shared).toEqual(readBatch(recogniser, rows.slice(1)));
    expect(counted.mock.settledResults.some(({ type }) => type === "fulfilled")).toBe(availableParallelism() > 1);
  });

  it.each([
    ["never starts", () => new Promise(() => {})],
    ["fails", async () => () => Promise.reject(new Error("out of memory"))],
    ["is stopped for another reading", () => startReaderHelper().finally(stopReaderHelper)],
  ])("loses no row if it %s", async (_, start) => {
    const read = await readShared(await loadRecogniser(loadReaderAsset), start());
    expect(read.map(textOf)).toEqual(texts);
  });
});
