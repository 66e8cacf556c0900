import { INVERSE, NEWLINE, QUOTE_IMAGE, zx81Characters } from "../../../tokenizers/zx81/characters.ts";
import type { Chord } from "../common/typist.ts";
import type { Key, Keyboard } from "../definition.ts";
import { EDITING_KEYS, GRAPHICS, hostCodesOf } from "../sinclair/keyboard.ts";
import { glyphOf } from "./glyphs.ts";

/** A key's name, its legend with SHIFT, its function, and the code of its graphic. */
type KeyLegends = readonly [name: string, shifted?: string, func?: string, graphic?: number];

// biome-ignore format: a half-row to a line
const LAYOUT: readonly (readonly KeyLegends[])[] = [
  [
    ["1", "EDIT", "", 0x01], ["2", "AND", "", 0x02], ["3", "THEN", "", 0x87], ["4", "TO", "", 0x04], ["5", "←", "", 0x05],
    ["6", "↓", "", 0x83], ["7", "↑", "", 0x03], ["8", "→", "", 0x85], ["9", "GRAPHICS"], ["0", "RUBOUT"],
  ],
  [
    ["Q", '""', "SIN", 0x81], ["W", "OR", "COS", 0x82], ["E", "STEP", "TAN", 0x07], ["R", "<=", "INT", 0x84], ["T", "<>", "RND", 0x06],
    ["Y", ">=", "STR$", 0x86], ["U", "$", "CHR$"], ["I", "(", "CODE"], ["O", ")", "PEEK"], ["P", '"', "TAB"],
  ],
  [
    ["A", "STOP", "ASN", 0x08], ["S", "LPRINT", "ACS", 0x0a], ["D", "SLOW", "ATN", 0x09], ["F", "FAST", "SGN", 0x8a], ["G", "LLIST", "ABS", 0x89],
    ["H", "**", "SQR", 0x88], ["J", "-", "VAL"], ["K", "+", "LEN"], ["L", "=", "USR"], ["ENTER", "FUNCTION"],
  ],
  [
    ["SHIFT"], ["Z", ":", "LN"], ["X", ";", "EXP"], ["C", "?", "AT"], ["V", "/"],
    ["B", "*", "INKEY$"], ["N", "<", "NOT"], ["M", ">", "PI"], [".", ","], ["SPACE", "£"],
  ],
];

const FUNCTION: Chord = ["SHIFT", "ENTER"];
/** With the K cursor, a letter's key gives the keyword whose code is this much higher. */
const LETTER_TO_KEYWORD = 0xc0;

const UNUSUAL_KEYS = new Map<string, Partial<Key>>([
  ["SHIFT", { codes: ["ShiftLeft", "ShiftRight"], modifier: true }],
  ["ENTER", { label: "NEW LINE", aliases: ["RETURN", "NEWLINE"], codes: ["Enter", "NumpadEnter"] }],
  ["SPACE", { aliases: ["BREAK"], codes: ["Space"] }],
  [".", { aliases: ["PERIOD"], codes: ["Period", "NumpadDecimal"] }],
]);

const NAMED_HOST_KEYS = new Map<string, Chord>([...EDITING_KEYS, ["\n", ["ENTER"]], ["Escape", ["SPACE"]]]);

function keywordOn(name: string): string | undefined {
  const code = /^[A-Z]$/.test(name) ? zx81Characters.codeOf(name) : undefined;
  return code === undefined ? undefined : zx81Characters.keyword(code + LETTER_TO_KEYWORD);
}

function keyOf([name, shifted, func, graphic]: KeyLegends): Key {
  const legends = [
    { text: keywordOn(name) ?? (name === "SPACE" ? "BREAK" : ""), presses: [[name]] },
    { text: shifted ?? "", presses: [["SHIFT", name]] },
    { text: func ?? "", presses: [FUNCTION, [name]] },
    { text: graphic === undefined ? "" : glyphOf(graphic), presses: [GRAPHICS, ["SHIFT", name], GRAPHICS] },
  ].filter(({ text }) => text !== "");
  return { name, label: name, legends, codes: hostCodesOf(name), ...UNUSUAL_KEYS.get(name) };
}

/** The chords that enter a character or a keyword; `null` for a code that no key gives. */
export function pressesFor(code: number): readonly Chord[] | null {
  if (code === NEWLINE) return [["ENTER"]];
  const text = code === QUOTE_IMAGE ? '""' : (zx81Characters.keyword(code) ?? zx81Characters.glyph(code));
  for (const [name, shifted, func, graphic] of LAYOUT.flat()) {
    if (code === graphic) return [GRAPHICS, ["SHIFT", name], GRAPHICS];
    if (text === undefined) continue;
    if (text === (name === "SPACE" ? " " : name) || text === keywordOn(name)) return [[name]];
    if (text === shifted) return [["SHIFT", name]];
    if (text === func) return [FUNCTION, [name]];
  }
  const plain = code >= INVERSE && code < QUOTE_IMAGE ? pressesFor(code & ~INVERSE) : null;
  return plain && [GRAPHICS, ...plain, GRAPHICS];
}

export const zx81Keyboard: Keyboard = {
  hasKeywordKeys: true,
  rows: LAYOUT.map((row) => row.map(keyOf)),
  chordFor(hostKey) {
    const code = zx81Characters.codeOf(hostKey.toUpperCase());
    const presses = code === undefined ? null : pressesFor(code);
    return NAMED_HOST_KEYS.get(hostKey) ?? (presses?.length === 1 ? presses[0] : null);
  },
};
