import type { Keyword } from "../dialect.ts";
import type { CharacterSet } from "./character-set.ts";

export interface SinclairKeyword extends Keyword {
  code: number;
  /** Whether LIST puts a space there. */
  spaceBefore: boolean;
  spaceAfter: boolean;
}

export interface Spelling {
  /** In capitals. A space in it may be left out. */
  text: string;
  keyword: SinclairKeyword;
}

export interface KeywordTable {
  byCode: ReadonlyMap<number, SinclairKeyword>;
  /** Longest first. */
  byInitial: ReadonlyMap<string, readonly Spelling[]>;
}

export const WITHOUT_ARGUMENT: ReadonlySet<string> = new Set(["RND", "INKEY$", "PI", "FREE"]);
/** The words that can come straight after an operand. */
export const JOINING_WORDS: ReadonlySet<string> = new Set(["AND", "OR", "THEN", "TO", "STEP"]);

/** The words that later Spectrums added before the functions. */
const LATER_STATEMENTS = new Set(["SPECTRUM", "PLAY", "DELETE", "ON ERR", "SOUND", "RESET"]);
/** The 2068's functions, which its LIST spaces as it does a statement. */
const LATER_FUNCTIONS = new Set(["STICK", "FREE"]);

const OPERATORS = new Set(["**", "OR", "AND", "NOT", "<=", ">=", "<>"]);

/** In both ROMs the functions come before OR, which is the first word that LIST puts a space before. */
export function keywordTable(characters: CharacterSet, otherSpellings: Record<string, string>): KeywordTable {
  const byCode = new Map<number, SinclairKeyword>();
  const byInitial = new Map<string, Spelling[]>();
  let pastFunctions = false;
  for (let code = 0; code <= 0xff; code++) {
    const name = characters.keyword(code);
    if (name === undefined) continue;
    pastFunctions ||= name === "OR";
    const isFunction = !pastFunctions && name !== "AT" && name !== "TAB" && !LATER_STATEMENTS.has(name);
    const isLater = LATER_STATEMENTS.has(name) || LATER_FUNCTIONS.has(name);
    const keyword: SinclairKeyword = {
      name,
      code,
      kind: OPERATORS.has(name) ? "operator" : isFunction ? "function" : "keyword",
      spaceBefore: isLater || (pastFunctions && /^[A-Z]/.test(name)),
      spaceAfter: /[A-Z$]$/.test(name) && (isLater || !WITHOUT_ARGUMENT.has(name)),
    };
    byCode.set(code, keyword);
    const spellings = byInitial.get(name[0]) ?? [];
    spellings.push({ text: name, keyword });
    if (name in otherSpellings) spellings.push({ text: otherSpellings[name], keyword });
    byInitial.set(name[0], spellings);
  }
  for (const spellings of byInitial.values()) spellings.sort((first, second) => second.text.length - first.text.length);
  return { byCode, byInitial };
}
