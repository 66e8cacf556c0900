/** Seeded lines that a Sinclair ROM accepts, built from the manual's grammar and not from the tokenizer's. */

import type { CharacterSet } from "../../../tokenizers/sinclair/character-set.ts";

export interface RandomLine {
  number: number;
  /** As LIST shows it, with its number. */
  text: string;
  /** What follows the number, one key each: a keyword as LIST spells it, or a character. */
  keys: string[];
  /** The machine's code for each key. */
  codes: number[];
}

/** In a template, `<NAME>` is replaced by one of that rule's templates, and `[WORD]` is a keyword. */
export type Grammar = Record<string, readonly string[]>;

/** The first two templates of a rule that can contain itself must not. */
export const COMMON_GRAMMAR: Grammar = {
  digit: [..."0123456789"],
  digits: ["<digit>", "<digit><digit>", "<digit><digits>", "<digit><digit><digit><digit>"],
  exponent: ["E<digit>", "E-<digit>", "E+1<digit>", "E-2<digit>"],
  literal: [
    "<digits>",
    "<digit>",
    ".<digits>",
    "<digits>.<digits>",
    "<digit>.",
    "<digit><exponent>",
    "<digit>.<digits><exponent>",
  ],
  comparison: ["=", "<", ">", "[<=]", "[>=]", "[<>]"],
  function: "SIN COS TAN ASN ACS ATN LN EXP INT SQR SGN ABS PEEK USR NOT".split(" ").map((name) => `[${name}]`),
  quoted: ['""', '"<text>"', '"<text><text>"'],
  slice: ["<n>", "[TO]<n>", "<n>[TO]", "<n>[TO]<n>", "[TO]"],
};

export const COMMON_NUMBERS = [
  "<literal>",
  "<name>",
  "<n><operator><n>",
  "-<n>",
  "(<n>)",
  "<letter>(<n>)",
  "<letter>(<n>,<n>)",
  "<function><n>",
  "[RND]",
  "[PI]",
  "([LEN](<s>))",
  "[CODE]<letter>$",
  "[VAL]<quoted>",
  "(<s><comparison><s>)",
  "(<n><comparison><n>)",
  "(<n>[AND]<n>)",
  "(<n>[OR]<n>)",
];

export const COMMON_STRINGS = [
  "<quoted>",
  "<letter>$",
  "<s>+<s>",
  "<letter>$(<slice>)",
  "<letter>$(<n>,<slice>)",
  "<quoted>(<slice>)",
  "[INKEY$]",
  "[CHR$]<literal>",
  "[STR$](<n>)",
  "(<s>[AND]<n>)",
];

export const COMMON_STATEMENTS = [
  "[CLS]",
  "[STOP]",
  "[RETURN]",
  "[NEW]",
  "[COPY]",
  "[LET]<name>=<n>",
  "[LET]<letter>(<n>)=<n>",
  "[LET]<letter>$=<s>",
  "[LET]<letter>$(<slice>)=<s>",
  "[FOR]<letter>=<n>[TO]<n>",
  "[FOR]<letter>=<n>[TO]<n>[STEP]<n>",
  "[NEXT]<letter>",
  "[IF]<n>[THEN]<statement>",
  "[DIM]<letter>(<n>,<n>)",
  "[DIM]<letter>$(<n>)",
  "[POKE]<n>,<n>",
  "[PAUSE]<n>",
  "[RUN]",
  "[RUN]<n>",
  "[LIST]<n>",
  "[LLIST]",
  "[PLOT]<n>,<n>",
  "[PRINT]",
  "[PRINT]<items>",
  "[LPRINT]<items>",
  "[LOAD]<s>",
  "[SAVE]<s>",
  "[INPUT]<name>",
  "[INPUT]<letter>$",
];

const DEEPEST = 4;
const MOST_KEYS = 70;

export function seededRandom(seed: number) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return (below: number) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

function expand(grammar: Grammar, rule: string, depth: number, random: (below: number) => number): string[] {
  const templates = grammar[rule];
  const isTooDeep = depth > DEEPEST && ["n", "s", "digits", "statement", "items"].includes(rule);
  const template = templates[random(isTooDeep ? 2 : templates.length)];
  return [...template.matchAll(/<([a-z]+)>|\[([^\]]+)\]|./g)].flatMap(([character, inner, keyword]) =>
    inner ? expand(grammar, inner, depth + 1, random) : [keyword ?? character],
  );
}

export function lineOfKeys(number: number, keys: string[], characters: CharacterSet): RandomLine {
  const keywords = Array.from({ length: 256 }, (_, code) => characters.keyword(code));
  const codes = keys.map((key) => (key.length > 1 ? keywords.indexOf(key) : (characters.codeOf(key) ?? -1)));
  const words = keys.map((key, index) => {
    if (!/^[A-Z]./.test(key) || ["RND", "PI", "INKEY$"].includes(key)) return key;
    const afterKeyword = index === 0 || /^(?!RND|PI|INKEY)[A-Z].*[^#]$/.test(keys[index - 1]);
    return `${(codes[index] >= keywords.indexOf("OR") || codes[index] < keywords.indexOf("RND")) && !afterKeyword ? " " : ""}${key}${key.endsWith("#") ? "" : " "}`;
  });
  return { number, text: `${number} ${words.join("")}`.trimEnd(), keys, codes };
}

export function generateLines(grammar: Grammar, characters: CharacterSet, seed: number, count: number) {
  const random = seededRandom(seed);
  const lines: RandomLine[] = [];
  while (lines.length < count) {
    const keys = expand(grammar, "line", 0, random);
    if (keys.length <= MOST_KEYS) lines.push(lineOfKeys(1 + random(9999), keys, characters));
  }
  return lines;
}
