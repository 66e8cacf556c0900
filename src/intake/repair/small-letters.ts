import { sameBytes } from "../../../tokenizers/same-bytes.ts";
import type { Proposal } from "./proposals.ts";
import { isName, type Token } from "./search/token.ts";
import type { Survey } from "./survey.ts";

const STRAY_SHARE = 0.15;

/** A machine that lists keywords or names only in capitals cannot have printed the few small letters in them. */
export function smallLetterRepairs({ tokens, lines, vocabulary }: Survey): Proposal[][] {
  const [small, capital] = ["1 LET a=1", "1 LET A=1"].map((line) => vocabulary.dialect.tokenize([line]).program.bytes);
  const keepsCase = !sameBytes(small, capital);
  const isListedInCapitals = (token: Token): boolean =>
    isName(token) ? !keepsCase : vocabulary.symbols.has(token.symbol) && /^[A-Z]/.test(token.symbol);
  const isSmall = ({ text }: Token): boolean => /[a-z]/.test(text);
  const words = tokens.map((line, index) =>
    line.filter(isListedInCapitals).flatMap((token) => {
      const text = lines[index].text.slice(token.start, token.end);
      return text.toUpperCase() === token.text.toUpperCase() ? [{ ...token, text }] : [];
    }),
  );
  const areStrays = words.flat().filter(isSmall).length <= words.flat().length * STRAY_SHARE;
  return words.map((line) =>
    line
      // A small l is more often a 1 or an I.
      .filter((token) => areStrays && isSmall(token) && !token.text.includes("l"))
      .map(({ start, end, text }) => {
        const edits = [{ start, end, text: text.toUpperCase() }];
        return { start, end, edits, reason: "The listing is otherwise in capitals.", isSure: true };
      }),
  );
}
