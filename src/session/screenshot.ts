import { encode } from "fast-png";
import type { Picture } from "../machines/machine.ts";

/** One PNG pixel a machine pixel, but for rows doubled where pixels are half as wide as they are tall. */
export function pictureAsPng({ width, height, pixels, palette, pixelAspect }: Picture): Uint8Array {
  const repeats = Math.max(1, Math.round(1 / pixelAspect));
  const data = new Uint8Array(width * height * repeats * 3);
  let at = 0;
  for (let row = 0; row < height * repeats; row++) {
    const start = Math.floor(row / repeats) * width;
    for (let x = 0; x < width; x++) {
      const colour = palette[pixels[start + x]];
      data[at++] = colour >> 16;
      data[at++] = colour >> 8;
      data[at++] = colour;
    }
  }
  return encode({ width, height: height * repeats, data, channels: 3, depth: 8 });
}
