/** Colours the picture from the playfield's signal and the objects. Nothing here is visible to the program. */
import { resolveColour } from "./priority.ts";
import { GTIA, GTIA_MODE, PRIOR } from "./registers.ts";
import { nineColourPlayfield, ROWS, SIGNAL, widePixel } from "./signal.ts";

/** The colour clocks that a television shows. Each is two pixels. */
const LEFT_CLOCK = 44;
const RIGHT_CLOCK = 212;
const SHOWN_CLOCKS = RIGHT_CLOCK - LEFT_CLOCK;
export const PICTURE_WIDTH = 2 * SHOWN_CLOCKS;
export const PICTURE_HEIGHT = ROWS;

/** What an NTSC set makes of a lone pixel in an even and in an odd column: opposite hues, blue and orange. */
const ARTIFACT_HUES = [0x80, 0x20];

const LAST_EDITION = 0x7fff;

const LIT = SIGNAL.leftLit | SIGNAL.rightLit;
const HIRES_FIELD = SIGNAL.hires | SIGNAL.pf2;
const PLAIN_SIGNALS = [0, 1, 2, 4, 8, HIRES_FIELD, HIRES_FIELD | 0x10, HIRES_FIELD | 0x20, HIRES_FIELD | LIT];

/** The nine-colour mode comes out one clock late. */
const lagOf = (mode: number): number => (mode === GTIA_MODE.nineColours ? 1 : 0);

export class Painter {
  /** The last whole frame. */
  readonly picture = new Uint8Array(PICTURE_WIDTH * PICTURE_HEIGHT);
  private readonly canvas = new Uint8Array(PICTURE_WIDTH * PICTURE_HEIGHT);
  /** The canvas a colour clock at a time, with the left pixel in the low byte. */
  private readonly pairs = new Uint16Array(this.canvas.buffer);
  private readonly quads = new Int32Array(this.canvas.buffer);
  /** The rows that have been painted since the last whole frame. */
  private firstPainted = PICTURE_HEIGHT;
  private lastPainted = 0;
  /** The pair of pixels for each signal, or for each pixel of GTIA's own modes, where no object lies. */
  private readonly colours = new Uint16Array(128);
  /** Likewise four pixels for each two signals, which are read as one number. */
  private readonly quadColours = new Int32Array(0x8000);
  /** The pair for each set of objects over each signal, under the `edition` of the colours that it was worked out for. */
  private readonly objectColours = new Int32Array(0x8000);
  private edition = 0;
  private coloursStale = true;
  private quadColoursStale = true;
  private readonly registers: Uint8Array;
  private readonly signals: Uint8Array;
  private readonly signalPairs: Uint16Array;
  private readonly artifacts: boolean;

  constructor(registers: Uint8Array, signals: Uint8Array, artifacts: boolean) {
    this.registers = registers;
    this.signals = signals;
    this.signalPairs = new Uint16Array(signals.buffer);
    this.artifacts = artifacts;
  }

  coloursChanged(): void {
    this.coloursStale = true;
    this.quadColoursStale = true;
  }

  endFrame(): void {
    const start = this.firstPainted * PICTURE_WIDTH;
    this.picture.set(this.canvas.subarray(start, (this.lastPainted + 1) * PICTURE_WIDTH), start);
    this.firstPainted = PICTURE_HEIGHT;
    this.lastPainted = 0;
  }

  paint(row: number, fromClock: number, toClock: number): void {
    const from = Math.max(fromClock, LEFT_CLOCK);
    const to = Math.min(toClock, RIGHT_CLOCK);
    if (from >= to) return;
    if (row < this.firstPainted) this.firstPainted = row;
    if (row > this.lastPainted) this.lastPainted = row;
    if (this.coloursStale) this.refreshColours();

    const { pairs, colours, signals } = this;
    const origin = row * SHOWN_CLOCKS - LEFT_CLOCK;
    const mode = this.registers[GTIA.prior] & PRIOR.mode;
    const lag = lagOf(mode);
    if (mode === GTIA_MODE.normal) {
      if (((from | to) & 3) === 0) this.paintAligned(origin, from, to);
      else for (let clock = from; clock < to; clock++) pairs[origin + clock] = colours[signals[clock]];
      if (this.artifacts) this.addArtifacts(origin, from, to);
    } else {
      for (let clock = from; clock < to; ) {
        const pair = colours[widePixel(signals, clock - lag)];
        pairs[origin + clock++] = pair;
        if ((clock - lag) & 1 && clock < to) pairs[origin + clock++] = pair;
      }
    }
  }

  /** Lays objects over a stretch that has just been painted. */
  paintObjects(row: number, from: number, to: number, coverage: Uint8Array): void {
    const { pairs, signals, objectColours, edition } = this;
    const origin = row * SHOWN_CLOCKS - LEFT_CLOCK;
    const mode = this.registers[GTIA.prior] & PRIOR.mode;
    const lag = lagOf(mode);
    for (let clock = Math.max(from, LEFT_CLOCK), end = Math.min(to, RIGHT_CLOCK); clock < end; clock++) {
      const objects = coverage[clock];
      if (objects === 0) continue;
      const input = mode === GTIA_MODE.normal ? signals[clock] : widePixel(signals, clock - lag);
      const inputs = (objects << 7) | input;
      if (objectColours[inputs] >> 16 !== edition)
        objectColours[inputs] = (edition << 16) | this.pairFor(input, objects);
      pairs[origin + clock] = objectColours[inputs];
    }
  }

  /** For a stretch that starts and ends at multiples of four clocks. */
  private paintAligned(origin: number, from: number, to: number): void {
    const { quads, quadColours, colours, signalPairs } = this;
    if (this.quadColoursStale) {
      for (const left of PLAIN_SIGNALS) {
        for (const right of PLAIN_SIGNALS) quadColours[left | (right << 8)] = colours[left] | (colours[right] << 16);
      }
      this.quadColoursStale = false;
    }
    const first = origin >> 1;
    for (let at = from >> 1; at < to >> 1; at += 2) {
      quads[first + at] = quadColours[signalPairs[at]];
      quads[first + at + 1] = quadColours[signalPairs[at + 1]];
    }
  }

  private refreshColours(): void {
    this.coloursStale = false;
    if (++this.edition > LAST_EDITION) {
      this.objectColours.fill(0);
      this.edition = 1;
    }
    if ((this.registers[GTIA.prior] & PRIOR.mode) === GTIA_MODE.normal) {
      for (const signal of PLAIN_SIGNALS) this.colours[signal] = this.pairFor(signal, 0);
    } else {
      for (let pixel = 0; pixel < 16; pixel++) this.colours[pixel] = this.pairFor(pixel, 0);
    }
  }

  /** `input` is a signal in the normal mode, and a four-bit pixel in the others. */
  private pairFor(input: number, objects: number): number {
    const { registers } = this;
    const bothPixels = 0x101;
    switch (registers[GTIA.prior] & PRIOR.mode) {
      case GTIA_MODE.luminances:
        return bothPixels * resolveColour(registers, 0, objects, input);
      case GTIA_MODE.hues: {
        const colour = resolveColour(registers, 0, objects, input << 4);
        return bothPixels * (input === 0 && objects === 0 ? colour & 0xf0 : colour);
      }
      case GTIA_MODE.nineColours: {
        const asPlayer = input < 4 ? 1 << input : 0;
        return bothPixels * resolveColour(registers, nineColourPlayfield(input), objects | asPlayer, 0);
      }
      default: {
        // A lit pixel has PF1's luminance, and the hue of whatever lies there.
        const colour = resolveColour(registers, input & SIGNAL.playfield, objects, 0);
        const lit = (colour & 0xf0) | (registers[GTIA.colpf0 + 1] & 0x0f);
        return (input & SIGNAL.leftLit ? lit : colour) | ((input & SIGNAL.rightLit ? lit : colour) << 8);
      }
    }
  }

  /** A pixel that differs from both its neighbours is a cycle of the colour carrier, and shows as a hue. */
  private addArtifacts(origin: number, from: number, to: number): void {
    const { signals, canvas } = this;
    const ink = this.registers[GTIA.colpf0 + 1] & 0x0f;
    const paper = this.registers[GTIA.colpf0 + 2] & 0x0f;
    if (ink === paper) return;
    const isLit = (pixel: number): number => (signals[pixel >> 1] >> (pixel & 1 ? 4 : 5)) & 1;
    for (let pixel = 2 * from; pixel < 2 * to; pixel++) {
      const lit = isLit(pixel);
      if (!(signals[pixel >> 1] & SIGNAL.hires) || isLit(pixel - 1) === lit || isLit(pixel + 1) === lit) continue;
      const isBright = (lit === 1) === ink > paper;
      canvas[2 * origin + pixel] = ARTIFACT_HUES[(isBright ? pixel : pixel + 1) & 1] | ((ink + paper) >> 1);
    }
  }
}
