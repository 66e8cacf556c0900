/** The transcribed pages of the test data, and how a reading of them is scored. */
import type { ReadLine } from "../../src/node/library.ts";
import { squeezed } from "./made-pages.ts";
import { sharedText } from "./requirements.ts";

export const TRANSCRIBED_PAGES = [
  { file: "battle-20.jpg", transcription: "battle-20.txt", machine: "zx81" },
  { file: "battle-24.jpg", transcription: "battle-24.txt", machine: "zx81" },
  { file: "creepy-11.jpg", transcription: "creepy-11.txt", machine: "zx81" },
  { file: "battle-32.jpg", transcription: "battle-32.txt", machine: "spectrum48" },
  { file: "dktronics.pdf", transcription: "dktronics-1.txt", machine: "cpc464" },
];

export const transcribedLines = (name: string) =>
  sharedText("samples", "pages", name).replace(/\n +/g, " ").trim().split("\n");

export interface Score {
  printed: number;
  exact: number;
  /** Of the lines that were read. */
  wrong: number;
  wrongInDoubt: number;
  rightInDoubt: number;
}

export function scoreOf(lines: ReadLine[], printed: string[]): Score {
  const unread = new Set(printed.map(squeezed));
  const right = lines.filter(({ text }) => unread.delete(squeezed(text)));
  const wrong = lines.filter((line) => !right.includes(line));
  const inDoubt = (some: ReadLine[]) => some.filter(({ doubts }) => doubts.length > 0).length;
  const doubts = { wrongInDoubt: inDoubt(wrong), rightInDoubt: inDoubt(right) };
  return { printed: printed.length, exact: right.length, wrong: wrong.length, ...doubts };
}

export const totalOf = (scores: Score[]) =>
  Object.fromEntries(
    Object.keys(scores[0]).map((key) => [key, scores.reduce((sum, score) => sum + score[key], 0)]),
  ) as unknown as Score;
