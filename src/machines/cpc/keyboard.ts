import { codeOf } from "../../../tokenizers/locomotive/characters.ts";
import type { Key, Keyboard } from "../definition.ts";

/** The lines of the matrix, of which the last is the joystick's. */
export const KEY_LINES: readonly string[][] = [
  "UP RIGHT DOWN F9 F6 F3 KEYPAD_ENTER KEYPAD_DOT",
  "LEFT COPY F7 F8 F5 F1 F2 F0",
  "CLR OPEN_BRACKET ENTER CLOSE_BRACKET F4 SHIFT BACKSLASH CONTROL",
  "CARET MINUS AT P SEMICOLON COLON SLASH PERIOD",
  "0 9 O I L K M COMMA",
  "8 7 U Y H J N SPACE",
  "6 5 R T G F B V",
  "4 3 E W S D C X",
  "1 2 ESC Q TAB A CAPS_LOCK Z",
  "JOY_UP JOY_DOWN JOY_LEFT JOY_RIGHT JOY_FIRE JOY_FIRE_2 JOY_SPARE DEL",
].map((line) => line.split(" "));

/** The keys in the order of the firmware's key numbers. */
export const KEY_NUMBERS: readonly string[] = KEY_LINES.flat();

/** The character of each symbol key alone and with SHIFT, and the host key in its place. */
const SYMBOL_KEYS: readonly (readonly [name: string, plain: string, shifted: string, code: string])[] = [
  ...[..."_!\"#$%&'()"].map((shifted, digit) => [`${digit}`, `${digit}`, shifted, `Digit${digit}`] as const),
  ["MINUS", "-", "=", "Minus"],
  ["CARET", "^", "£", "Equal"],
  ["AT", "@", "|", "BracketLeft"],
  ["OPEN_BRACKET", "[", "{", "BracketRight"],
  ["COLON", ":", "*", "Semicolon"],
  ["SEMICOLON", ";", "+", "Quote"],
  ["CLOSE_BRACKET", "]", "}", "Backslash"],
  ["COMMA", ",", "<", "Comma"],
  ["PERIOD", ".", ">", "Period"],
  ["SLASH", "/", "?", "Slash"],
  ["BACKSLASH", "\\", "`", "IntlBackslash"],
];

const OTHER_KEYS: readonly Key[] = [
  { name: "ESC", aliases: ["BREAK", "ESCAPE"], label: "ESC", codes: ["Escape"] },
  { name: "CLR", label: "CLR", codes: ["Delete"] },
  { name: "DEL", aliases: ["DELETE"], label: "DEL", codes: ["Backspace"] },
  { name: "TAB", label: "TAB", width: 1.5, codes: ["Tab"] },
  { name: "ENTER", aliases: ["RETURN"], label: "RETURN", width: 2.5, codes: ["Enter"] },
  { name: "CAPS_LOCK", aliases: ["CAPS"], label: "CAPS LOCK", width: 2, codes: ["CapsLock"] },
  { name: "SHIFT", label: "SHIFT", width: 2.5, codes: ["ShiftLeft", "ShiftRight"], modifier: true },
  { name: "CONTROL", aliases: ["CTRL"], label: "CONTROL", width: 2.5, codes: ["ControlLeft"], modifier: true },
  { name: "COPY", label: "COPY", width: 1.5, codes: ["AltLeft", "End"] },
  { name: "SPACE", label: "SPACE", width: 7, codes: ["Space"] },
  { name: "KEYPAD_ENTER", label: "ENTER", width: 2, codes: ["NumpadEnter"] },
  { name: "KEYPAD_DOT", label: ".", codes: ["NumpadDecimal"] },
  { name: "UP", label: "↑", codes: ["ArrowUp"] },
  { name: "DOWN", label: "↓", codes: ["ArrowDown"] },
  { name: "LEFT", label: "←", codes: ["ArrowLeft"] },
  { name: "RIGHT", label: "→", codes: ["ArrowRight"] },
];

const LAYOUT = [
  "ESC 1 2 3 4 5 6 7 8 9 0 MINUS CARET CLR DEL F7 F8 F9",
  "TAB Q W E R T Y U I O P AT OPEN_BRACKET ENTER F4 F5 F6",
  "CAPS_LOCK A S D F G H J K L COLON SEMICOLON CLOSE_BRACKET F1 F2 F3",
  "SHIFT Z X C V B N M COMMA PERIOD SLASH BACKSLASH F0 UP KEYPAD_DOT",
  "CONTROL COPY SPACE KEYPAD_ENTER LEFT DOWN RIGHT",
];

const NAMED_HOST_KEYS = new Map([
  ["Enter", "ENTER"],
  ["Escape", "ESC"],
  ["Backspace", "DEL"],
  ["Delete", "CLR"],
  ["Tab", "TAB"],
  ["End", "COPY"],
  ["ArrowUp", "UP"],
  ["ArrowDown", "DOWN"],
  ["ArrowLeft", "LEFT"],
  ["ArrowRight", "RIGHT"],
]);

const CHARACTER_CHORDS = new Map([
  [" ", ["SPACE"]],
  ["\n", ["ENTER"]],
  ["\r", ["ENTER"]],
  ["\t", ["TAB"]],
  ["\x7f", ["DEL"]],
  ["\x1f", ["CONTROL", "0"]],
  ["~", ["CONTROL", "2"]],
]);

function keyNamed(name: string): Key {
  const other = OTHER_KEYS.find((key) => key.name === name);
  if (other) return other;
  const symbol = SYMBOL_KEYS.find(([symbolName]) => symbolName === name);
  if (symbol) {
    const [, plain, shifted, code] = symbol;
    const legends = [{ text: shifted, presses: [["SHIFT", name]] }];
    return { name, aliases: plain === name ? [] : [plain], label: plain, legends, codes: [code] };
  }
  if (name.length === 1) return { name, label: name, codes: [`Key${name}`] };
  return { name, label: name.toLowerCase(), codes: [`Numpad${name[1]}`] };
}

function chordFor(hostKey: string): readonly string[] | null {
  const named = NAMED_HOST_KEYS.get(hostKey);
  if (named) return [named];
  const chord = CHARACTER_CHORDS.get(hostKey);
  if (chord) return chord;
  if (/^[a-z]$/.test(hostKey)) return [hostKey.toUpperCase()];
  if (/^[A-Z]$/.test(hostKey)) return ["SHIFT", hostKey];
  const code = hostKey.length === 1 ? codeOf(hostKey) : null;
  if (code === null) return null;
  if (code < 0x20) {
    const key = chordFor(String.fromCharCode(code + 0x40))?.at(-1);
    return key ? ["CONTROL", key] : null;
  }
  for (const [name, plain, shifted] of SYMBOL_KEYS) {
    if (codeOf(plain) === code) return [name];
    if (codeOf(shifted) === code) return ["SHIFT", name];
  }
  return null;
}

export const cpcKeyboard: Keyboard = { rows: LAYOUT.map((row) => row.split(" ").map(keyNamed)), chordFor };
