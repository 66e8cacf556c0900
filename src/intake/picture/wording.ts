import { wordList } from "../wording.ts";
import type { Doubt } from "./reading.ts";

export function pagesNamed(pages: readonly number[]): string {
  return `${pages.length === 1 ? "page" : "pages"} ${wordList(pages.map(String), "and")}`;
}

export function describeDoubt({ start, end, reason, alternatives, page, box }: Doubt, text: string): string {
  const quoted = (reading: string): string => (reading === "" ? "nothing" : `"${reading}"`);
  const others = alternatives.length > 0 ? `, and may be ${wordList(alternatives.map(quoted), "or")}` : "";
  return `${quoted(text.slice(start, end))} on page ${page} at ${box.x},${box.y} is unsure${others}: ${reason}`;
}
