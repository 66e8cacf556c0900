/** The library's messages are written for the command line. In the page, a button stands for the flag. */

export interface Reworded {
  text: string;
  /** The flag whose advice was taken out, and the word after it. */
  flag?: string;
  value?: string;
}

const FLAG =
  /(?:^|[ "])--(boot|catalogue|encoding|file|fix-bugs|machine|no-errata|notation|pages|ram|region|rows|salvage|together|with)\b(?: (\w+))?/;
/** Advice is the last clause of its sentence, after one of these. */
const ADVICE_START = /; |: (?=supply|choose|--)|, (?=which --|and more that --|or its place)/g;
const SENTENCE_END = /(?<=\.) (?=[A-Z])|\n/;

/** A diagnostic as a compiler would print it. */
const DIAGNOSTIC = /^(.*?):(\d+):\d+: error: (.*) \[[a-z-]+\]$/gm;

function withoutPlaces(message: string): string {
  return message.replace(DIAGNOSTIC, (_, file: string, row: string, cause: string) =>
    cause.startsWith("line ") ? `${file}, ${cause}` : `${file}, row ${row}: ${cause}`,
  );
}

function reworded(sentence: string): Reworded {
  const found = FLAG.exec(sentence);
  if (!found) return { text: sentence };
  const [, flag, value] = found;
  const start = [...sentence.matchAll(ADVICE_START)].findLast(({ index }) => index <= found.index)?.index;
  // Anything else is the user's own text, or an option that the page lacks.
  if (start === undefined) return found.index === 0 ? { text: "", flag } : { text: sentence };
  const next = sentence.indexOf("; ", found.index);
  const rest = next < 0 ? (sentence.endsWith(".") ? "." : "") : sentence.slice(next);
  return { text: reworded(sentence.slice(0, start) + rest).text, flag, value };
}

/** For a clause that the command line would print after a file's name. */
export function asSentence(clause: string): string {
  return clause.replace(/^[a-z]+(?=[ ,])/, (word) => word[0].toUpperCase() + word.slice(1)).replace(/[^.?!]$/, "$&.");
}

export function inPageWords(message: string): Reworded {
  const parts = withoutPlaces(message)
    .split(new RegExp(`(${SENTENCE_END.source})`))
    .map(reworded);
  const text = parts.map((part) => part.text).join("");
  return { ...parts.find(({ flag }) => flag), text };
}
