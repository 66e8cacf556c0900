import { leadingNumber } from "../line-text.ts";
import type { Source } from "../source.ts";
import { traceAt } from "../text/traced.ts";

/** A listing's checksums by line number, which is how they keep to their lines while the text is edited. */
export type CodesByNumber = Readonly<Record<number, string>>;

export function codesByNumber({ listing }: Source): CodesByNumber {
  const { corrected = [], codes = [] } = listing?.trace ?? {};
  return Object.fromEntries(
    corrected.flatMap(({ text, printedIndex }) => {
      const [number, code] = [leadingNumber(text), codes[printedIndex ?? -1]];
      return number === null || !code ? [] : [[number, code.text]];
    }),
  );
}

/** The source as if its lines had been printed with these codes. */
export function withCodes(source: Source, byNumber: CodesByNumber = {}): Source {
  const { listing } = source;
  if (!listing || Object.keys(byNumber).length === 0) return source;
  const codes = listing.trace.printed.map(({ text, offsets }) => {
    const code = byNumber[leadingNumber(text) ?? -1];
    return code === undefined ? undefined : { ...traceAt(code, offsets[0]), position: "before" as const };
  });
  return { ...source, listing: { ...listing, trace: { ...listing.trace, codes } } };
}
