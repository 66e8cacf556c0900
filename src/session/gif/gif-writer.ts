/** Turns timed pictures into a looping GIF, in which each frame holds only what has changed. */
import gifenc, { type Encoder } from "gifenc";
import type { Picture } from "../../machines/machine.ts";

// Node gives a CommonJS package whole as its default, and a bundler only its default export.
const createEncoder = typeof gifenc === "function" ? gifenc : gifenc.GIFEncoder;

/** Browsers show a frame that is shorter than this for a tenth of a second. */
const TICK_MS = 20;
/** A delay is 16 bits of hundredths. */
const MOST_TICKS = 0x7fff;
const KEEP_FRAME = 1;
const COLOURS = 256;
/** From the start of a frame, past its control block, to its top edge, which the encoder always leaves at 0. */
const TOP_EDGE = 11;

/** A frame that changes nothing still needs some pixels. */
const ONE_ROW = { top: 0, bottom: 1 };

const ticksAt = (seconds: number): number => Math.round((seconds * 1000) / TICK_MS);

/** As in a screenshot, rows are doubled where pixels are half as wide as they are tall. */
interface Canvas {
  width: number;
  height: number;
  rowRepeats: number;
  palette: Uint32Array;
}

interface Progress {
  /** What the frames written so far leave on show. */
  written?: Uint8Array;
  /** The picture that began at `tick`, and waits for the next to tell how long it lasts. */
  latest: Uint8Array;
  tick: number;
}

export class GifWriter {
  private readonly canvas: Canvas;
  private readonly encoder = createEncoder({ auto: false });
  private readonly progress: Progress;

  constructor(first: Picture) {
    const { width, fullWidth = width, height, pixelAspect, palette } = first;
    const rowRepeats = Math.max(1, Math.round(fullWidth / width / pixelAspect));
    this.canvas = { width: fullWidth, height, rowRepeats, palette };
    this.progress = { latest: this.pixelsOf(first), tick: 0 };
  }

  get size(): number {
    return this.encoder.bytesView().length;
  }

  /** Shows the picture from that time on. Of two that begin in one tick, the later is kept. */
  add(picture: Picture, seconds: number): void {
    this.show(this.encoder, this.progress, picture, seconds);
  }

  /** The file, if it ended at that time. More can still be added, and `closing` is then forgotten. */
  bytes(seconds: number, closing?: { picture: Picture; seconds: number }): Uint8Array {
    const ending = createEncoder({ auto: false });
    const end = { ...this.progress };
    if (closing) this.show(ending, end, closing.picture, closing.seconds);
    this.write(ending, end.written, end.latest, Math.max(1, ticksAt(seconds) - end.tick));
    ending.finish();
    const file = new Uint8Array(this.size + ending.bytesView().length);
    file.set(this.encoder.bytesView());
    file.set(ending.bytesView(), this.size);
    return file;
  }

  private show(encoder: Encoder, progress: Progress, picture: Picture, seconds: number): void {
    const pixels = this.pixelsOf(picture);
    if (changedRows(progress.latest, pixels, this.canvas.width) === null) return;
    const tick = ticksAt(seconds);
    if (tick > progress.tick) {
      this.write(encoder, progress.written, progress.latest, tick - progress.tick);
      progress.written = progress.latest;
    }
    Object.assign(progress, { latest: pixels, tick });
  }

  private pixelsOf({ pixels, width }: Picture): Uint8Array {
    if (width === this.canvas.width) return pixels.slice();
    const repeats = this.canvas.width / width;
    const widened = new Uint8Array(pixels.length * repeats);
    for (let at = 0; at < widened.length; at++) widened[at] = pixels[(at / repeats) | 0];
    return widened;
  }

  private write(encoder: Encoder, before: Uint8Array | undefined, pixels: Uint8Array, ticks: number): void {
    const { width, height, rowRepeats } = this.canvas;
    const { top, bottom } = before ? (changedRows(before, pixels, width) ?? ONE_ROW) : { top: 0, bottom: height };
    const [from, to] = [top * width, bottom * width];
    const { indexes, colours, transparent } = patchOf(pixels.subarray(from, to), before?.subarray(from, to));
    const colorDepth = Math.max(2, Math.ceil(Math.log2(colours.length)));
    const palette = Array.from({ length: 1 << colorDepth }, (_, index) => {
      const colour = this.canvas.palette[colours[index] ?? 0];
      return [colour >> 16, (colour >> 8) & 0xff, colour & 0xff];
    });
    const delay = Math.min(ticks, MOST_TICKS) * TICK_MS;
    const options = { first: !before, palette, colorDepth, delay, transparent, dispose: KEEP_FRAME };
    if (!before) encoder.writeHeader();
    const start = encoder.bytesView().length;
    encoder.writeFrame(repeatRows(indexes, width, rowRepeats), width, (bottom - top) * rowRepeats, options);
    if (before) new DataView(encoder.bytesView().buffer).setUint16(start + TOP_EDGE, top * rowRepeats, true);
    if (ticks > MOST_TICKS) this.write(encoder, pixels, pixels, ticks - MOST_TICKS);
  }
}

/** Every machine's rows are whole words long, so four pixels are compared at once. */
function changedRows(before: Uint8Array, after: Uint8Array, width: number): typeof ONE_ROW | null {
  const [old, now] = [new Int32Array(before.buffer), new Int32Array(after.buffer)];
  let [first, last] = [0, now.length - 1];
  while (first <= last && old[first] === now[first]) first++;
  if (first > last) return null;
  while (old[last] === now[last]) last--;
  return { top: Math.floor((4 * first) / width), bottom: Math.floor((4 * last) / width) + 1 };
}

/** Numbers the colours that are used. Index 0 lets unchanged pixels show through, unless all 256 are needed. */
function patchOf(
  pixels: Uint8Array,
  before?: Uint8Array,
): { indexes: Uint8Array; colours: number[]; transparent: boolean } {
  const indexes = new Uint8Array(pixels.length);
  const indexOfColour = new Int16Array(COLOURS).fill(-1);
  const colours = before ? [0] : [];
  for (let at = 0; at < pixels.length; at++) {
    const colour = pixels[at];
    if (before !== undefined && before[at] === colour) continue;
    if (indexOfColour[colour] < 0) indexOfColour[colour] = colours.push(colour) - 1;
    indexes[at] = indexOfColour[colour];
  }
  return colours.length > COLOURS ? patchOf(pixels) : { indexes, colours, transparent: before !== undefined };
}

function repeatRows(indexes: Uint8Array, width: number, repeats: number): Uint8Array {
  if (repeats === 1) return indexes;
  const repeated = new Uint8Array(indexes.length * repeats);
  for (let row = 0; row * width < repeated.length; row++) {
    const start = Math.floor(row / repeats) * width;
    repeated.set(indexes.subarray(start, start + width), row * width);
  }
  return repeated;
}
