import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { scratchFolder, typein } from "../support/cli.ts";
import { describeWithShared, sharedBytes, sharedPath } from "../support/requirements.ts";

describeWithShared("the media cases", () => {
  const run = (...parameters: string[]) => typein(sharedPath("cases/media"), parameters);

  it.each([
    ["loop.tzx", "GOT 1 1"],
    ["pure-data.tzx", "HELLO\nAGAIN"],
    ["hello.tap.gz", "HELLO\nAGAIN"],
    ["hello.szx", "HELLO"],
    ["hello.xfd", "HELLO"],
  ])("runs %s", (file, screen) => {
    expect(run("run", file)).toMatchObject({ status: 0, stdout: expect.stringContaining(screen) });
  });

  it("offers to salvage a bad parity, and then gives both lines with a warning", () => {
    expect(run("list", "bad-parity.tap")).toMatchObject({ status: 2, stderr: expect.stringContaining("--salvage") });
    const { stdout, stderr } = run("run", "bad-parity.tap", "--salvage");
    expect(stdout).toContain("HELLO\nAGAIN");
    expect(stderr).toMatch(/warning: .* Lines 10 and 20 are in doubt/);
  });

  it("gives each whole line of a cut tape, and counts the lost bytes", () => {
    expect(run("list", "cut.cas").stderr).toContain("--salvage");
    const { stdout, stderr } = run("list", "cut.cas", "--salvage");
    // Three records of 128 bytes are left of 752. The lines start at byte 15, and take 36 or 37 each.
    expect(stdout.match(/^\d+ /gm)).toHaveLength(10);
    expect(stderr).toContain("368 of its 752 bytes are lost. Line 110 is lost");
  });

  it("names a missing part, and finds it in a folder", () => {
    expect(run("run", "parts/menu.bas", "--machine", "cpc6128").stderr).toMatch(/"second", which is not there.*--with/);
    expect(run("run", "parts/menu.bas", "--machine", "cpc6128", "--with", "parts").stdout).toContain("TOTAL 42");
    expect(run("run", "parts").stdout).toContain("TOTAL 42");
  });

  it("salvages in an archive, and records it", () => {
    const folder = scratchFolder({ "in/bad.tap": sharedBytes("cases/media/bad-parity.tap") });
    typein(folder, ["archive", "in", "-o", "out", "--jobs", "1"]);
    const item = join(folder, "out/data", readdirSync(join(folder, "out/data"))[0]);
    const { salvaged, outcome, programs } = JSON.parse(readFileSync(join(item, "item.json"), "utf8"));
    expect([salvaged, outcome, programs[0].salvaged]).toEqual([true, "stopped", true]);
    expect(programs[0].notes.join(" ")).toContain("Lines 10 and 20 are in doubt");
    expect(typein(item, ["run", programs[0].plays.path]).stdout).toContain("HELLO");
  });
});

it("builds inputs together, with all their files, and writes over none of them", () => {
  const folder = scratchFolder({ "a.bas": '10 RUN "b"', "b.bas": "10 MODE 1:PRINT 6*7", "c.dat": "7\n" });
  expect(typein(folder, ["build", "a.bas", "b.bas", "c.dat", "--together", "-o", "all.dsk"]).status).toBe(0);
  expect(typein(folder, ["build", "all.dsk", "--together", "-o", "all.cdt"]).status).toBe(0);
  expect(typein(folder, ["list", "all.cdt", "--catalogue"]).stdout).toMatch(/ A\b.*\n.* B\b.*\n.* C\.DAT/);
  expect(typein(folder, ["run", "all.cdt"]).stdout).toContain("42");
  expect(typein(folder, ["build", "a.bas", "--with", "all.dsk", "-o", "all.dsk"]).stderr).toContain("is an input");
});

it("writes what a program saves inside the folder, and never over its source", () => {
  const listing = '10 OPEN #1,8,0,"D:N.DAT":? #1;42:CLOSE #1:SAVE "D:A.BAS"\n';
  const folder = scratchFolder({ "A.bas": listing });
  typein(folder, ["run", "A.bas", "--machine", "atari800", "--save-dir", "."]);
  expect(readdirSync(folder).sort()).toEqual(["A-2.bas", "A.bas", "DISK.atr", "N.DAT"]);
  expect(readFileSync(join(folder, "A.bas"), "utf8")).toBe(listing);
  expect(readFileSync(join(folder, "N.DAT"), "latin1")).toBe("42\x9b");
});
