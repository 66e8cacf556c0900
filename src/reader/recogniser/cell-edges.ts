/** Where a strip's cells begin and end. Each frame says how far through its cell it is, so spaces are cells too. */
import { FRAME_WIDTH, type Frames, frameFrom, middleOf, STRIP, TRAIT, traitOf } from "./frames.ts";

const TURN = 2 * Math.PI;
const NARROWEST = 7;
const WIDEST = 25;
/** The cost of a cell that is a pixel off the pitch. It grows as the square; a frame that agrees earns 1. */
const STIFFNESS = 0.012;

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

/** The cells, as left and right edges, that agree best with the frames and the pitch. Those at the ends may overhang. */
export function findCells(frames: Frames, pitch: number): [left: number, right: number][] {
  const width = frames.count * FRAME_WIDTH;
  // An edge at x is kept at x + WIDEST.
  const best = new Float64Array(width + 2 * WIDEST).fill(Number.NEGATIVE_INFINITY).fill(0, 0, WIDEST + 1);
  const widths = new Uint8Array(best.length);
  for (let right = 1; right < width + WIDEST; right++) {
    for (let cell = NARROWEST; cell <= WIDEST; cell++) {
      const left = right - cell;
      if (left >= width) continue;
      const score = best[left + WIDEST] + fitOf(frames, left, right).agreement - STIFFNESS * (cell - pitch) ** 2;
      if (score > best[right + WIDEST]) [best[right + WIDEST], widths[right + WIDEST]] = [score, cell];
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
