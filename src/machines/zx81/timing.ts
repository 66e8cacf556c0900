import type { Video } from "../definition.ts";

export const CYCLES_PER_SECOND = 3_250_000;

/** The machine's frames are even steps of time. The ROM's own fields are 310 or 262 lines of 207 T-states. */
export const CYCLES_PER_FRAME: Record<Video, number> = { pal: 65_000, ntsc: 54_234 };

/** Where the ROM puts the top left of its text: dots after the line sync, and lines after the vertical sync. */
export const TEXT_LEFT = 112;
export const TEXT_TOP: Record<Video, number> = { pal: 62, ntsc: 38 };
export const BORDER = { left: 32, top: 24 };
