import { expect, it } from "vitest";
import { atariBasic } from "../../../tokenizers/atari/dialect.ts";
import { splitSaveFile } from "../../../tokenizers/atari/save-file.ts";
import { hexOf } from "../../../tokenizers/bytes.ts";
import { describeWithShared, sharedBytes, sharedFiles, sharedText } from "../../support/requirements.ts";
import { build, errorsOf } from "./listings.ts";

function contentOf(bytes: Uint8Array) {
  const { nameTable, lines } = splitSaveFile(bytes);
  return { names: hexOf(nameTable), lines: lines.map(({ number, body }) => `${number} ${hexOf(body)}`) };
}

const corpus = (folder: string, name: string) => sharedBytes("corpus/atari", folder, name);
const stems = (folder: string, ending: string) =>
  sharedFiles("corpus/atari", folder).flatMap((name) => (name.endsWith(ending) ? [name.slice(0, -ending.length)] : []));

describeWithShared("Atari BASIC against revision C", () => {
  it("stores, lists or refuses each golden line as the ROM does", () => {
    for (const { source, revc } of JSON.parse(sharedText("golden/atari/lines.json"))) {
      const { program, problems } = atariBasic.tokenize([source]);
      if (revc.list.includes("ERROR-")) {
        const expected = /[a-z]/.test(source) ? ["note", "lower-case"] : ["error", "syntax"];
        expect([problems[0]?.severity, problems[0]?.code], source).toEqual(expected);
        continue;
      }
      expect(errorsOf([source]), source).toEqual([]);
      expect(contentOf(program.bytes), source).toEqual({
        names: `${revc.vnt}00`.toUpperCase(),
        lines: [`10 ${revc.tokens.slice(6).toUpperCase()}`],
      });
      expect(atariBasic.list(program).lines.join("\n")).toContain(revc.list.replaceAll("  NOT", " NOT").trimEnd());
    }
  });

  it.each([
    ["bas", ".lst", ".retok.bas"],
    ["typein", ".src.lst", ".bas"],
  ])("tokenizes every %s/*%s as the ROM does", (folder, listed, saved) => {
    expect(stems(folder, listed).length).toBeGreaterThan(9);
    for (const stem of stems(folder, listed)) {
      const lines = atariBasic.decodeNativeText(corpus(folder, stem + listed));
      expect.soft(errorsOf(lines), stem).toEqual([]);
      expect
        .soft(contentOf(atariBasic.tokenize(lines).program.bytes), stem)
        .toEqual(contentOf(corpus(folder, stem + saved)));
    }
  });

  it("lists every saved program as plain BASIC that builds to the same names and statements", () => {
    for (const stem of stems("bas", ".bas")) {
      const bytes = corpus("bas", `${stem}.bas`);
      const { lines } = atariBasic.list({ name: "", bytes });
      expect
        .soft(
          lines.filter((line) => line.includes("{tokens:")),
          stem,
        )
        .toEqual([]);
      expect(contentOf(build(lines.map((line) => line.trimEnd()))), stem).toEqual(contentOf(bytes));
      expect.soft(lines.join("\n"), stem).not.toMatch(/^# (value-table|tail):/m);
    }
  });

  it("reads private-use ATASCII", () => {
    for (const stem of ["thinkyhead-codfish", "thinkyhead-minigolf"]) {
      const lines = sharedText("corpus/atari/text", `${stem}.ulst`)
        .split("\n")
        .filter((line) => /^\d/.test(line));
      expect(atariBasic.detectNotation(lines)).toEqual({ notation: "unicode" });
      expect(contentOf(build(lines, "unicode"))).toEqual(contentOf(corpus("typein", `${stem}.bas`)));
    }
  });
});
