import table from "./usage/confusions.json" with { type: "json" };

/**
 * OCR expects words, so what it makes of a character depends on the company: an `l` that stands alone is often read as
 * `1`, and one in a word seldom. A company is an index into this.
 */
export const COMPANIES = ["after a letter", "before a letter", "beside a digit", "alone"] as const;

/** By what was printed, how often in each company. */
type Rates = Map<string, readonly number[]>;

let bySeen: Map<string, Rates> | undefined;

function isLetter(code: number): boolean {
  return (code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a;
}

function isDigit(code: number): boolean {
  return code >= 0x30 && code <= 0x39;
}

export function companyOf(text: string, start: number, end: number): number {
  const [before, after] = [text.charCodeAt(start - 1), text.charCodeAt(end)];
  if (isLetter(before)) return 0;
  if (isLetter(after)) return 1;
  return isDigit(before) || isDigit(after) ? 2 : 3;
}

/** What has been seen as this in scans, itself included. `scripts/repair/count-confusions.ts` writes the table. */
export function countedReadings(seen: string): Rates | undefined {
  if (!bySeen) {
    bySeen = new Map();
    for (const [pair, costs] of Object.entries<string>(table)) {
      const [printed, misread] = pair.split(" ");
      const rates = costs.split(" ").map((cost) => Math.exp(-Number(cost)));
      bySeen.set(misread, (bySeen.get(misread) ?? new Map()).set(printed, rates));
    }
  }
  return bySeen.get(seen);
}
