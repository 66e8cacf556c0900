import type { WebPModule } from "@jsquash/webp/codec/dec/webp_dec.js";
import { imageMeta } from "image-meta";
import { TypeinError } from "../../errors.ts";
import type { PictureFormat } from "../formats.ts";
import { MAX_PIXELS } from "../limits.ts";
import type { Grey, LoadAsset } from "../page.ts";

type Format = Exclude<PictureFormat, "pdf">;

interface Samples {
  width: number;
  height: number;
  data: ArrayLike<number>;
  /** Grey or red, green and blue, and then alpha if the number is even. */
  channels: number;
  /** The value of white. */
  full: number;
}

const TITLES: Record<Format, string> = { png: "PNG", jpeg: "JPEG", webp: "WebP" };

/** The page uses these decoders too: a browser's own would round differently, and could change a reading. */
export async function decodePicture(bytes: Uint8Array, format: Format, file: string, load: LoadAsset): Promise<Grey> {
  const attempt = async <T>(step: () => T | Promise<T>): Promise<T> => {
    try {
      return await step();
    } catch (cause) {
      throw new TypeinError("input", `${file}: the ${TITLES[format]} picture is damaged or cut short`, { cause });
    }
  };
  const { width = 0, height = 0, orientation = 1 } = await attempt(() => imageMeta(bytes));
  if (width * height > MAX_PIXELS) {
    const limit = `the limit is ${MAX_PIXELS / 1e6} million: scale it down, or crop it to the listing`;
    throw new TypeinError("input", `${file}: the picture has ${width} by ${height} pixels, and ${limit}`);
  }
  const decode = format === "png" ? pngSamples : await squashDecoder(format, load);
  return oriented(greyOf(await attempt(() => decode(bytes))), orientation);
}

async function pngSamples(bytes: Uint8Array): Promise<Samples> {
  const { decode, convertIndexedToRgb } = await import("fast-png");
  const png = decode(bytes);
  const { width, height, depth, channels, palette, data } = png;
  if (palette && channels === 1) {
    return { width, height, data: convertIndexedToRgb(png), channels: palette[0].length, full: 255 };
  }
  const full = 2 ** depth - 1;
  if (depth >= 8) return { width, height, data, channels, full };
  const stride = Math.ceil((width * depth) / 8) * 8;
  const unpacked = new Uint8Array(width * height).map((_, index) => {
    const bit = Math.floor(index / width) * stride + (index % width) * depth;
    return (data[bit >> 3] >> (8 - depth - (bit & 7))) & full;
  });
  return { width, height, data: unpacked, channels, full };
}

/** A new instance for each picture, since WebAssembly never gives memory back. */
async function squashDecoder(format: "jpeg" | "webp", load: LoadAsset): Promise<(bytes: Uint8Array) => Samples> {
  const { default: start } =
    format === "jpeg"
      ? await import("@jsquash/jpeg/codec/dec/mozjpeg_dec.js")
      : await import("@jsquash/webp/codec/dec/webp_dec.js");
  const complaints: string[] = [];
  const settings = {
    wasmBinary: await load(`${format}.wasm`),
    locateFile: (name: string) => name,
    printErr: (message: string) => complaints.push(message),
    quit: (_: number, error: unknown) => {
      throw error;
    },
  };
  const codec = await start(settings as object);
  return (bytes) => {
    const data = bytes as Uint8Array<ArrayBuffer>;
    // Only the JPEG decoder asks whether to turn the picture, and neither takes an argument too many.
    const image = format === "jpeg" ? codec.decode(data, false) : (codec as WebPModule).decode(data);
    // The decoder fills in the rest of a file that was cut short, which would lose lines in silence.
    if (!image || complaints.some((message) => /premature end/i.test(message))) throw new Error(complaints.join("\n"));
    return { width: image.width, height: image.height, data: image.data, channels: 4, full: 255 };
  };
}

/** What is transparent shows white paper. */
function greyOf({ width, height, data, channels, full }: Samples): Grey {
  const pixels = new Uint8Array(width * height);
  const scale = 255 / full ** 2;
  const hasAlpha = channels % 2 === 0;
  let index = data instanceof Uint8ClampedArray ? greyWhileOpaque(new Int32Array(data.buffer), pixels) : 0;
  for (let at = index * channels; index < pixels.length; index++, at += channels) {
    const light = channels < 3 ? data[at] << 8 : lightOf(data[at], data[at + 1], data[at + 2]);
    const opacity = hasAlpha ? data[at + channels - 1] : full;
    pixels[index] = 255.5 - opacity * (full - light / 256) * scale;
  }
  return { width, height, pixels };
}

/** A photograph has millions of pixels, so its decoder's are taken a word at a time. Returns how many were done. */
function greyWhileOpaque(words: Int32Array, pixels: Uint8Array): number {
  for (let index = 0; index < pixels.length; index++) {
    const word = words[index];
    if (word >>> 24 !== 255) return index;
    pixels[index] = (lightOf(word & 255, (word >> 8) & 255, (word >> 16) & 255) + 128) >> 8;
  }
  return pixels.length;
}

/** In 256ths. */
function lightOf(red: number, green: number, blue: number): number {
  return 77 * red + 150 * green + 29 * blue;
}

/** Exif's orientations 5 to 8 swap the axes; 2, 3, 7 and 8 reverse the stored columns, and 3, 4, 6 and 7 the rows. */
function oriented(stored: Grey, orientation: number): Grey {
  if (orientation < 2 || orientation > 8) return stored;
  const isSwapped = orientation >= 5;
  const [reversesColumns, reversesRows] = [[2, 3, 7, 8].includes(orientation), [3, 4, 6, 7].includes(orientation)];
  const [width, height] = isSwapped ? [stored.height, stored.width] : [stored.width, stored.height];
  const pixels = new Uint8Array(width * height);
  for (let row = 0; row < stored.height; row++) {
    const down = reversesRows ? stored.height - 1 - row : row;
    for (let column = 0; column < stored.width; column++) {
      const across = reversesColumns ? stored.width - 1 - column : column;
      pixels[isSwapped ? across * width + down : down * width + across] = stored.pixels[row * stored.width + column];
    }
  }
  return { width, height, pixels };
}
