/** The keyboard's layout, each key's code, and the keys that give each character. */
import { codeOfCharacter, END_OF_LINE, glyphOf } from "../../../tokenizers/atari/atascii.ts";
import type { Key, Keyboard } from "../definition.ts";

interface AtariKey extends Key {
  /** What POKEY reports, for a key that it scans. */
  scan?: number;
  /** The ATASCII codes that it gives by itself, with SHIFT and with CONTROL. */
  gives?: readonly (number | undefined)[];
}

const CONTROL_BIT = 0x80;
/** Each letter stands at its scan code. */
const LETTER_SCANS = "LJ...K..O.PU.I..V.C..BXZ...........N.M..R.EY.TWQ........FHD..GSA";

const EDITING_LEGENDS = new Map([
  [0x7d, "CLEAR"],
  [0x9c, "DEL LINE"],
  [0x9d, "INS LINE"],
  [0x9e, "CLR"],
  [0x9f, "SET"],
  [0xfd, "BELL"],
  [0xfe, "DELETE"],
  [0xff, "INSERT"],
]);

/** Takes each character as itself or as its ATASCII code. */
function key(
  name: string,
  label: string,
  scan: number,
  code: string,
  ...characters: (string | number | undefined)[]
): AtariKey {
  const gives = characters.map((character) => (typeof character === "string" ? character.charCodeAt(0) : character));
  const legends = ["SHIFT", "CONTROL"].flatMap((modifier, index) => {
    const given = gives[index + 1];
    if (given === undefined || gives.indexOf(given) <= index) return [];
    return [{ text: EDITING_LEGENDS.get(given) ?? glyphOf(given), presses: [[modifier, name]] }];
  });
  return { name, label, scan, codes: [code], gives, legends };
}

const letters = (names: string): AtariKey[] =>
  [...names].map((name) =>
    key(name, name, LETTER_SCANS.indexOf(name), `Key${name}`, name, name, name.charCodeAt(0) - 64),
  );

const digit = (name: string, scan: number, shifted: string, withControl?: number): AtariKey =>
  key(name, name, scan, `Digit${name}`, name, shifted, withControl);

/** These stand for CONTROL and the key with the arrow on it. */
const arrow = (name: string, label: string, scan: number, code: string): AtariKey =>
  key(name, label, scan | CONTROL_BIT, code);

const CONSOLE_ROW: AtariKey[] = [
  arrow("LEFT", "←", 6, "ArrowLeft"),
  arrow("UP", "↑", 14, "ArrowUp"),
  arrow("DOWN", "↓", 15, "ArrowDown"),
  arrow("RIGHT", "→", 7, "ArrowRight"),
  { name: "START", label: "START", codes: ["F4"], width: 2 },
  { name: "SELECT", label: "SELECT", codes: ["F3"], width: 2 },
  { name: "OPTION", label: "OPTION", codes: ["F2"], width: 2 },
  { name: "RESET", label: "RESET", codes: [], width: 2 },
];
const HELP: AtariKey = { ...key("HELP", "HELP", 17, "F1"), width: 2 };

const MAIN_ROWS: AtariKey[][] = [
  [
    key("ESC", "ESC", 28, "Escape", 0x1b),
    digit("1", 31, "!"),
    digit("2", 30, '"', 0xfd),
    digit("3", 26, "#"),
    digit("4", 24, "$"),
    digit("5", 29, "%"),
    digit("6", 27, "&"),
    digit("7", 51, "'"),
    digit("8", 53, "@"),
    digit("9", 48, "("),
    digit("0", 50, ")"),
    { ...key("LESS", "<", 54, "Minus", "<", 0x7d, 0x7d), aliases: ["<"] },
    { ...key("GREATER", ">", 55, "Equal", ">", 0x9d, 0xff), aliases: [">"] },
    { ...key("BACKSPACE", "BACK S", 52, "Backspace", 0x7e, 0x9c, 0xfe), aliases: ["DELETE"] },
    { name: "BREAK", label: "BREAK", codes: ["Pause"] },
  ],
  [
    { ...key("TAB", "TAB", 44, "Tab", 0x7f, 0x9f, 0x9e), width: 1.5 },
    ...letters("QWERTYUIOP"),
    { ...key("MINUS", "-", 14, "BracketLeft", "-", "_", 0x1c), aliases: ["-"] },
    { ...key("EQUALS", "=", 15, "BracketRight", "=", "|", 0x1d), aliases: ["="] },
    { ...key("ENTER", "RETURN", 12, "Enter", END_OF_LINE), aliases: ["RETURN"], width: 1.5 },
  ],
  [
    {
      name: "CONTROL",
      aliases: ["CTRL"],
      label: "CTRL",
      codes: ["ControlLeft", "ControlRight"],
      width: 1.75,
      modifier: true,
    },
    ...letters("ASDFGHJKL"),
    key("SEMICOLON", ";", 2, "Semicolon", ";", ":", 0x7b),
    key("PLUS", "+", 6, "Quote", "+", "\\", 0x1e),
    { ...key("ASTERISK", "*", 7, "Backslash", "*", "^", 0x1f), aliases: ["*"] },
    { ...key("CAPS", "CAPS", 60, "CapsLock"), width: 1.25 },
  ],
  [
    { name: "SHIFT", label: "SHIFT", codes: ["ShiftLeft", "ShiftRight"], width: 2.25, modifier: true },
    ...letters("ZXCVBNM"),
    { ...key("COMMA", ",", 32, "Comma", ",", "[", 0x00), aliases: [","] },
    { ...key("PERIOD", ".", 34, "Period", ".", "]", 0x60), aliases: ["."] },
    { ...key("SLASH", "/", 38, "Slash", "/", "?"), aliases: ["/"] },
    { ...key("INVERSE", "INVERSE", 39, "Backquote"), aliases: ["ATARI"], width: 1.75 },
  ],
  [{ ...key("SPACE", "SPACE", 33, "Space", " "), width: 9 }],
];

const ALL_KEYS = [HELP, ...CONSOLE_ROW, ...MAIN_ROWS.flat()];

const NAMED_HOST_KEYS = new Map([
  ["Enter", ["ENTER"]],
  ["Escape", ["ESC"]],
  ["Tab", ["TAB"]],
  ["Backspace", ["BACKSPACE"]],
  ["Delete", ["CONTROL", "BACKSPACE"]],
  ["Insert", ["CONTROL", "GREATER"]],
  ["Home", ["SHIFT", "LESS"]],
  ["CapsLock", ["CAPS"]],
  ["Pause", ["BREAK"]],
  ["ArrowUp", ["UP"]],
  ["ArrowDown", ["DOWN"]],
  ["ArrowLeft", ["LEFT"]],
  ["ArrowRight", ["RIGHT"]],
  ["F2", ["OPTION"]],
  ["F3", ["SELECT"]],
  ["F4", ["START"]],
]);

export function keyNamed(name: string): AtariKey | undefined {
  return ALL_KEYS.find((candidate) => candidate.name === name);
}

export const isLowerCase = (code: number): boolean => code >= 0x61 && code <= 0x7a;

/** A letter of either case is its key alone: the system's caps lock decides which it gives. */
export function chordForCode(code: number): string[] | null {
  const wanted = isLowerCase(code) ? code - 0x20 : code;
  const found = ALL_KEYS.find(({ gives }) => gives?.includes(wanted));
  if (!found?.gives) return null;
  return [...[[], ["SHIFT"], ["CONTROL"]][found.gives.indexOf(wanted)], found.name];
}

function chordFor(hostKey: string): readonly string[] | null {
  if ([...hostKey].length !== 1) return NAMED_HOST_KEYS.get(hostKey) ?? null;
  const code = codeOfCharacter(hostKey);
  return code === undefined ? null : chordForCode(code);
}

export const KEYBOARD_800: Keyboard = { rows: [CONSOLE_ROW, ...MAIN_ROWS], chordFor };

export const KEYBOARD_XL: Keyboard = {
  rows: [[...CONSOLE_ROW.slice(0, 4), HELP, ...CONSOLE_ROW.slice(4)], ...MAIN_ROWS],
  chordFor: (hostKey) => (hostKey === "F1" ? [HELP.name] : chordFor(hostKey)),
};
