/** An article does not keep to the screen's capitals, spacing, quotes or rows, so its words are sought loosely. */
import { TypeinError } from "../errors.ts";
import { plainly } from "../intake/rows/typography.ts";
import type { Moment } from "../session/recorder/moment.ts";

/** Stands for the end of a row that is full, where the machine may have broken a word. */
const WRAP = "\r";
/** The Atari's rows start with a margin of two. */
const BREAK = `${WRAP} {0,2}`;
/** A ZX81's inverse space is a solid block. */
const SPACES = `[ █]*(?:[${WRAP}\\n][ █]*)?`;
const PIECE = /-?\d+(?:[.,]\d+)*|\p{L}+(?:'\p{L}+)*|\S/gu;

export interface Sought {
  /** As a script's `text` must have it, with `\n` between rows. */
  text: string;
  row?: number;
}

/** Spaces count only between two words, or two numbers. */
function piecesOf(text: string): string {
  const escaped = (character: string): string => character.replace(/[\\^$.*+?()[\]{}|]/, "\\$&");
  const pieces = text.match(PIECE) ?? [];
  return pieces
    .map((piece, at) => {
      const areAlike = /^(\d\d|\p{L}\p{L})$/u.test(`${pieces[at - 1]?.at(-1)}${piece[0]}`);
      const spaces = at === 0 ? "" : areAlike ? `(?=[\\s█])${SPACES}` : SPACES;
      return spaces + [...piece].map(escaped).join(`(?:${BREAK})?`);
    })
    .join("");
}

/** 12 is not in 120, -12 or 12,000, nor LUCKY in UNLUCKY. `between` may stand between it and the rest of such a whole. */
function patternOf(text: string, between = ""): string {
  const thousands = /^\d{3}(?!\d)/.test(text) ? "|\\d," : "";
  const before = /^\.?\d/.test(text) ? `[\\d.]|(?:^|[\\s=:(])-${thousands}` : /^\p{L}/u.test(text) && "\\p{L}'?";
  const after = /\d$/.test(text) ? "\\.?\\d|,\\d{3}(?!\\d)" : /\p{L}$/u.test(text) && "'?\\p{L}";
  return (before ? `(?<!(?:${before})${between})` : "") + piecesOf(text) + (after ? `(?!${between}(?:${after}))` : "");
}

function withRowEnds({ screen, layout: { area, firstCells } }: Moment): string[] {
  return screen.map((text, row) => {
    const cell = firstCells[row];
    const isFull = cell && cell.x + ([...text].length + 1) * cell.width > area.x + area.width;
    return text + (isFull ? WRAP : "\n");
  });
}

/** The screen's own spelling, if the words are there. With a `row`, a part of them must be in it. */
function spellingOn(moment: Moment, text: string, row?: number): string | undefined {
  const rows = withRowEnds(moment);
  const screen = rows.join("");
  const start = rows.slice(0, row ?? 0).join("").length;
  const end = row === undefined ? screen.length : start + rows[row].length - 1;
  const find = (between?: string): string | undefined =>
    [text, plainly(text)]
      .flatMap((it) => ["gu", "giu"].flatMap((flags) => [...screen.matchAll(RegExp(patternOf(it, between), flags))]))
      .find(({ 0: words, index }) => index < end && index + words.length > start)?.[0]
      .replaceAll(WRAP, "\n");
  const [found, whole] = [find(), find(`(?:${BREAK})?`)];
  if (found === undefined || whole !== undefined || row !== undefined) return whole ?? found;
  const advice = "Give the whole of it, or point at its row to mean that row alone.";
  throw new TypeinError(
    "usage",
    `"${text}" is at the edge of a full row, and may be part of something longer. ${advice}`,
  );
}

/** What a script must seek, to hold just if the screen has these words whole. */
export function soughtOn(moment: Moment, text: string, row?: number): Sought {
  const found = spellingOn(moment, text, row);
  if (found !== undefined) return { text: found, row: found.includes("\n") ? undefined : row };
  // A script finds a part of a word too, unless a space stands beside it.
  const rows = row === undefined ? moment.screen : [moment.screen[row]];
  const plain = plainly(text).replace(/\s+/g, " ");
  const isAbsent = (spelling: string): boolean => rows.every((shown) => !`${shown} `.includes(spelling));
  return { text: [plain, `${plain} `, ` ${plain}`].find(isAbsent) ?? ` ${plain} `, row };
}
