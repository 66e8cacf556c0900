/** The characters that the picker offers, and how a notation writes each. */
import { dequal } from "dequal";
import type { MachineDefinition } from "../../../src/machines/definition.ts";
import type { Dialect, SpecialCharacter } from "../../../tokenizers/dialect.ts";
import { COLOUR_WORDS, colourCode, controlEscape, TAB } from "../../../tokenizers/spectrum/control-codes.ts";

export interface PickableCharacter extends SpecialCharacter {
  /** The bytes that follow a control code. */
  parameters?: number[];
  /** In the listing's notation; absent if that has no way to write it. */
  written?: string;
}

const COLOURS = ["black", "blue", "red", "magenta", "green", "cyan", "yellow", "white", "as it was", "contrasting"];
const SWITCH = ["off", "on"];
const COMMA = 0x06;
const AT = TAB - 1;

function spectrumControls(): PickableCharacter[] {
  const control = (group: string, description: string, code: number, ...parameters: number[]): PickableCharacter => {
    const text = controlEscape(Uint8Array.of(code, ...parameters), 0) ?? "{COMMA}";
    return { text, code, parameters, description, group };
  };
  return [
    ...COLOUR_WORDS.flatMap((word, index) =>
      (index < 2 ? COLOURS : SWITCH).map((meaning, value) =>
        control("Colour control codes", `${word} ${meaning}`, colourCode(word), value),
      ),
    ),
    control("Position control codes", "move to a row and a column, which you fill in", AT, 0, 0),
    control("Position control codes", "move to a column, which you fill in", TAB, 0, 0),
    control("Position control codes", "move to the next half of the screen", COMMA),
  ];
}

/** The ways in which the notations write any code by its number. */
const NUMBERED: readonly ((code: number) => string)[] = [
  (code) => `\\{${code}}`,
  (code) => `\\#${`${code}`.padStart(3, "0")}`,
  (code) => `\\${code.toString(16).toUpperCase().padStart(2, "0")}`,
  (code) => `{${code.toString(16).toUpperCase().padStart(2, "0")}}`,
];

/** What a string that holds the text is stored as, unless BASIC would have trouble with it. */
function storedAs(dialect: Dialect, text: string, notation?: string): Uint8Array | undefined {
  const { program, problems } = dialect.tokenize([`1 PRINT "X${text}X"`], { notation });
  return problems.some(({ severity }) => severity !== "note") ? undefined : program.bytes;
}

/** The tokenizer is the judge of each spelling: it must store what the default notation's does. */
export function charactersOf({ dialect, family }: MachineDefinition, notation: string): PickableCharacter[] {
  const all: PickableCharacter[] = [...dialect.specialCharacters, ...(family === "spectrum" ? spectrumControls() : [])];
  return all.flatMap((character) => {
    const { text, code, parameters = [] } = character;
    const wanted = storedAs(dialect, text);
    // A zero ends a CPC's line, wherever it stands.
    if (!wanted || (family === "cpc" && code === 0)) return [];
    const letter = /^\{(?:%|UDG )(.)\}$/.exec(text)?.[1];
    const spellings = [
      text,
      ...(letter
        ? [`%${letter}`, `\\${letter.toLowerCase()}`, `{${letter}}`, `[${letter}]`, letter.toLowerCase()]
        : []),
      ...NUMBERED.map((spell) => [code, ...parameters].map(spell).join("")),
    ];
    return [{ ...character, written: spellings.find((it) => dequal(storedAs(dialect, it, notation), wanted)) }];
  });
}
