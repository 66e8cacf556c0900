/** What the forty keys of the ZX81 and the Spectrum have in common. */
import type { Chord } from "../common/typist.ts";

/** The half-rows that address lines A8 to A15 select, each from bit 0. Only the key beside SPACE differs. */
export function halfRows(besideSpace: string): string[][] {
  return [
    ["SHIFT", ..."ZXCV"],
    ...["ASDFG", "QWERT", "12345", "09876", "POIUY"].map((names) => [...names]),
    ["ENTER", ..."LKJH"],
    ["SPACE", besideSpace, ..."MNB"],
  ];
}

export const EDIT: Chord = ["SHIFT", "1"];
export const GRAPHICS: Chord = ["SHIFT", "9"];
export const CURSOR_DOWN: Chord = ["SHIFT", "6"];

export const EDITING_KEYS: readonly [hostKey: string, chord: Chord][] = [
  ["Enter", ["ENTER"]],
  ["Backspace", ["SHIFT", "0"]],
  ["Delete", ["SHIFT", "0"]],
  ["ArrowLeft", ["SHIFT", "5"]],
  ["ArrowDown", CURSOR_DOWN],
  ["ArrowUp", ["SHIFT", "7"]],
  ["ArrowRight", ["SHIFT", "8"]],
];

/** For a letter or a digit. */
export const hostCodesOf = (name: string): string[] =>
  /\d/.test(name) ? [`Digit${name}`, `Numpad${name}`] : [`Key${name}`];
