import { expect, it } from "vitest";
import { checkSource } from "../../src/intake/check/check-source.ts";
import { NoListingError } from "../../src/intake/errors.ts";
import { repairSource } from "../../src/intake/repair/repair-source.ts";
import { loadReaderAsset } from "../../src/node/reader-assets.ts";
import { describeWithShared, sharedBytes } from "../support/requirements.ts";
import { play, sessionOf } from "../support/sessions.ts";
import { errorsOf, open } from "./samples.ts";

const bytesOf = (name: string) => sharedBytes("cases/text", name);
const opened = (name: string, options = {}) => open(bytesOf(name), options);

describeWithShared("documents that were once misread", () => {
  it.each([
    ["typo2.txt", {}, "atari", "TOTAL 407", "all 4 agree"],
    ["proofreader.txt", {}, "atari", "TOTAL 407", "all 4 agree"],
    ["codes-before.txt", { machine: "cpc6128" }, "cpc", "TOTAL 18", "set aside unchecked"],
    ["codes-after-brackets.txt", { machine: "cpc6128" }, "cpc", "TOTAL 18", "set aside unchecked"],
    ["codes-after-arrow.txt", { machine: "cpc6128" }, "cpc", "TOTAL 18", "set aside unchecked"],
    ["two-columns.txt", {}, "spectrum", "TOTAL 10", "columns"],
    ["margin-marks.txt", {}, "zx81", "42", "▲ ● ★ ■"],
    ["markdown-escapes.md", {}, "cpc", "a_b 42", "Markdown escapes"],
    ["word.docx", {}, "spectrum", "TOTAL 10", "text around it names"],
    ["word.odt", {}, "spectrum", "TOTAL 10", "text around it names"],
    ["word.rtf", {}, "spectrum", "TOTAL 10", "text around it names"],
    ["word.pdf", { reader: { loadAsset: loadReaderAsset } }, "spectrum", "TOTAL 10", "text around it names"],
    ["dos-code-page.txt", { machine: "spectrum48", encoding: "cp850" }, "spectrum", "£5", "ü as u"],
    ["accents.txt", { machine: "atari800" }, "atari", "OK", "ß as ss"],
  ])("%s runs", async (name, options, family, printed, note) => {
    const session = await sessionOf(bytesOf(name), options);
    expect([session.source.machine.family, session.source.diagnostics]).toEqual([family, []]);
    expect(session.source.notes.join()).toContain(note);
    expect(play(session, "wait 2s").screen.join("\n")).toContain(printed);
  });

  it.each(["forum.txt", "caption.txt"])("%s keeps its first line", async (name) => {
    expect((await opened(name, { settlesTies: true })).listing?.printed).toEqual(["10 BORDER 2", '20 PRINT "HELLO"']);
  });

  it("dos-code-page.txt has two lines, and offers --encoding", async () => {
    const { listing, notes } = await opened("dos-code-page.txt", { machine: "spectrum48" });
    expect(listing?.printed).toHaveLength(2);
    expect(notes.join()).toContain("--encoding");
  });

  it("typo2-damaged.txt has its two lines named and restored", async () => {
    const source = await opened("typo2-damaged.txt");
    const differing = checkSource(source).filter(({ code }) => code === "checksum");
    expect(differing.map(({ basicLine }) => basicLine)).toEqual([20, 40]);
    expect(repairSource(source).listing).toBe(`${(await opened("typo2.txt")).listing?.printed.join("\n")}\n`);
  });

  it("data-comma.txt gets a warning at its comma", async () => {
    const source = await opened("data-comma.txt", { machine: "atari800" });
    expect(checkSource(source)).toMatchObject([{ code: "empty-data-item", basicLine: 20, column: 12 }]);
  });

  it("partial-scan.txt is mended, and keeps its line numbers and jumps", async () => {
    const { listing } = repairSource(await opened("partial-scan.txt", { machine: "cpc6128" }));
    expect(listing.split("\n").slice(0, 6)).toEqual([
      "100 MODE 1:v1=5:h1=2",
      "110 GOSUB 1000:GOSUB 2800",
      "120 IF v1>3 THEN GOTO 8200",
      '130 PRINT STRING$(v1,"-");h1',
      "200 LOCATE h1,10",
      '2000 PRINT "ONE":RETURN',
    ]);
  });

  it("named-in-prose.txt is the ZX81's, with its fault", async () => {
    const source = await opened("named-in-prose.txt");
    expect(source.machine.name).toBe("zx81");
    expect(errorsOf(source)).toMatchObject([{ basicLine: 30, message: expect.stringContaining("LET") }]);
  });

  it("timex.txt is for the Spectrum's family", async () => {
    expect((await opened("timex.txt")).machine.family).toBe("spectrum");
  });

  it("turbo-basic.txt is named for what it is", async () => {
    expect(errorsOf(await opened("turbo-basic.txt"))[0].message).toContain("Turbo-BASIC XL");
  });

  it("decades.txt and assembler.txt hold no listing", async () => {
    await expect(opened("decades.txt")).rejects.toThrow(NoListingError);
    await expect(opened("assembler.txt")).rejects.toThrow("no BASIC listing was found: this is 6502 assembler");
  });

  it.each([
    // Its line 40 describes keys in words.
    ["atari_1030_modem_with_modemlink_telecommunications_program.md", "1", "TYPO II: 1 of 16 differ"],
    ["atari_1030_modem_with_modemlink_telecommunications_program.md", "2", "TYPO II: all 21 agree"],
    ["speedcalc.md", "1", "Proofreader: all 45 agree"],
  ])("%s has the checksums of listing %s verified", async (name, choice, note) => {
    expect((await open(sharedBytes("samples/documents/atari", name), { choice })).notes.join()).toContain(note);
  });
});
