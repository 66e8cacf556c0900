/** Values and keys as a script writes them. */

export function quoted(text: string): string {
  const escaped = text
    .replace(/["\\]/g, "\\$&")
    .replaceAll("\n", "\\n")
    .replace(/\p{Cc}/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, "0")}`);
  return `"${escaped}"`;
}

export function writtenValue(value: number | string): string {
  return typeof value === "string" ? quoted(value) : `${value}`;
}

export function writtenChord(keys: readonly string[]): string {
  return keys.map((key) => (/^\w+$/.test(key) ? key : quoted(key))).join("+");
}
