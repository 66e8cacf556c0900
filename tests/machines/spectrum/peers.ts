/** Runs Fuse and MAME with no window, on our ROMs. */
import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { romPath } from "../../support/machines.ts";
import { findProgram } from "../../support/requirements.ts";

const MODELS = {
  spectrum128: [
    "--machine",
    "128",
    "--rom-128-0",
    romPath("spectrum-128-editor"),
    "--rom-128-1",
    romPath("spectrum-128-basic"),
  ],
  ts2068: [
    "--machine",
    "ts2068",
    "--rom-ts2068-0",
    romPath("ts2068-home"),
    "--rom-ts2068-1",
    romPath("ts2068-extension"),
  ],
};

interface FuseRun {
  machine: string;
  format: string;
  image: Uint8Array;
  /** Left in the recorder. */
  tap?: Uint8Array;
  frames: number;
  /** Addresses whose bytes are wanted at the end. */
  peeks?: number[];
  record?: "picture" | "sound";
}

export function runFuse({ machine, format, image, tap, frames, peeks = [], record }: FuseRun) {
  const folder = mkdtempSync(join(tmpdir(), "typein-fuse-"));
  const env = { ...process.env, HOME: folder, SDL_VIDEODRIVER: "dummy", SDL_AUDIODRIVER: "dummy" };
  const run = (program: string, options: string[]) =>
    execFileSync(program, options, {
      cwd: folder,
      env,
      encoding: "utf8",
      stdio: "pipe",
      timeout: 60_000,
      killSignal: "SIGKILL",
    });
  try {
    writeFileSync(join(folder, `image.${format}`), image);
    if (tap) writeFileSync(join(folder, "tape.tap"), tap);
    const commands = [
      `breakpoint time 0 if spectrum:frames >= ${frames}`,
      "commands 1",
      ...peeks.map((address) => `print [${address}]`),
      "exit 0",
      "end",
    ];
    // Sound is made only at the machine's own speed.
    const pace =
      record === "sound"
        ? ["--sound", "--speaker-type", "Unfiltered", "--sound-freq", "44100"]
        : ["--no-sound", "--speed", "1000000"];
    const movie = record ? ["--movie-start", "movie.fmf", "--movie-compr", "None"] : [];
    const options = [
      ...MODELS[machine],
      ...pace,
      ...movie,
      ...(tap ? ["--tape", "tape.tap"] : []),
      "--no-auto-load",
      "--no-autosave-settings",
    ];
    const printed = run("fuse-sdl", [...options, "--debugger-command", commands.join("\n"), `image.${format}`]);
    if (record === "picture") run("fmfconv", ["--ppm", "--frate", "4", "movie.fmf", "frame.ppm"]);
    if (record === "sound") run("fmfconv", ["--sound-only", "--mono", "--wav", "movie.fmf", "-s", "sound.wav"]);
    const recorded = readdirSync(folder).filter((name) => /\.(ppm|wav)$/.test(name));
    return {
      bytes: (printed.match(/^0x\w+$/gm) ?? []).map(Number),
      recording: record && readFileSync(join(folder, recorded.sort().at(-1))),
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The RGB of the 2068's display, inside the border, a little after a Z80 snapshot. */
export function pictureInMame(snapshot: Uint8Array) {
  const folder = mkdtempSync(join(tmpdir(), "typein-mame-"));
  try {
    mkdirSync(join(folder, "ts2068"));
    copyFileSync(romPath("ts2068-home"), join(folder, "ts2068/ts2068_h.rom"));
    copyFileSync(romPath("ts2068-extension"), join(folder, "ts2068/ts2068_x.rom"));
    writeFileSync(join(folder, "image.z80"), snapshot);
    const options = "ts2068 -noreadconfig -rompath . -snapshot image.z80 -video none -sound none -nothrottle -str 2";
    const env = { ...process.env, HOME: folder, SDL_VIDEODRIVER: "dummy" };
    spawnSync(findProgram("mame"), [...options.split(" "), "-snapshot_directory", "."], {
      cwd: folder,
      env,
      timeout: 60_000,
    });
    return execFileSync("convert", ["ts2068/0000.png", "-crop", "512x192+96+32", "-depth", "8", "rgb:-"], {
      cwd: folder,
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}
