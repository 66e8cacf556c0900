/** Where a strip's cells begin and end. Each frame says how far through its cell it is, so spaces are cells too. */
import { FRAME_WIDTH, type Frames, frameFrom, middleOf, STRIP, TRAIT, traitOf } from "./frames.ts";

const TURN = 2 * Math.PI;
const NARROWEST = 7;
const WIDEST = 25;
/** `stiffness` is the cost of a cell that is a pixel off the pitch. It grows as the square; a frame that agrees earns 1. */
const SPACINGS = {
  fixed: { narrowest: NARROWEST, stiffness: 0.012 },
  proportional: { narrowest: 5, stiffness: 0.002 },
};

export type Spacing = keyof typeof SPACINGS;

/** The width of a cell, from how fast the frames' angles turn. */
export function measurePitch(frames: Frames): number {
  const usual = (TURN * FRAME_WIDTH) / STRIP.pitch;
  let [along, across] = [Math.cos(usual), Math.sin(usual)];
  for (let frame = 1; frame < frames.count; frame++) {
    const [cosine, sine] = [traitOf(frames, frame, TRAIT.cosine), traitOf(frames, frame, TRAIT.sine)];
    const [lastCosine, lastSine] = [traitOf(frames, frame - 1, TRAIT.cosine), traitOf(frames, frame - 1, TRAIT.sine)];
    along += cosine * lastCosine + sine * lastSine;
    across += sine * lastCosine - cosine * lastSine;
  }
  return Math.min(WIDEST, Math.max(NARROWEST, (TURN * FRAME_WIDTH) / Math.atan2(across, along)));
}

/** How well the frames agree with a cell from `left` to `right`, and how hard they would lead it to the right. */
export function fitOf(frames: Frames, left: number, right: number): { agreement: number; lead: number } {
  let [agreement, lead] = [0, 0];
  for (let frame = frameFrom(left); frame < frames.count && middleOf(frame) < right; frame++) {
    const angle = TURN * ((middleOf(frame) - left) / (right - left) - 0.5);
    const [cosine, sine] = [traitOf(frames, frame, TRAIT.cosine), traitOf(frames, frame, TRAIT.sine)];
    agreement += cosine * Math.cos(angle) + sine * Math.sin(angle);
    lead += cosine * Math.sin(angle) - sine * Math.cos(angle);
  }
  return { agreement, lead };
}

/** For a cell of each width, the cosine and sine of the angle at each of its pixels. A frame's middle is on a pixel. */
const ANGLES = Array.from({ length: WIDEST + 1 }, (_, width) =>
  [Math.cos, Math.sin].map((part) => Float64Array.from({ length: width }, (_, x) => part(TURN * (x / width - 0.5)))),
);

/** `fitOf`'s agreement for a cell of whole pixels, which is asked for every width at every place. */
function agreementsOf(frames: Frames): (left: number, width: number) => number {
  const [cosines, sines] = [TRAIT.cosine, TRAIT.sine].map((trait) =>
    Float32Array.from({ length: frames.count }, (_, frame) => traitOf(frames, frame, trait)),
  );
  return (left, width) => {
    const angles = ANGLES[width];
    let agreement = 0;
    let frame = frameFrom(left) | 0;
    for (let x = (middleOf(frame) - left) | 0; x < width && frame < cosines.length; x += FRAME_WIDTH, frame++) {
      agreement += cosines[frame] * angles[0][x] + sines[frame] * angles[1][x];
    }
    return agreement;
  };
}

/** The cells, as left and right edges, that agree best with the frames and the pitch. Those at the ends may overhang. */
export function findCells(frames: Frames, pitch: number, spacing: Spacing): [left: number, right: number][] {
  const { narrowest, stiffness } = SPACINGS[spacing];
  const width = frames.count * FRAME_WIDTH;
  // An edge at x is kept at x + WIDEST.
  const best = new Float64Array(width + 2 * WIDEST).fill(Number.NEGATIVE_INFINITY).fill(0, 0, WIDEST + 1);
  const widths = new Uint8Array(best.length);
  const agreementAt = agreementsOf(frames);
  for (let right = 1; right < width + WIDEST; right++) {
    for (let cell = narrowest; cell <= WIDEST; cell++) {
      const left = right - cell;
      if (left >= width) continue;
      const score = best[left + WIDEST] + agreementAt(left, cell) - stiffness * (cell - pitch) * (cell - pitch);
      if (!(score > best[right + WIDEST])) continue;
      best[right + WIDEST] = score;
      widths[right + WIDEST] = cell;
    }
  }
  const ends = best.subarray(width + WIDEST);
  const cells: [number, number][] = [];
  for (let right = width + ends.indexOf(Math.max(...ends)); right > 0; right -= widths[right + WIDEST]) {
    const left = right - widths[right + WIDEST];
    const { agreement, lead } = fitOf(frames, left, right);
    const offset = Math.max(-1, Math.min(1, (Math.atan2(lead, agreement) / TURN) * (right - left)));
    if (left + right > 0 && left + right < 2 * width) cells.push([left + offset, right + offset]);
  }
  return cells.reverse();
}
