import { baselineAt, type Run, type SlopeField } from "./runs.ts";
import { median } from "./statistics.ts";

/** A row follows a lesser slope unaided. */
const LEAST_SLOPE = 0.03;
const TILE = 64;
const NEIGHBOURS = 7;

/** The slopes that the longer runs show, where a page curls or a column was pasted in askew. Undefined if it is flat. */
export function curlOf(runs: readonly Run[]): SlopeField | undefined {
  const samples = runs
    .filter(({ letters }) => letters.length >= 9)
    .flatMap((run) => {
      const count = Math.max(1, Math.round((run.right - run.left) / (run.height * 10)));
      const length = (run.right - run.left) / count;
      return Array.from({ length: count }, (_, index) => {
        const [start, end] = [index, index + 1].map((edge) => baselineAt(run, run.left + edge * length));
        return { x: run.left + (index + 0.5) * length, y: (start + end) / 2, slope: (end - start) / length };
      });
    });
  if (samples.filter(({ slope }) => Math.abs(slope) > LEAST_SLOPE).length < 4) return undefined;
  const tiles = new Map<number, number>();
  return (x, y) => {
    const [column, row] = [Math.floor(x / TILE), Math.floor(y / TILE)];
    // Paper bends one way, so the slope changes faster across the page than down it.
    const distance = (it: { x: number; y: number }): number =>
      Math.abs(it.x - (column + 0.5) * TILE) * 2 + Math.abs(it.y - (row + 0.5) * TILE);
    const key = row * 0x10000 + column;
    const slope =
      tiles.get(key) ??
      median(
        samples
          .toSorted((a, b) => distance(a) - distance(b))
          .slice(0, NEIGHBOURS)
          .map((it) => it.slope),
      );
    tiles.set(key, slope);
    return slope;
  };
}
