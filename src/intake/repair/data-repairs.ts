import type { LineEdit, Survey } from "./survey.ts";

const LIKE_A_DIGIT = 2;
const SHARE_OF_ITS_KIND = 0.7;

/** Letters among the digits of DATA that is otherwise all decimal, or all hexadecimal. */
export function repairData(survey: Survey): void {
  const edits = survey.facts.lines.flatMap((line) => {
    const items = line.pieces
      .filter(({ kind }) => kind === "data")
      .flatMap(({ start, end }) =>
        Array.from(line.text.slice(start, end).matchAll(/[^,\s]+(?: +[^,\s]+)*/g), (match) => ({
          seen: match[0],
          start: start + match.index,
        })),
      );
    const share = (pattern: RegExp): number => items.filter(({ seen }) => pattern.test(seen)).length / items.length;
    const isHexadecimal = share(/^&?[\dA-F]{2}$/i) >= SHARE_OF_ITS_KIND && share(/^&?(\d[A-F]|[A-F][\dA-F])$/i) > 0.15;
    if (!isHexadecimal && share(/^-?[\d.]+$/) < SHARE_OF_ITS_KIND) return [];
    return items.flatMap(({ seen, start }): LineEdit[] => {
      if (/^&?[\dA-F]+$/i.test(seen) || /^[-+]?[\d.]+(E[-+]?\d+)?$/.test(seen)) return [];
      const [, sign, body] = /^([-&]?)(.*)$/s.exec(seen) ?? [];
      const text = isHexadecimal ? asHexadecimal(body, survey) : asDecimal(body, survey);
      const reason = `The line's other items are ${isHexadecimal ? "hexadecimal" : "numbers"}.`;
      return text ? [{ lineIndex: line.lineIndex, start, end: start + seen.length, text: sign + text, reason }] : [];
    });
  });
  survey.applyEdits(edits);
}

function asDecimal(seen: string, { confusions }: Survey): string | undefined {
  const [best] = confusions.asDigits(seen).filter(({ digits }) => !/^0\d/.test(digits));
  const isLikely =
    best &&
    best.cost <= LIKE_A_DIGIT * seen.replace(/\d/g, "").length &&
    (/[\d\W]/.test(seen) || best.cost <= seen.length);
  return isLikely && !seen.includes(" ") ? best.digits : undefined;
}

function asHexadecimal(seen: string, { confusions }: Survey): string | undefined {
  const digits = [...seen].map((character) => {
    const [best] = /[\dA-F]/i.test(character) ? [{ digits: character, cost: 0 }] : confusions.asDigits(character);
    return best && best.cost <= LIKE_A_DIGIT ? best.digits : undefined;
  });
  return seen.length === 2 && digits.every(Boolean) ? digits.join("") : undefined;
}
