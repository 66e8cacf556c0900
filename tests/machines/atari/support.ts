import { atari800 } from "../../../src/machines/atari/definition.ts";
import type { Machine } from "../../../src/machines/machine.ts";
import { runFrames, runUntil, runUntilIdle, startedMachine } from "../../support/machines.ts";

/** Where the normal playfield begins in the picture, under the usual 24 blank lines. */
export const LEFT = 8;
export const TOP = 24;

export const numbered = (lines: string[]) => lines.map((line, index) => `${10 * (index + 1)} ${line}`).join("\n");

/** Runs the lines, numbered from 10 in tens, until they stop or wait for input. */
export async function ran(lines: string[], options = {}, definition = atari800) {
  const machine = await startedMachine(definition, numbered(lines), options);
  runUntilIdle(machine);
  return machine;
}

export function runToLine(machine: Machine, ...lines: number[]) {
  let reached = null;
  machine.onLine = (line) => {
    if (lines.includes(line)) reached = line;
    return reached !== null;
  };
  runUntil(machine, () => reached !== null || machine.probe.status().state === "error");
  machine.onLine = null;
  if (reached === null) throw new Error(machine.probe.status().report);
  return reached;
}

/** Runs the lines and then loops, so that whatever they set up stays on show. */
export async function showing(lines: string[], options = {}, definition = atari800) {
  const machine = await startedMachine(definition, `${numbered(lines)}\n9999 GOTO 9999`, options);
  runToLine(machine, 9999);
  return machine;
}

export function drawn(machine: Machine) {
  machine.drawing = true;
  runFrames(machine, 3);
  const { width, pixels } = machine.picture();
  const copy = pixels.slice();
  /** Counts from the corner of the normal playfield. */
  const at = (x: number, y: number) => copy[(TOP + y) * width + LEFT + x];
  return { width, pixels: copy, at };
}

/** The box that holds every pixel of a colour, from the corner of the normal playfield. */
export function boxOf({ width, pixels }, colour: number) {
  const places = [...pixels.keys()].filter((index) => pixels[index] === colour);
  if (places.length === 0) return null;
  const columns = [...new Set(places.map((index) => index % width))];
  const [top, bottom] = [places[0], places.at(-1)].map((index) => Math.floor(index / width));
  const left = Math.min(...columns);
  return { x: left - LEFT, y: top - TOP, width: Math.max(...columns) - left + 1, height: bottom - top + 1 };
}

export const pokes = (address: number, bytes: number[]) =>
  `FOR I=0 TO ${bytes.length - 1}:READ B:POKE ${address}+I,B:NEXT I:DATA ${bytes}`;

export const printed = (machine: Machine) =>
  machine.probe
    .screenText()
    .map((row) => row.trim())
    .filter((row) => row !== "" && row !== "Ready");

export const hex = (text: string) => [...Buffer.from(text.replace(/;.*|\s/g, ""), "hex")];

/** For USR: leaves the XL running on a copy of its system in RAM. */
export const COPY_SYSTEM = hex(`
  68 78 a0 00 8c 0e d4      ; PLA, SEI, no NMIs
  84 cb a9 c0 85 cc         ; from $C000
  b1 cb ce 01 d3 91 cb      ; a byte from the ROM to the RAM under it
  ee 01 d3 c8 d0 f3
  e6 cc f0 0c               ; the next page, until the last
  a5 cc c9 d0 d0 e9         ; skipping the chips
  a9 d8 85 cc d0 e3
  ce 01 d3                  ; leave the ROM off
  a9 40 8d 0e d4 58 60
`);
