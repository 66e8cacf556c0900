/** Where the columns of a screen lie, by what the network says of all its rows together. */
import { fitOf } from "../recogniser/cell-edges.ts";
import { FRAME_WIDTH, type Frames, STRIP } from "../recogniser/frames.ts";

const { pitch } = STRIP;
/** How many cells each way have a say in where a cell is. */
const NEIGHBOURS = 3;

type Vector = [along: number, across: number];

/** For each cell of a grid that starts at 0, where the frames would have it, as an angle; the longer, the surer. */
function pullsOf(frames: Frames): Vector[] {
  return Array.from({ length: Math.floor((frames.count * FRAME_WIDTH) / pitch) }, (_, column) => {
    const { agreement, lead } = fitOf(frames, column * pitch, (column + 1) * pitch);
    return [agreement, lead];
  });
}

function total(vectors: Vector[]): Vector {
  return vectors.reduce(([a, b], [along, across]) => [a + along, b + across], [0, 0]);
}

/** The shift in pixels that a pull asks for. Shifts a whole cell apart are alike, so it is the one nearest `near`. */
function shiftOf([along, across]: Vector, near: number): number {
  const shift = (Math.atan2(across, along) / (2 * Math.PI)) * pitch;
  return shift + Math.round((near - shift) / pitch) * pitch;
}

/** The left edge of every cell of every row. The columns may drift a little across the screen, and a row from them. */
export function leftEdges(rows: readonly Frames[]): number[][] {
  const pulls = rows.map(pullsOf);
  const around = (row: Vector[], column: number): Vector =>
    total(row.slice(Math.max(0, column - NEIGHBOURS), column + NEIGHBOURS + 1));
  const columns = pulls[0].map((_, column) => total(pulls.map((row) => around(row, column))));
  let shift = shiftOf(total(columns), 0);
  const shifts = columns.map((pull) => {
    if (Math.hypot(...pull) > rows.length) shift = shiftOf(pull, shift);
    return shift;
  });
  return pulls.map((row) =>
    shifts.map((usual, column) => {
      const angle = (2 * Math.PI * usual) / pitch;
      const pull = total([around(row, column), [4 * Math.cos(angle), 4 * Math.sin(angle)]]);
      return column * pitch + shiftOf(pull, usual);
    }),
  );
}
