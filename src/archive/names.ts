import type { Exhibit } from "../exhibits/exhibit.ts";
import type { Description } from "./item.ts";

const LONGEST_NAME = 64;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

/** Letters, digits, `.`, `_` and `-`, starting with a letter or digit: safe in any path, URL, manifest or catalogue. */
export function safeName(text: string): string {
  const name = text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/[^\w.-]+|\.{2,}/g, "-")
    .slice(-LONGEST_NAME)
    .replace(/^[._-]+|[._-]+$/g, "");
  return WINDOWS_DEVICE.test(name) ? `file-${name}` : name || "unnamed";
}

export function baseName(origin: string): string {
  return origin.slice(origin.lastIndexOf("/") + 1);
}

/** Where an item keeps its source, under a name that its record does not have. */
export function sourcePathOf(origin: string): string {
  const name = safeName(baseName(origin));
  return `source/${name.toLowerCase() === "item.json" ? `original-${name}` : name}`;
}

/** Valid as an Internet Archive identifier. `digest` covers the path and the content, so no item replaces another. */
export function itemId(origin: string, digest: string): string {
  return `${safeName(baseName(origin)).toLowerCase()}-${digest.slice(0, 12)}`;
}

/** From the exhibit's citation, or else from a file name, which may follow TOSEC: `Title, The (date)(publisher)`. */
export function describe(origin: string, exhibit?: Exhibit): Description {
  if (exhibit) {
    const { author = null, date } = exhibit.citation;
    return { title: exhibit.title, creator: author, date: date?.match(/\d{4}(-\d\d){0,2}/)?.[0] ?? null };
  }
  const stem = baseName(origin).replace(/(?<=.)\.\w+$/, "");
  const tosec = /^(.+?) \(((?:19|20)[\dx]{2}(?:-[\dx]{2}){0,2})\)\(([^)]*)\)/.exec(stem);
  if (!tosec) return { title: stem, creator: null, date: null };
  const [, title, date, publisher] = tosec;
  return {
    title: title.replace(/^(.*), (The|A|An|Le|La|Les|El|Der|Die|Das)$/, "$2 $1"),
    creator: publisher === "-" ? null : publisher,
    date: date.includes("x") ? null : date,
  };
}
