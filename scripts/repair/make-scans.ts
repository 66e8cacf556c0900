/**
 * `tsx scripts/repair/make-scans.ts SET FOLDER [DRAW]` prints corpus programs, spoils the pages and has Tesseract read
 * them. Another DRAW than 0 takes other stretches of the long programs, and gives each program another font and wear.
 */
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type CorpusProgram, corpusPrograms, hashOf } from "./corpus.ts";

/** The sets share no program, font or wear. A wear is ImageMagick's options. */
const SETS: Readonly<Record<string, { fonts: string[]; wears: string[] }>> = {
  tuning: {
    fonts: [
      ...["DejaVu Sans Mono", "FreeMono", "Go Mono", "Nimbus Mono PS:bold", "Inconsolata", "Noto Mono", "Tlwg Typo"],
      ...["Agave", "Fantasque Sans Mono", "Hermit", "League Mono", "Monoid", "monofur", "Terminus (TTF)"],
      ...["FreeMono:bold", "DejaVu Sans Mono:bold", "Nimbus Mono PS"],
    ],
    wears: [
      "-blur 0x0.4",
      "-blur 0x1",
      "-blur 0x0.8 -attenuate 0.6 +noise Gaussian",
      "-blur 0x0.8 -threshold 62%",
      "-rotate -0.2 -resize 85% -attenuate 0.5 +noise Gaussian",
      "-resize 70%",
      "-blur 0x0.6 -threshold 50%",
    ],
  },
  "held-out": {
    fonts: [
      ...["Liberation Mono", "CMU Typewriter Text", "OCR B", "Anonymous Pro", "Tlwg Mono:bold", "Hack", "mononoki"],
      ...["Courier Prime", "JetBrains Mono"],
    ],
    // A clean copy, a soft one, a grainy one, a heavy one and a skewed one.
    wears: [
      "-blur 0x0.5",
      "-blur 0x1.1",
      "-blur 0x0.7 -attenuate 0.8 +noise Gaussian",
      "-blur 0x0.9 -threshold 68%",
      "-rotate 0.3 -resize 80% -attenuate 0.4 +noise Gaussian",
    ],
  },
};
/** The corpus has few Atari programs, so more is taken from each. */
const ATARI_PAGES = 4;
const LINES = { least: 15, most: 45 };
/** Some faces need a taller page. */
const LEADING = { usual: 1.25, tall: 1.8 };
const COLUMNS = 72;
const env = { ...process.env, OMP_THREAD_LIMIT: "1" };

/** A line's rows on the page. They break after a colon or comma, so that no space is lost between them. */
function rowsOf(line: string): string[] {
  return line.match(new RegExp(`.{1,${COLUMNS}}$|.{12,${COLUMNS}}[:,;](?! )|.{1,${COLUMNS}}`, "g")) ?? [];
}

function scan(lines: string[], font: string, wear: string, seed: number, leading: number): string[] | undefined {
  const rows = lines.map(rowsOf);
  const file = execFileSync("fc-match", ["--format=%{file}", font], { encoding: "utf8" });
  const label = rows.flat().join("\n").replaceAll("\\", "\\\\").replaceAll("%", "%%");
  const [size, height] = [24 + (seed % 9), rows.flat().length];
  const widest = Math.max(...rows.flat().map(({ length }) => length));
  const page = execFileSync(
    "convert",
    [
      ...["-size", `${Math.ceil(size * 0.74 * widest) + 20}x${Math.ceil((size * leading + 8) * height)}`, "xc:white"],
      ...["-font", file, "-pointsize", `${size}`, "-interline-spacing", "8", "-annotate", `+10+${size}`, label],
      ...`-colorspace Gray -bordercolor white -border 20 -seed ${seed} ${wear} -depth 8 pgm:-`.split(" "),
    ],
    { maxBuffer: 1e8, env },
  );
  const read = execFileSync("tesseract", ["-", "-", "--psm", "6", "--dpi", "200"], {
    input: page,
    env,
    encoding: "utf8",
  })
    .split("\n")
    .filter((row) => row.trim() !== "");
  // With a row lost or gained, the lines could not be paired with their true text.
  return read.length === rows.flat().length ? rows.map(({ length }) => read.splice(0, length).join("")) : undefined;
}

/** A short program whole, or stretches of a long one, without the characters that need an escape. */
function pagesOf({ name, machine, lines }: CorpusProgram, draw: number): string[][] {
  const most = machine.family === "atari" ? ATARI_PAGES : 1;
  const count = Math.max(1, Math.min(most, Math.floor(lines.length / LINES.most)));
  const first = (hashOf(name) + draw * LINES.most * count) % Math.max(1, lines.length - LINES.most * count);
  const plain = lines.map((line) => line.replace(/\{[^{}]*\}|[^ -~]/g, "").trimEnd());
  return Array.from({ length: count }, (_, page) => plain.slice(first + page * LINES.most).slice(0, LINES.most));
}

const [set, folder, draw = "0"] = process.argv.slice(2);
const { fonts, wears } = SETS[set];
// Otherwise another face would stand in, unnoticed.
const missing = fonts.filter((font) => execFileSync("fc-list", [font]).length === 0);
if (missing.length > 0) throw new Error(`These fonts are not installed: ${missing.join(", ")}`);
mkdirSync(folder, { recursive: true });
let count = Number(draw) * 4;
for (const program of await corpusPrograms()) {
  if (program.lines.length < LINES.least || program.isHeldOut !== (set === "held-out")) continue;
  for (const [page, lines] of pagesOf(program, Number(draw)).entries()) {
    const font = fonts[count % fonts.length];
    const [wear, seed] = [wears[count % wears.length], ++count + (hashOf(program.name) % 9)];
    const read = scan(lines, font, wear, seed, LEADING.usual) ?? scan(lines, font, wear, seed, LEADING.tall);
    if (!read) continue;
    const extent = lines.length < program.lines.length ? "partial" : "whole";
    const name = `${program.name}-${page + 1}.${extent}.${font.replace(/\W/g, "")}`;
    writeFileSync(join(folder, `${name}.true.txt`), `${lines.join("\n")}\n`);
    writeFileSync(join(folder, `${name}.scan.txt`), `${read.join("\n")}\n`);
  }
}
