import { encode } from "fast-png";
import { describe, expect, it } from "vitest";
import { loadReaderAsset } from "../../src/node/reader-assets.ts";
import { parsePages, parseRegion } from "../../src/reader/choice.ts";
import { Pdf } from "../../src/reader/decode/pdf.ts";
import { decodePicture } from "../../src/reader/decode/picture.ts";
import { pictureFormat } from "../../src/reader/formats.ts";
import { asJpeg, asPng, asWebp } from "../support/made-pages.ts";
import { show, WHOLE_PAGE_SCAN, writePdf } from "../support/pdf-writer.ts";

const decode = (bytes) => decodePicture(bytes, pictureFormat(bytes), "a", loadReaderAsset);

/** 32 by 16, white but for the top left quarter. */
const CORNER = {
  width: 32,
  height: 16,
  pixels: new Uint8Array(512).map((_, at) => (at % 32 < 16 && at < 256 ? 0 : 255)),
};

function darkCorners({ width, height, pixels }) {
  const corners = {
    "top left": 0,
    "top right": width - 1,
    "bottom left": (height - 1) * width,
    "bottom right": height * width - 1,
  };
  return [width, height, ...Object.keys(corners).filter((name) => pixels[corners[name]] < 128)];
}

function withOrientation(jpeg, orientation) {
  const exif = `ffe10022457869660000 4d4d002a00000008 0001 0112000300000001 000${orientation}0000 00000000`;
  return new Uint8Array([0xff, 0xd8, ...Buffer.from(exif.replaceAll(" ", ""), "hex"), ...jpeg.subarray(2)]);
}

describe("pictures", () => {
  it("are the same in each format", async () => {
    for (const bytes of [asPng(CORNER), await asJpeg(CORNER), await asWebp(CORNER)]) {
      expect(darkCorners(await decode(bytes))).toEqual([32, 16, "top left"]);
    }
  });

  it("are turned as Exif says", async () => {
    const jpeg = await asJpeg(CORNER);
    const corners = ["top left", "top right", "bottom right", "bottom left"];
    for (let orientation = 1; orientation <= 8; orientation++) {
      const size = orientation < 5 ? [32, 16] : [16, 32];
      expect(darkCorners(await decode(withOrientation(jpeg, orientation)))).toEqual([
        ...size,
        corners[(orientation - 1) % 4],
      ]);
    }
  });

  it.each([
    ["one bit", { depth: 1, channels: 1, data: Uint8Array.of(0b01000000, 0b10000000) }],
    ["16 bits", { depth: 16, channels: 1, data: Uint16Array.of(0, 65535, 65535, 0) }],
    ["ink on nothing", { channels: 2, data: Uint8Array.of(0, 255, 0, 0, 0, 0, 0, 255) }],
    [
      "a palette",
      {
        channels: 1,
        data: Uint8Array.of(1, 0, 0, 1),
        palette: [
          [255, 255, 255],
          [0, 0, 0],
        ],
      },
    ],
  ])("may be a PNG of %s", async (_, png) => {
    expect([...(await decode(encode({ width: 2, height: 2, ...png }))).pixels]).toEqual([0, 255, 255, 0]);
  });

  it("are refused by their header if they have too many pixels", async () => {
    const png = Buffer.from(asPng(CORNER));
    png.writeUInt32BE(9000, 16);
    png.writeUInt32BE(9000, 20);
    await expect(decode(png)).rejects.toThrow("a: the picture has 9000 by 9000 pixels, and the limit is 52 million");
  });

  it("are refused if they are cut short", async () => {
    const noisy = { width: 64, height: 64, pixels: new Uint8Array(4096).map((_, at) => (at * at * 7919) % 251) };
    for (const bytes of [asPng(noisy), await asJpeg(noisy), await asWebp(noisy)]) {
      await expect(decode(bytes.slice(0, bytes.length * 0.7))).rejects.toThrow("picture is damaged or cut short");
    }
  });
});

describe("a PDF", () => {
  const open = (...parameters) => Pdf.open(writePdf(...parameters), "a.pdf", loadReaderAsset);
  const textOf = ({ rows }) => rows.map(({ cells }) => cells.map(({ readings }) => readings[0].text).join(""));

  it("gives typeset text with its spaces and a last minus sign, and is not drawn", async () => {
    const rows = [show("Listing", 10, 50, 700, '10 PRINT "A   B";a-'), show("Listing", 10, 50, 688, "b")];
    const page = (await open([{ drawing: rows.join("") + show("Listing", 10, 74, 688, "c") }])).page(0);
    expect(textOf(page)).toEqual(['10 PRINT "A   B";a-', "b   c"]);
    expect(page.rows[0].box.x).toBeCloseTo((50 * 300) / 72, -1);
    expect(page.picture).toBeUndefined();
  });

  it("has its OCR passed over, whether that is invisible or under the scan", async () => {
    const ocr = (state) => show("Listing", 10, 50, 700, "1O PRlNT", state);
    const pages = [WHOLE_PAGE_SCAN + ocr("3 Tr"), ocr("") + WHOLE_PAGE_SCAN].map((drawing) => ({
      drawing,
      scan: CORNER,
    }));
    const pdf = await open(pages);
    for (const page of [pdf.page(0), pdf.page(1)]) {
      expect(page.rows).toEqual([]);
      expect(darkCorners(page.picture)).toEqual([2479, 3508, "top left"]);
    }
  });

  it("is refused if it needs a password, or is damaged", async () => {
    const key = `<${"ab".repeat(32)}>`;
    const locked = `/ID [<01> <01>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ${key} /U ${key} >>`;
    await expect(open([{ drawing: "" }], undefined, locked)).rejects.toThrow("a.pdf: the PDF needs a password");
    await expect(Pdf.open(Buffer.from("%PDF-1.4\n1 0"), "a.pdf", loadReaderAsset)).rejects.toThrow(
      "damaged or cut short",
    );
  });
});

it("takes only well-formed pages and regions", () => {
  expect(parsePages("3, 5-7,9-")).toEqual([
    [3, 3],
    [5, 7],
    [9, Number.POSITIVE_INFINITY],
  ]);
  for (const text of ["", "0", "7-5", "-3", "1,,2", "a"]) expect(parsePages(text)).toBeUndefined();
  expect(parseRegion("0,2,30,40")).toEqual({ x: 0, y: 2, width: 30, height: 40 });
  for (const text of ["1,2,3", "1,2,0,4", "-1,2,3,4", "1,2,3,4,5"]) expect(parseRegion(text)).toBeUndefined();
});
