/** Programs that need other files. */

import { zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { build, list, openSession } from "../../src/node/library.ts";
import { buildImage } from "../../src/session/build-image.ts";
import { missingFile } from "../../src/session/missing-file.ts";
import { mediumOf } from "../../src/session/runnable.ts";
import { hostFilesOf } from "../../src/session/saved-files.ts";
import { testRoms } from "../support/sessions.ts";
import { bytesOf, finished, formatOf, given, imageOf, open, screenOf } from "./support.ts";

const CPC_FILES = { "second.bas": '100 OPENIN "!scores.dat":INPUT #9,b:CLOSEIN:PRINT 6*b', "scores.dat": "7\n" };
const CASES = [
  {
    machine: "spectrum48",
    formats: ["tap", "tzx"],
    menu: '10 LOAD "second"',
    files: { "data.bin": Uint8Array.of(7), "second.bas": '10 LOAD ""CODE 40000: PRINT 6*PEEK 40000' },
  },
  { machine: "zx81", formats: ["p81", "tzx"], menu: '10 LOAD "SECOND"', files: { "second.bas": "10 PRINT 6*7" } },
  { machine: "cpc6128", formats: ["dsk", "cdt"], menu: '10 CHAIN MERGE "!second",100', files: CPC_FILES },
  { machine: "cpc464", formats: ["cdt"], menu: '10 RUN "!second"', files: CPC_FILES },
  {
    machine: "atari800",
    formats: ["atr"],
    menu: '10 RUN "D:SECOND"',
    files: { "second.bas": '10 OPEN #1,4,0,"D1:SCORES.DAT":INPUT #1,A:? 6*A', "scores.dat": "7\r\n" },
  },
];

const zipOf = (files) => zipSync(Object.fromEntries(given(files).map(({ name, bytes }) => [name, bytes])));

describe.each(CASES)("a program in parts for the $machine", ({ machine, formats, menu, files }) => {
  it("finds the files that it is given", async () => {
    expect(await screenOf(menu, { machine, with: given(files) })).toContain("42");
  });

  it("finds its neighbours in a zip, and is started though it comes last", async () => {
    expect(await screenOf(zipOf({ ...files, "start.bas": menu }), { machine })).toContain("42");
  });

  it.each(formats)("is built into a %s that runs", async (format) => {
    const source = await open(menu, { machine, with: given(files) });
    const { bytes, notes } = await buildImage(source, formatOf(machine, format), testRoms);
    expect(notes).toEqual([]);
    expect(await screenOf(bytes, { machine })).toContain("42");
  });

  it("names the file that is not there", async () => {
    const session = await finished(await open(menu, { machine }), {}, 3);
    expect(missingFile(session)).toEqual({ line: 10, name: expect.stringMatching(/^second$/i), isDamaged: false });
  });
});

it("names a missing file whose name is in a variable, and none where a program fails for another cause", async () => {
  const missing = async (text: string) => missingFile(await finished(await open(text, { machine: "atari800" })));
  expect(await missing('10 DIM F$(20):F$="D:LEVEL1":OPEN #1,4,0,F$')).toMatchObject({ name: "LEVEL1" });
  expect(await missing('10 OPEN #1,8,0,"D:A":CLOSE #1\n20 OPEN #1,4,0,"D:A":GET #1,X')).toBeNull();
});

it("says when a built image lacks a file that its program asks for", async () => {
  const notesOf = async (format: string, files = {}) => {
    const source = await open('10 RUN "D:TWO"', { machine: "atari800", with: given(files) });
    return (await buildImage(source, formatOf("atari800", format), testRoms)).notes;
  };
  expect(await notesOf("atr")).toEqual([expect.stringMatching(/"TWO", which is not on the image: --with/)]);
  expect(await notesOf("cas", { "two.bas": "10 ? 2" })).toEqual([expect.stringMatching(/cas cannot keep/)]);
});

it.each([
  ["LF", bytesOf("6\n7\n")],
  ["CR and no last line end", bytesOf("6\r7")],
  ["a BOM and CRLF", bytesOf("\ufeff6\r\n7\r\n")],
  ["UTF-16", new Uint8Array(Buffer.from("\ufeff6\r\n7\r\n", "utf16le"))],
])("gives the Atari the same data from text with %s", async (_, bytes) => {
  const { medium } = await open('10 OPEN #1,4,0,"D:N.DAT"', { machine: "atari800", with: given({ "n.dat": bytes }) });
  expect([...medium.files[1].content]).toEqual([0x36, 0x9b, 0x37, 0x9b]);
});

it("gives ENTER a listing as text", async () => {
  const session = await finished(
    await open('10 ENTER "D:MORE.LST"', { machine: "atari800", with: given({ "more.bas": "20 ? 42" }) }),
  );
  expect(session.source.machine.dialect.list(session.machine.probe.program()).lines).toContain("20 ? 42");
});

it("winds a Spectrum's tape back for a file that is asked for by name", async () => {
  const tape = imageOf("spectrum48", "tap", { first: "10 PRINT 6*7", second: '10 LOAD "first"' });
  expect(await screenOf(tape, { choice: "second" })).toContain("42");
});

it("tells a loader's machine by its part, and reports the part's errors in the part's file", async () => {
  expect((await open('10 LOAD "b"', { with: given({ "b.bas": "10 BORDER 1: BEEP 1,1" }) })).machine.name).toBe(
    "spectrum48",
  );
  const { diagnostics } = await open('10 LOAD "B"', {
    machine: "zx81",
    with: given({ "b.bas": '10 PRINT 1\n20 PRINT "A\n30 STOP' }),
  });
  expect(diagnostics).toMatchObject([{ file: "b.bas", line: 2, severity: "error" }]);
});

it("leaves a zip's other programs alone when the chosen one asks for no file", async () => {
  const source = await open(zipOf({ "a.bas": "10 PRINT 1", "b.bas": "10 PRINT 2" }), { machine: "zx81" });
  expect(source.medium).toBeUndefined();
});

describe("an article's listings", () => {
  const listing = (caption: string, ...lines: string[]) => `${caption}\n\n${lines.join("\n")}\n\n`;

  it("are found by name, wherever they stand", async () => {
    const article =
      listing("Listing 1: the loader", "10 MODE 1", '20 RUN "game"') +
      listing("Listing 2: the editor", "10 MODE 1", "20 PRINT 13") +
      listing("Listing 3", "10 REM GAME, by A. Reader", "20 PRINT 6*7");
    expect(await screenOf(article, { machine: "cpc6128" })).toContain("42");
  });

  it("give ENTER an earlier listing as text", async () => {
    const article =
      listing("Listing 1", "1000 ? 6*7", "1010 END") + listing("Listing 2", "10 GRAPHICS 0", '20 ENTER "D:SUBS.LST"');
    const { medium } = await open(article, { machine: "atari800", choice: "2" });
    expect(medium.files[1]).toMatchObject({
      name: "SUBS.LST",
      listingText: bytesOf("1000 ? 6*7\n1010 END\n").map((it) => (it === 10 ? 0x9b : it)),
    });
  });
});

it.each([
  ["cpc6128", '10 OPENOUT "n.dat":PRINT #9,42:CLOSEOUT', '10 OPENIN "n.dat":INPUT #9,n:PRINT n'],
  ["cpc464", '10 OPENOUT "!n.dat":PRINT #9,42:CLOSEOUT', '10 OPENIN "!n.dat":INPUT #9,n:PRINT n'],
  ["atari800", '10 OPEN #1,8,0,"D:N.DAT":? #1;42:CLOSE #1', '10 OPEN #1,4,0,"D:N.DAT":INPUT #1,N:? N'],
])("what a program saves on the %s can be read by the next", async (machine, writer, reader) => {
  const { source, machine: running } = await finished(await open(writer, { machine }));
  const files = hostFilesOf(source.machine, running.savedFiles(), mediumOf(source));
  expect(await screenOf(reader, { machine, with: files })).toContain("42");
});

it("keeps both a program and its code when they are saved under one name", async () => {
  const session = await openSession('10 SAVE "game" CODE 30000,5: SAVE "game"', { machine: "spectrum48" });
  session.run("repeat 2 { wait input; key ENTER; wait 1s }; wait stop");
  // The tape, and the code as a file by itself.
  expect(session.savedFiles()).toHaveLength(2);
});

it("takes files, salvages and gives what was saved in the library", async () => {
  const notes: string[] = [];
  const options = { machine: "cpc6128", onNote: (note: string) => notes.push(note) };
  const menu = '10 RUN "two"';
  (await openSession(menu, options)).run();
  expect(notes.at(-1)).toContain('asks for the file "two"');
  const two = { name: "two.bas", bytes: '10 OPENOUT "n":PRINT #9,42:CLOSEOUT' };
  const session = await openSession(await build(menu, { ...options, with: [two], format: "dsk" }));
  session.run();
  expect(session.savedFiles()).toContainEqual({ name: "N", bytes: bytesOf(" 42 \r\n") });

  const tape = imageOf("spectrum48", "tap", { a: "10 PRINT 1\n20 PRINT 2" }).slice(0, -3);
  await expect(list(tape)).rejects.toThrow(/--salvage/);
  expect(await list(tape, { salvage: true })).toMatch(/10 PRINT 1\n$/);
  await expect(list(menu, { with: [7] as never })).rejects.toMatchObject({ fault: "usage" });
});
