import type { Cell } from "./screen-cells.ts";

const CSI = "\u001b[";
/** The alternate screen, with no cursor and no wrapping at the right margin. */
const ENTER = `${CSI}?1049h${CSI}?25l${CSI}?7l${CSI}2J`;
const LEAVE = `${CSI}0m${CSI}?7h${CSI}?25h${CSI}?1049l`;
const COLOUR_CUBE_START = 16;
const COLOUR_CUBE_LEVELS = [0, 95, 135, 175, 215, 255];

export interface TerminalOutput {
  write(text: string): unknown;
  columns?: number;
  rows?: number;
}

function cubeLevel(channel: number): number {
  const distances = COLOUR_CUBE_LEVELS.map((level) => Math.abs(level - channel));
  return distances.indexOf(Math.min(...distances));
}

/** Draws cells on a terminal, sending only the rows that have changed. */
export class TerminalDisplay {
  private readonly output: TerminalOutput;
  private readonly hasTrueColour: boolean;
  private shown: string[] = [];

  constructor(output: TerminalOutput, hasTrueColour: boolean) {
    this.output = output;
    this.hasTrueColour = hasTrueColour;
  }

  /** Also after a resize, when the terminal's contents can no longer be trusted. */
  enter(): void {
    this.shown = [];
    this.output.write(ENTER);
  }

  leave(): void {
    this.output.write(LEAVE);
  }

  /** The status line gives way on a terminal that has no row to spare. */
  draw(cells: readonly (readonly Cell[])[], status: string): void {
    const columns = this.output.columns || Number.POSITIVE_INFINITY;
    const wanted = [...cells.map((row) => this.paint(row.slice(0, columns))), status.slice(0, columns)];
    const rows = wanted.slice(0, this.output.rows || undefined);
    const changes = rows.map((row, index) => (row === this.shown[index] ? "" : `${CSI}${index + 1}H${CSI}2K${row}`));
    if (rows.length < this.shown.length) changes.push(`${CSI}${rows.length + 1}H${CSI}J`);
    this.shown = rows;
    if (changes.some(Boolean)) this.output.write(changes.join(""));
  }

  private paint(row: readonly Cell[]): string {
    const painted = row.map(({ character, foreground, background }, index) => {
      const isSame = row[index - 1]?.foreground === foreground && row[index - 1]?.background === background;
      return isSame ? character : `${CSI}38;${this.colour(foreground)};48;${this.colour(background)}m${character}`;
    });
    return `${painted.join("")}${CSI}0m`;
  }

  private colour(rgb: number): string {
    const channels = [rgb >> 16, (rgb >> 8) & 0xff, rgb & 0xff];
    if (this.hasTrueColour) return `2;${channels.join(";")}`;
    return `5;${COLOUR_CUBE_START + channels.reduce((sum, channel) => sum * 6 + cubeLevel(channel), 0)}`;
  }
}
