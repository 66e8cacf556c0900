/** Text that remembers where each of its characters stood in the file, through any cutting, joining and replacing. */
export interface Traced {
  text: string;
  /** For each UTF-16 unit, and once more for the end, an offset into the file's decoded text. */
  offsets: Uint32Array;
}

/** In the file as it came, from 1. */
export interface Place {
  /** Where that is not the listing's own, as for a line that was laid over it. */
  file?: string;
  line: number;
  column: number;
}

export type Locator = (offset: number) => Place;

export const LINE_BREAK = /\r\n|\r|\n/g;

export function traceWhole(text: string): Traced {
  return { text, offsets: new Uint32Array(text.length + 1).map((_, index) => index) };
}

/** New text, all of which is blamed on one place. */
export function traceAt(text: string, offset: number): Traced {
  return { text, offsets: new Uint32Array(text.length + 1).fill(offset) };
}

export function offsetIn({ text, offsets }: Traced, index: number): number {
  return offsets[Math.max(0, Math.min(index, text.length))];
}

export function slice({ text, offsets }: Traced, start: number, end: number = text.length): Traced {
  return { text: text.slice(start, end), offsets: offsets.subarray(start, end + 1) };
}

export function indentOf(text: string): number {
  return text.length - text.trimStart().length;
}

export function concat(parts: readonly Traced[]): Traced {
  const text = parts.map((part) => part.text).join("");
  const offsets = new Uint32Array(text.length + 1);
  let filled = 0;
  for (const part of parts) {
    offsets.set(part.offsets, filled);
    filled += part.text.length;
  }
  return { text, offsets };
}

export interface Edit {
  start: number;
  end: number;
  text: string;
}

/** `edits` are in order and do not overlap. */
export function applyEdits(source: Traced, edits: readonly Edit[]): Traced {
  if (edits.length === 0) return source;
  const text = editText(source.text, edits);
  const offsets = new Uint32Array(text.length + 1);
  let read = 0;
  let written = 0;
  for (const edit of edits) {
    while (read < edit.start) offsets[written++] = source.offsets[read++];
    for (let index = 0; index < edit.text.length; index++) {
      offsets[written++] = source.offsets[Math.max(edit.start, Math.min(edit.start + index, edit.end - 1))];
    }
    read = edit.end;
  }
  offsets.set(source.offsets.subarray(read), written);
  return { text, offsets };
}

export function editText(text: string, edits: readonly Edit[]): string {
  let result = "";
  let read = 0;
  for (const edit of edits) {
    result += text.slice(read, edit.start) + edit.text;
    read = edit.end;
  }
  return result + text.slice(read);
}

/** One edit for each match of a global `pattern`. */
export function editsFor(text: string, pattern: RegExp, replacement: (match: string) => string): Edit[] {
  return Array.from(text.matchAll(pattern), ({ 0: match, index }) => ({
    start: index,
    end: index + match.length,
    text: replacement(match),
  }));
}

export function splitRows(source: Traced, limit: number = Number.POSITIVE_INFINITY): Traced[] {
  const rows: Traced[] = [];
  let start = 0;
  for (const { 0: match, index } of source.text.matchAll(LINE_BREAK)) {
    if (rows.length >= limit) return rows;
    rows.push(slice(source, start, index));
    start = index + match.length;
  }
  return [...rows, slice(source, start)];
}

export function locatorFor(fileText: string): Locator {
  const starts = [0];
  for (const { 0: match, index } of fileText.matchAll(LINE_BREAK)) starts.push(index + match.length);
  return (offset) => {
    let low = 0;
    let high = starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (starts[middle] <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - starts[low] + 1 };
  };
}
