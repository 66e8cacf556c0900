/** The firmware's number (BASIC's INK) of each of the 32 hardware colours, five of which are repeats. */
export const FIRMWARE_COLOURS: readonly number[] = [
  13, 13, 19, 25, 1, 7, 10, 16, 7, 25, 24, 26, 6, 8, 15, 17, 1, 19, 18, 20, 0, 2, 9, 11, 4, 22, 21, 23, 3, 5, 12, 14,
];

export const BLACK = 20;

const GUN_LEVELS = [0x00, 0x80, 0xff];

/** As 0xRRGGBB. A firmware number is green, red and blue as the digits of base 3. */
export function rgbOf(hardwareColour: number): number {
  const colour = FIRMWARE_COLOURS[hardwareColour];
  const green = GUN_LEVELS[Math.floor(colour / 9)];
  const red = GUN_LEVELS[Math.floor(colour / 3) % 3];
  return (red << 16) | (green << 8) | GUN_LEVELS[colour % 3];
}
