import { appendFileSync, existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { openSource } from "../../../src/intake/open-source.ts";
import { wavHeader } from "../../../src/media/tape/wav.ts";
import { convert, soundOf, verdictOn } from "../../support/recordings.ts";
import { findProgram, sharedBytes, sharedFiles, sharedPath } from "../../support/requirements.ts";
import { babble, inTurn, RATE, type Wear, wavOf, worn } from "../../support/wear.ts";
import { inScratchFolder, measureTypein } from "../processes.ts";
import { printHeading, printSkip, printTarget, startTable } from "../report.ts";

/** `image` is the format that `tool` turns into sound. No other tool makes the Atari's. */
const FAMILIES = [
  { title: "Spectrum", folder: "spectrum/tape", image: "tap", tool: ["tape2wav"] },
  { title: "ZX81", folder: "zx81/tape", image: "p", tool: ["castool", "convert", "zx81_p"] },
  { title: "CPC", folder: "cpc/tokenized", image: "cdt", tool: ["castool", "convert", "cdt"] },
  { title: "Atari", folder: "atari/bas", image: "wav" },
];

const WEARS: Record<string, Wear> = {
  None: {},
  "Hiss 20 dB down": { snr: 20 },
  "Hiss 10 dB down": { snr: 10 },
  "Hiss 4 dB down": { snr: 4 },
  "Hiss as loud": { snr: 0 },
  "Treble cut at 2 kHz, hiss 20 dB down": { lowPass: 2000, snr: 20 },
  "Treble cut at 600 Hz, hiss 40 dB down": { lowPass: 600, snr: 40 },
  "Level 1%, hum 5 times as loud": { level: 0.01, hum: 5, snr: 25 },
  "Wow 3%, speed from -8% to +8%": { wow: 0.03, speed: [0.92, 1.08], snr: 25 },
  "10 dropouts a minute to 30%": { dropouts: { rate: 10, seconds: 0.03, left: 0.3 }, snr: 25 },
  "5 dropouts a minute to nothing": { dropouts: { rate: 5, seconds: 0.03, left: 0 }, snr: 25 },
  "Some of each": {
    ...{ snr: 15, lowPass: 3000, highPass: 300, hum: 1, wow: 0.01 },
    dropouts: { rate: 10, seconds: 0.03, left: 0.5 },
  },
};

/** The decoders were tuned on seeds below 100, and on programs that come earlier in the corpus than these. */
const FIRST_SEED = Number(process.env.WEAR_SEED ?? 1000);
const PROGRAMS = Number(process.env.WEAR_PROGRAMS ?? 3);
const SIZES = { least: 300, most: 1400 };
const SIDE = { minutes: 45, seconds: 30, megabytes: 300 };

/** The corpus's last files that hold one BASIC program of a fitting size. */
async function programsIn(folder: string, count: number, { least, most } = SIZES) {
  const found = [];
  for (const file of sharedFiles("corpus", folder).reverse()) {
    const { size } = statSync(sharedPath("corpus", folder, file));
    if (found.length === count || size < least || size > most || /\.(lst|retok\.bas)$/.test(file)) continue;
    const source = await openSource(sharedBytes("corpus", folder, file), { file }).catch(() => undefined);
    if (source?.program && source.catalogue.length === 1) found.push(source);
  }
  return found;
}

const imageOf = ({ machine, program }, format: string): Uint8Array =>
  machine.formats.find(({ name }) => name === format).write([program]);

async function takesOf({ folder, image, tool, title }) {
  const lacksTool = tool && !findProgram(tool[0]);
  if (lacksTool) printSkip(`the ${title}'s sound from ${tool[0]}`, "it is not installed, so our own is worn");
  const takes = [];
  for (const source of await programsIn(folder, PROGRAMS)) {
    const bytes = imageOf(source, lacksTool ? "wav" : image);
    const wav = tool && !lacksTool ? convert(tool, `in.${image}`, bytes, "out.wav") : bytes;
    takes.push({ sound: soundOf(wav), program: source.program });
  }
  return takes;
}

/** `audio2tape` drops a recording's last block unless an edge follows it. */
const CLOSING_TONE = Float32Array.from({ length: RATE / 50 }, (_, index) => (index % 54 < 27 ? 0.5 : -0.5));
const FUSE_SETTINGS = [
  ["-t", "schmitt"],
  ["-t", "schmitt", "-c", "32"],
  ["-t", "simple"],
];

/** Fuse gets the sound at full volume, and need only find the program's bytes, with any one of its settings. */
function fuseReads(sound: Float32Array, { bytes, variables = [] }): boolean {
  const peak = sound.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  const loud = sound.map((sample) => sample / peak);
  const wav = wavOf(inTurn(loud, CLOSING_TONE));
  const wanted = Buffer.from([...bytes, ...variables]);
  return FUSE_SETTINGS.some((settings) =>
    Buffer.from(convert(["audio2tape", "-r", ...settings], "in.wav", wav, "out.tzx")).includes(wanted),
  );
}

export async function wear(): Promise<void> {
  printHeading("Worn recordings: programs that come back byte for byte");
  if (!existsSync(sharedPath("corpus")))
    return printSkip("worn recordings", "there is no corpus (set TYPEIN_TEST_DATA)");
  const hasFuse = findProgram("audio2tape") !== undefined;
  if (!hasFuse) printSkip("Fuse's audio2tape", "it is not installed");
  const families = [];
  for (const family of FAMILIES) families.push(await takesOf(family));
  const printRow = startTable("Wear".padEnd(38), "audio2tape", ...FAMILIES.map(({ title }) => title));
  const totals = { fuse: 0, spectrum: 0, wrong: 0, all: 0 };
  for (const [name, kind] of Object.entries(WEARS)) {
    const counts = families.map(() => 0);
    let fuse = 0;
    for (const [index, takes] of families.entries()) {
      for (const { sound, program } of takes) {
        const seed = FIRST_SEED + totals.all++;
        const spoilt = worn(sound, { ...kind, level: (kind.level ?? 0.3) * (seed % 2 ? 1 : -1) }, seed);
        const verdict = await verdictOn(wavOf(spoilt), program);
        if (verdict === "whole") counts[index]++;
        if (verdict === "wrong") totals.wrong++;
        if (index === 0 && hasFuse && fuseReads(spoilt, program)) fuse++;
      }
    }
    totals.fuse += fuse;
    totals.spectrum += counts[0];
    printRow(
      name,
      hasFuse ? `${fuse}/${families[0].length}` : "",
      ...counts.map((count, index) => `${count}/${families[index].length}`),
    );
  }
  console.log();
  printTarget("no program comes back wrong in silence", `${totals.wrong} of ${totals.all}`, totals.wrong === 0);
  if (!hasFuse) return;
  printTarget(
    "more worn Spectrum tapes are read than by audio2tape",
    `${totals.spectrum} against ${totals.fuse}`,
    totals.spectrum > totals.fuse,
  );
}

/** A side on which a few programs come round again and again, with talk between them and each channel's own hiss. */
export async function longRecording(): Promise<void> {
  printHeading(`typein build side.wav: ${SIDE.minutes} minutes of 44.1 kHz stereo`);
  if (!existsSync(sharedPath("corpus")))
    return printSkip("the long recording", "there is no corpus (set TYPEIN_TEST_DATA)");
  const sources = await programsIn("spectrum/tape", 3, { least: 4000, most: 12_000 });
  const round = inTurn(...sources.flatMap((source, index) => [babble(4, index), soundOf(imageOf(source, "wav"))]));
  const [left, right] = [0, 1].map((seed) => worn(round, { snr: 20, lowPass: 4000, hum: 0.5 }, FIRST_SEED + seed));
  const frames = Int16Array.from(
    { length: 2 * left.length },
    (_, index) => (index % 2 ? right : left)[index >> 1] * 0x7fff,
  );
  const rounds = Math.ceil((SIDE.minutes * 60 * RATE) / left.length);
  const header = Buffer.from(wavHeader(RATE, 4, rounds * frames.byteLength));
  header.writeUInt16LE(2, 22);
  header.writeUInt16LE(16, 34);
  await inScratchFolder({ "side.wav": header }, async (folder) => {
    for (let count = 0; count < rounds; count++) appendFileSync(join(folder, "side.wav"), frames);
    const { wallSeconds, cpuSeconds, peakMegabytes } = measureTypein(["build", "side.wav", "-o", "side.tzx"], folder);
    const { catalogue } = await openSource(readFileSync(join(folder, "side.tzx")), { file: "side.tzx" });
    const [kept, all] = [catalogue.filter(({ isBasic }) => isBasic).length, rounds * sources.length];
    const minutes = ((rounds * left.length) / RATE / 60).toFixed(1);
    printTarget(
      `read in under ${SIDE.seconds} s`,
      `${minutes} minutes in ${wallSeconds.toFixed(1)} s, ${cpuSeconds.toFixed(1)} s of CPU`,
      wallSeconds < SIDE.seconds,
    );
    printTarget(`read in under ${SIDE.megabytes} MB`, `${peakMegabytes.toFixed(0)} MB`, peakMegabytes < SIDE.megabytes);
    printTarget("every program on the side is kept", `${kept} of ${all}`, kept === all);
  });
}
