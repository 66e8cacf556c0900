/** The CPC's character set against Unicode. */

export const SPACE = 0x20;
export const QUOTE = 0x22;
export const DELETE = 0x7f;
export const FIRST_HIGH = 0x80;
const CONTROL_PICTURES = 0x2400;
const NONE = "\ufffd";

/** Codes &80 to &FF, sixteen a row; U+FFFD where common fonts have no such shape. */
const HIGH_CHARACTERS = [
  "�▘▝▀▖▌▞▛▗▚▐▜▄▙▟█",
  "·╵╶└╷│┌├╴┘─┴┐┤┬┼",
  "ˆ´¨£©¶§�¼½¾±÷¬¿¡",
  "αβγδεθλμπσφψχωΣΩ",
  "�����������╳╱╲�▒",
  "▔▕▁▏◤◥◢◣��������",
  "☺☹♣♦♥♠○●□■♂♀♩♪☼�",
  "⭡⭣⭠⭢▲▼▶◀������⭥⭤",
].join("");

/** Other ways of writing a character. The CPC draws its power sign, &5E, as an arrow. */
const LOOK_ALIKES = new Map([
  ["↑", 0x5e],
  ["␡", DELETE],
  ["µ", 0xb7],
  ["↓", 0xf1],
  ["←", 0xf2],
  ["→", 0xf3],
]);

/** The Unicode character for a code, or `null` for a control code or a shape that Unicode lacks. */
export function characterOf(code: number): string | null {
  if (code < SPACE || code === DELETE) return null;
  if (code < FIRST_HIGH) return String.fromCharCode(code);
  const character = HIGH_CHARACTERS[code - FIRST_HIGH];
  return character === NONE ? null : character;
}

/** The code for a character, a raw control character or its Unicode picture; `null` if the CPC has none. */
export function codeOf(character: string): number | null {
  const point = character.charCodeAt(0);
  if (point < FIRST_HIGH) return point;
  if (point >= CONTROL_PICTURES && point <= CONTROL_PICTURES + SPACE) return point - CONTROL_PICTURES;
  const index = character === NONE ? -1 : HIGH_CHARACTERS.indexOf(character);
  return index >= 0 ? FIRST_HIGH + index : (LOOK_ALIKES.get(character) ?? null);
}

/** Unicode's picture of a control code; `null` for any other code. */
export function pictureOf(code: number): string | null {
  return code < SPACE ? String.fromCharCode(CONTROL_PICTURES + code) : null;
}
