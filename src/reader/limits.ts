/** A 50-megapixel photograph, or A3 at 500 dots to the inch. */
export const MAX_PIXELS = 52_000_000;
