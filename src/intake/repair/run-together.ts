import { leadingNumber } from "../line-text.ts";
import type { Vocabulary } from "./search/vocabulary.ts";

/** Where further lines begin inside a faulty one, because a line break was lost. */
export function lostBreaksIn(text: string, nextNumber: number | null, vocabulary: Vocabulary): number[] {
  let number = leadingNumber(text);
  if (number === null) return [];
  const body = (line: string): string => line.replace(/^\s*\d+/, "").trim();
  const breaks: number[] = [];
  for (const { 0: found, 1: digits, index } of text.matchAll(/"[^"]*"|(?<= )(\d{1,5})(?= [A-Za-z?'])/g)) {
    const start = breaks.at(-1) ?? 0;
    const isInOrder = digits !== undefined && Number(digits) > number && Number(digits) < (nextNumber ?? number + 101);
    if (!isInOrder || vocabulary.isLawful(body(text.slice(start)))) continue;
    const opening = /^ (?:([A-Z]+\$?|[?'])(?![\w=(])|\w+[$%]?[=(])/i.exec(text.slice(index + found.length));
    const isStatement =
      opening &&
      (opening[1] === undefined ||
        [...vocabulary.keywords].some((word) => word.split(" ")[0] === opening[1].toUpperCase()));
    const isJoiningWord = /^(THEN|TO|STEP|ELSE)$/i.test(opening?.[1] ?? "");
    if (!isStatement || isJoiningWord || !vocabulary.isLawful(body(text.slice(start, index)))) continue;
    breaks.push(index);
    number = Number(digits);
  }
  return breaks;
}
