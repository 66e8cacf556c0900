/** A black-and-white television, for a machine that makes its own sync. A place counts dots from the vertical sync. */

export const DOTS_PER_LINE = 414;
/** With no vertical sync the beam flies back by itself, a little later than one would have come. */
export const FREE_RUNNING_LINES = 340;
export const SHADE = { white: 0, black: 1 } as const;
export const PICTURE_WIDTH = 320;
export const PICTURE_HEIGHT = 240;

const RASTER_SIZE = DOTS_PER_LINE * FREE_RUNNING_LINES;
/** Leaves room for a line that runs over the end of the raster. */
const KEPT_FIELD = RASTER_SIZE + DOTS_PER_LINE;
/** A shifted line sync can put a place this far behind the beam. */
const MOST_JITTER = 4 * DOTS_PER_LINE;

/** Each pattern's eight dots, the leftmost from the top bit. A float is the widest number that is stored in one step. */
const DOTS = new DataView(Uint8Array.from({ length: 256 * 8 }, (_, at) => (at >> (10 - (at & 7))) & 1).buffer);

/** Division is slow, and is needed only while there is no vertical sync. */
function wrapped(place: number): number {
  return place < RASTER_SIZE ? place : place % RASTER_SIZE;
}

export class Television {
  /** The kept field follows the raster in one array, so that its lines are copied without making views of them. */
  private readonly raster = new Uint8Array(KEPT_FIELD + PICTURE_WIDTH * PICTURE_HEIGHT);
  private readonly rasterView = new DataView(this.raster.buffer);
  private readonly pixels = this.raster.subarray(KEPT_FIELD);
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
    this.beam = wrapped(place);
    this.flybacks = 0;
  }

  /** Paints one shade from the beam up to `place`. */
  sweep(place: number, shade: number): void {
    const target = wrapped(place);
    if (target < this.beam - MOST_JITTER) this.flyBack(shade);
    if (target <= this.beam || target - this.beam > RASTER_SIZE - MOST_JITTER) return;
    this.raster.fill(shade, this.beam, target);
    this.beam = target;
  }

  /** Paints white up to `place`, and from there eight dots for each of `count` patterns, with 1 for black. */
  draw(place: number, patterns: Uint8Array, count: number): void {
    this.sweep(place + 8 * count, SHADE.white);
    const view = this.rasterView;
    const dots = DOTS;
    const start = wrapped(place);
    for (let index = 0; index < count; index++) {
      const pattern = patterns[index];
      if (pattern !== 0) view.setFloat64(start + (index << 3), dots.getFloat64(pattern << 3, true), true);
    }
  }

  flyBack(shade: number): void {
    this.raster.fill(shade, this.beam, RASTER_SIZE);
    this.keepField();
    this.beam = 0;
    this.flybacks++;
  }

  private keepField(): void {
    for (let line = 0; line < PICTURE_HEIGHT; line++) {
      const start = this.topLeft + line * DOTS_PER_LINE;
      this.raster.copyWithin(KEPT_FIELD + line * PICTURE_WIDTH, start, start + PICTURE_WIDTH);
    }
  }
}
