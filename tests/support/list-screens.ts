/** Pictures of each machine's LIST, as its firmware draws it. */
import { execFileSync } from "node:child_process";
import { encode } from "fast-png";
import { listSource } from "../../src/intake/list-source.ts";
import { openSource } from "../../src/intake/open-source.ts";
import { sharedBytes, sharedFiles } from "./requirements.ts";
import { play, sessionOf } from "./sessions.ts";

/** `lister` makes a program list its own lines from 3 on. */
export const SCREENS = {
  spectrum48: { lister: ["1 LIST 3", "2 STOP"], width: 32, corpus: "spectrum/tape", files: /\.(tap|tzx)$/i },
  zx81: { lister: ["1 LIST 3", "2 STOP"], width: 32, corpus: "zx81/tape", files: /\.p$/i },
  atari800: { lister: ["1 GRAPHICS 0:LIST 3,32767:END"], width: 38, corpus: "atari/bas", files: /(?<!retok)\.bas$/i },
  cpc6128: { lister: ["1 CLS:LIST 3-"], width: 40, corpus: "cpc/tokenized", files: /./ },
};
export type ScreenMachine = keyof typeof SCREENS;

/** A PNG of the screen, border and all, with the lines listed on it. They must fit, and be numbered from 3. */
export async function listScreen(machine: ScreenMachine, lines: readonly string[], lister = SCREENS[machine].lister) {
  const session = await sessionOf([...lister, ...lines].join("\n"), { machine, notation: "typein" });
  play(session, "wait stop; wait 10f", 30);
  const { width, height, pixels, palette, pixelAspect } = session.picture();
  const data = new Uint8Array(pixels.length * 3).map((_, at) => palette[pixels[(at / 3) | 0]] >> (16 - 8 * (at % 3)));
  return { png: encode({ width, height, data, channels: 3 }), width, height, pixelAspect };
}

/** Enlarged 2 to 4 times, turned up to 2°, blurred by 0.3 to 0.5 of the screen's pixel, and saved at quality 50 to 80. */
export function worn({ png, width, height, pixelAspect }: Awaited<ReturnType<typeof listScreen>>, seed: number) {
  const within = (least: number, most: number, step: number) => least + (((seed + 1) * step) % 1) * (most - least);
  const scale = within(2, 4, Math.SQRT2);
  const size = `${Math.round(width * pixelAspect * scale)}x${Math.round(height * scale)}!`;
  const steps = [
    ...["-scale", size, "-virtual-pixel", "edge", "-filter", "point", "+distort", "SRT", `${within(-2, 2, Math.E)}`],
    ...["-blur", `0x${within(0.3, 0.5, Math.PI) * scale}`, "-quality", within(50, 80, Math.LN2).toFixed(0)],
  ];
  return new Uint8Array(execFileSync("convert", ["png:-", ...steps, "jpg:-"], { input: png }));
}

/** The lines as `list` writes them, less its headers. */
export function linesOf(source: Parameters<typeof listSource>[0]) {
  return listSource(source)
    .text.split("\n")
    .filter((line) => /^\s*\d/.test(line))
    .map((line) => line.trim());
}

/** Inverse characters and graphics show; colour codes, hidden numbers, cursor moves and user-defined graphics do not. */
function canBeSeen(line: string, machine: ScreenMachine) {
  const escapes = line.match(/\{[^}]*\}/g) ?? [];
  const shows = { zx81: /^\{(%|INVERSE|GREY)/, atari800: /^\{inv:/ }[machine as string] ?? /^$/;
  return escapes.every((text) => shows.test(text));
}

/** The rest of each machine's files were open to view when the reader was tuned. */
const isHeldOut = (_: string, index: number) => index % 2 === 1 && index >= 40;

/** A screenful from the middle of each held-out program. */
export async function* corpusScreenfuls(machine: ScreenMachine) {
  const { corpus, files, width } = SCREENS[machine];
  const names = sharedFiles("corpus", corpus).filter((name) => files.test(name));
  for (const file of names.filter(isHeldOut)) {
    const source = await openSource(sharedBytes("corpus", corpus, file), { file, exhibits: [] }).catch(() => undefined);
    if (!source?.program) continue;
    const { dialect } = source.machine;
    const all = linesOf(source).filter(
      (line, at, lines) =>
        Number.parseInt(line, 10) > Number.parseInt(lines[at - 1] ?? "2", 10) && Number.parseInt(line, 10) > 2,
    );
    const lines: string[] = [];
    let rows = 0;
    for (const line of all.slice(all.length > 40 ? all.length >> 1 : 0)) {
      const needs = Math.ceil((line.length * 1.1 + 4) / width);
      const isSound = dialect.parseLine(line).problems.every(({ severity }) => severity !== "error");
      if (rows + needs > 20 || !isSound || !canBeSeen(line, machine)) continue;
      lines.push(line);
      rows += needs;
    }
    if (lines.length >= 4) yield { file, lines };
  }
}
