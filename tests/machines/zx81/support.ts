import type { MachineConfig } from "../../../src/machines/definition.ts";
import type { LoadRequest, Machine } from "../../../src/machines/machine.ts";
import { zx81 } from "../../../src/machines/zx81/definition.ts";
import { mediumOfImage } from "../../../src/media/medium.ts";
import { bootedMachine, drive, runFrames, startedMachine } from "../../support/machines.ts";
import { sharedBytes } from "../../support/requirements.ts";

export const started = (listing: string, options?: Parameters<typeof startedMachine>[2]) =>
  startedMachine(zx81, listing, options);

export function imageOf(bytes: Uint8Array) {
  const image = zx81.formats.find((format) => format.recognise?.(bytes) === "certain")?.read?.(bytes);
  if (!image) throw new Error("not a ZX81 image");
  return image;
}

export const corpusFile = (name: string) => sharedBytes("corpus/zx81/tape", name);

export async function startedImage(
  bytes: Uint8Array,
  config: Partial<MachineConfig> = {},
  { realTape = false, entry = 0 }: Partial<LoadRequest & { entry: number }> = {},
) {
  const machine = await bootedMachine(zx81, config);
  drive(machine, machine.start({ media: mediumOfImage(imageOf(bytes), entry), realTape, seed: 0 }));
  return machine;
}

/** The picture's dots as `#` and `.`, from the top left of the text area. */
export function dots(machine: Machine, width: number, height: number, left = 0, top = 0) {
  machine.drawing = true;
  runFrames(machine, 3);
  const picture = machine.picture();
  const { x, y } = machine.probe.textLayout().area;
  return Array.from({ length: height }, (_, line) => {
    const start = (y + top + line) * picture.width + x + left;
    return Array.from(picture.pixels.subarray(start, start + width), (shade) => ".#"[shade]).join("");
  });
}

export const dotsOfByte = (byte: number) => byte.toString(2).padStart(8, "0").replaceAll("0", ".").replaceAll("1", "#");
