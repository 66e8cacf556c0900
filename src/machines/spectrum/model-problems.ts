/** What a line asks for that only another model has, or that none has: by its keywords, ports and addresses. */
import type { Dialect, ParsedLine, Piece, Span } from "../../../tokenizers/dialect.ts";
import { KEYWORDS_OF_128K, KEYWORDS_OF_2068 } from "../../../tokenizers/spectrum/characters.ts";
import { spectrum128Basic, timexBasic } from "../../../tokenizers/spectrum/dialect.ts";
import type { ListingFacts, ModelProblem } from "../definition.ts";
import { addOnProblems } from "./add-ons.ts";
import { ROUTINES_OF_SPECTRUM } from "./addresses.ts";
import { type Model, SPECTRUM_48, SPECTRUM_128, TS_2068 } from "./models.ts";

interface Extension {
  model: Model;
  dialect: Dialect;
  words: readonly string[];
  /** Whatever another model's listing may show for them. It only saves reading every line again. */
  signs: RegExp;
}

const RAM_DISK = "!";
const EXTENSIONS: readonly Extension[] = [
  {
    model: SPECTRUM_128,
    dialect: spectrum128Basic,
    words: [...KEYWORDS_OF_128K.values(), RAM_DISK],
    signs: /PLAY|SPECTRUM|!|\\[tu]|\{(UDG )?[TU]\}/i,
  },
  {
    model: TS_2068,
    dialect: timexBasic,
    words: [...KEYWORDS_OF_2068.values()],
    signs: /ON ?ERR|STICK|SOUND|FREE|RESET|DELETE|[|~©]|\\\*|\{(?!UDG)|(?<!UDG .)\}/i,
  },
];

/** A number after one of `words`, which means something on `models` alone. */
interface Place {
  words: readonly string[];
  first: number;
  last?: number;
  meaning: string;
  models: readonly Model[];
}

const PORT = ["IN", "OUT"];
const MEMORY = ["PEEK", "POKE", "USR"];
const SPECTRUMS = [SPECTRUM_48, SPECTRUM_128];
const PLACES: readonly Place[] = [
  { words: ["OUT"], first: 32765, meaning: "the paging port", models: [SPECTRUM_128] },
  { words: PORT, first: 65533, meaning: "the sound chip's register port", models: [SPECTRUM_128] },
  { words: ["OUT"], first: 49149, meaning: "the sound chip's data port", models: [SPECTRUM_128] },
  { words: PORT, first: 244, meaning: "the paging port", models: [TS_2068] },
  { words: PORT, first: 245, last: 246, meaning: "a port of the sound chip", models: [TS_2068] },
  { words: ["OUT"], first: 255, meaning: "the port of the screen's mode", models: [TS_2068] },
  { words: MEMORY, first: 26715, meaning: "the text of a first REM", models: [TS_2068] },
  { words: MEMORY, first: 23760, meaning: "the text of a first REM", models: SPECTRUMS },
  { words: ["IN"], first: 31, meaning: "a Kempston joystick", models: SPECTRUMS },
  { words: ["USR"], first: 23296, last: 23551, meaning: "the printer's buffer", models: [SPECTRUM_48, TS_2068] },
  ...ROUTINES_OF_SPECTRUM.map(({ address, name }) => ({
    words: ["USR"],
    first: address,
    meaning: `the ROM's ${name}`,
    models: SPECTRUMS,
  })),
];

function problem({ start, end }: Span, message: string, worksOn: Model): ModelProblem {
  const advice = `${message}; choose that with --machine ${worksOn.name}`;
  return { start, end, severity: "warning", code: "needs-other-model", message: advice, worksOn: worksOn.name };
}

/** The first of an extension's words, in a statement that its dialect reads without fault. */
function wordOf({ dialect, words }: Extension, text: string, listing?: ListingFacts): Piece | undefined {
  // A tape's line is listed with this mark where the listing's dialect cannot read it.
  const checked = text.replace("{UNCHECKED}", (mark) => " ".repeat(mark.length));
  const { pieces, problems } = dialect.parseLine(checked, { notation: listing?.notation });
  const isVariable = ({ kind, start, end }: Piece): boolean =>
    kind === "variable" ||
    (kind === "function" && listing?.assigned.has(text.slice(start, end).toLowerCase()) === true);
  const word = pieces.find((piece) => words.includes(piece.name ?? "") && !isVariable(piece));
  if (!word) return undefined;
  const end = pieces.find(({ kind, start }) => kind === "separator" && start > word.start)?.start ?? text.length;
  return problems.some(({ code, start }) => code === "syntax" && start <= end) ? undefined : word;
}

function keywordProblems(model: Model, text: string, listing?: ListingFacts): ModelProblem[] {
  return EXTENSIONS.flatMap((extension) => {
    const word = extension.model !== model && extension.signs.test(text) && wordOf(extension, text, listing);
    if (!word) return [];
    const subject = word.name === RAM_DISK ? "the RAM disk" : word.name;
    return [problem(word, `${subject} needs a ${extension.model.title}`, extension.model)];
  });
}

function placeProblems(model: Model, { pieces }: ParsedLine, text: string): ModelProblem[] {
  return pieces.flatMap(({ name = "" }, index) => {
    const [number, next] = [pieces[index + 1], pieces.at(index + 2)];
    if (number?.kind !== "number" || (next?.kind === "operator" && (name === "OUT" || name === "POKE"))) return [];
    const { value = -1 } = number;
    const place = PLACES.find(
      ({ words, first, last = first }) => words.includes(name) && value >= first && value <= last,
    );
    if (!place || place.models.includes(model)) return [];
    const [home] = place.models;
    return [
      problem(
        number,
        `${name} ${text.slice(number.start, number.end)} is ${place.meaning} only on a ${home.title}`,
        home,
      ),
    ];
  });
}

export function modelProblems(model: Model, line: ParsedLine, text: string, listing?: ListingFacts): ModelProblem[] {
  return [...keywordProblems(model, text, listing), ...placeProblems(model, line, text), ...addOnProblems(line, text)];
}
