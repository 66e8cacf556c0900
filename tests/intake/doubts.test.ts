import { describe, expect, it } from "vitest";
import { open, SAMPLES } from "./samples.ts";

const lines = SAMPLES.spectrum48;
const machine = "spectrum48";

describe("a line behind words or marks that are not known", () => {
  it.each(["Ann wrote ", "<listing id=a>", "=> copy "])("is a doubt after %j", async (lead) => {
    const { diagnostics } = await open(`Some text.\n\n${lead}5 LET a=1\n${lines.join("\n")}`, { machine });
    expect(diagnostics.map(({ code, line }) => [code, line])).toContainEqual(["doubtful-row", 3]);
  });

  it("is named where a table has too few lines to be a listing", async () => {
    const table = "| 200 | CLS |\n| 210 | Whatever you like |\n| 220 | More of the same |";
    const { notes } = await open(`${lines.join("\n")}\n\nYou could add these.\n\n${table}`, { machine });
    expect(notes.join("\n")).toMatch(/may be BASIC are in no listing: line 12 /);
  });

  it("is not seen in a table that explains the lines", async () => {
    const table = "| Line | Purpose |\n|--|--|\n| 10 | Print title |\n| 20 | Clear screen |\n| 70 | Stop |";
    const { catalogue, notes } = await open(`${table}\n\n${lines.join("\n")}`, { machine });
    expect(catalogue).toHaveLength(1);
    expect(notes.join("\n")).not.toMatch(/may be BASIC/);
  });
});

it.each([",12,13,14", "12,13,14"])("doubts %j below a gap in DATA", async (rest) => {
  for (const more of ["Have fun.", "30 STOP"]) {
    const source = await open(`10 CLS\n20 DATA 10,11\n\n${rest}\n\n${more}`, { machine });
    const isJoined = source.listing?.printed[1].includes("14");
    expect(isJoined || source.diagnostics.some(({ line }) => line === 4)).toBe(true);
  }
});

describe("a web page's styles", () => {
  it("are not run into the figures beside them", async () => {
    const { listing } = await open("<p>10 LET a=2<sup>3</sup><br>20 PRINT <del>1</del>2</p>", { machine });
    expect(listing?.printed).toEqual(["10 LET a=2^3", "20 PRINT 2"]);
  });

  it("give a note for a picture in a string, and for no other", async () => {
    const page = '<p><img src=a.gif>\n10 PRINT "a"<img src=b.gif><br>\n20 PRINT "a<img src=c.gif>b"</p>';
    expect((await open(page, { machine })).notes.join("\n")).toMatch(/Pictures .* \(line 3 of the file\)/);
  });
});

describe("the choice of a machine", () => {
  it("says when a lawful listing has another computer's addresses", async () => {
    const { notes } = await open("10 POKE 53280,0:POKE 53281,0\n20 FOR I=1 TO 9:PRINT I:NEXT");
    expect(notes.join("\n")).toMatch(/53280 suggests that it is for the Commodore 64/);
  });

  it("offers the families for a name that is not known", async () => {
    await expect(open(lines.join("\n"), { machine: "speccy" })).rejects.toThrow(/choose one of .*sinclair/);
  });
});
