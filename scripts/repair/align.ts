/** What one printed character, or none, was read as: the scan's text from `start` to `end`. */
export interface Pairing {
  /** In the true line. */
  offset: number;
  printed: string;
  start: number;
  end: number;
}

const LONGEST_SEEN = 2;
/** Beyond the difference in their lengths. */
const MOST_DRIFT = 2;

/** The cheapest way for a true line to have been read as the scanned one. Spaces come and go freely. */
export function align(truth: string, scan: string, costOf: (seen: string, printed: string) => number): Pairing[] {
  const [printed, seen] = [truth, scan].map((text) => Array.from(text.matchAll(/\S/g), ({ index }) => index));
  const width = seen.length + 1;
  const costs = new Float64Array((printed.length + 1) * width).fill(Number.POSITIVE_INFINITY);
  const origins = new Int32Array(costs.length);
  const pairingOf = (from: number, to: number): Pairing => {
    const [row, first, last] = [Math.floor(from / width), from % width, to % width];
    const start = seen[first] ?? scan.length;
    const offset = printed[row] ?? truth.length;
    const end = last > first ? seen[last - 1] + 1 : start;
    return { offset, printed: to - from < width ? "" : truth[offset], start, end };
  };
  const step = (from: number, to: number): void => {
    const { start, end, printed: character } = pairingOf(from, to);
    const text = scan.slice(start, end);
    const cost = costs[from] + (text === character ? 0 : costOf(text, character));
    if (cost < costs[to] && !text.includes(" ")) [costs[to], origins[to]] = [cost, from];
  };
  costs[0] = 0;
  const drift = Math.abs(seen.length - printed.length) + MOST_DRIFT;
  for (let row = 0; row <= printed.length; row++) {
    for (let column = Math.max(0, row - drift); column < Math.min(width, row + drift); column++) {
      const from = row * width + column;
      if (column < seen.length) step(from, from + 1);
      for (let length = 0; row < printed.length && length <= LONGEST_SEEN && column + length < width; length++) {
        step(from, from + width + length);
      }
    }
  }
  const pairings: Pairing[] = [];
  for (let at = costs.length - 1; at > 0 && Number.isFinite(costs[at]); at = origins[at]) {
    pairings.push(pairingOf(origins[at], at));
  }
  return pairings.reverse();
}
