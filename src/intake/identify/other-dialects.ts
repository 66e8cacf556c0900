import { TURBO_NAME, TURBO_TITLE } from "../../../tokenizers/atari/turbo-tokens.ts";
import type { ListingProblem } from "../../../tokenizers/dialect.ts";
import { DIALECT_KEY, headerLine } from "../../../tokenizers/header.ts";

export interface OtherDialect {
  title: string;
  /** Of the machines here that it runs on, if any. */
  family?: string;
  /** What only it, or it and its near kin, would write. */
  signs: RegExp;
}

const START = String.raw`(?<=^\s{0,9}\d{0,5} {0,9}|: {0,3}|THEN |ELSE )`;
const signs = (statements: string, anywhere = "(?!)"): RegExp =>
  new RegExp(`${START}(${statements})(?![A-Z$%]| ?=)|${anywhere}`, "gi");

const STRUCTURED: OtherDialect = {
  title: "a structured BASIC or a compiler",
  signs: signs(
    "END ?(IF|SUB|FUNCTION|WHILE|PROC|ASM)|ELSEIF|DEF ?PROC|EXIT (DO|FOR|WHILE)|(DO|LOOP) (WHILE|UNTIL)",
    String.raw`^#(include|define|pragma|require)\b`,
  ),
};
const DIALECTS: readonly OtherDialect[] = [
  {
    title: TURBO_TITLE,
    family: "atari",
    signs: signs(
      String.raw`DPOKE|EXEC [A-Z]\w*|PROC [A-Z]\w*|BPUT|BGET|FCOLOR|FILLTO|DSOUND|-MOVE|GO ?#|--`,
      String.raw`\bDPEEK(?=\()|(?<=[#=,(+-])%[0-3]\b`,
    ),
  },
  {
    title: "Boriel's ZX BASIC",
    family: "spectrum",
    signs: signs("END ASM", String.raw`\bAS (U?BYTE|UINTEGER|ULONG|FIXED)\b|\bFASTCALL\b`),
  },
  {
    title: "BBC BASIC",
    signs: signs(String.raw`DEF ?PROC\w+|PROC(?!EDURE)[a-z_]\w+|VDU|GCOL|COLOUR|ENVELOPE|OSCLI|\*FX`),
  },
  {
    title: "Commodore BASIC",
    signs: signs(String.raw`SYS ?\d+|GET ?[A-Z]\w?\$|POKE ?(5328[01]|3687[89]|54296)`, String.raw`\bTI\$`),
  },
  { title: "Applesoft BASIC", signs: signs("HOME|[HV]TAB|HGR2?|HPLOT|HCOLOR(?= ?=)|[HV]LIN|PR#") },
  { title: "TI BASIC", signs: signs("CALL (CLEAR|[HVG]?CHAR|SCREEN|SOUND|KEY|COLOR|SPRITE|JOYST)") },
  { title: "the Oric's BASIC", signs: signs("HIRES|LORES|CURSET|CURMOV|DOKE|ZAP|PING|EXPLODE") },
  {
    title: "the QL's SuperBASIC",
    signs: signs("DEFINE (PROCEDURE|FUNCTION)|END (DEFINE|REPEAT|FOR|SELECT)|SELECT ON"),
  },
  {
    title: "a Microsoft BASIC, as on the Dragon, the TRS-80, an MSX or a PC",
    signs: signs(String.raw`PRINT ?@|PMODE|PCLS|PCLEAR|PSET|PRESET|VPOKE|PUT SPRITE|KEY OFF|DEF SEG|SCREEN \d+`),
  },
  STRUCTURED,
];
/** Below this share of the faulty lines, one odd word is more likely a misprint. */
const LEAST_SHARE = 0.2;

interface Sign {
  lineIndex: number;
  start: number;
  word: string;
}

/** The BASIC that a listing is in, if no machine here has it. Only faulty lines are asked. */
export function otherDialectOf(
  lines: readonly string[],
  isFaulty: (lineIndex: number) => boolean,
  family?: string,
): (OtherDialect & Sign) | undefined {
  const faulty = [...lines.keys()].filter((index) => /^#\w/.test(lines[index]) || isFaulty(index));
  const code = faulty.map((index) =>
    lines[index].replace(/"[^"]*"|(\b(REM|DATA)\b|'|^\s*[#;] ).*/gi, (text) => " ".repeat(text.length)),
  );
  const found = DIALECTS.map((dialect) => {
    const seen = code.flatMap((text, at) =>
      Array.from(text.matchAll(dialect.signs), (it) => ({ lineIndex: faulty[at], start: it.index, word: it[0] })),
    );
    const kinds = new Set(seen.map(({ word }) => word.toUpperCase())).size;
    const isTelling = kinds > 1 || seen.length >= faulty.length * LEAST_SHARE || dialect === STRUCTURED;
    return { dialect, sign: seen[0], strength: isTelling ? kinds : 0 };
  }).filter(({ strength }) => strength > 0);
  const named = found.filter(({ dialect }) => dialect !== STRUCTURED).sort((a, b) => b.strength - a.strength);
  const [best] = [...named, ...found];
  if (!best) return undefined;
  const usual = best.dialect === STRUCTURED && DIALECTS.find((dialect) => family && dialect.family === family);
  const title = usual ? `${best.dialect.title}, such as ${usual.title}` : best.dialect.title;
  return { ...best.dialect, ...best.sign, title };
}

/** Statements that are lawful here, but that mean something only on another computer. */
const HABITS: readonly (readonly [computer: string, sign: RegExp])[] = [
  ["Commodore 64", /POKE ?(5328[01]|54296) ?,|PEEK ?\(5632[01]\)/i],
  ["VIC-20", /POKE ?3687[89] ?,/i],
  ["Apple II", /CALL ?-(936|151|868|958)\b|(PEEK ?\(|POKE) ?-16[23]\d\d\b/i],
];

/** A note for a listing that is sound here, and yet has another computer's best-known addresses. */
export function otherComputersAddress(lines: readonly string[]): string | undefined {
  const code = lines.map((line) => line.replace(/"[^"]*"|\bREM\b.*/gi, "")).join("\n");
  const [computer, sign] = HABITS.find(([, it]) => it.test(code)) ?? [];
  const address = sign?.exec(code)?.[0].match(/-?\d+/)?.[0];
  return address && `The address ${address} suggests that it is for the ${computer}, which typein does not have.`;
}

/** It is worth asking only of a listing with faults, of which this is then the real cause. */
export function otherDialectProblem(
  lines: readonly string[],
  isFaulty: (lineIndex: number) => boolean,
  family?: string,
): ListingProblem | null {
  const other = otherDialectOf(lines, isFaulty, family);
  if (!other) return null;
  const { word, title, start, lineIndex } = other;
  const advice = title.endsWith(TURBO_TITLE)
    ? `; to read it as that, start it with "${headerLine(DIALECT_KEY, TURBO_NAME)}"; --with gives the disk that runs it`
    : "";
  const message = `${word} belongs to ${title}: this listing is for another dialect${advice}`;
  return { start, end: start + word.length, lineIndex, severity: "error", code: "other-dialect", message };
}
