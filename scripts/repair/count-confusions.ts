/** `tsx scripts/repair/count-confusions.ts FOLDER` counts what each character was read as in the tuning scans there. */
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { usualReadings } from "../../src/intake/repair/confusions.ts";
import { COMPANIES, companyOf } from "../../src/intake/repair/counted-confusions.ts";
import { Tallies } from "../../src/intake/repair/search/tally.ts";
import { align } from "./align.ts";

/** A mistake that fewer fonts show is one face's oddity, which a scan in that face soon teaches. */
const LEAST_FONTS = 2;
/** A line with more of its characters wrong cannot be aligned with any confidence. */
const MOST_WRONG = 0.3;
/** How many characters in one company weigh as much as the rate in all. */
const STRENGTH = 6;
/** The first alignment is by likeness, and each later one by the counts of the last. */
const ROUNDS = 3;
const UNKNOWN = { lost: 9, extra: 11, other: 9, doubled: 9.5, twoForOne: 15 };

const [folder] = process.argv.slice(2);
const pages = readdirSync(folder)
  .filter((name) => name.endsWith(".scan.txt"))
  .map((name) => {
    const [scan, truth] = [name, name.replace(".scan.", ".true.")].map((file) =>
      readFileSync(join(folder, file), "utf8").replace(/[“”]/g, '"').replace(/[‘’]/g, "'").trimEnd().split("\n"),
    );
    return { font: name.split(".")[2], scan, truth };
  });

/** Whether the grammar has a say over each character of a true line. */
function codeIn(line: string): boolean[] {
  const remark = line.replace(/"[^"]*"?/g, ({ length }) => "s".repeat(length)).search(/(?<=REM|(^\d+|:) *')/);
  let isInString = false;
  return Array.from(line, (character, offset) => {
    if (character === '"') isInString = !isInString;
    return (remark < 0 || offset < remark) && (character === '"' || !isInString);
  });
}

function costByLikeness(seen: string, printed: string): number {
  if (seen === "" || printed === "") return seen === "" ? UNKNOWN.lost : UNKNOWN.extra;
  const unknown = seen.length === 1 ? UNKNOWN.other : seen.includes(printed) ? UNKNOWN.doubled : UNKNOWN.twoForOne;
  return Math.min(unknown, usualReadings(seen).get(printed) ?? unknown);
}

/** By the printed character, and by that with its company, what was seen; and the fonts that show each pair. */
function countAll(last: Tallies): { weights: Tallies; fonts: Tallies } {
  const [weights, fonts] = [new Tallies(), new Tallies()];
  const costs = new Map<string, number>();
  const costOf = (seen: string, printed: string): number => {
    const key = `${printed} ${seen}`;
    const cost =
      costs.get(key) ?? Math.min(costByLikeness(seen, printed), -Math.log(last.of(printed).chance(seen, 0, 1)));
    costs.set(key, cost);
    return cost;
  };
  for (const { font, scan, truth } of pages) {
    const own = new Tallies();
    for (const [index, line] of truth.entries()) {
      const isCode = codeIn(line);
      const pairs = align(line, scan[index], costOf)
        .filter(({ offset, printed }) => isCode[offset] && printed !== "")
        .map((pairing) => ({ ...pairing, seen: scan[index].slice(pairing.start, pairing.end) }));
      if (pairs.filter(({ seen, printed }) => seen !== printed).length > pairs.length * MOST_WRONG) continue;
      for (const { seen, printed, start, end } of pairs) {
        for (const context of [printed, printed + companyOf(scan[index], start, end)]) own.of(context).add(seen, 1);
        fonts.of(`${printed} ${seen}`).add(font, 1);
      }
    }
    // One page makes one mistake again and again, so it does not count in proportion.
    for (const [context, { total, counts }] of own.contexts) {
      for (const [seen, count] of counts) weights.of(context).add(seen, count / Math.sqrt(total));
    }
  }
  return { weights, fonts };
}

let counts = { weights: new Tallies(), fonts: new Tallies() };
for (let round = 0; round < ROUNDS; round++) counts = countAll(counts.weights);
const { weights, fonts } = counts;
const rows = [...fonts.contexts].flatMap(([pair, users]) => {
  const [printed, seen] = pair.split(" ");
  if (users.counts.size < LEAST_FONTS || seen === "") return [];
  const anywhere = weights.of(printed).chance(seen, seen === printed ? 1 : 0, STRENGTH);
  const rates = COMPANIES.map((_, company) => weights.of(printed + company).chance(seen, anywhere, STRENGTH));
  return [[pair, rates.map((rate) => Math.abs(Math.log(rate)).toFixed(1)).join(" ")]];
});
writeFileSync(
  "src/intake/repair/usage/confusions.json",
  `${JSON.stringify(Object.fromEntries(rows.sort()), null, 2)}\n`,
);
