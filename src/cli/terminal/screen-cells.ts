import type { Picture, Rectangle, TextLayout } from "../../machines/machine.ts";

export interface Cell {
  character: string;
  /** 0xRRGGBB. */
  foreground: number;
  background: number;
}

/** By the sum of 1 for top left, 2 for top right, 4 for bottom left and 8 for bottom right. */
const QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";
const GRAPHICS_COLUMNS = 40;
const ROW_HEIGHT = 8;
/** Blocks and unknown cells are drawn from their pixels, as are characters that a terminal might draw wide. */
const LEGIBLE = /^[!-~\u00a1-\u03ff\u2190-\u2193\u2500-\u257f\u2660-\u2667]$/;

/** The palette indexes in a rectangle, the commonest first. */
function coloursByShare({ pixels, width }: Picture, area: Rectangle): number[] {
  const counts = new Map<number, number>();
  for (let y = area.y; y < area.y + area.height; y++) {
    for (let x = Math.floor(area.x); x < area.x + area.width; x++) {
      const index = pixels[y * width + x];
      counts.set(index, (counts.get(index) ?? 0) + 1);
    }
  }
  return [...counts].sort((left, right) => right[1] - left[1]).map(([index]) => index);
}

/** A quarter is inked if an eighth of it is: thin lines must not vanish. */
function quadrantsOf({ pixels, width }: Picture, area: Rectangle, paper: number): string {
  const inked = [0, 0, 0, 0];
  for (let y = 0; y < area.height; y++) {
    for (let x = 0; x < area.width; x++) {
      const quarter = (2 * y >= area.height ? 2 : 0) + (2 * x >= area.width ? 1 : 0);
      if (pixels[(area.y + y) * width + Math.floor(area.x) + x] !== paper) inked[quarter]++;
    }
  }
  const least = (area.width * area.height) / 32;
  return QUADRANTS[inked.reduce((bits, count, quarter) => bits + (count >= least ? 1 << quarter : 0), 0)];
}

function cellAt(picture: Picture, area: Rectangle, character?: string): Cell {
  const [paper, ink = paper] = coloursByShare(picture, area);
  const { palette } = picture;
  return {
    character: character ?? quadrantsOf(picture, area, paper),
    foreground: palette[ink],
    background: palette[paper],
  };
}

/** The screen as terminal cells: its text as text, in its own colours, and all else as quarter blocks. */
export function screenCells(picture: Picture, text: readonly string[], { area, firstCells }: TextLayout): Cell[][] {
  const textWidths = firstCells.flatMap((cell) => (cell ? [cell.width] : []));
  const width = textWidths.length > 0 ? Math.min(...textWidths) : area.width / GRAPHICS_COLUMNS;
  return Array.from({ length: Math.floor(area.height / ROW_HEIGHT) }, (_, row) => {
    const y = area.y + row * ROW_HEIGHT;
    const textRow = firstCells.findIndex((cell) => cell !== null && cell.y <= y + 4 && y + 4 < cell.y + cell.height);
    const first = firstCells[textRow];
    const characters = [...(text[textRow] ?? "")];
    return Array.from({ length: Math.floor(area.width / width) }, (_, column) => {
      const x = area.x + column * width;
      const index = first ? Math.floor((x - first.x) / first.width) : -1;
      if (!first || !LEGIBLE.test(characters[index] ?? "")) return cellAt(picture, { x, y, width, height: ROW_HEIGHT });
      // A large character covers several cells, and is shown in the first.
      const whole = { ...first, x: first.x + index * first.width };
      return cellAt(picture, whole, x - whole.x < width && y + 4 - whole.y < ROW_HEIGHT ? characters[index] : " ");
    });
  });
}
