import { isFault } from "../line-text.ts";
import { isBrokenJump, type ProgramFacts, type Use } from "../program-facts.ts";
import type { Finding } from "./finding.ts";

/** A statement, and those of which the program must have one for it to work. */
const PARTNERS = [
  { statement: "NEXT", partners: ["FOR"], code: "next-without-for" },
  { statement: "RETURN", partners: ["GOSUB", "GO SUB"], code: "return-without-gosub" },
  { statement: "READ", partners: ["DATA"], code: "read-without-data" },
  { statement: "WEND", partners: ["WHILE"], code: "wend-without-while" },
  { statement: "WHILE", partners: ["WEND"], code: "while-without-wend" },
];

export function missingLines(facts: ProgramFacts): Finding[] {
  const numbers = [...facts.numbers].sort((a, b) => a - b);
  return facts.references
    .filter((reference) => isBrokenJump(reference, facts))
    .map(({ line, piece, target }) => {
      const next = numbers.find((number) => number > target);
      const goesOn = next === undefined ? "the program will end here" : `BASIC will go on at line ${next}`;
      const result = facts.dialect.jumpsNeedExactLine ? "this jump will fail" : goesOn;
      return {
        line,
        piece,
        severity: "warning",
        code: "missing-line",
        message: `there is no line ${target}, so ${result}`,
      };
    });
}

/** A remark takes in the next line where a line break has been lost, and nothing else shows it. */
export function linesInRemarks({ lines, dialect }: ProgramFacts): Finding[] {
  return lines.flatMap((line, index): Finding[] => {
    const piece = line.pieces.at(-1);
    if (piece?.kind !== "remark") return [];
    const [after, before] = [line.number ?? 0, lines[index + 1]?.number ?? 0];
    const hidden = Array.from(line.text.slice(piece.start).matchAll(/ (\d+) [A-Z]{2}/g)).find(
      ({ 1: digits, index: at }) => {
        const isInOrder = Number(digits) > after && Number(digits) < before;
        return isInOrder && !dialect.parseLine(line.text.slice(piece.start + at)).problems.some(isFault);
      },
    );
    if (!hidden) return [];
    const message = `the remark ends with what may be line ${hidden[1]}; if so, put back the line break before it`;
    return [
      {
        line,
        piece: { ...piece, start: piece.start + hidden.index + 1 },
        severity: "warning",
        code: "line-in-remark",
        message,
      },
    ];
  });
}

export function unpairedStatements(facts: ProgramFacts): Finding[] {
  // Some dialects have compound keywords, as ON BREAK GOSUB.
  const has = (keyword: string): boolean => [...facts.keywords.keys()].some((name) => name.endsWith(keyword));
  const unpaired = PARTNERS.flatMap(({ statement, partners, code }): Finding[] => {
    const use = facts.keywords.get(statement);
    if (!use || partners.some(has)) return [];
    return [{ ...use, severity: "warning", code, message: `the program has ${statement} but no ${partners[0]}` }];
  });
  return has("FOR") ? [...unpaired, ...unpairedLoops(facts)] : unpaired;
}

function unpairedLoops({ lines, identify }: ProgramFacts): Finding[] {
  const uses = lines.flatMap((line) => line.pieces.map((piece, index) => ({ line, piece, index })));
  const withRole = (role: string): Use[] =>
    uses.filter(({ piece }) => piece.role === role).map(({ line, piece }) => ({ line, piece }));
  const [loops, nexts] = [withRole("loop"), withRole("next")];
  const counterOf = ({ piece }: Use): string => identify(piece.name ?? "");
  const [looped, ended] = [new Set(loops.map(counterOf)), new Set(nexts.map(counterOf))];
  const hasBareNext = uses.some(
    ({ line, piece, index }) =>
      piece.kind === "keyword" && piece.name === "NEXT" && line.pieces[index + 1]?.role !== "next",
  );
  const finding = (use: Use, code: string, missing: string): Finding => {
    const name = use.line.text.slice(use.piece.start, use.piece.end);
    return { ...use, severity: "warning", code, message: `there is no ${missing} ${name} anywhere in the program` };
  };
  return [
    ...nexts.filter((use) => !looped.has(counterOf(use))).map((use) => finding(use, "next-without-for", "FOR")),
    ...loops
      .filter((use) => !hasBareNext && !ended.has(counterOf(use)))
      .map((use) => finding(use, "for-without-next", "NEXT")),
  ];
}
