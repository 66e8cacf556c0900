import type { Dialect } from "../../../tokenizers/dialect.ts";
import { type Reading, UNKNOWN_CHARACTER } from "../../reader/page.ts";
import { MARGIN_MARK } from "../../reader/recogniser/cells.ts";
import type { Alternative } from "../rows/row.ts";

/** Characters that have names, for a dialect that knows them. */
const NAMES: Record<string, string> = {
  "▒": "GREY",
  "\u{1fb8e}": "GREY TOP",
  "\u{1fb8f}": "GREY BOTTOM",
  '"': "QUOTE",
};

const SWITCH = ["{INVERSE 1}", "{INVERSE 0}"] as const;

/** Writes what the reader saw as a dialect's listings write it. */
export class Spelling {
  private readonly special: Set<string>;
  /** What stands before and after inverse characters, if the machine has any. */
  private readonly inverse: readonly [open: string, close: string] | undefined;

  constructor({ specialCharacters, keywords }: Dialect) {
    this.special = new Set(specialCharacters.map(({ text }) => text));
    const example = specialCharacters.find(({ description }) => /^inverse.* A(,|$)/i.test(description));
    if (example) this.inverse = [example.text.slice(0, -"A}".length), "}"];
    else if (keywords.some(({ name }) => name === "INVERSE")) this.inverse = SWITCH;
  }

  /** Readings that come to the same text are one. */
  alternatives(readings: readonly Reading[]): Alternative[] {
    const totals = new Map<string, number>();
    for (const reading of readings) {
      const text = this.textOf(reading);
      totals.set(text, (totals.get(text) ?? 0) + reading.probability);
    }
    return [...totals]
      .map(([text, probability]) => ({ text, probability }))
      .sort((a, b) => b.probability - a.probability);
  }

  /** Makes one escape of each run of inverse characters. There is still one text for each cell. */
  runTogether(cells: readonly string[]): string[] {
    if (this.inverse === undefined) return [...cells];
    const [open, close] = this.inverse;
    // Where inverse is switched on and off, a solid block between inverse words is their space.
    const isSpace = (at: number): boolean =>
      open === SWITCH[0] &&
      [cells.slice(0, at).reverse(), cells.slice(at)].every((side) => side.find((it) => it !== "█")?.startsWith(open));
    const texts = cells.map((text, at) => (text === "█" && isSpace(at) ? `${open} ${close}` : text));
    const isInverse = texts.map((text) => text.startsWith(open));
    return texts.map((text, at) =>
      isInverse[at]
        ? text.slice(isInverse[at - 1] ? open.length : 0, isInverse[at + 1] ? -close.length : undefined)
        : text,
    );
  }

  private textOf({ text, isInverse }: Reading): string {
    if (text === MARGIN_MARK) return UNKNOWN_CHARACTER;
    const named = `{${isInverse ? "INVERSE " : ""}${NAMES[text]}}`;
    if (this.special.has(named) && (isInverse || text !== '"')) return named;
    if (text === "π") return "PI";
    const plain = text === "↑" && !this.special.has("{UP}") ? "^" : text;
    return isInverse && this.inverse !== undefined ? this.inverse.join(plain) : plain;
  }
}
