const EXCERPT_LENGTH = 40;

export function wordList(words: readonly string[], conjunction: "and" | "or"): string {
  return words.length > 1 ? `${words.slice(0, -1).join(", ")} ${conjunction} ${words.at(-1)}` : words.join("");
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function asSentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1).replace(/\.?$/, ".");
}

/** The start of a user's text, made safe for a terminal. */
export function excerpt(text: string): string {
  const trimmed = text.trim();
  const start = trimmed.slice(0, EXCERPT_LENGTH).replace(/\p{Cc}/gu, "?");
  return trimmed.length > EXCERPT_LENGTH ? `${start}...` : start;
}
