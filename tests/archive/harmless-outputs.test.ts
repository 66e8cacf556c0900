import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { Drafts } from "../../src/node/archive/drafts.ts";
import { WavFile } from "../../src/node/wav-file.ts";
import { BIN, filesBelow, scratchFolder, typein, writeFiles } from "../support/cli.ts";
import { listingFor } from "../support/listings.ts";
import { digestsBelow } from "./digests.ts";

const STOPS = listingFor("spectrum48", "10 PRINT 1");
const NOTES = "Remember to buy blank tapes.\n";
const archive = (folder, output = "out") => typein(folder, ["archive", "in", "-o", output, "--seconds", "1"]);
const indexOf = (folder, output = "out") => JSON.parse(readFileSync(join(folder, output, "index.json"), "utf8"));

describe("a user's own files", () => {
  it.each([
    ["archive in", "index.html"],
    ["archive in", "index.json"],
    ["archive in", "gallery.css"],
    ["site --no-roms", "index.html"],
    ["site --no-roms", "icon.svg"],
  ])("are safe from %s: %s", (command, name) => {
    const folder = scratchFolder({ "in/notes.txt": NOTES, [`out/${name}`]: "mine" });
    const { status, stderr } = typein(folder, [...command.split(" "), "-o", "out"]);
    expect([status, stderr]).toEqual([2, expect.stringContaining(`out/${name} was not written by`)]);
    expect(filesBelow(join(folder, "out"))).toEqual({ [name]: Buffer.from("mine") });
  });

  it("stay when site --no-roms takes away the ROMs of an earlier export", () => {
    const folder = scratchFolder();
    expect(typein(folder, ["site", "-o", "out"]).status).toBe(0);
    expect(readdirSync(join(folder, "out/roms"))).toContain("spectrum-48.rom");
    writeFiles(folder, { "out/roms/mine.rom": "mine", "out/icon.svg": "from an earlier release" });
    const { status, stderr } = typein(folder, ["site", "-o", "out", "--no-roms"]);
    expect([status, stderr]).toEqual([0, expect.stringMatching(/removed \d+ ROMs .* still holds mine\.rom/)]);
    expect(readdirSync(join(folder, "out/roms"))).toEqual(["mine.rom"]);
  });
});

describe("two archive runs into one folder", () => {
  it("leave the first to finish, and the second is told", async () => {
    const folder = scratchFolder({ "in/endless.txt": listingFor("zx81", "10 GOTO 10") });
    const first = spawn(process.execPath, [BIN, "archive", "in", "-o", "out", "--seconds", "1"], { cwd: folder });
    const ended = once(first, "exit");
    await once(first.stderr, "data");
    first.kill("SIGSTOP");
    const second = archive(folder);
    first.kill("SIGCONT");
    expect([second.status, second.stderr]).toEqual([2, expect.stringContaining(`process ${first.pid} on`)]);
    expect(await ended).toEqual([0, null]);
    expect(indexOf(folder)).toMatchObject([{ outcome: "running" }]);
    expect(readdirSync(join(folder, "out")).filter((name) => name.startsWith("."))).toEqual([]);
  });

  it("may be shards of one division, and nothing else", () => {
    const folder = scratchFolder({ ".typein-drafts-1-of-2.lock": "1 another-computer" });
    new Drafts(folder, { index: 2, count: 2 }).release();
    for (const shard of [undefined, { index: 1, count: 2 }, { index: 2, count: 3 }]) {
      expect(() => new Drafts(folder, shard)).toThrow("process 1 on another-computer");
    }
    expect(readdirSync(folder)).toEqual([".typein-drafts-1-of-2.lock"]);
  });
});

describe("an archive's names", () => {
  it("keep a source called item.json apart from its record", () => {
    const folder = scratchFolder({ "in/item.json": STOPS });
    archive(folder);
    const rows = readFileSync(join(folder, "out/internet-archive.csv"), "utf8").trim().split("\r\n").slice(1);
    const paths = rows.map((row) => row.split(",")[1]);
    expect(new Set(paths.map((path) => path.split("/").at(-1))).size).toBe(rows.length);
    expect(readFileSync(join(folder, "out", paths[0]), "utf8")).toBe(STOPS);
  });

  it("are the same from macOS, Windows and Linux", () => {
    const linux = scratchFolder({ "in/é/café.txt": NOTES, "in/f.txt": NOTES });
    const litter = [".DS_Store", "._f.txt", "__MACOSX/x/y", "e\u0301/Thumbs.db", "Desktop.ini"];
    const other = scratchFolder({
      "in/e\u0301/cafe\u0301.txt": NOTES,
      "in/f.txt": NOTES,
      ...Object.fromEntries(litter.map((name) => [`in/${name}`, "x"])),
    });
    archive(linux);
    expect(archive(other).stderr).toContain("passed over 5 files");
    expect(digestsBelow(join(other, "out"))).toEqual(digestsBelow(join(linux, "out")));
  });

  it("stay as version 0.1 made them from a path with its accents apart", () => {
    const origin = "cafe\u0301.txt";
    const folder = scratchFolder({ [`in/${origin}`]: NOTES });
    archive(folder);
    const [{ item, sha256 }] = indexOf(folder);
    const record = JSON.parse(readFileSync(join(folder, "out", item), "utf8"));
    const id = `cafe.txt-${createHash("sha256").update(`${origin}\n${sha256}`).digest("hex").slice(0, 12)}`;
    renameSync(join(folder, "out/data", record.id), join(folder, "out/data", id));
    writeFiles(folder, { [`out/data/${id}/item.json`]: JSON.stringify({ ...record, id, origin }) });
    expect(archive(folder).stdout).toContain("1 already done");
    expect(readdirSync(join(folder, "out/data"))).toEqual([id]);
  });
});

describe("sound that is being written", () => {
  it("goes to the disk as it is made, and appears whole or not at all", () => {
    const folder = scratchFolder();
    const [kept, dropped] = ["kept.wav", "dropped.wav"].map((name) => new WavFile(join(folder, name), 8000));
    dropped.discard();
    kept.append(Float32Array.of(0, 1, -1));
    expect(readdirSync(folder).map((name) => statSync(join(folder, name)).size)).toEqual([44 + 6]);
    expect(existsSync(join(folder, "kept.wav"))).toBe(false);
    kept.finish();
    const { "kept.wav": file, ...others } = filesBelow(folder);
    expect(others).toEqual({});
    expect([file.readUInt32LE(4), file.readUInt32LE(40), file.readInt16LE(46)]).toEqual([42, 6, 32_767]);
  });
});
