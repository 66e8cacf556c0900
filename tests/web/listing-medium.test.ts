import { describe, expect, it } from "vitest";
import { machineNamed } from "../../src/machines/registry.ts";
import { formatToKeep, mediumOfPrograms, writeMedium } from "../../src/media/medium.ts";
import { Session } from "../../src/session/session.ts";
import type { PackedMedium } from "../../web/player/protocol.ts";
import { Cabinet } from "../../web/player/worker/cabinet.ts";
import { openInput } from "../../web/player/worker/open-listing.ts";
import { SaveWatch } from "../../web/player/worker/save-watch.ts";
import { play, testRoms } from "../support/sessions.ts";

const cabinet = new Cabinet();
const encoded = (text) => new TextEncoder().encode(text);
const listing = (machine, text, home = {}) => ({
  file: "test",
  bytes: encoded(text),
  machine,
  isEditorText: true,
  home: { id: "id", isEdited: true, ...home },
});
const namesOn = async (input) => (await cabinet.view(input)).files.map(({ name }) => name);

async function run(input, script = "wait stop") {
  const session = await Session.open(await openInput(input), testRoms);
  const watch = new SaveWatch(session, "id");
  session.finishLoading();
  play(session, script, 60);
  return { screen: session.machine.probe.screenText().join("\n"), watch };
}

/** Runs a text, and gives the files that its listing then has. */
async function filesAfter(machine, text, home) {
  const input = listing(machine, text, home);
  const [saves] = (await run(input)).watch.take();
  const { medium, erased } = await cabinet.change(input, { kind: "save", ...saves });
  return { medium, erased, names: (await namesOn(listing(machine, text, { medium }))).sort() };
}

function imageOf(name, programs) {
  const machine = machineNamed(name);
  const medium = mediumOfPrograms(
    Object.entries(programs).map(([name, text]) => ({ ...machine.dialect.tokenize([text]).program, name })),
  );
  return { file: "image", bytes: writeMedium(medium, formatToKeep(machine, medium)), machine: name };
}

describe("a listing's tape or disk", () => {
  it.each([
    ["cpc6128", '10 RUN "two"'],
    ["atari800", '10 RUN "D:TWO.BAS"'],
    ["zx81", '10 LOAD "TWO"'],
  ])("on %s keeps its other programs through an edit, and through another family", async (machine, loader) => {
    const original = imageOf(machine, { ONE: "10 PRINT 1", TWO: "10 PRINT 222" });
    const source = await openInput(listing(machine, loader, { original }));
    const lines = source.medium.files.map(({ program }) => source.machine.dialect.list(program).lines.at(-1));
    expect(lines).toEqual([loader, "10 PRINT 222"]);
    const foreign = listing("spectrum48", "10 PRINT 1", { original: { ...original, machine: "spectrum48" } });
    expect((await cabinet.view(foreign)).problem).toMatch(/runs by itself.*not the ZX Spectrum/);
  });

  it.each([
    ["cpc6128", '10 OPENOUT "hi":PRINT #9,N:CLOSEOUT', '10 OPENIN "hi":INPUT #9,a:PRINT "GOT";a', "wait stop"],
    [
      "atari800",
      '10 OPEN #1,8,0,"D:HI":PRINT #1;N:CLOSE #1',
      '10 OPEN #1,4,0,"D:HI":INPUT #1,A:PRINT "GOT ";A',
      "wait stop",
    ],
    [
      "spectrum48",
      '# name: hi\n10 DIM a(1): LET a(1)=N: SAVE "hi" DATA a()',
      '# name: hi\n10 LOAD "hi" DATA a(): PRINT "GOT ";a(1)',
      'wait text "Start tape"\nkey ENTER\nwait stop',
    ],
  ])("on %s gives back what was last saved", async (machine, saver, loader, script) => {
    let medium: PackedMedium | undefined;
    for (const value of [41, 42]) {
      const input = listing(machine, saver.replace(/\bN\b/, value), { medium });
      const { watch } = await run(input, script);
      const [{ files, erased }] = watch.take();
      expect(watch.take()).toEqual([]);
      ({ medium } = await cabinet.change(input, { kind: "save", files, erased }));
    }
    expect(medium.saved.filter((name) => /^hi$/i.test(name))).toHaveLength(1);
    expect((await run(listing(machine, loader, { medium }))).screen).toMatch(/GOT +42/);
  });

  it.each([
    ["cpc6128", '10 OPENOUT "@":PRINT #9,1:CLOSEOUT', '10 |ERA,"@"', '10 |REN,"LO","HI"'],
    ["atari800", '10 OPEN #1,8,0,"D:@":PRINT #1;1:CLOSE #1', '10 XIO 33,#1,0,0,"D:@"', '10 XIO 32,#1,0,0,"D:HI,LO"'],
  ])("on %s lets go of what a program erases or renames, but never of the listing", async (machine, ...texts) => {
    const [save, erase, rename] = texts.map((text) => (name) => text.replace("@", name));
    const original = imageOf(machine, { ONE: "10 PRINT 1", "TWO.BAS": "10 PRINT 2" });
    const onDisk = await filesAfter(machine, erase("*.BAS"), { original });
    expect(onDisk).toMatchObject({ names: ["ONE.BAS"], erased: ["TWO.BAS"] });

    const saved = await filesAfter(machine, save("HI"));
    const renamed = await filesAfter(machine, rename(), { medium: saved.medium });
    expect(renamed).toMatchObject({ names: ["", "LO"], erased: [] });
    expect((await filesAfter(machine, erase("LO"), { medium: renamed.medium })).names).toEqual([""]);
  });

  it("lets go of the file that AMSDOS writes under .$$$ until it is closed", async () => {
    const save = async (home, files, erased) =>
      (await cabinet.change(listing("cpc6128", "10 END", home), { kind: "save", files, erased })).medium;
    const original = imageOf("cpc6128", { ONE: "10 END", TWO: "10 CLS" });
    const medium = await save({ original }, [{ name: "HI.$$$", content: encoded("HELLO") }], []);
    expect(await namesOn(listing("cpc6128", "10 END", { medium }))).toEqual(["ONE.BAS", "TWO.BAS", "HI.$$$"]);
    const closed = await save({ medium }, [], ["HI.$$$"]);
    expect(await namesOn(listing("cpc6128", "10 END", { medium: closed }))).toEqual(["ONE.BAS", "TWO.BAS"]);
  });

  it("does not take the files on a tape for ones erased from the disk", async () => {
    const file = { name: "words.dat", bytes: encoded("HELLO\n") };
    const text = '10 |DISC:SAVE "copy":OPENOUT "hi":PRINT #9,1:CLOSEOUT:END\n20 RUN ""';
    const { medium } = await cabinet.change(listing("cpc6128", text), { kind: "add", file });
    expect((await filesAfter("cpc6128", text, { medium })).names).toEqual(["", "COPY.BAS", "HI", "WORDS.DAT"]);
  });

  it.each([
    ["atari800", '10 SAVE "D:COPY.BAS"'],
    ["cpc6128", '10 SAVE "copy"'],
  ])("on %s keeps the copy that a typed listing saves of itself", async (machine, text) => {
    const file = { name: "words.dat", bytes: encoded("HELLO\n") };
    const { medium } = await cabinet.change(listing(machine, text), { kind: "add", file });
    expect((await filesAfter(machine, text)).names).toEqual(["", "COPY.BAS"]);
    expect((await filesAfter(machine, text, { medium })).names).toEqual(["", "COPY.BAS", "WORDS.DAT"]);
  });

  it("does not take a loose file for erased when the disk has given it an extension", async () => {
    const { filing, dialect } = machineNamed("cpc6128");
    const content = filing.contentOf({ ...dialect.tokenize(["10 PRINT 2"]).program, name: "two" });
    const medium = { family: "cpc", files: [{ name: "" }, { name: "two", content }], chosen: 0, saved: [] };
    const { names } = await filesAfter("cpc6128", '10 OPENOUT "hi":PRINT #9,1:CLOSEOUT', { medium });
    expect(names).toEqual(["", "HI", "two"]);
  });

  it("keeps a CPC's data beside the programs that it is named after", async () => {
    const original = imageOf("cpc6128", { ONE: "10 PRINT 1", TWO: "10 PRINT 2" });
    const text = '10 OPENOUT "one":PRINT #9,1:CLOSEOUT:OPENOUT "two":PRINT #9,2:CLOSEOUT';
    expect((await filesAfter("cpc6128", text, { original })).names).toEqual(["ONE", "ONE.BAS", "TWO", "TWO.BAS"]);
  });

  it("takes, renames and gives up files, even while the text has errors", async () => {
    const step = async (medium, change) =>
      (await cabinet.change(listing("atari800", "10 PRINT (", { medium }), change)).medium;
    const added = await step(undefined, { kind: "add", file: { name: "words.dat", bytes: encoded("HELLO\n") } });
    const renamed = await step(added, { kind: "rename", file: { index: 1, name: "WORDS.DAT" }, name: "w.txt" });
    const reader = '10 DIM A$(9):OPEN #1,4,0,"D:W.TXT":INPUT #1,A$:PRINT A$;A$';
    expect((await run(listing("atari800", reader, { medium: renamed }))).screen).toContain("HELLOHELLO");
    await expect(step(renamed, { kind: "rename", file: { index: 0, name: "" }, name: "W.TXT" })).rejects.toThrow(
      /already/,
    );
    await expect(step(renamed, { kind: "remove", file: { index: 1, name: "WORDS.DAT" } })).rejects.toThrow(/meanwhile/);
    const removed = await step(renamed, { kind: "remove", file: { index: 1, name: "W.TXT" } });
    expect(await namesOn(listing("atari800", reader, { medium: removed }))).toHaveLength(1);
  });

  it("keeps a program that saves itself beside the listing's own", async () => {
    const original = imageOf("cpc6128", { GAME: "10 PRINT 1", OTHER: "10 PRINT 2" });
    const { filing, dialect } = machineNamed("cpc6128");
    const content = filing.contentOf({ ...dialect.tokenize(["10 PRINT 3"]).program, name: "GAME" });
    const input = listing("cpc6128", "10 PRINT 1", { original });
    const { medium } = await cabinet.change(input, {
      kind: "save",
      files: [{ name: "GAME.BAS", content }],
      erased: [],
    });
    const view = await cabinet.view(listing("cpc6128", "10 PRINT 1", { medium }));
    expect(view.files.map(({ name }) => name).sort()).toEqual(["GAME.BAS", "NEWGAME.BAS", "OTHER.BAS"]);
    expect(view.storedText).toContain("10 PRINT 1");
  });
});
