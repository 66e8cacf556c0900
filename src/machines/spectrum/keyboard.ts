import { spectrumCharacters } from "../../../tokenizers/spectrum/characters.ts";
import type { Chord } from "../common/typist.ts";
import type { Key, Keyboard } from "../definition.ts";
import { EDIT, EDITING_KEYS, GRAPHICS, hostCodesOf } from "../sinclair/keyboard.ts";
import type { Model } from "./models.ts";

const SHIFT = "SHIFT";
export const SYMBOL = "SYMBOL";
const EXTEND: Chord = [SHIFT, SYMBOL];

/** What a key gives: as a statement (a digit: with CAPS SHIFT); with SYMBOL SHIFT; in E mode; in E mode, shifted. */
const LEGENDS: Readonly<Record<string, readonly [string, string, string, string]>> = {
  1: ["EDIT", "!", "BLUE", "DEF FN"],
  2: ["CAPS LOCK", "@", "RED", "FN"],
  3: ["TRUE VIDEO", "#", "MAGENTA", "LINE"],
  4: ["INV. VIDEO", "$", "GREEN", "OPEN #"],
  5: ["←", "%", "CYAN", "CLOSE #"],
  6: ["↓", "&", "YELLOW", "MOVE"],
  7: ["↑", "'", "WHITE", "ERASE"],
  8: ["→", "(", "", "POINT"],
  9: ["GRAPHICS", ")", "", "CAT"],
  0: ["DELETE", "_", "BLACK", "FORMAT"],
  Q: ["PLOT", "<=", "SIN", "ASN"],
  W: ["DRAW", "<>", "COS", "ACS"],
  E: ["REM", ">=", "TAN", "ATN"],
  R: ["RUN", "<", "INT", "VERIFY"],
  T: ["RANDOMIZE", ">", "RND", "MERGE"],
  Y: ["RETURN", "AND", "STR$", "["],
  U: ["IF", "OR", "CHR$", "]"],
  I: ["INPUT", "AT", "CODE", "IN"],
  O: ["POKE", ";", "PEEK", "OUT"],
  P: ["PRINT", '"', "TAB", "©"],
  A: ["NEW", "STOP", "READ", "~"],
  S: ["SAVE", "NOT", "RESTORE", "|"],
  D: ["DIM", "STEP", "DATA", "\\"],
  F: ["FOR", "TO", "SGN", "{"],
  G: ["GO TO", "THEN", "ABS", "}"],
  H: ["GO SUB", "^", "SQR", "CIRCLE"],
  J: ["LOAD", "-", "VAL", "VAL$"],
  K: ["LIST", "+", "LEN", "SCREEN$"],
  L: ["LET", "=", "USR", "ATTR"],
  Z: ["COPY", ":", "LN", "BEEP"],
  X: ["CLEAR", "£", "EXP", "INK"],
  C: ["CONTINUE", "?", "LPRINT", "PAPER"],
  V: ["CLS", "/", "LLIST", "FLASH"],
  B: ["BORDER", "*", "BIN", "BRIGHT"],
  N: ["NEXT", ",", "INKEY$", "OVER"],
  M: ["PAUSE", ".", "PI", "INVERSE"],
};

/** In G mode, on the keys 1 to 8; and with CAPS SHIFT. */
const BLOCKS = "▝▘▀▗▐▚▜ ";
const SHIFTED_BLOCKS = "▙▟▄▛▌▞▖█";

export const BREAK: Chord = [SHIFT, "SPACE"];

const HOST_KEYS = new Map<string, Chord>([...EDITING_KEYS, ["Escape", BREAK], ["Home", EDIT], ["Insert", EXTEND]]);

const isDigit = (name: string): boolean => name <= "9";

export interface Legend {
  text: string;
  presses: readonly Chord[];
  /** A statement is keyed only at the K cursor; an action is no character at all. */
  kind: "statement" | "action" | "anywhere";
}

function legendsOf(name: string): Legend[] {
  const [first, symbol, extended, extendedShifted] = LEGENDS[name];
  const digit = isDigit(name);
  const block = (text: string | undefined, chord: Chord): Legend => ({
    text: digit ? (text?.trim() ?? "") : "",
    presses: [GRAPHICS, chord, GRAPHICS],
    kind: "anywhere",
  });
  const legends: Legend[] = [
    { text: first, presses: [digit ? [SHIFT, name] : [name]], kind: digit ? "action" : "statement" },
    { text: symbol, presses: [[SYMBOL, name]], kind: "anywhere" },
    { text: extended, presses: [EXTEND, [name]], kind: digit ? "action" : "anywhere" },
    { text: extendedShifted, presses: [EXTEND, [SYMBOL, name]], kind: "anywhere" },
    block(BLOCKS[Number(name) - 1], [name]),
    block(SHIFTED_BLOCKS[Number(name) - 1], [SHIFT, name]),
  ];
  return legends.filter(({ text }) => text !== "");
}

const LEGENDS_BY_TEXT = new Map(
  Object.keys(LEGENDS)
    .flatMap(legendsOf)
    .filter(({ kind }) => kind !== "action")
    .map((legend) => [legend.text, legend]),
);

/** The 2068 shows these characters as keywords outside strings. The one with no glyph is the DELETE key's. */
function characterKeywordsOf({ characterKeywords = new Map() }: Model): Legend[] {
  return [...characterKeywords].map(([code, text]) => {
    const presses = LEGENDS_BY_TEXT.get(spectrumCharacters.glyph(code) ?? "")?.presses;
    return presses ? { text, presses, kind: "anywhere" } : { text, presses: [[SHIFT, "0"]], kind: "statement" };
  });
}

/** Every keyword that has a key, as LIST spells it, the longest first. */
export function keywordsOf(model: Model): Legend[] {
  return [...LEGENDS_BY_TEXT.values(), ...characterKeywordsOf(model)]
    .filter(({ text }) => text.length > 1)
    .sort((first, second) => second.text.length - first.text.length);
}

const LOOKALIKES = new Map([
  ["↑", "^"],
  ["`", "£"],
]);

/** The chords, in turn, that give a character at the L cursor. */
export function pressesFor(character: string): readonly Chord[] | undefined {
  if (/^[a-z0-9]$/.test(character)) return [[character.toUpperCase()]];
  if (/^[A-Z]$/.test(character)) return [[SHIFT, character]];
  if (character === " " || character === "\n") return [[character === " " ? "SPACE" : "ENTER"]];
  return LEGENDS_BY_TEXT.get(LOOKALIKES.get(character) ?? character)?.presses;
}

/** The 128's editor has no use for a keyword's key. */
function legendsOn(model: Model, name: string): Key["legends"] {
  const added = characterKeywordsOf(model).filter(
    ({ kind, presses }) => kind === "anywhere" && presses.at(-1)?.at(-1) === name,
  );
  return [...legendsOf(name), ...added]
    .filter(({ text, kind }) => !model.editor || kind === "action" || text.length === 1)
    .map(({ text, presses }) => ({ text, presses }));
}

export function keyboardOf(model: Model): Keyboard {
  const keysOf = (names: string): Key[] =>
    [...names].map((name) => ({ name, label: name, legends: legendsOn(model, name), codes: hostCodesOf(name) }));
  return {
    hasKeywordKeys: !model.editor,
    rows: [
      keysOf("1234567890"),
      keysOf("QWERTYUIOP"),
      [...keysOf("ASDFGHJKL"), { name: "ENTER", aliases: ["RETURN"], label: "ENTER", codes: ["Enter", "NumpadEnter"] }],
      [
        { name: SHIFT, aliases: ["CAPS"], label: "CAPS SHIFT", width: 1.25, codes: ["ShiftLeft"], modifier: true },
        ...keysOf("ZXCVBNM"),
        {
          name: SYMBOL,
          aliases: ["SYM"],
          label: "SYMBOL SHIFT",
          legends: [{ text: "EXTEND", presses: [EXTEND] }],
          codes: ["ShiftRight", "ControlLeft", "ControlRight"],
          modifier: true,
        },
        { name: "SPACE", label: "SPACE", legends: [{ text: "BREAK", presses: [BREAK] }], width: 1.5, codes: ["Space"] },
      ],
    ],
    chordFor(hostKey: string): Chord | null {
      const presses = [...hostKey].length === 1 ? pressesFor(hostKey) : undefined;
      return HOST_KEYS.get(hostKey) ?? (presses?.length === 1 ? presses[0] : null);
    },
  };
}
