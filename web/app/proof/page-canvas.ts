import type { Box, Grey } from "../../../src/reader/page.ts";
import type { ProofPage } from "./proof.ts";

/** A page's picture, which may be at a smaller scale than its boxes. */
export interface PagePicture extends ProofPage {
  bitmap: ImageBitmap;
}

export type PagePictures = ReadonlyMap<number, PagePicture>;

const MARK_COLOUR = "#d8402a";

export function bitmapOf({ width, height, pixels }: Grey): Promise<ImageBitmap> {
  const opaqueGreys = Uint32Array.from(pixels, (grey) => 0xff000000 | (grey * 0x010101));
  return createImageBitmap(new ImageData(new Uint8ClampedArray(opaqueGreys.buffer), width, height));
}

/** A box's extent along the print and across it. */
export function uprightSize({ width, height }: Box, turns: number): { width: number; height: number } {
  return turns % 2 === 0 ? { width, height } : { width: height, height: width };
}

export function grown({ x, y, width, height }: Box, across: number, down: number): Box {
  return { x: x - across, y: y - down, width: width + 2 * across, height: height + 2 * down };
}

/** Draws a part of a page the right way up, with these boxes outlined. */
export function drawPart(
  canvas: HTMLCanvasElement,
  page: PagePicture,
  part: Box,
  marks: readonly Box[],
  scale = 1,
): void {
  const { width, height } = uprightSize(part, page.turns);
  [canvas.width, canvas.height] = [Math.ceil(width * scale), Math.ceil(height * scale)];
  const context = canvas.getContext("2d");
  if (!context) return;
  context.translate(canvas.width / 2, canvas.height / 2);
  context.rotate((page.turns * Math.PI) / 2);
  context.scale(scale, scale);
  context.translate(-part.x - part.width / 2, -part.y - part.height / 2);
  context.drawImage(page.bitmap, 0, 0, page.width, page.height);
  context.strokeStyle = MARK_COLOUR;
  for (const box of marks) {
    context.lineWidth = Math.max(1 / scale, Math.min(box.width, box.height) / 12);
    context.strokeRect(box.x, box.y, box.width, box.height);
  }
}
