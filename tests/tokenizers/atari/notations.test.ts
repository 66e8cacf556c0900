import { expect, it } from "vitest";
import { atariBasic } from "../../../tokenizers/atari/dialect.ts";
import { splitSaveFile } from "../../../tokenizers/atari/save-file.ts";
import { build } from "./listings.ts";

const stored = (text: string, notation?: string) => [
  ...splitSaveFile(build([`10 ? "${text}"`], notation)).lines[0].body.subarray(4, -1),
];

it.each([
  ["typein", "{CLEAR}{3 LEFT}{bell}", [125, 30, 30, 30, 253]],
  ["typein", "{BACK S}{DEL LINE}{ESC CTRL-CLEAR}{CTRL-A}{CTRL-,}{CTRL--}", [126, 156, 125, 1, 0, 28]],
  ["typein", "♥┌♠█{inv:A ♥}{$22}{2 SPACES}", [0, 17, 123, 160, 193, 160, 128, 34, 32, 32]],
  ["typein", "{A}}", [123, 65, 125, 125]],
  ["braces", "{A}{2 R}{,}{.}{<B>}", [1, 18, 18, 0, 96, 130]],
  ["printed", "{UP}", [123, 85, 80, 125]],
  ["unicode", "\ue0c1\u{1fb87}🅱é", [193, 2, 194, 20]],
])("reads %s: %s", (notation, text, codes) => {
  expect(stored(text, notation)).toEqual(codes);
});

it("reads every special character as its code", () => {
  expect(atariBasic.specialCharacters).toHaveLength(128 + 32 + 5);
  for (const { text, code } of atariBasic.specialCharacters) expect(stored(text), text).toEqual([code]);
});

it("says so when it takes a reading that changes the bytes", () => {
  expect(atariBasic.detectNotation(['10 ? "{CLEAR}"'])).toEqual({ notation: "typein" });
  expect(atariBasic.detectNotation(['10 ? "{A}"'])).toEqual({
    notation: "braces",
    note: expect.stringContaining("{A}"),
  });
  expect(atariBasic.detectNotation(['10 ? "é"'])).toEqual({
    notation: "unicode",
    note: expect.stringContaining("756"),
  });
});

it("warns of an escape that it does not know", () => {
  expect(atariBasic.parseLine('10 ? "{CLAER}"').problems).toMatchObject([
    { code: "unknown-escape", start: 6, end: 13 },
  ]);
});

it.each(["\x9b", "\n", "\r\n"])("decodes raw ATASCII whose lines end in %j", (end) => {
  const bytes = Buffer.from(['10 ? "}\xc8\xc9"', "20 RETURN ", "30 DATA A  ", ""].join(end), "latin1");
  expect(atariBasic.decodeNativeText(bytes)).toEqual(['10 ? "{CLEAR}{inv:HI}"', "20 RETURN", "30 DATA A{2 SPACES}"]);
});
