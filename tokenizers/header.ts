/** The `# key: value` lines of a listing, which hold what BASIC text cannot. Other `#` lines are comments. */

export interface HeaderEntry {
  value: string;
  lineIndex: number;
}

/** Names the extension of the machine's BASIC that a listing is in. */
export const DIALECT_KEY = "dialect";

export function isHeaderLine(text: string): boolean {
  return text.trimStart().startsWith("#");
}

export function headerLine(key: string, value: string | number): string {
  return `# ${key}: ${value}`;
}

/** Every entry for `key`, in order. */
export function headerEntries(lines: readonly string[], key: string): HeaderEntry[] {
  return lines.flatMap((text, lineIndex) => {
    const match = /^\s*#\s*([a-z-]+):(.*)$/is.exec(text);
    return match?.[1].toLowerCase() === key ? [{ value: match[2].trim(), lineIndex }] : [];
  });
}

export function namesDialect(lines: readonly string[], name: string): boolean {
  return headerEntries(lines, DIALECT_KEY).at(-1)?.value.toLowerCase().replaceAll(" ", "-") === name;
}
