import type { Box, Grey } from "../../../src/reader/page.ts";
import type { ProofPage } from "./proof.ts";

/** A page's picture, which may be at a smaller scale than its boxes. */
export interface PagePicture extends ProofPage {
  bitmap: ImageBitmap;
}

export type PagePictures = ReadonlyMap<number, PagePicture>;

const MARK_COLOUR = "#d8402a";

export function bitmapOf({ width, height, pixels }: Grey): Promise<ImageBitmap> {
  const opaqueGreys = new Uint32Array(pixels.length);
  // `Uint32Array.from` would hold the page still for a second over a scan's millions of pixels.
  for (let at = 0; at < pixels.length; at++) opaqueGreys[at] = 0xff000000 | (pixels[at] * 0x010101);
  return createImageBitmap(new ImageData(new Uint8ClampedArray(opaqueGreys.buffer), width, height));
}

/** A rectangle of a page, by its centre. Its width lies along the print, which runs at `angle` clockwise. */
export interface View {
  x: number;
  y: number;
  width: number;
  height: number;
  angle: number;
}

export function centreOf({ x, y, width, height }: Box): { x: number; y: number } {
  return { x: x + width / 2, y: y + height / 2 };
}

export function uprightView(box: Box, turns: number): View {
  const [width, height] = turns % 2 === 0 ? [box.width, box.height] : [box.height, box.width];
  return { ...centreOf(box), width, height, angle: (-turns * Math.PI) / 2 };
}

/** Draws a part of a page level, with these boxes outlined. */
export function drawPart(
  canvas: HTMLCanvasElement,
  page: PagePicture,
  view: View,
  marks: readonly Box[],
  scale: number,
): void {
  [canvas.width, canvas.height] = [Math.ceil(view.width * scale), Math.ceil(view.height * scale)];
  const context = canvas.getContext("2d");
  if (!context) return;
  context.translate(canvas.width / 2, canvas.height / 2);
  context.rotate(-view.angle);
  context.scale(scale, scale);
  context.translate(-view.x, -view.y);
  context.drawImage(page.bitmap, 0, 0, page.width, page.height);
  context.strokeStyle = MARK_COLOUR;
  for (const box of marks) {
    context.lineWidth = Math.max(1 / scale, Math.min(box.width, box.height) / 12);
    context.strokeRect(box.x, box.y, box.width, box.height);
  }
}
