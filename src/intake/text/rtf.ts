import { checkSize, MAX_TEXT_LENGTH } from "../limits.ts";
import { decoderFor } from "./decode.ts";

/** A run of bytes in hexadecimal; a control word and its number; a control symbol; a brace; text. */
const TOKEN = /((?:\\'[\da-f]{2}){1,99})|\\([a-z]{1,32})(-?\d{1,10})? ?|\\([\s\S])|([{}])|([^\\{}\r\n]+)/gi;
/** The groups that are no part of the body, beyond those marked `\*`. */
const HIDDEN = /^(fonttbl|colortbl|stylesheet|info|pict|object|fldinst|footnote|deleted|(header|footer)[lrf]?)$/;
const CHARACTERS = new Map([
  ...["par", "line", "row", "page", "sect", "column", "\n", "\r"].map((word) => [word, "\n"] as const),
  ...Object.entries({ tab: "\t", cell: "\t", emspace: " ", enspace: " ", "~": " ", _: "-", bullet: "•" }),
  ...Object.entries({ lquote: "‘", rquote: "’", ldblquote: "“", rdblquote: "”", endash: "–", emdash: "—" }),
  ...Object.entries({ "\\": "\\", "{": "{", "}": "}" }),
]);

export function isRtf(bytes: Uint8Array): boolean {
  return String.fromCharCode(...bytes.subarray(0, 5)) === "{\\rtf";
}

/** The body's text, a row for each paragraph. */
export async function textOfRtf(bytes: Uint8Array, file: string): Promise<string> {
  const declared = /\\ansicpg(125\d|437|85[02])\b/.exec(String.fromCharCode(...bytes.subarray(0, 200)))?.[1];
  const decode = await decoderFor(`cp${declared ?? 1252}`);
  const outer: (typeof group)[] = [];
  let group = { isHidden: false, fallbackLength: 1 };
  /** After `\u` come this many characters for readers that lack Unicode. */
  let toSkip = 0;
  let text = "";
  const put = (characters: string): void => {
    if (!group.isHidden) text += characters.slice(toSkip);
    toSkip = Math.max(0, toSkip - characters.length);
    checkSize(`${file}: the document's text is over`, text.length, MAX_TEXT_LENGTH);
  };
  for (const [, hex, word, number, symbol, brace, plain] of decode(bytes).matchAll(TOKEN)) {
    if (brace) toSkip = 0;
    if (brace === "{") outer.push(group);
    else if (brace) group = outer.pop() ?? group;
    else if (hex) put(decode(Uint8Array.from(hex.split("\\'").slice(1), (pair) => Number.parseInt(pair, 16))));
    else if (symbol === "*" || (HIDDEN.test(word) && number !== "0")) group = { ...group, isHidden: true };
    else if (word === "uc") group = { ...group, fallbackLength: Number(number ?? 1) };
    else if (word === "u") {
      put(String.fromCharCode(Number(number)));
      toSkip = group.fallbackLength;
    } else put(plain ?? CHARACTERS.get(word ?? symbol) ?? "");
  }
  return text.replaceAll("\t\n", "\n");
}
