/** Magazines pasted a printer's strips on the page at jaunty angles, and each must be straightened by itself. */
import { type Blot, BlotIndex, centreOf, heightOf, middleOf } from "./blots.ts";
import { median, sum } from "./statistics.ts";

/** Print that runs one way. All is in the frame of the blots that it was found among. */
export interface PasteUp {
  /** Clockwise, in radians. */
  angle: number;
  letterHeight: number;
  covers(x: number, y: number): boolean;
}

interface Sample {
  x: number;
  y: number;
  height: number;
  degrees: number;
}

const DEGREE = Math.PI / 180;
const MOST_SAMPLES = 500;
const STEEPEST = 25;
/** In heights of a letter: how near and how far its neighbours in a row are looked for. */
const [NEAREST, FARTHEST] = [2.5, 11];
/** Fewer neighbours than this may lie on a line by chance. */
const FEWEST_IN_LINE = 7;
/** In degrees. One sheet copes with less of a difference. */
const LEAST_APART = 4;
const LEAST = { samples: 14, share: 0.05 };
/** Of the lesser peak. A slant or a curl has print at every angle between two, and separate strips have not. */
const DEEPEST_BETWEEN = 0.3;
/** Of the samples. Sparse print at a slant has peaks too, but blunt ones. */
const LEAST_ON_PEAKS = 0.65;
const VOTERS = 5;

/** Undefined unless the `letters`, which are in order from the left, run in several distinct directions. */
export function pasteUpsOf(letters: readonly Blot[]): PasteUp[] | undefined {
  const index = new BlotIndex(letters);
  const step = Math.ceil(letters.length / MOST_SAMPLES);
  const samples = letters.flatMap((letter, at) => (at % step === 0 ? sampleAt(letter, index) : []));
  const around = (degrees: number): Sample[] => samples.filter((it) => Math.abs(it.degrees - degrees) <= 1);
  const counts = new Map(
    Array.from({ length: 2 * STEEPEST + 1 }, (_, at) => [at - STEEPEST, around(at - STEEPEST).length]),
  );
  const exactly = (degrees: number): number => samples.filter((it) => it.degrees === degrees).length;
  const isParted = (first: number, second: number): boolean => {
    const between = [...counts.keys()].filter((degrees) => (degrees - first) * (degrees - second) < 0);
    const lesser = Math.min(exactly(first), exactly(second));
    return between.length >= LEAST_APART - 1 && Math.min(...between.map(exactly)) <= lesser * DEEPEST_BETWEEN;
  };
  const peaks: number[] = [];
  for (const [degrees, count] of [...counts].sort((a, b) => b[1] + exactly(b[0]) - a[1] - exactly(a[0]))) {
    const isEnough = count >= Math.max(LEAST.samples, samples.length * LEAST.share);
    if (isEnough && peaks.every((peak) => isParted(peak, degrees))) peaks.push(degrees);
  }
  const onPeaks = sum(peaks.map((peak) => exactly(peak) + Math.max(exactly(peak - 1), exactly(peak + 1))));
  if (peaks.length < 2 || onPeaks < samples.length * LEAST_ON_PEAKS) return undefined;

  const groups = peaks.map(around).sort((a, b) => median(a.map(({ x }) => x)) - median(b.map(({ x }) => x)));
  const voters = groups.flatMap((group) => group.map(({ x, y }) => ({ x, y, group })));
  const groupAt = (x: number, y: number): Sample[] => {
    const distance = (it: { x: number; y: number }): number => (it.x - x) ** 2 + (it.y - y) ** 2;
    const nearest = voters.toSorted((a, b) => distance(a) - distance(b)).slice(0, VOTERS);
    const votes = groups.map((group) => nearest.filter((voter) => voter.group === group).length);
    return groups[votes.indexOf(Math.max(...votes))];
  };
  return groups.map((group) => ({
    angle: (sum(group.map(({ degrees }) => degrees)) / group.length) * DEGREE,
    letterHeight: median(group.map(({ height }) => height)),
    covers: (x, y) => groupAt(x, y) === group,
  }));
}

/** The direction in which most letters of its size lie, if enough do. */
function sampleAt(letter: Blot, index: BlotIndex): Sample[] {
  const [x, y, height] = [centreOf(letter), middleOf(letter), heightOf(letter)];
  const [across, down] = [FARTHEST * height, FARTHEST * height * Math.tan(STEEPEST * DEGREE)];
  const votes = new Float32Array(2 * STEEPEST + 3);
  for (const other of index.within(x - across, y - down, x + across, y + down)) {
    const along = centreOf(other) - x;
    if (Math.abs(along) < NEAREST * height || Math.abs(heightOf(other) - height) > height * 0.3) continue;
    const degrees = Math.atan((other.bottom - letter.bottom) / along) / DEGREE;
    if (Math.abs(degrees) < STEEPEST) votes[Math.round(degrees) + STEEPEST + 1]++;
  }
  const support = votes.map((own, at) =>
    at === 0 || at === votes.length - 1 ? 0 : votes[at - 1] + own * 1.25 + votes[at + 1],
  );
  const best = support.indexOf(Math.max(...support));
  return support[best] >= FEWEST_IN_LINE ? [{ x, y, height, degrees: best - STEEPEST - 1 }] : [];
}
