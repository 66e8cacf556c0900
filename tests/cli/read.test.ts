import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { beforeAll, expect, it } from "vitest";
import { build, list, read } from "../../src/node/library.ts";
import { scratchFolder, typein } from "../support/cli.ts";
import { asPng, snippet } from "../support/made-pages.ts";
import { show, writePdf } from "../support/pdf-writer.ts";

const FIRST = ["10 LET T=4", "20 FOR N=2 TO 4", "30 LET T=T+N"];
const SECOND = ["40 NEXT N", '50 PRINT "SUM ";T', "60 STOP"];
const OTHER = ['10 PRINT "FISH"', "20 PRINT 37", "30 PRINT 45"];
const ON_ZX81 = ["--machine", "zx81"];

const textOf = (lines) => `# machine: zx81\n${lines.join("\n")}\n`;
const pictures = {};
let scans = [];

beforeAll(async () => {
  scans = await Promise.all([FIRST, SECOND, OTHER, ["Nothing to type in"]].map(snippet));
  for (const [index, name] of ["1.png", "2.png", "other.png", "prose.png"].entries())
    pictures[name] = asPng(scans[index]);
});

it("reads pictures in order to one listing, and gives each line's place", () => {
  const folder = scratchFolder(pictures);
  const { status, stdout } = typein(folder, ["read", "1.png", "2.png", ...ON_ZX81, "--json", "-o", "a.txt"]);
  expect(status).toBe(0);
  const { machine, listing, lines } = JSON.parse(stdout);
  expect([machine, listing]).toEqual(["zx81", textOf([...FIRST, ...SECOND])]);
  expect(readFileSync(join(folder, "a.txt"), "utf8")).toBe(listing);
  expect(lines.map(({ page }) => page)).toEqual([1, 1, 1, 2, 2, 2]);
  expect(Object.keys(lines[4])).toEqual(["text", "page", "box", "doubts"]);
  // The second row was set 20 points in and 40 down, in characters 6 points wide.
  const { x, y, width, height } = lines[4].box;
  expect(Math.abs(x - 83) + Math.abs(width - 17 * 25)).toBeLessThan(16);
  expect([y < 167 - 24, y + height > 167]).toEqual([true, true]);
});

it("runs a listing that spans two pictures, and never writes over one", () => {
  const folder = scratchFolder({ ...pictures, "a.txt": "10 CLS" });
  expect(typein(folder, ["run", "1.png", "2.png", ...ON_ZX81]).stdout).toContain("SUM 13");
  expect(typein(folder, ["run", "1.png", "2.png", "--screenshot", "2.png"]).stderr).toContain("2.png is an input");
  expect(typein(folder, ["run", "1.png", "a.txt"])).toMatchObject({ status: 2, stderr: /too many arguments/ });
});

it("builds one program from pictures whose numbers run on, and another from the next", () => {
  const folder = scratchFolder(pictures);
  typein(folder, ["build", "1.png", "2.png", "other.png", ...ON_ZX81, "--out-dir", "out"]);
  expect(readdirSync(join(folder, "out"))).toEqual(["1.p", "other.p"]);
  expect(typein(folder, ["list", "out/1.p"]).stdout).toContain("60 STOP");
});

it("exits with 1 for a listing with errors, and with 2 where there is none", () => {
  const typeset = writePdf([
    { drawing: show("Listing", 10, 50, 700, "10 CLS") + show("Listing", 10, 50, 688, "20 PRINT (1") },
  ]);
  const folder = scratchFolder({ ...pictures, "a.pdf": typeset });
  expect(typein(folder, ["read", "a.pdf", ...ON_ZX81])).toMatchObject({
    status: 1,
    stdout: textOf(["10 CLS", "20 PRINT (1"]),
  });
  const { status, stderr } = typein(folder, ["read", "prose.png"]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("prose.png: no BASIC listing was found")]);
});

it("takes pages, a region, an array and a zip in the library", async () => {
  const [machine, pages] = ["zx81", [pictures["other.png"], pictures["1.png"], pictures["2.png"]]];
  const done = [];
  const chosen = await read(pages, { machine, pages: "2-3", onProgress: (progress) => done.push(progress.done) });
  expect(chosen.listing).toBe(textOf([...FIRST, ...SECOND]));
  expect(done).toEqual(done.toSorted((a, b) => a - b));
  expect(done.at(-1)).toBe(1);

  const { lines } = await read(pages[1], { machine, region: { x: 40, y: 125, width: 900, height: 900 } });
  expect(lines.map(({ text }) => text)).toEqual(FIRST.slice(1));
  expect(Math.abs(lines[0].box.y - chosen.lines[1].box.y)).toBeLessThan(4);

  const zip = zipSync({ "page10.png": pages[2], "page9.png": pages[1] });
  expect(await build(zip, { machine })).toEqual(await build(chosen.listing));
  expect(await list(zipSync({ "a.png": pages[0], "b.txt": Buffer.from(textOf(["5 CLS"])) }))).toContain("5 CLS");

  await expect(read(pages, { pages: 4 })).rejects.toThrow("there is no page 4: the last is 3");
  await expect(read(pages[0], { region: "5000,0,9,9" })).rejects.toThrow("the region is outside page 1");
  await expect(read("10 CLS", { machine })).rejects.toThrow("not a PNG, JPEG or WebP picture, or a PDF");
});

it("archives a scanned magazine, with each program's pages", () => {
  const pages = [3, 0, 2].map((index) => {
    const { width, height } = scans[index];
    return { drawing: `q ${(width * 72) / 300} 0 0 ${(height * 72) / 300} 50 600 cm /Scan Do Q`, scan: scans[index] };
  });
  const folder = scratchFolder({ "issue.pdf": writePdf(pages) });
  expect(typein(folder, ["archive", "issue.pdf", "-o", "out", "--jobs", "1", ...ON_ZX81]).status).toBe(0);
  const item = join(folder, "out/data", readdirSync(join(folder, "out/data"))[0]);
  const { programs } = JSON.parse(readFileSync(join(item, "item.json"), "utf8"));
  expect(programs.map(({ pages, outcome }) => [pages, outcome])).toEqual([
    [[2], "stopped"],
    [[3], "stopped"],
  ]);
  expect(programs[0].doubts).toBeInstanceOf(Array);
  expect(readFileSync(join(item, "02-listing-2.read.txt"), "utf8")).toBe(textOf(OTHER));
  expect(existsSync(join(item, programs[1].screenshot))).toBe(true);
});
