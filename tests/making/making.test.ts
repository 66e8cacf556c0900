import { zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { exhibitOfFiles } from "../../src/intake/exhibit/packed.ts";
import { openSource } from "../../src/intake/open-source.ts";
import { sentencesOf } from "../../src/making/article.ts";
import { draftExhibit } from "../../src/making/draft.ts";
import { checkOf, type Expectation } from "../../src/making/expectation.ts";
import { described, withClaim, withoutClaim, withText } from "../../src/making/folder.ts";
import { coloursByName, phraseNear, phrasesOf } from "../../src/making/pointing.ts";
import { settle } from "../../src/making/settle.ts";
import { loadReaderAsset } from "../../src/node/reader-assets.ts";
import { buildImage, formatFor } from "../../src/session/build-image.ts";
import { momentOf } from "../../src/session/recorder/moment.ts";
import { Observer } from "../../src/session/script/conditions.ts";
import { parseScript } from "../../src/session/script/parse-script.ts";
import { verifyClaim } from "../../src/verify/verdicts.ts";
import { openInput } from "../../web/player/worker/open-listing.ts";
import { show, writePdf } from "../support/pdf-writer.ts";
import { play, sessionOf, testRoms } from "../support/sessions.ts";

const machine = "spectrum48";
const context = { roms: testRoms, howToSupply: "" };
const encode = (text: string) => new TextEncoder().encode(text);
const LISTING = '10 PRINT "ONE"\n20 PRINT "TWO"\n';
const ARTICLE = `COUNTING\n\nThis little program counts, though it does not get very\nFar. It stops after a mo-\nment.\n\n${LISTING}\nType it in and see for yourself.\n`;

/** As the workbench has it. */
async function draftOf(original?: { file: string; bytes: Uint8Array }, text = LISTING, extra = {}) {
  const home = { id: "", isEdited: text !== LISTING, original: original && { ...original, machine }, ...extra };
  const source = await openInput({ file: "Count", bytes: encode(text), machine, isEditorText: true, home });
  const draft = await draftExhibit({ title: "Count", source, text, origin: original }, testRoms);
  return {
    ...draft,
    paths: [...draft.folder.keys()].sort(),
    ...(await exhibitOfFiles("count", draft.folder)),
    article: draft.article,
  };
}

async function tapeOf(text: string) {
  const source = await openSource(encode(text), { file: "count", machine });
  return (await buildImage(source, formatFor(source, "tap"), testRoms)).bytes;
}

describe("a new exhibit", () => {
  it("leaves a printed listing in its article, and keeps edits as errata", async () => {
    const { paths, exhibit, article } = await draftOf(
      { file: "a.txt", bytes: encode(ARTICLE) },
      LISTING.replace("TWO", "2"),
    );
    expect(paths).toEqual(["errata.yaml", "exhibit.yaml"]);
    expect(article.file).toBe("a.txt");
    expect(exhibit.errata).toMatchObject([{ line: 20, kind: "conjecture" }]);
    const test = { text: 'wait stop; expect text "2" row 1', file: "", line: 1 };
    const result = await verifyClaim(
      exhibit,
      { says: "", found: "", recorded: "confirmed", basis: "original", test },
      { ...context, article },
    );
    expect(result.verdict).toBe("confirmed");
  });

  it("takes a bare listing, or one that was only typed, into its folder", async () => {
    const bare = await draftOf({ file: "Reconstruction.bas", bytes: encode(LISTING) });
    expect([bare.paths, bare.article]).toEqual([["exhibit.yaml", "original-reconstruction.bas"], undefined]);
    expect((await draftOf()).paths).toEqual(["count.bas", "exhibit.yaml"]);
  });

  it("parts a zip into the tape, which is passed on, and its article, which is not", async () => {
    const tape = await tapeOf(LISTING);
    const bytes = zipSync({ "a/review.txt": encode("A fine game, we thought, on the whole."), "a/game.tap": tape });
    const { folder, paths, article } = await draftOf({ file: "game.zip", bytes });
    expect([paths, article.file]).toEqual([["exhibit.yaml", "game.tap"], "review.txt"]);
    expect(folder.get("game.tap")).toEqual(tape);
  });

  it("keeps a file that has been added to the tape", async () => {
    const [own, other] = await Promise.all([LISTING, "10 REM OTHER\n"].map(tapeOf));
    const image = { format: "tap", bytes: Uint8Array.of(...other, ...own) };
    const medium = { family: "spectrum", image, files: [], chosen: 1, saved: [] };
    const { exhibit } = await draftOf({ file: "own.tap", bytes: own }, LISTING, { medium });
    expect([exhibit.file, exhibit.programs[exhibit.program]]).toEqual(["2", image.bytes]);
  });

  it("refuses a listing with errors", async () => {
    await expect(draftOf(undefined, "10 PRINT (\n")).rejects.toMatchObject({ fault: "listing" });
  });
});

it("finds an article's sentences across wrapped rows, and its listing's place among them", async () => {
  const sentences = await sentencesOf({ file: "a.txt", bytes: encode(ARTICLE) }, machine);
  expect(sentences.map(({ text, afterListings }) => [text, ...afterListings])).toEqual([
    ["COUNTING"],
    ["This little program counts, though it does not get very Far."],
    ["It stops after a moment."],
    ["Type it in and see for yourself.", 1],
  ]);
});

it("does not end a sentence at a title, an initial or Fig., but does at a key", async () => {
  const said = ["It is by A. B. Reader.", "Mr. Jones drew Fig. 2 for it.", "To stop, press Q.", "Say no.", "It ends."];
  const sentences = await sentencesOf({ file: "a.txt", bytes: encode(said.join(" ")) }, machine);
  expect(sentences.map(({ text }) => text)).toEqual(said);
});

it("finds the sentences of a typeset PDF", async () => {
  const rows = ["It counts as far as two, and", "no further. Try it.", "10 PRINT 1"];
  const bytes = writePdf([{ drawing: rows.map((row, at) => show("Prose", 10, 50, 700 - 12 * at, row)).join("") }]);
  const sentences = await sentencesOf({ file: "a.pdf", bytes }, machine, loadReaderAsset);
  expect(sentences.map(({ text }) => text)).toEqual(["It counts as far as two, and no further.", "Try it."]);
});

it("changes files that were written by hand without losing their comments or shared scripts", async () => {
  const claim = (says: string, setup: string) =>
    `  - says: ${says}\n    verdict: confirmed\n    found: So.\n    setup: ${setup}\n    test: expect stop\n`;
  let folder = withText(new Map(), "exhibit.yaml", "version: 1 # mine\ntitle: T\nmachine: zx81\n");
  folder = withText(
    folder,
    "claims.yaml",
    `# checked\nversion: 1\nclaims:\n${claim("A", "&end wait stop")}${claim("B", "*end")}`,
  );
  folder = withClaim(described(folder, { "citation.author": "1984: #1", summary: "" }), {
    says: "no: #1",
    verdict: "untested",
    found: "X",
  });
  expect(() => withoutClaim(folder, 0, "B")).toThrow(/have changed/);
  folder = withoutClaim(folder, 0, "A");
  const { exhibit } = await exhibitOfFiles("t", folder);
  expect(exhibit.citation).toEqual({ author: "1984: #1" });
  expect(exhibit.claims).toMatchObject([{ says: "B", setup: { text: "wait stop" } }, { says: "no: #1" }]);
  expect([...folder.values()].map((file) => new TextDecoder().decode(file)).join()).toMatch(/# mine.*# checked/s);
});

describe("what should be so", () => {
  const listing = '10 BORDER 2: DIM a(2,3): LET a(2,3)=.1: LET n$="a""b"\n20 PRINT "RED 120";TAB 20;"OF  -7.5"\n';
  const text = (text: string, isDenied = false): Expectation => ({ kind: "text", text, row: 0, isDenied });
  const variable = (name: string, subscripts: number[], comparison, value: string): Expectation => ({
    kind: "variable",
    name,
    subscripts,
    comparison,
    value,
  });
  let prepared: ReturnType<typeof prepare>;
  async function prepare() {
    const session = await sessionOf(listing, { machine });
    play(session, "wait stop");
    return { moment: momentOf(session, "wait stop"), exhibit: (await draftOf(undefined, listing)).exhibit };
  }
  const atTheEnd = () => {
    prepared ??= prepare();
    return prepared;
  };

  it.each([
    [text("red   120"), "confirmed"],
    [text("of -7.5"), "confirmed"],
    [text("RED 12"), "contradicted"],
    [text("20"), "contradicted"],
    [text("7.5"), "contradicted"],
    [text("-7"), "contradicted"],
    [text("12", true), "confirmed"],
    [text("red", true), "contradicted"],
    [variable("a()", [2, 3], "=", "0.1"), "confirmed"],
    [variable("a()", [2, 3], ">", "1"), "contradicted"],
    [variable("n$", [], "=", "ab"), "contradicted"],
    [variable("n$", [], "=", "a”b"), "confirmed"],
  ])("%j is %s, and stays so once it is written down", async (expectation, verdict) => {
    const { moment, exhibit } = await atTheEnd();
    const { entry } = await settle(exhibit, { says: "So.", moment, seed: 0, expectation }, context);
    const folder = withClaim(described(new Map(), { title: "T", machine }), entry);
    const [claim] = (await exhibitOfFiles("t", folder)).exhibit.claims;
    expect(await verifyClaim(exhibit, claim, context)).toMatchObject({ verdict, differs: false });
  });

  it.each(["spectrum48", "zx81", "atari800", "cpc6128"])("seeks whole words across the rows of %s", async (machine) => {
    const width = { atari800: 38, cpc6128: 40 }[machine] ?? 32;
    const long = `PRINT "${"X".repeat(width - 6)}";" CONGR";"ATULATIONS"`;
    const lines = ['PRINT "SCORE 1,200"', 'PRINT "TOO-UNLUCKY"', long, 'PRINT "ALL TIME=-5"'];
    const session = await sessionOf(lines.map((line, at) => `${at + 1} ${line}\n`).join(""), { machine });
    play(session, "wait stop");
    const moment = momentOf(session, "wait stop");
    const isShown = (text: string, row?: number) => {
      const { test } = checkOf({ kind: "text", text, row, isDenied: false }, moment);
      const [step] = parseScript({ text: test, file: "", line: 1 }, session.source.machine);
      return new Observer(session).judge(step.condition).holds;
    };
    const shown = ["score 1,200", "Too–unlucky", "UNLUCKY", "Congratulations", "congratulations all", "time = -5"];
    expect(shown.filter((text) => !isShown(text))).toEqual([]);
    expect(["SCORE 1", "200", "LUCKY", "UNLUCK", "CONGRATULATION", "ALLTIME"].filter((it) => isShown(it))).toEqual([]);
    expect(() => isShown("CONGR")).toThrow(/may be part of something longer/);
    const row = moment.screen.findIndex((text) => text.startsWith("XX", text.search(/\S/)));
    expect([-1, 0, 1, 2].map((down) => isShown("CONGRATULATIONS", row + down))).toEqual([false, true, true, false]);
  });

  it("takes a ZX81's solid block for the space in inverse text", async () => {
    const session = await sessionOf('10 PRINT "%G%O% %O%N"\n', { machine: "zx81" });
    play(session, "wait stop");
    expect(checkOf(text("Go on"), momentOf(session, "wait stop")).test).toBe('expect text "GO█ON" row 0');
  });

  it("gives no verdict for a value that is no number, or a replay that ends elsewhere", async () => {
    const { moment, exhibit } = await atTheEnd();
    const tried = (expectation: Expectation, setup = moment.setup) =>
      settle(exhibit, { says: "So.", moment: { ...moment, setup }, seed: 0, expectation }, context);
    await expect(tried(variable("a()", [1, 1], "=", "1,000"))).rejects.toThrow(/is a number/);
    await expect(tried(text("RED"), "wait line 20")).rejects.toThrow(/does not end on the screen that you saw/);
  });

  it("finds the phrase under a finger, and a colour for each name", async () => {
    const { moment } = await atTheEnd();
    const { x, y } = moment.layout.area;
    const near = (column: number, row: number) => phraseNear(phrasesOf(moment), x + column * 8, y + row * 8)?.text;
    expect([near(5, 0), near(21, 1), near(25, 0), near(10, 10)]).toEqual(["RED 120", "OF", "-7.5", undefined]);
    const border = moment.picture.palette[moment.picture.pixels[0]];
    const colours = coloursByName(moment, border);
    expect([...colours.keys()].sort().join()).toBe("black,blue,cyan,green,magenta,red,white,yellow");
    expect(colours.get("red")).toBe(border);
  });
});
