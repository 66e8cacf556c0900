import { execFileSync, spawn, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { describe, expect, it, vi } from "vitest";
import { describe as describeTitle, itemId } from "../../src/archive/names.ts";
import { BIN, filesBelow, scratchFolder, typein, writeFiles } from "../support/cli.ts";
import { DOUBLERS, listingFor } from "../support/listings.ts";
import { digestsBelow } from "./digests.ts";

const COLLECTION = {
  "in/asks.txt": DOUBLERS.cpc6128,
  "in/endless.txt": listingFor("zx81", "10 GOTO 10"),
  "in/deep/fails.txt": listingFor("spectrum48", "10 PRINT 1", "20 PRINT 1/0"),
  "in/mistyped.txt": listingFor("spectrum48", "10 PRINT 1", "20 LET a="),
  "in/notes.txt": "Remember to buy blank tapes.\n",
  "in/stops.txt": listingFor("spectrum48", "10 PRINT 1"),
  "in/torn.tzx": "ZXTape!\u001a\u0001\u0014\u0010\u0001",
};

const archive = (folder, output, ...parameters) =>
  typein(folder, ["archive", "in", "-o", output, "--seconds", "2", ...parameters]);
const json = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));
const digest = (algorithm, bytes) => createHash(algorithm).update(bytes).digest("hex");

describe("archive", () => {
  it.each(["--machine zx81 --ram 48", "--notation none"])("refuses %s, and writes nothing", (options) => {
    const folder = scratchFolder(COLLECTION);
    const { status, stderr } = archive(folder, "out", ...options.split(" "));
    expect([status, stderr]).toEqual([2, `typein: no machine takes ${options}\n`]);
    expect(existsSync(join(folder, "out"))).toBe(false);
  });

  it("gives every file an outcome, and keeps its source untouched", () => {
    const folder = scratchFolder(COLLECTION);
    execFileSync("mkfifo", [join(folder, "in/pipe")]);
    symlinkSync(".", join(folder, "in/loop"));
    expect(archive(folder, "out").status).toBe(0);
    const index = json(folder, "out/index.json");
    expect(index.map(({ source, outcome, line }) => [source, outcome, line])).toEqual([
      ["asks.txt", "input", 20],
      ["deep/fails.txt", "error", 20],
      ["endless.txt", "running", 10],
      ["loop", "unreadable", null],
      ["mistyped.txt", "syntax", 20],
      ["notes.txt", "not-basic", null],
      ["pipe", "unreadable", null],
      ["stops.txt", "stopped", 10],
      ["torn.tzx", "unreadable", null],
    ]);
    const item = json(folder, "out", index[7].item);
    const source = COLLECTION["in/stops.txt"];
    expect(item).toMatchObject({
      version: 1,
      origin: "stops.txt",
      machine: "spectrum48",
      firmware: [{ name: "spectrum-48" }],
      sha256: digest("sha256", source),
      sha1: digest("sha1", source),
      md5: digest("md5", source),
    });
    expect(readFileSync(join(folder, "out/data", item.id, "source/stops.txt"), "utf8")).toBe(source);
    const images = item.files.filter(({ role }) => role === "image");
    expect(images.map(({ path, rebuilt }) => rebuilt && path.replace(/.*\.rebuilt\./, ""))).toEqual([
      "tap",
      "tzx",
      "sna",
      "z80",
      "szx",
    ]);
  });

  it("writes the standard CRC-32", () => {
    const folder = scratchFolder({ "in/check": "123456789" });
    archive(folder, "out");
    expect(json(folder, "out", json(folder, "out/index.json")[0].item).crc32).toBe("cbf43926");
  });

  it("gives the same bytes from one worker, from shards, and after a kill", async () => {
    const folder = scratchFolder(COLLECTION);
    archive(folder, "whole", "--jobs", "1");
    const expected = digestsBelow(join(folder, "whole"));

    for (const shard of [1, 2]) {
      archive(folder, `shard${shard}`, "--shard", `${shard}/2`);
      expect(readdirSync(join(folder, `shard${shard}`))).toEqual(["data"]);
      cpSync(join(folder, `shard${shard}`), join(folder, "merged"), { recursive: true });
    }
    expect(archive(folder, "merged").stdout).toContain("7 already done");
    expect(digestsBelow(join(folder, "merged"))).toEqual(expected);

    const child = spawn(process.execPath, [BIN, "archive", "in", "-o", "killed", "--seconds", "2"], { cwd: folder });
    const ended = once(child, "exit");
    const hasItem = () => readdirSync(join(folder, "killed/data")).some((name) => !name.startsWith("."));
    await vi.waitFor(() => expect(hasItem()).toBe(true), { interval: 2, timeout: 120_000 });
    child.kill("SIGKILL");
    await ended;
    expect(existsSync(join(folder, "killed/index.json"))).toBe(false);
    expect(archive(folder, "killed").stdout).toMatch(/; [1-6] already done/);
    expect(digestsBelow(join(folder, "killed"))).toEqual(expected);
  });

  it("makes again an item that was cut short, and keeps one whose source has changed", () => {
    const folder = scratchFolder({ "in/stops.txt": COLLECTION["in/stops.txt"] });
    archive(folder, "out");
    const expected = digestsBelow(join(folder, "out"));
    truncateSync(join(folder, "out", json(folder, "out/index.json")[0].programs[0].screenshot), 10);
    archive(folder, "out");
    expect(digestsBelow(join(folder, "out"))).toEqual(expected);
    writeFiles(folder, { "in/stops.txt": DOUBLERS.spectrum48 });
    expect(archive(folder, "out").stderr).toContain("kept, but not indexed: 1 item");
    expect(readdirSync(join(folder, "out/data"))).toHaveLength(2);
  });

  it("stops cleanly on a full disk, and finishes when there is room", () => {
    const folder = scratchFolder(COLLECTION);
    const fullDisk = join(import.meta.dirname, "full-disk.cjs");
    const { status, stderr } = spawnSync(
      process.execPath,
      ["--require", fullDisk, BIN, "archive", "in", "-o", "out", "--seconds", "2"],
      {
        cwd: folder,
        encoding: "utf8",
      },
    );
    expect(status).toBe(2);
    expect(stderr).toContain("no space left on device");
    expect(readdirSync(join(folder, "out"))).toEqual(["data"]);
    archive(folder, "out");
    archive(folder, "fresh");
    expect(digestsBelow(join(folder, "out"))).toEqual(digestsBelow(join(folder, "fresh")));
  });

  it("makes a bag as RFC 8493 describes", () => {
    const folder = scratchFolder(COLLECTION);
    archive(folder, "bag", "--bagit");
    const files = filesBelow(join(folder, "bag"));
    const listed = (manifest) =>
      `${files[manifest]}`
        .trimEnd()
        .split("\n")
        .map((line) => line.slice(66));
    const payload = Object.keys(files).filter((path) => path.startsWith("data/"));
    expect(`${files["bagit.txt"]}`).toBe("BagIt-Version: 1.0\nTag-File-Character-Encoding: UTF-8\n");
    expect(listed("manifest-sha256.txt").sort()).toEqual(payload.toSorted());
    expect(listed("tagmanifest-sha256.txt").sort()).toEqual(
      Object.keys(files)
        .filter((path) => !payload.includes(path) && path !== "tagmanifest-sha256.txt")
        .sort(),
    );
    const octets = payload.reduce((sum, path) => sum + files[path].length, 0);
    expect(`${files["bag-info.txt"]}`).toContain(`Payload-Oxum: ${octets}.${payload.length}\n`);
    const manifests = ["manifest-sha256.txt", "tagmanifest-sha256.txt"];
    expect(spawnSync("sha256sum", ["--check", "--strict", ...manifests], { cwd: join(folder, "bag") }).status).toBe(0);
  });

  it("keeps awkward names inside the archive, and as text", () => {
    const listing = new TextEncoder().encode(`# name: ../../x\n${DOUBLERS.spectrum48}`);
    const folder = scratchFolder({
      "in/=SUM(1+1).txt": listing,
      'in/<img src=x onerror="alert(1)">.txt': listing,
      "in/pack.zip": zipSync({ "../../../escaped.txt": listing }),
    });
    expect(archive(folder, "out").status).toBe(0);
    expect(readdirSync(folder).sort()).toEqual(["in", "out"]);
    const files = filesBelow(join(folder, "out"));
    expect(Object.keys(files).filter((path) => !/^[\w./-]+$/.test(path))).toEqual([]);
    expect(`${files["index.html"]}`).not.toContain("<img src=x");
    expect(`${files["index.csv"]}`).toContain("'=SUM(1+1)");
    expect(`${files["index.csv"]}`).not.toMatch(/(^|,)"?=/m);
    // No spreadsheet opens this one, and `ia upload` would publish the quote.
    expect(`${files["internet-archive.csv"]}`).toContain(",software,=SUM(1+1),");
  });

  it("does the files that it can when some firmware is missing", () => {
    const folder = scratchFolder(COLLECTION);
    expect(archive(folder, "out", "--roms", "none")).toMatchObject({
      status: 3,
      stdout: expect.stringMatching(/^3 files/),
      stderr: expect.stringMatching(/zx81\.rom/),
    });
    expect(archive(folder, "out")).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^7 files .*; 3 already done/),
    });
  });

  it("leaves an archive of a later format as it is", () => {
    const folder = scratchFolder({ "in/notes.txt": "Nothing here." });
    archive(folder, "out");
    const record = join("out", json(folder, "out/index.json")[0].item);
    writeFiles(folder, { [record]: '{"version": 2}' });
    expect(archive(folder, "out")).toMatchObject({ status: 2, stderr: expect.stringMatching(/format version 2/) });
    expect(json(folder, record)).toEqual({ version: 2 });
  });
});

describe("names", () => {
  it("are Internet Archive identifiers", () => {
    expect(itemId(`../${"Ünï çödé ".repeat(30)}.tap`, "0123456789abcdef")).toMatch(/^[a-z\d][\w.-]{4,79}$/);
  });

  it("give TOSEC's title, date and publisher", () => {
    expect(describeTitle("games/Maze, The (1983)(Your Computer)[f].tap")).toEqual({
      title: "The Maze",
      creator: "Your Computer",
      date: "1983",
    });
  });
});
