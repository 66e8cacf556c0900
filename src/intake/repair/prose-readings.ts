import { type CellReading, costOfReading } from "./cell-lattice.ts";

type Kind = "capital" | "small" | "digit" | "space" | "mark" | "rare";

/** The cost of each kind of character straight after each other kind, in a string, a remark or DATA. */
const AFTER: Readonly<Record<Kind, Readonly<Record<Kind, number>>>> = {
  capital: { capital: 0, small: 1, digit: 3.5, space: 0, mark: 1.5, rare: 4 },
  small: { capital: 4, small: 0, digit: 3.5, space: 0, mark: 1.5, rare: 4 },
  digit: { capital: 3, small: 3.5, digit: 0, space: 0, mark: 0.5, rare: 4 },
  space: { capital: 0, small: 0, digit: 0.5, space: 0, mark: 1, rare: 2 },
  mark: { capital: 1, small: 1, digit: 0.5, space: 0, mark: 1, rare: 2 },
  rare: { capital: 2, small: 2, digit: 2, space: 0, mark: 2, rare: 0 },
};
/** Of a small letter where all the other letters are capitals. */
const STRAY_SMALL = 3;

/** The pairs of consonants that are common in English words, and the cost of any other. */
const CLUSTERS = new Set(
  (
    "BB BL BR CC CH CK CL CR CT DD DG DL DR DS FF FL FR FT GG GH GL GN GR GS HR HT KS LD LF LK LL LM LP LS LT MB MM MP MS NC ND " +
    "NF NG NK NL NN NP NS NT NV PH PL PP PR PS PT RB RC RD RF RG RK RL RM RN RP RR RS RT RV SC SH SK SL SM SN SP SQ SS ST SW " +
    "TC TH TL TR TS TT TW WH WL WN WR WS XP XT ZZ"
  ).split(" "),
);
const SPELLING = { oddCluster: 2, noVowel: 1.5 };

/** Of a letter between two others, by whether they can be said. */
function costOfSpelling(three: string): number {
  const letters = three.toUpperCase();
  const isOdd = (pair: string): boolean => /^[^AEIOUY\W\d]{2}$|^Y[^AEIOUS\W\d]$/.test(pair) && !CLUSTERS.has(pair);
  const odd = [letters.slice(0, 2), letters.slice(1)].filter(isOdd).length;
  return (
    odd * SPELLING.oddCluster +
    (/^[^AEIOUY\d]{3}$/.test(letters) && /^.[A-Z]/.test(letters) && /[A-Z]{2}/.test(letters) ? SPELLING.noVowel : 0)
  );
}

function kindOf(character: string): Kind {
  if (/^[A-Z]/.test(character)) return "capital";
  if (/^[a-z]/.test(character)) return "small";
  if (/^\d/.test(character)) return "digit";
  return /^[ "]?$/.test(character) ? "space" : /^[.,:;!?'()*=+/<>$%#-]/.test(character) ? "mark" : "rare";
}

/**
 * A cell's readings by their cost, cheapest first, where no grammar holds. `before` and `after` are the text around it,
 * in which letters keep company with letters and digits with digits.
 */
export function rankedInProse(
  readings: readonly CellReading[],
  before: string,
  after: string,
): { text: string; cost: number }[] {
  const [left, right] = [kindOf(before.at(-1) ?? ""), kindOf(after[0] ?? "")];
  const isInCapitals = !/[a-km-z]/.test(before + after) && /[A-Z].*[A-Z]/.test(before + after);
  const costOf = (text: string): number => {
    if (text === "") return AFTER[left][right];
    const kind = kindOf(text);
    const isRepeat = text === before.at(-1) || text === after[0];
    return (
      (AFTER[left][kind] + AFTER[kind][right]) * (isRepeat ? 0.5 : 1) +
      costOfSpelling(`${before.at(-1) ?? " "}${text}${after[0] ?? " "}`) +
      (isInCapitals && kind === "small" ? STRAY_SMALL : 0)
    );
  };
  // A quote would end the string, which is for the search to decide.
  return readings
    .filter(({ text }, index) => index === 0 || text !== '"')
    .map((reading) => ({ text: reading.text, cost: costOfReading(readings, reading) + costOf(reading.text) }))
    .sort((a, b) => a.cost - b.cost);
}
