/** Sums along the rows or columns of a picture, and the periods in them. */
import { quantile } from "../layout/statistics.ts";
import type { Grey } from "../page.ts";

/** The mean grey of each column. */
export function columnGreys({ width, height, pixels }: Grey): Float64Array {
  const profile = new Float64Array(width);
  for (let y = 0, at = 0; y < height; y++) for (let x = 0; x < width; x++) profile[x] += pixels[at++] / height;
  return profile;
}

/** How much each row of pixels changes along its length: a lot through letters, and little between them or in a bar. */
export function rowStrokes({ width, height, pixels }: Grey): Float64Array {
  return new Float64Array(height).map((_, y) => {
    let total = 0;
    for (let at = y * width + 2; at < (y + 1) * width; at++) total += (pixels[at] - pixels[at - 2]) ** 2;
    return Math.sqrt(total);
  });
}

/** The changes from one value to the next, with the greatest cut down, as a border's would drown the rest. */
export function ripples(profile: Float64Array): Float64Array {
  const changes = profile.subarray(1).map((value, at) => value - profile[at]);
  const most = quantile(changes.map(Math.abs), 0.97);
  return changes.map((change) => Math.max(-most, Math.min(most, change)));
}

export interface Period {
  length: number;
  /** The share of the profile's power that has this period. */
  share: number;
}

/** The peaks of the spectrum, the strongest first. */
export function periodsOf(profile: Float64Array, shortest: number, longest: number): Period[] {
  const power = profile.reduce((total, value) => total + value * value, 1e-9) * profile.length;
  const spectrum: Period[] = [];
  for (let rate = 1 / longest; rate <= 1 / shortest; rate += 1 / (8 * profile.length)) {
    const [cosine, sine] = [Math.cos(2 * Math.PI * rate), Math.sin(2 * Math.PI * rate)];
    let [real, imaginary] = [0, 0];
    for (const value of profile) {
      const turned = real * cosine - imaginary * sine + value;
      imaginary = real * sine + imaginary * cosine;
      real = turned;
    }
    spectrum.push({ length: 1 / rate, share: (2 * (real * real + imaginary * imaginary)) / power });
  }
  return spectrum
    .filter(({ share }, at) => share > spectrum[at - 1]?.share && share >= spectrum[at + 1]?.share)
    .sort((a, b) => b.share - a.share);
}

/** The least distance at which the profile repeats. Unlike its spectrum, this survives uneven joins between screens. */
export function repeatOf(profile: Float64Array, shortest: number, longest: number): number | undefined {
  const reach = Math.max(1, Math.round(shortest / 3));
  const changes = profile.subarray(reach).map((value, at) => value - profile[at]);
  const likeness = Array.from({ length: Math.ceil(4 * longest) + 2 }, (_, lag) =>
    changes.subarray(lag).reduce((total, value, at) => total + value * changes[at], 0),
  );
  const at = (lag: number): number => {
    const [before, here, after] = [-1, 0, 1].map((step) => likeness[Math.round(lag) + step]);
    const part = lag - Math.round(lag);
    return here + (part * (after - before)) / 2 + (part * part * (after + before - 2 * here)) / 2;
  };
  const scored: { lag: number; score: number }[] = [];
  for (let lag = shortest; lag <= longest; lag *= 1.004) {
    scored.push({ lag, score: at(lag) + at(2 * lag) + at(3 * lag) });
  }
  const best = Math.max(...scored.map(({ score }) => score), 0.3 * likeness[0]);
  return scored.find(
    ({ score }, index) => score > 0.6 * best && score > scored[index - 1]?.score && score >= scored[index + 1]?.score,
  )?.lag;
}
