/** Where the columns of a screen lie, by what the network says of all its rows together. */
import { fitOf } from "../recogniser/cell-edges.ts";
import { FRAME_WIDTH, type Frames, STRIP } from "../recogniser/frames.ts";

const { pitch } = STRIP;
/** How many cells each way have a say in where a cell is. */
const NEIGHBOURS = 3;
/** In pixels. A greater shift is not drift, but block graphics that fit as well half a cell along. */
const STRAY = 2;
/** The pull towards the grid, which is about that of one sure cell. */
const INERTIA = 4;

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
  const strengths = columns.map((pull) => Math.hypot(...pull));
  const surest = strengths.indexOf(Math.max(...strengths));
  const shifts = columns.map(() => shiftOf(columns[surest], 0));
  for (const step of [-1, 1]) {
    for (let column = surest + step; column in columns; column += step) {
      const last = shifts[column - step];
      const shift = shiftOf(columns[column], last);
      shifts[column] = strengths[column] > rows.length && Math.abs(shift - last) < STRAY ? shift : last;
    }
  }
  return pulls.map((row) => {
    const fromGrid = row.map((pull, column) => turned(pull, -shifts[column]));
    const own = shiftOf(total([...fromGrid, [INERTIA, 0]]), 0);
    return shifts.map((usual, column) => {
      const near = shiftOf(total([around(fromGrid, column), turned([INERTIA, 0], own)]), own);
      return column * pitch + usual + (Math.abs(near - own) < STRAY ? near : own);
    });
  });
}

function turned([along, across]: Vector, shift: number): Vector {
  const [cosine, sine] = [Math.cos((2 * Math.PI * shift) / pitch), Math.sin((2 * Math.PI * shift) / pitch)];
  return [along * cosine - across * sine, along * sine + across * cosine];
}
