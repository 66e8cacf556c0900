import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { expect, it } from "vitest";
import { build } from "../../src/node/library.ts";
import { BIN, filesBelow, scratchFolder, typein, writeFiles } from "../support/cli.ts";

const ARTICLE = `Counting <for> beginners

This little program shows how the Spectrum adds up. It leaves the total of the first four numbers in t, and you will
find that it paints the border blue, which makes a pleasant change from the usual white.

10 BORDER 1: LET t=0
20 FOR i=1 TO 4: LET t=t+i: NEXT i
`;

const CLAIMS = `version: 1
claims:
  - says: The total is <b>10</b>
    verdict: confirmed
    found: It is.
    test: |
      wait stop
      expect var t = 10
  - says: INT rounds to the nearest
    verdict: contradicted
    found: It rounds down.
    basis: firmware
    listing: 10 LET n=INT 1.9
    setup: wait stop
    test: expect var n = 2
    instead: expect var n = 1
  - says: It is pleasant
    verdict: untested
    found: That is a matter of taste.
`;

function exhibitFolder(claims = CLAIMS) {
  const folder = scratchFolder({ "articles/counting.txt": ARTICLE, "mine/claims.yaml": claims });
  const { stdout: fingerprints } = typein(folder, ["fingerprint", "articles/counting.txt"]);
  writeFiles(folder, { "mine/exhibit.yaml": `version: 1\ntitle: Counting\nmachine: spectrum48\n${fingerprints}` });
  return folder;
}

function verdicts(folder, ...parameters) {
  const { status, stdout } = typein(folder, ["verify", "mine", "--json", ...parameters]);
  const [{ claims }] = JSON.parse(stdout);
  return { status, claims, verdicts: claims.map(({ verdict }) => verdict) };
}

it("verifies a user's own exhibit, and writes a report that needs no other file", () => {
  const folder = exhibitFolder();
  const result = verdicts(folder, "--library", "articles", "--html", "report");
  expect(result).toMatchObject({ status: 0, verdicts: ["confirmed", "contradicted", "untested"] });
  expect(result.claims[1]).toEqual({
    says: "INT rounds to the nearest",
    verdict: "contradicted",
    basis: "firmware",
    evidence: expect.stringMatching(/^The variable n was 1 \(not 2\) at the end of the run\..*claims.yaml:15.*n is 1/),
  });
  const page = readFileSync(join(folder, "report/index.html"), "utf8");
  expect(page.match(/src="data:image\/png/g)).toHaveLength(2);
  expect(page).not.toContain("<b>10");
});

it("leaves a claim untested without its article, and says how to supply it", () => {
  const { status, claims } = verdicts(exhibitFolder());
  expect([status, claims[0].verdict]).toEqual([0, "untested"]);
  expect(claims[0].evidence).toContain("--library");
});

it("exits 1 when a claim differs from its record", () => {
  const folder = exhibitFolder();
  writeFiles(folder, { "articles/counting.txt": ARTICLE.replace("t+i", "t*i") });
  expect(verdicts(folder, "--library", "articles")).toMatchObject({
    status: 1,
    verdicts: ["contradicted", "contradicted", "untested"],
  });
});

it.each([
  ["expect var t = 10", "expect vra t = 10", /claims\.yaml:8:14: expected a condition/],
  ["expect var n = 2", "expect vra n = 2", /claims\.yaml:15:18: expected a condition/],
  ["verdict: contradicted", "verdict: wrong", /claims\.yaml:10:5: verdict/],
  ["version: 1", "version: 2", /claims\.yaml:1:1: this file is version 2/],
])("reports by line a file with %j changed to %j", (right, wrong, message) => {
  const folder = exhibitFolder(CLAIMS.replace(right, wrong));
  expect(typein(folder, ["verify", "mine", "--library", "articles"])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(message),
  });
});

it("still writes its report when nobody reads its output", async () => {
  const cwd = scratchFolder();
  const child = spawn(process.execPath, [BIN, "verify", "towers", "--html", "report"], { cwd });
  child.stdout.destroy();
  child.stderr.destroy();
  expect(await once(child, "exit")).toEqual([0, null]);
  expect(readFileSync(join(cwd, "report/index.html"), "utf8")).toContain("Towers");
});

it("says so when a claim is about a reconstruction that is not there", () => {
  const folder = scratchFolder({
    "mine/exhibit.yaml": "version: 1\ntitle: Mine\nmachine: zx81\n",
    "mine/claims.yaml": `version: 1
claims: [{ says: It ends, verdict: illustrated, basis: reconstruction, found: It does., test: wait stop }]`,
  });
  const { status, stderr } = typein(folder, ["verify", "mine"]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("there is no reconstruction.bas")]);
});

it("verifies and lists an exhibit in a zip, with or without its article", () => {
  const folder = exhibitFolder();
  const own = Object.entries(filesBelow(folder)).filter(([path]) => path.startsWith("mine"));
  writeFiles(folder, {
    "bare.zip": zipSync(Object.fromEntries(own)),
    "whole.zip": zipSync({ ...Object.fromEntries(own), "mine/page.txt": Buffer.from(ARTICLE) }),
  });
  const verdictsOf = (...parameters) =>
    JSON.parse(typein(folder, ["verify", "--json", ...parameters]).stdout)[0].claims.map(({ verdict }) => verdict);
  expect(verdictsOf("whole.zip")).toEqual(["confirmed", "contradicted", "untested"]);
  expect(verdictsOf("bare.zip")).toEqual(["untested", "contradicted", "untested"]);
  expect(typein(folder, ["list", "bare.zip", "--library", "articles"]).stdout).toContain("10 BORDER 1");
});

it("finds exhibits and articles in a library's zips, and names a zip that has a mistake", () => {
  const folder = exhibitFolder();
  const own = Object.entries(filesBelow(folder)).filter(([path]) => path.startsWith("mine"));
  writeFiles(folder, {
    "shelf/a.zip": zipSync(Object.fromEntries(own.map(([path, bytes]) => [path.replace("mine", "zipped"), bytes]))),
    "shelf/b.zip": zipSync({ "other.txt": Buffer.from("Other"), "page.txt": Buffer.from(ARTICLE) }),
    "shelf/c.zip": zipSync({ "broken/exhibit.yaml": Buffer.from("version: 1\n") }),
    "shelf/d.zip": "no zip at all",
  });
  const listed = typein(folder, ["list", "zipped", "--library", "shelf"]);
  expect([listed.status, listed.stdout]).toEqual([0, expect.stringContaining("10 BORDER 1")]);
  expect(typein(folder, ["verify", "broken", "--library", "shelf"]).stderr).toContain("c.zip/broken/exhibit.yaml");
});

it("takes a tape beside the exhibit for its original, but no file outside its folder", async () => {
  const tape = await build("10 LET t=10", { machine: "spectrum48" });
  const folder = scratchFolder({
    "mine/exhibit.yaml":
      "version: 1\ntitle: Mine\nmachine: spectrum48\nprints-listing: false\nprogram: mine.tap\noverlay: { program: fix.bas }\n",
    "mine/fix.bas": "20 STOP\n",
    "mine/claims.yaml": CLAIMS,
    "mine/mine.tap": tape,
    "outside.tap": tape,
  });
  expect(verdicts(folder, "--html", "report")).toMatchObject({
    status: 0,
    verdicts: ["confirmed", "contradicted", "untested"],
  });
  expect(String(filesBelow(folder)["report/index.html"])).toContain("is mine.tap, with fix.bas laid over it");
  expect(typein(folder, ["list", "mine"]).stdout).toContain("10 LET t=10");
  expect(typein(folder, ["build", "mine", "-o", "mine/mine.tap"]).status).toBe(2);

  rmSync(join(folder, "mine/mine.tap"));
  const absent = verdicts(folder);
  expect(absent).toMatchObject({ status: 2, verdicts: ["untested", "contradicted", "untested"] });
  expect(absent.claims[0].evidence).toContain('there is no file "mine.tap"');
  symlinkSync("../outside.tap", join(folder, "mine/mine.tap"));
  expect(typein(folder, ["list", "mine"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("leads out of the exhibit's folder"),
  });
});
