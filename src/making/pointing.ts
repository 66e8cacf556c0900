/** What lies at a place in a moment's picture. */
import type { Rectangle } from "../machines/machine.ts";
import type { Moment } from "../session/recorder/moment.ts";
import { nameOfColour } from "../verify/colour-names.ts";

/** Words with single spaces between them. A cell that is no character ends one. */
const PHRASE = /[^ \uFFFD]+(?: [^ \uFFFD]+)*/gu;
/** In heights of a row: a finger is less exact than a pointer. */
const REACH = 2;

export interface Phrase {
  text: string;
  row: number;
  box: Rectangle;
}

export function phrasesOf({ screen, layout }: Moment): Phrase[] {
  return screen.flatMap((line, row) => {
    const cell = layout.firstCells[row];
    if (!cell) return [];
    return Array.from(line.matchAll(PHRASE), ({ 0: text, index }) => {
      const [column, length] = [[...line.slice(0, index)].length, [...text].length];
      return { text, row, box: { ...cell, x: cell.x + column * cell.width, width: length * cell.width } };
    });
  });
}

export function phraseNear(phrases: readonly Phrase[], x: number, y: number): Phrase | undefined {
  const gap = (place: number, start: number, size: number): number =>
    Math.max(start - place, place + 1 - start - size, 0);
  const distanceTo = ({ box }: Phrase): number => Math.hypot(gap(x, box.x, box.width), gap(y, box.y, box.height));
  const [nearest] = phrases.toSorted((left, right) => distanceTo(left) - distanceTo(right));
  return nearest && distanceTo(nearest) <= REACH * nearest.box.height ? nearest : undefined;
}

/** One of the machine's colours for each name. An article's "red" is any red, so `seen` stands for its own name. */
export function coloursByName({ picture }: Moment, seen: number): Map<string, number> {
  const strengthOf = (rgb: number): number => {
    const parts = [rgb >> 16, (rgb >> 8) & 0xff, rgb & 0xff];
    return nameOfColour(rgb) === "black" ? -Math.max(...parts) : 2 * Math.max(...parts) - Math.min(...parts);
  };
  const weakestFirst = [...picture.palette].sort((left, right) => strengthOf(left) - strengthOf(right));
  return new Map([...weakestFirst, seen].map((rgb) => [nameOfColour(rgb), rgb]));
}
