/** `tsx scripts/repair/make-scans.ts FOLDER` prints corpus programs, spoils the pages and has Tesseract read them. */
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type CorpusProgram, corpusPrograms, hashOf } from "./corpus.ts";

const SETS = {
  tuning: ["DejaVu Sans Mono", "FreeMono", "Go Mono", "Nimbus Mono PS:bold", "Inconsolata", "Noto Mono", "Tlwg Typo"],
  "held-out": [
    "Liberation Mono",
    "CMU Typewriter Text",
    "OCR B",
    "Anonymous Pro",
    "Tlwg Mono:bold",
    "Hack",
    "mononoki",
  ],
};
/** ImageMagick's options for a clean copy, a soft one, a grainy one, a heavy one and a skewed one. */
const NOISES = [
  "-blur 0x0.5",
  "-blur 0x1.1",
  "-blur 0x0.7 -attenuate 0.8 +noise Gaussian",
  "-blur 0x0.9 -threshold 68%",
  "-rotate 0.3 -resize 80% -attenuate 0.4 +noise Gaussian",
];
const SCANS_A_MACHINE = 11;
const LINES = { least: 15, most: 45 };
const COLUMNS = 72;

/** A line's rows on the page. They break after a colon or comma, so that no space is lost between them. */
function rowsOf(line: string): string[] {
  return line.match(new RegExp(`.{1,${COLUMNS}}$|.{12,${COLUMNS}}[:,;](?! )|.{1,${COLUMNS}}`, "g")) ?? [];
}

function scan(lines: string[], font: string, noise: string, seed: number): string[] | undefined {
  const rows = lines.map(rowsOf);
  const file = execFileSync("fc-match", ["--format=%{file}", font], { encoding: "utf8" });
  const label = rows.flat().join("\n").replaceAll("\\", "\\\\").replaceAll("%", "%%");
  const [size, height] = [24 + (seed % 9), rows.flat().length];
  const widest = Math.max(...rows.flat().map(({ length }) => length));
  const page = execFileSync(
    "convert",
    [
      ...["-size", `${Math.ceil(size * 0.74 * widest) + 20}x${Math.ceil((size * 1.25 + 8) * height)}`, "xc:white"],
      ...["-font", file, "-pointsize", `${size}`, "-interline-spacing", "8", "-annotate", `+10+${size}`, label],
      ...`-colorspace Gray -bordercolor white -border 20 -seed ${seed} ${noise} -depth 8 pgm:-`.split(" "),
    ],
    { maxBuffer: 1e8 },
  );
  const env = { ...process.env, OMP_THREAD_LIMIT: "1" };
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

/** A short program whole, or a stretch of a long one, without the characters that need an escape. */
function pageOf({ name, lines }: CorpusProgram): string[] {
  const start = hashOf(name) % Math.max(1, lines.length - LINES.most);
  return lines.slice(start, start + LINES.most).map((line) => line.replace(/\{[^{}]*\}|[^ -~]/g, "").trimEnd());
}

const programs = (await corpusPrograms()).filter(({ lines }) => lines.length >= LINES.least);
for (const [set, fonts] of Object.entries(SETS)) {
  const folder = join(process.argv[2], set);
  mkdirSync(folder, { recursive: true });
  const made = new Map<string, number>();
  let count = 0;
  for (const program of programs.filter(({ isHeldOut }) => isHeldOut === (set === "held-out"))) {
    const before = made.get(program.machine.name) ?? 0;
    if (before >= SCANS_A_MACHINE) continue;
    const lines = pageOf(program);
    const font = fonts[count % fonts.length];
    const read = scan(lines, font, NOISES[count % NOISES.length], ++count);
    if (!read) continue;
    made.set(program.machine.name, before + 1);
    const name = `${program.name}.${lines.length < program.lines.length ? "partial" : "whole"}.${font.replace(/\W/g, "")}`;
    writeFileSync(join(folder, `${name}.true.txt`), `${lines.join("\n")}\n`);
    writeFileSync(join(folder, `${name}.scan.txt`), `${read.join("\n")}\n`);
  }
}
