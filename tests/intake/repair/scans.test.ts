import { expect, it } from "vitest";
import { repairSource } from "../../../src/intake/repair/repair-source.ts";
import { describeWithShared, sharedFiles, sharedText } from "../../support/requirements.ts";
import { open } from "../samples.ts";

const unspaced = (line: string) => line.replace(/\s/g, "");
/** A line without its strings, remark, DATA and spacing. */
const code = (line: string) =>
  unspaced(line.replace(/"[^"]*("|$)/g, '""').replace(/(REM|DATA|(?<=^\d+ *|: *)').*/, "$1"));

describeWithShared("repair of scans", () => {
  it("mends Lines of Action with no errata", { timeout: 60_000 }, async () => {
    const source = await open(sharedText("articles/lines-of-action.txt"));
    const { listing, applied, suggested } = repairSource(source);
    const printed = source.listing?.printed ?? [];
    const repaired = listing.split("\n");
    const golden = sharedText("golden/atari/lines-of-action.errata.tsv")
      .trim()
      .split("\n")
      .slice(1)
      .map((row) => {
        const [line, before, after, kind] = row.split("\t");
        return { line: line.split(" ")[0], before, after, kind };
      });
    const isMade = ({ line, before, after }) => {
      const index = printed.findIndex((text) => text.startsWith(`${line} `));
      return (
        unspaced(before) !== unspaced(after) &&
        unspaced(repaired[index]).includes(unspaced(after)) &&
        !repaired[index].includes(before)
      );
    };
    const findings = [...applied, ...suggested];
    const isFlagged = ({ line, before }) =>
      findings.some(
        (it) => String(it.line) === line && (before.includes(it.replace.trim()) || it.replace.includes(before.trim())),
      );
    const ofKind = (wanted: string) => golden.filter(({ kind }) => kind === wanted);
    const damaged = new Set(golden.filter(({ kind }) => kind !== "author's own bug").map(({ line }) => line));
    const sound = printed.map((text) => text.split(" ")[0]).filter((line) => !damaged.has(line));
    const figures = {
      syntax: ofKind("syntax-breaking").filter(isMade).length,
      silent: ofKind("silent OCR").filter((row) => isMade(row) || isFlagged(row)).length,
      soundFlagged: sound.filter((line) => findings.some((it) => String(it.line) === line)).length,
    };
    console.info("Lines of Action:", figures, "of 14, 27 and", sound.length);
    expect(figures.syntax).toBeGreaterThanOrEqual(13);
    expect(figures.silent).toBeGreaterThanOrEqual(16);
    expect(figures.soundFlagged).toBeLessThanOrEqual(sound.length * 0.02);
  });

  it("restores most of the damaged lines of the OCR scans, and breaks few sound ones", {
    timeout: 120_000,
  }, async () => {
    const figures = { damaged: 0, restored: 0, sound: 0, broken: 0 };
    for (const name of sharedFiles("golden/ocr").filter((it) => it.endsWith(".scan.txt"))) {
      const [scan, truth] = [name, name.replace(".scan.", ".true.")].map((it) =>
        sharedText("golden/ocr", it).trim().split("\n"),
      );
      const repaired = repairSource(await open(scan.join("\n"), { machine: name.split("-")[0] }))
        .listing.split("\n")
        .slice(0, -1);
      expect(repaired).toHaveLength(scan.length);
      for (const [index, line] of scan.entries()) {
        const isDamaged = code(line) !== code(truth[index]);
        const isRight = code(repaired[index]) === code(truth[index]);
        figures[isDamaged ? "damaged" : "sound"]++;
        if (isDamaged && isRight) figures.restored++;
        if (!isDamaged && (!isRight || (line === truth[index] && repaired[index] !== line))) figures.broken++;
      }
    }
    console.info("OCR scans:", figures);
    expect(figures.restored).toBeGreaterThanOrEqual(figures.damaged * 0.65);
    expect(figures.broken).toBeLessThanOrEqual(figures.sound * 0.01);
  });
});
