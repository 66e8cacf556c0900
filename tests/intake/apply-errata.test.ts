import { describe, expect, it } from "vitest";
import type { Erratum } from "../../src/exhibits/erratum.ts";
import { errorsOf, open } from "./samples.ts";

const PRINTED = ["10 A=1:B=1", "2O GOSUS 40", "30 END", "30 PRINT A;", "40 B", "50 RETURN"];
const scan = (erratum: object) => ({ kind: "scan", reason: "A test.", ...erratum }) as Erratum;
const withErrata = async (errata: Erratum[], fixBugs = false) =>
  await open(PRINTED.join("\n"), { machine: "atari800", errata, fixBugs });

describe("errata", () => {
  it("replace, insert, delete and join, and leave the printed text as it was", async () => {
    const source = await withErrata([
      scan({ line: 10, replace: "1", with: "2", match: 3 }),
      scan({ line: "2O", replace: "2O", with: "20" }),
      scan({ line: "2O", replace: "GOSUS", with: "GOSUB" }),
      scan({ line: 30, occurrence: 1, delete: true }),
      scan({ line: 40, join: "" }),
      scan({ line: 30, occurrence: 2, replace: "40 B", with: "40" }),
      scan({ line: 40, insert: "STOP" }),
    ]);
    expect(source.listing?.corrected).toEqual(["10 A=1:B=2", "20 GOSUB 40", "30 PRINT A;40", "40 STOP", "50 RETURN"]);
    expect(source.listing?.printed).toEqual(PRINTED);
    expect(source.notes).toContain("7 errata were applied (7 scan).");
    expect(source.program).toBeDefined();
  });

  it("by the author wait for fixBugs", async () => {
    const fix = scan({ line: 10, replace: "A=1", with: "A=5", kind: "author" });
    expect((await withErrata([fix])).errata).toEqual([]);
    expect((await withErrata([fix], true)).listing?.corrected[0]).toBe("10 A=5:B=1");
  });

  it.each([
    [{ line: 15, delete: true }, "no line is printed with that number"],
    [{ line: 30, delete: true }, 'printed 2 times: say which with "occurrence"'],
    [{ line: 30, occurrence: 3, delete: true }, "printed 2 times, and no more"],
    [{ line: 10, replace: "C=1", with: "" }, '"C=1" is not in the line'],
    [{ line: 10, replace: "=1", with: "" }, 'in the line 2 times: say which with "match"'],
    [{ line: 10, replace: "=1", with: "", match: 3 }, "2 times, not 3"],
    [{ line: 10, join: ":" }, "no line before it"],
  ])("that do not match say why: %j", async (erratum, why) => {
    const mismatches = errorsOf(await withErrata([scan(erratum)])).filter(({ code }) => code === "erratum-mismatch");
    expect(mismatches).toMatchObject([{ message: expect.stringContaining(why) }]);
  });

  it("leave a later fault at its place in the file", async () => {
    const errata = [scan({ line: 10, replace: "A=1", with: "ALPHA=1000" })];
    expect(errorsOf(await open("Title\n10 A=1:B=*", { machine: "atari800", errata }))).toMatchObject([
      { line: 2, column: 10 },
    ]);
  });
});
