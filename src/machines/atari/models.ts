/** What each model is made of, and what the firmware's revisions do differently. */
import type { MachineDefinition, Video } from "../definition.ts";

export interface Model extends Pick<MachineDefinition, "name" | "title" | "ramSizesKb" | "joystickPorts"> {
  /** The images that can be its operating system, the preferred one first. */
  systems: readonly string[];
  /** Whether it has the XL's memory map, with ROMs that PORTB switches, and its RESET key. */
  xl: boolean;
}

export const ATARI_800: Model = {
  name: "atari800",
  title: "Atari 800",
  ramSizesKb: [48, 32, 16],
  joystickPorts: 4,
  systems: ["atari-os-b", "altirra-os-800"],
  xl: false,
};

export const ATARI_800XL: Model = {
  name: "atari800xl",
  title: "Atari 800XL",
  ramSizesKb: [64],
  joystickPorts: 2,
  systems: ["atari-os-xl", "altirra-os-xl"],
  xl: true,
};

/** Whether an image stands in for Atari's, as do a user's own builds in Altirra's slots. */
export const isReplacement = (imageName: string): boolean => imageName.startsWith("altirra-");

export const TIMING: Record<Video, { cyclesPerSecond: number; lines: number; pixelAspect: number }> = {
  ntsc: { cyclesPerSecond: 1_789_772.5, lines: 262, pixelAspect: 0.857 },
  pal: { cyclesPerSecond: 1_773_447, lines: 312, pixelAspect: 1.04 },
};

/** How a two-dimensional array lies in memory. */
export type ArrayOrder = "by rows" | "by columns";

/** The BASICs that are known by checksum, the preferred one first. Any other is asked how it lays out an array. */
export const BASICS: ReadonlyMap<string, { arrayOrder: ArrayOrder }> = new Map([
  ["atari-basic-c", { arrayOrder: "by rows" }],
  ["atari-basic-b", { arrayOrder: "by rows" }],
  ["altirra-basic", { arrayOrder: "by columns" }],
]);
