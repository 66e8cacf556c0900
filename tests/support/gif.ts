/** Plays a GIF by the GIF89a specification, for the features that a recording uses. */

export interface GifFrame {
  /** In milliseconds. */
  start: number;
  delay: number;
  /** The whole canvas, as 0xRRGGBB. */
  colours: Uint32Array;
}

function expand(data: Uint8Array, rootBits: number, count: number) {
  const clear = 1 << rootBits;
  const out = new Uint8Array(count);
  // Each longer code stands for a stretch of what has been put out already.
  const [starts, lengths] = [new Int32Array(4096), new Int32Array(4096)];
  let [next, bits, bit, at] = [clear + 2, rootBits + 1, 0, 0];
  while (at < count) {
    const byte = bit >> 3;
    if (byte >= data.length) throw new Error("a frame's pixels end early");
    const code = ((data[byte] | (data[byte + 1] << 8) | (data[byte + 2] << 16)) >> (bit & 7)) & ((1 << bits) - 1);
    bit += bits;
    if (code === clear) {
      [next, bits] = [clear + 2, rootBits + 1];
      continue;
    }
    const length = code < clear ? 1 : lengths[code];
    for (let step = 0; step < length; step++) out[at + step] = code < clear ? code : out[starts[code] + step];
    if (next === 1 << bits && bits < 12) bits++;
    starts[next] = at;
    lengths[next++] = length + 1;
    at += length;
  }
  return out;
}

export function playGif(given: Uint8Array) {
  const bytes = Buffer.from(given);
  if (bytes.toString("latin1", 0, 6) !== "GIF89a") throw new Error("not a GIF");
  const [width, height] = [bytes.readUInt16LE(6), bytes.readUInt16LE(8)];
  let at = 13;
  const take = (length: number) => {
    at += length;
    return bytes.subarray(at - length, at);
  };
  const table = (flags: number) =>
    flags & 0x80 ? Array.from({ length: 2 << (flags & 7) }, () => take(3).readUIntBE(0, 3)) : null;
  const blocks = () => {
    const parts = [];
    for (let [size] = take(1); size > 0; [size] = take(1)) parts.push(take(size));
    return Buffer.concat(parts);
  };
  const shared = table(bytes[10]);
  const frames: GifFrame[] = [];
  let [control, length, loops] = [Buffer.alloc(4), 0, false];
  for (let [kind] = take(1); kind !== 0x3b; [kind] = take(1)) {
    if (kind === 0x21) {
      const [[label], data] = [take(1), blocks()];
      if (label === 0xf9) control = data;
      else loops ||= data.toString("latin1") === "NETSCAPE2.0\x01\0\0";
      continue;
    }
    if (kind !== 0x2c || control[0] >> 2 > 1) throw new Error(`an unknown block or disposal before ${at}`);
    const box = take(9);
    const [left, top, across, down] = [0, 2, 4, 6].map((offset) => box.readUInt16LE(offset));
    const palette = table(box[8]) ?? shared;
    const [rootBits] = take(1);
    const indexes = expand(blocks(), rootBits, across * down);
    const colours = frames.at(-1)?.colours.slice() ?? new Uint32Array(width * height);
    const clear = control[0] & 1 ? control[3] : -1;
    for (let y = 0, from = 0; y < down; y++) {
      for (let x = 0; x < across; x++, from++) {
        if (indexes[from] !== clear) colours[(top + y) * width + left + x] = palette[indexes[from]];
      }
    }
    const delay = 10 * control.readUInt16LE(1);
    frames.push({ start: length, delay, colours });
    length += delay;
  }
  if (at !== bytes.length) throw new Error("there are bytes after the end");
  return { width, height, frames, loops, seconds: length / 1000 };
}
