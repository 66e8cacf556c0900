/** A black-and-white television, for a machine that makes its own sync. A place counts dots from the vertical sync. */

export const DOTS_PER_LINE = 414;
/** With no vertical sync the beam flies back by itself, a little later than one would have come. */
export const FREE_RUNNING_LINES = 340;
export const SHADE = { white: 0, black: 1 } as const;
export const PICTURE_WIDTH = 320;
export const PICTURE_HEIGHT = 240;

const RASTER_SIZE = DOTS_PER_LINE * FREE_RUNNING_LINES;
/** A shifted line sync can put a place this far behind the beam. */
const MOST_JITTER = 4 * DOTS_PER_LINE;

/** Four dots, the leftmost from the top bit, as the bytes of a little-endian word. */
function dotsOf(nibble: number): number {
  return (Math.imul(nibble, 0x08040201) >> 3) & 0x01010101;
}

export class Television {
  /** With room for a line that runs over the end. */
  private readonly raster = new Uint8Array(RASTER_SIZE + DOTS_PER_LINE);
  private readonly rasterView = new DataView(this.raster.buffer);
  private readonly pixels = new Uint8Array(PICTURE_WIDTH * PICTURE_HEIGHT);
  private readonly topLeft: number;
  private beam = 0;
  private flybacks = 0;

  /** The picture starts `left` dots after the line sync and `top` lines after the vertical one. */
  constructor(left: number, top: number) {
    this.topLeft = top * DOTS_PER_LINE + left;
  }

  /** The last whole field; until there is one, whatever the beam has drawn. */
  picture(): Uint8Array {
    if (this.flybacks < 2) this.keepField();
    return this.pixels;
  }

  /** Goes on from `place` after a time in which nothing was drawn. */
  resume(place: number): void {
    this.beam = place % RASTER_SIZE;
    this.flybacks = 0;
  }

  /** Paints one shade from the beam up to `place`. */
  sweep(place: number, shade: number): void {
    const target = place % RASTER_SIZE;
    if (target < this.beam - MOST_JITTER) this.flyBack(shade);
    if (target <= this.beam || target - this.beam > RASTER_SIZE - MOST_JITTER) return;
    this.raster.fill(shade, this.beam, target);
    this.beam = target;
  }

  /** Paints white up to `place`, and from there eight dots for each of `count` patterns, with 1 for black. */
  draw(place: number, patterns: Uint8Array, count: number): void {
    if (place !== this.beam) this.sweep(place, SHADE.white);
    const view = this.rasterView;
    let beam = place % RASTER_SIZE;
    for (let index = 0; index < count; index++, beam += 8) {
      view.setInt32(beam, dotsOf(patterns[index] >> 4), true);
      view.setInt32(beam + 4, dotsOf(patterns[index] & 15), true);
    }
    this.beam = beam;
  }

  flyBack(shade: number): void {
    this.raster.fill(shade, this.beam);
    this.keepField();
    this.beam = 0;
    this.flybacks++;
  }

  private keepField(): void {
    for (let line = 0; line < PICTURE_HEIGHT; line++) {
      const start = this.topLeft + line * DOTS_PER_LINE;
      this.pixels.set(this.raster.subarray(start, start + PICTURE_WIDTH), line * PICTURE_WIDTH);
    }
  }
}
