/** Magazine pages of our own making, and scans and photographs of them. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { encode } from "fast-png";
import { loadReaderAsset } from "../../src/node/reader-assets.ts";
import { Pdf } from "../../src/reader/decode/pdf.ts";
import { cropped, Pyramid, soften } from "../../src/reader/layout/raster.ts";
import { compose, invert, mapBox, rotation, scaling, shift } from "../../src/reader/layout/transform.ts";
import type { Grey } from "../../src/reader/page.ts";
import { type ListingFont, PAGE_WIDTH, show, writePdf } from "./pdf-writer.ts";
import { projectRoot } from "./requirements.ts";

export interface PageStyle {
  font?: ListingFont;
  /** In points. */
  size?: number;
  /** Below 1 for condensed print. */
  squeeze?: number;
  leading?: number;
  columns?: number;
  /** These two are in characters. */
  width?: number;
  gutter?: number;
  /** At the last column, as a screen does; or between words, with an indent, as a typesetter does. */
  wrap?: "column" | "words";
  rowsPerColumn?: number;
  alignsNumbers?: boolean;
  /** The grey behind the listing, from 0 for black. */
  ground?: number;
  /** Marks in the margin, and notes on leader lines. */
  isAnnotated?: boolean;
}

export interface Camera {
  dpi?: number;
  degrees?: number;
  /** How much nearer the right and the bottom are than the middle. */
  slant?: [number, number];
  /** How much darker one corner is. */
  shadow?: number;
  noise?: number;
  blurs?: number;
  /** How many times as dark the blurred edges are made, as when ink spreads. */
  weight?: number;
}

const PROSE =
  `Type the program in exactly as it stands, and save it before you run it. The first few lines draw the board,
and 3 of them set up the pieces. You have 10 moves to get home, so plan ahead; if the machine stops with a report, look
at the line that it names and compare it with this page. Next month we show how to add sound and a table of scores.`.split(
    /\s/,
  );

function seeded(seed: number) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** The plain lines of one of the project's own programs. */
export function ownListing(exhibit: string) {
  const text = readFileSync(join(projectRoot, "basic-listings", exhibit, "reconstruction.bas"), "utf8");
  return text.split("\n").filter((line) => /^\d[ -z]*$/.test(line) && !/[\\`]|%[A-Z]/.test(line));
}

function wrapped(line: string, { width = 40, wrap = "words", alignsNumbers }: PageStyle) {
  const rows = [];
  let rest = alignsNumbers ? line.replace(/^\d+/, (number) => number.padStart(4)) : line;
  const indent = wrap === "words" ? " ".repeat(rest.search(/\d /) + 2) : "";
  while (rest.length > width) {
    const places = [...rest.slice(0, width + 1).matchAll(/(?<=\S) (?=\S)|(?<=[,;:])(?=\S)/g)].map(({ index }) => index);
    const isInString = (at: number) => rest.slice(0, at).split('"').length % 2 === 0 && rest[at] !== " ";
    const place = wrap === "words" ? places.findLast((at) => at > 12 && at <= width && !isInString(at)) : undefined;
    rows.push(rest.slice(0, place ?? width));
    rest = indent + (place ? rest.slice(place).trimStart() : rest.slice(width));
  }
  return [...rows, rest];
}

function paragraph(x: number, y: number, rows: number, words: number, from = 0) {
  return Array.from({ length: rows }, (_, row) => {
    const text = Array.from({ length: words }, (_, at) => PROSE[(from + row * words + at) % PROSE.length]).join(" ");
    return show("Prose", 10, x, y - row * 12, text);
  }).join("");
}

function doodle(random: () => number) {
  const point = () => `${(380 + random() * 180).toFixed(1)} ${(700 + random() * 110).toFixed(1)}`;
  const curve = () => `${random().toFixed(2)} g ${point()} m ${point()} ${point()} ${point()} c B\n`;
  return `q ${Array.from({ length: 30 }, curve).join("")} Q\n`;
}

/** The drawing of each page: a title, prose and a picture, with the listing below in a frame. */
export function magazinePages(lines: string[], style: PageStyle = {}) {
  const { font, size = 9, squeeze = 1, leading = 1.2, columns = 1, width = 40, gutter = 5, ground = 1 } = style;
  const pitch = size * squeeze * (typeof font === "object" ? font.advance / 1000 : 0.6);
  const perColumn = style.rowsPerColumn ?? Math.floor(620 / (size * leading));
  const rows = lines.flatMap((line) => wrapped(line, style));
  const random = seeded(rows.length);
  const margin = style.isAnnotated ? 60 : 36;
  const notes = margin + columns * (width + gutter) * pitch;
  return Array.from({ length: Math.ceil(rows.length / (perColumn * columns)) }, (_, page) => {
    const ink = ground < 0.4 ? 1 : 0;
    let drawing = show("Title", 26, 36, 790, "Program of the month") + paragraph(36, 765, 6, 13) + doodle(random);
    drawing += `${show("Prose", 10, 36, 14, `${page + 41}`)}${ground} g 26 30 ${PAGE_WIDTH - 52} 655 re B ${ink} g ${ink} G\n`;
    for (const [index, row] of rows.slice(page * perColumn * columns, (page + 1) * perColumn * columns).entries()) {
      const x = margin + Math.floor(index / perColumn) * (width + gutter) * pitch;
      const y = 665 - (index % perColumn) * size * leading;
      drawing += show("Listing", size, x, y, row, `${squeeze * 100} Tz`);
      if (!style.isAnnotated || index % 6 !== 1 || !/^\d/.test(row)) continue;
      const side = size * 0.62;
      drawing += `${x - side - 1} ${y} ${side} ${side} re f `;
      drawing += `${x - 2 * side - 2} ${y} m ${x - side - 2} ${y} l ${x - 1.5 * side - 2} ${y + side} l f\n`;
      drawing += `${x + (row.length + 1) * pitch} ${y + side / 2} m ${notes - 4} ${y + side / 2} l S\n`;
      drawing += paragraph(notes, y, 3, 5, index);
    }
    if (!style.isAnnotated && notes < PAGE_WIDTH - 170) drawing += paragraph(notes, 665, 45, 5);
    return drawing;
  });
}

/** The page as a scanner or a camera would see it. */
export async function pictured(drawing: string, camera: Camera = {}, font?: ListingFont): Promise<Grey> {
  const { dpi = 200, degrees = 0, slant = [0, 0], shadow = 0, noise = 8, blurs = 0, weight = 1 } = camera;
  const pdf = await Pdf.open(writePdf([{ drawing }], font), "made.pdf", loadReaderAsset);
  const printed = pdf.page(0, true).picture as Grey;
  const tilt = [1, 0, 0, 0, 1, 0, (-2 * slant[0]) / printed.width, (-2 * slant[1]) / printed.height, 1];
  const centring = shift(-printed.width / 2, -printed.height / 2);
  const view = compose(scaling(dpi / 300), rotation((degrees * Math.PI) / 180), tilt, centring);
  const { x, y, width, height } = mapBox(view, { ...printed, x: 0, y: 0 });
  const picture = new Pyramid(printed).render(compose(invert(view), shift(x, y)), width, height);
  for (let count = 0; count < blurs; count++) soften(picture);
  const random = seeded(width);
  const { pixels } = picture;
  for (let at = 0; at < pixels.length; at++) {
    const inked = Math.max(0, 255 - (255 - pixels[at]) * weight);
    const light = 1 - (shadow * ((at % width) / width + at / pixels.length)) / 2;
    pixels[at] = Math.max(0, Math.min(255, (30 + inked * 0.8) * light + (random() - random()) * noise));
  }
  return picture;
}

export const asPng = ({ width, height, pixels }: Grey) =>
  encode({ width, height, data: pixels, channels: 1 }, { zlib: { level: 1 } });

async function squashed(codec: string, file: string, { width, height, pixels }: Grey, quality: number) {
  const { default: encode, init } = await import(`@jsquash/${codec}/encode.js`);
  await init(
    new WebAssembly.Module(readFileSync(join(projectRoot, "node_modules/@jsquash", codec, "codec/enc", file))),
  );
  const data = new Uint8ClampedArray(pixels.length * 4).map((_, at) => (at % 4 === 3 ? 255 : pixels[at >> 2]));
  // The encoder's search for the smallest file takes far longer than reading it.
  const plain = { progressive: false, optimize_coding: false };
  return new Uint8Array(await encode({ width, height, data }, { quality, ...plain }));
}

export const asJpeg = (picture: Grey, quality = 80) => squashed("jpeg", "mozjpeg_enc.wasm", picture, quality);
export const asWebp = (picture: Grey, quality = 80) => squashed("webp", "webp_enc_simd.wasm", picture, quality);

/** A small picture of a few rows, and nothing else. */
export async function snippet(rows: string[]) {
  const drawing = rows.map((row, at) => show("Listing", 10, 20, 815 - at * 13, row)).join("");
  const pdf = await Pdf.open(writePdf([{ drawing }]), "made.pdf", loadReaderAsset);
  const size = { width: 25 * Math.max(...rows.map((row) => row.length)) + 160, height: 54 * rows.length + 130 };
  return cropped(pdf.page(0, true).picture as Grey, { x: 0, y: 0, ...size });
}

/** A PNG of each page of a listing. */
export async function scannedPages(lines: string[], style: PageStyle = {}, camera: Camera = {}) {
  const pictures = [];
  for (const drawing of magazinePages(lines, style)) pictures.push(asPng(await pictured(drawing, camera, style.font)));
  return pictures;
}

/** A line as it is compared: without the spaces outside its strings. */
export const squeezed = (line: string) =>
  line.replace(/"[^"]*"?|\s+/g, (match) => (match.startsWith('"') ? match : ""));
