/** Each hue's name, up to that many degrees round the colour wheel. */
const HUES: readonly (readonly [number, string])[] = [
  [15, "red"],
  [45, "orange"],
  [70, "yellow"],
  [165, "green"],
  [195, "cyan"],
  [255, "blue"],
  [285, "purple"],
  [335, "magenta"],
  [360, "red"],
];
/** Below this difference between its strongest and weakest parts, a colour is seen as a grey. */
const LEAST_CHROMA = 24;

export function nameOfColour(rgb: number): string {
  const [red, green, blue] = [(rgb >> 16) & 0xff, (rgb >> 8) & 0xff, rgb & 0xff];
  const strongest = Math.max(red, green, blue);
  if (strongest - Math.min(red, green, blue) < LEAST_CHROMA)
    return strongest < 40 ? "black" : strongest < 190 ? "grey" : "white";
  const degrees = ((Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) * 180) / Math.PI + 360) % 360;
  const hue = HUES.find(([limit]) => degrees <= limit)?.[1] ?? "red";
  if ((hue === "red" || hue === "magenta") && green > 130) return "pink";
  return hue === "orange" && strongest < 170 ? "brown" : hue;
}

/** The number tells two shades of one name apart. */
export function colourInWords(rgb: number): string {
  return `${nameOfColour(rgb)} #${rgb.toString(16).padStart(6, "0")}`;
}
