/** The 256 colours that GTIA's hue and luminance give on a television. */

/** Hue 1 has the colour burst's phase, here as an angle in the I-Q plane, and each later hue lags it by a step. */
const FIRST_HUE_DEGREES = { ntsc: -48, pal: -25 };
const HUE_STEP_DEGREES = { ntsc: 26.5, pal: 24.5 };
/** A tube is darker in the middle tones than a modern screen. */
const GAMMA = 1.2;
const SATURATION = 0.19;
/** Colour rides on the darkest luminance, and lifts it a little above black. */
const COLOURED_BLACK = 0.04;

export function buildPalette(video: "ntsc" | "pal"): Uint32Array {
  const channel = (level: number): number => Math.round(255 * Math.min(1, Math.max(0, level)) ** GAMMA);
  return Uint32Array.from({ length: 256 }, (_, colour) => {
    const hue = colour >> 4;
    const angle = ((FIRST_HUE_DEGREES[video] + (hue - 1) * HUE_STEP_DEGREES[video]) * Math.PI) / 180;
    const saturation = hue === 0 ? 0 : SATURATION;
    const y = Math.max((colour & 15) / 15, hue === 0 ? 0 : COLOURED_BLACK);
    const i = saturation * Math.cos(angle);
    const q = saturation * Math.sin(angle);
    const red = channel(y + 0.956 * i + 0.621 * q);
    const green = channel(y - 0.272 * i - 0.647 * q);
    const blue = channel(y - 1.106 * i + 1.703 * q);
    return (red << 16) | (green << 8) | blue;
  });
}
