import { zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { fileFingerprint, fingerprintsOf } from "../../src/exhibits/fingerprint.ts";
import { originalFrom } from "../../src/intake/exhibit/original.ts";
import { exhibitInZip, exhibitOfFiles } from "../../src/intake/exhibit/packed.ts";
import { listSource } from "../../src/intake/list-source.ts";
import { openSource } from "../../src/intake/open-source.ts";
import { build } from "../../src/node/library.ts";
import { readingOptions } from "../../src/node/reading-options.ts";
import { show, writePdf } from "../support/pdf-writer.ts";

const ARTICLE = `Stars for two machines

Here is a program for the ZX81, which draws a row of stars and then counts them for you.

10 REM STARS
20 FAST
30 FOR I=1 TO 5
40 PRINT "*";
50 NEXT I
60 SLOW
70 PRINT I-1

For the Spectrum, which has neither of the two speeds, change these lines:

20 BORDER 2
35 INK I
60 BEEP 1,0

That is all there is to it.
`;

const CHANGED = [
  "10 REM STARS",
  "20 BORDER 2",
  "30 FOR I=1 TO 5",
  "35 INK I",
  '40 PRINT "*";',
  "50 NEXT I",
  "60 BEEP 1,0",
  "70 PRINT I-1",
];

const bytesOf = (content) => (typeof content === "string" ? new TextEncoder().encode(content) : content);
const description = (keys) => `version: 1\ntitle: Stars\nmachine: spectrum48\n${keys}\n`;
const knowing = (text) => `fingerprints: [${fingerprintsOf(text)}]`;
const errata = (line, replace, to) =>
  `version: 1\nerrata: [{ line: ${line}, replace: "${replace}", with: "${to}", kind: scan, reason: Misread. }]`;
const linesOf = (source) =>
  listSource(source)
    .text.trim()
    .split("\n")
    .filter((line) => !line.startsWith("#"));

function exhibitWith(keys, files = {}) {
  const all = Object.entries({ "exhibit.yaml": description(keys), ...files });
  return exhibitOfFiles("stars", new Map(all.map(([path, content]) => [path, bytesOf(content)])));
}

async function originalOf(keys, files) {
  const { exhibit, article } = await exhibitWith(keys, files);
  const original = originalFrom(exhibit, article);
  return openSource(original.bytes, { ...original, reader: readingOptions({}) });
}

describe("one listing laid over another", () => {
  it("takes the changes from the article, whether the exhibit or the article is opened", async () => {
    const keys = `${knowing(ARTICLE)}\noverlay: { file: 2 }`;
    const source = await originalOf(keys, { "article.txt": ARTICLE });
    expect(linesOf(source)).toEqual(CHANGED);
    expect(source.notes.join()).toContain("2 lines replaced, 1 added");
    const exhibits = [(await exhibitWith(keys)).exhibit];
    const direct = await openSource(bytesOf(ARTICLE), { file: "copy.txt", exhibits });
    expect([linesOf(direct), direct.exhibit.name]).toEqual([CHANGED, "stars"]);
  });

  it("changes a tape's program in order, then applies the errata, and keeps the tape's other files", async () => {
    const tape = await build("10 PRINT 1\n20 PRINT 2\n30 PRINT 3\n", {
      machine: "spectrum48",
      with: [{ name: "other.bas", bytes: "10 PRINT 9\n" }],
    });
    const source = await originalOf("program: a.tap\noverlay: [{ program: b.bas }, { program: ./more/c.bas }]", {
      "a.tap": tape,
      "b.bas": "5 CLS\n20 PRINT 22\n30\n40 PRINT 4\n",
      "more/c.bas": "40 PRINT 44\n",
      "errata.yaml": errata(40, "44", "45"),
    });
    expect(linesOf(source)).toEqual(["5 CLS", "10 PRINT 1", "20 PRINT 22", "40 PRINT 45"]);
    expect(source.medium.files).toHaveLength(2);
    expect(source.medium.files[0].program.bytes).toEqual(source.program.bytes);
  });

  it.each([
    ["10\r\n20 PRINT 22\r\n\r\n30\r\n", ["20 PRINT 22"], "2 deleted: 10, 30)."],
    ["40 PRINT 4\n30\n20 PRINT 22\n", ["10 PRINT 1", "20 PRINT 22", "40 PRINT 4"], "1 deleted: 30)."],
    ["30 PRINT 33\n\n10 PRINT 11\n", ["10 PRINT 11", "20 PRINT 2", "30 PRINT 33"], "(2 lines replaced, 0 added)."],
    ["20\n99\n", ["10 PRINT 1", "30 PRINT 3"], "1 deleted: 20). There is no line 99 to delete."],
    ["Now type in these changes.\n\n20 PRINT 22\n30\n\n10\n", ["10 PRINT 1", "20 PRINT 22"], "1 deleted: 30)."],
  ])("deletes by a number at either end of %j, but not by a page's number", async (changes, lines, note) => {
    const files = { "a.bas": "10 PRINT 1\n20 PRINT 2\n30 PRINT 3\n", "b.txt": changes };
    const source = await originalOf("program: a.bas\noverlay: { program: b.txt }", files);
    expect([linesOf(source), source.notes.join()]).toEqual([lines, expect.stringContaining(note)]);
  });

  it("reports a fault in the file that has it", async () => {
    const files = { "a.bas": "10 PRINT 1\n20 PRINT 2\n", "b.bas": "\n\n15 CLS\n20 PRINT (2\n" };
    const { diagnostics } = await originalOf("program: a.bas\noverlay: { program: b.bas }", files);
    expect(diagnostics).toMatchObject([{ file: "stars/b.bas", line: 4, basicLine: 20 }]);
  });

  it("refuses changes that the original's notation would misread", async () => {
    const files = { "a.tap": await build("10 PRINT 1", { machine: "spectrum48" }), "b.bas": '20 PRINT "\\{i2}\\a"' };
    const { program, diagnostics } = await originalOf("program: a.tap\noverlay: { program: b.bas }", files);
    expect([program, diagnostics.map(({ code }) => code)]).toEqual([undefined, ["notation"]]);
  });
});

describe("choosing the original", () => {
  const page = (word) => ({
    drawing: [10, 20, 30].map((line) => show("Listing", 12, 60, 700 - line * 1.4, `${line} PRINT "${word}"`)).join(""),
  });

  it("takes a document's program by its number", async () => {
    const source = await originalOf("program: a.txt\nfile: 2", { "a.txt": ARTICLE });
    expect(linesOf(source)).toEqual(["20 BORDER 2", "35 INK I", "60 BEEP 1,0"]);
  });

  it("takes pages of a PDF, which is named or else known by its fingerprint", async () => {
    const pdf = writePdf([page("ONE"), page("TWO")]);
    for (const keys of ["program: a.pdf\npages: 2", `fingerprints: [${fileFingerprint(pdf)}]\npages: [2]`]) {
      const source = await originalOf(keys, { "a.pdf": pdf, "errata.yaml": errata(30, "TWO", "TOO") });
      expect(linesOf(source)).toEqual(['10 PRINT "TWO"', '20 PRINT "TWO"', '30 PRINT "TOO"']);
    }
  });

  it("does not pass over pages of what is no PDF", async () => {
    await expect(originalOf("program: a.txt\npages: 2", { "a.txt": ARTICLE })).rejects.toThrow("is no PDF");
  });

  it("keeps the errata of a named program off the listings in the article", async () => {
    const { exhibit } = await exhibitWith(`${knowing(ARTICLE)}\nprogram: a.tap`, {
      "errata.yaml": errata(20, "2", "3"),
    });
    const source = await openSource(bytesOf(ARTICLE), { file: "copy.txt", exhibits: [exhibit], choice: "2" });
    expect([source.errata, linesOf(source)[0]]).toEqual([[], "20 BORDER 2"]);
  });

  it.each([
    ["program: ../a.tap", "4:1: program: must name a file inside"],
    ["program: more/../../a.tap", "4:1: program: must name a file inside"],
    ["program: ..\\a.tap", "4:1: program: must name a file inside"],
    ["program: /a.tap", "4:1: program: must name a file inside"],
    ["program: C:\\a.tap", "4:1: program: must name a file inside"],
    ["overlay:\n  program: ../a.tap", "5:3: program: must name a file inside"],
    ["overlay: {}", '4:1: overlay: needs "program"'],
    ["pages: 7-5", "4:1: pages: expected page numbers"],
    ["file: 0", "4:1: file:"],
  ])("refuses %j", async (keys, message) => {
    await expect(exhibitWith(keys)).rejects.toThrow(`stars/exhibit.yaml:${message}`);
  });
});

describe("an exhibit in a zip", () => {
  const zipOf = (...paths) => zipSync(Object.fromEntries(paths.map((path) => [path, bytesOf(description(""))])));

  it.each([
    ["stars/exhibit.yaml", "stars"],
    ["shelf\\stars\\exhibit.yaml", "stars"],
    ["exhibit.yaml", "mine"],
  ])("at %s is called %s", async (path, name) => {
    expect((await exhibitInZip(zipOf(path), "here/mine.zip")).exhibit.name).toBe(name);
  });

  it("is not any other zip, nor one of several", async () => {
    expect(await exhibitInZip(zipOf("no-exhibit.yaml"), "a.zip")).toBeUndefined();
    await expect(exhibitInZip(zipOf("a/exhibit.yaml", "b/exhibit.yaml"), "a.zip")).rejects.toThrow("2 exhibits");
  });
});
