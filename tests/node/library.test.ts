import { describe, expect, it } from "vitest";
import * as library from "../../src/node/library.ts";
import { DOUBLERS } from "../support/listings.ts";

const { build, list, openSession, readImage, tokenize, TypeinError } = library;

describe("the library", () => {
  it("exports these names and no more", () => {
    expect(Object.keys(library).sort()).toEqual([
      "TypeinError",
      "build",
      "check",
      "diff",
      "list",
      "openSession",
      "read",
      "readImage",
      "repair",
      "tokenize",
    ]);
  });

  it("tokenizes, and gives diagnostics in place of bytes for a bad line", async () => {
    const { bytes } = await tokenize('20 PRINT "b"', { machine: "spectrum48" });
    expect(Buffer.from(bytes).toString("hex")).toBe("00140500f52262220d");
    expect(await tokenize("10 LET a=", { machine: "spectrum48" })).toMatchObject({
      bytes: null,
      diagnostics: [{ severity: "error" }],
    });
  });

  it("checks and repairs a listing", async () => {
    const scan = "10 SETCOLOR 2,0,0:X=1O\n20 PRINT X\n";
    expect(await library.check(scan)).toMatchObject({ machine: "atari800", diagnostics: [{ code: "syntax" }] });
    expect(await library.repair(scan)).toMatchObject({
      listing: scan.replace("1O", "10"),
      applied: [{ line: 10, replace: "1O", with: "10" }],
      suggested: [],
    });
  });

  it("builds, reads and lists an image", async () => {
    const disk = await build(DOUBLERS.cpc6128, { format: "dsk" });
    expect(await readImage(disk)).toMatchObject({ machine: "cpc6128", files: [{ number: 1, isBasic: true }] });
    expect(await list(disk)).toContain("10 MODE 1\n");
  });

  it("takes the machine from the format, and tells what it inferred and left out", async () => {
    const notes = [];
    const onNote = (note) => notes.push(note);
    expect(await readImage(await build('10 PRINT "A"', { format: "p" }))).toMatchObject({ machine: "zx81" });
    const tape = await build(DOUBLERS.spectrum48);
    await build(Buffer.concat([tape, tape]), { format: "tzx", onNote });
    expect(notes).toContainEqual(expect.stringContaining("leaves out file 2"));
  });

  it("refuses a bad call as one", async () => {
    const usage = { fault: "usage" };
    await expect(list(undefined)).rejects.toMatchObject(usage);
    for (const seed of [-1, 0.5, Number.NaN]) {
      await expect(openSession(DOUBLERS.spectrum48, { seed })).rejects.toMatchObject(usage);
    }
    const session = await openSession(DOUBLERS.spectrum48);
    expect(() => session.run("wait stop", { seconds: Number.NaN })).toThrow("seconds must be");
  });

  it("refuses every argument of the wrong type, and names it", async () => {
    const listing = DOUBLERS.spectrum48;
    const refusal = (name) => expect.objectContaining({ fault: "usage", message: expect.stringContaining(name) });
    const names = ["name", "machine", "video", "ram", "notation", "file", "errata", "seed", "roms", "onNote"];
    for (const verb of [tokenize, list, build, readImage, openSession]) {
      for (const input of [null, 5, {}, new DataView(new ArrayBuffer(1))])
        await expect(verb(input)).rejects.toEqual(refusal("input"));
      for (const options of [null, "zx81", []])
        await expect(verb(listing, options)).rejects.toEqual(refusal("options"));
      for (const name of names) await expect(verb(listing, { [name]: {} })).rejects.toEqual(refusal(name));
    }
    await expect(build(listing, { format: 5 })).rejects.toEqual(refusal("format"));
    const session = await openSession(listing, { errata: null, file: null });
    expect(() => session.run(5)).toThrow(refusal("steps"));
    expect(() => session.run("wait 1s", null)).toThrow(refusal("options"));
  });

  it.each([
    ["spectrum48", "10 LET a=RND", "z80"],
    ["cpc464", "10 a=RND+TIME", "sna"],
    ["cpc6128", "10 a=RND+TIME", "sna"],
  ])("seeds a snapshot built for %s as it does the listing", async (machine, listing, format) => {
    const run = async (input, seed) => (await openSession(input, { machine, seed })).run().variables;
    const expected = await run(listing, 7);
    expect(expected).not.toEqual(await run(listing, 0));
    expect(await run(await build(listing, { machine, format }), 7)).toEqual(expected);
    expect(await run(await build(listing, { machine, format, seed: 7 }), 0)).toEqual(expected);
  });

  it.each([
    ["spectrum48", 'LOAD "two"', "tap"],
    ["zx81", 'LOAD "TWO"', "p81"],
    ["atari800", 'RUN "D:TWO"', "atr"],
    ["atari800", 'RUN "D1:GAME.PT2"', "atr"],
    ["cpc6128", 'RUN "game.pt2"', "dsk"],
    ["cpc464", 'RUN "!two"', "cdt"],
  ])("gives a loader on %s the part that %s asks for", async (machine, load, format) => {
    const listing = `10 PRINT 1\n20 PRINT 2\n30 ${load}\n\n10 PRINT "SECOND PART"\n20 PRINT 3\n30 STOP\n`;
    for (const input of [listing, await build(listing, { machine, format })]) {
      expect((await openSession(input, { machine })).run().screen.join()).toContain("SECOND PART");
    }
    const notes = [];
    await list(listing, { machine, onNote: (note) => notes.push(note) });
    expect(notes).toContainEqual(expect.stringContaining("are not listed"));
  });

  it("runs a session step by step", async () => {
    const session = await openSession(DOUBLERS.spectrum48);
    expect(session.run().state).toBe("input");
    expect(session.run('type "21\\n"; wait stop').variables).toEqual({ n: 21 });
    expect(() => session.run('expect text "absent"')).toThrow(TypeinError);
    expect(Buffer.from(session.screenshot()).toString("latin1", 1, 4)).toBe("PNG");
  });
});
