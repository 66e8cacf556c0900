import { describe, expect, it } from "vitest";
import { openPair } from "../../src/compare/open-pair.ts";
import { build, diff, list, tokenize } from "../../src/node/library.ts";
import { SAMPLES } from "../intake/samples.ts";
import { describeWithShared, sharedBytes } from "../support/requirements.ts";

const compare = (machine: string, a: string[], b: string[], more = {}) =>
  diff(a.join("\n"), b.join("\n"), { machine, ...more });
/** Each change as its two marked texts. */
const marks = ({ differences }) =>
  differences.flatMap(({ a, b, changes }) =>
    changes.map((change) => [a?.text.slice(change.a.start, change.a.end), b?.text.slice(change.b.start, change.b.end)]),
  );
const renumber = (lines: string[]) =>
  lines.map((line) => line.replace(/(?<=^|GO ?TO |GO ?SUB )\d+/g, (number) => `${Number(number) * 3 + 1000}`));

describe("what does not count", () => {
  it("a listing's need of another model than its own image is taken for", async () => {
    const listing = "10 MODE 1\n20 mask=170:PRINT HEX$(mask)";
    const image = await build(listing, { machine: "cpc464", format: "dsk" });
    expect([(await diff(listing, image)).differences, (await diff(image, listing)).differences]).toEqual([[], []]);
  });

  it("a header that only one of two Turbo-BASIC programs has", async () => {
    const listing = "10 REPEAT :A=A+%1\n20 UNTIL A=$10";
    const [a, b] = [listing, `# dialect: turbo-basic-xl\n${listing}`].map((text) => ({
      bytes: Buffer.from(text),
      options: { file: "a.txt" },
    }));
    const sources = await openPair(a, b);
    expect(sources.map(({ machine }) => machine.dialect.title)).toEqual(["Turbo-BASIC XL", "Turbo-BASIC XL"]);
  });

  it.each([
    ["spectrum48", '10 IF a=1 THEN GO TO 10: PRINT "{UDG A}"', '10 if a = 1 then goto 10:print "\\a"'],
    ["zx81", '10 PRINT "{%A}";INT (RND*3)', '10 PRINT "%A";INT(RND*3)'],
    ["atari800", '10 GRAPHICS 0:PRINT "A":POKE 752,0.5', '10 GR.0:PR."A":POKE 752,.5'],
    ["cpc6128", '10 FOR n=1 TO 3:PRINT "A":NEXT', '10 for N = 1 to 3 : ?"A" : next'],
  ])("%s: spelling", async (machine, a, b) => {
    expect((await compare(machine, [a], [b])).differences).toEqual([]);
  });

  it("a CPC's DATA with no space after it", async () => {
    expect(marks(await compare("cpc6128", ["10 DATA{&65}5,ed"], ["10 DATA e5,ed"]))).toEqual([]);
    expect(marks(await compare("cpc6128", ["10 DATA{&65}5,ed"], ["10 DATA f5,ed"]))).toEqual([["{&65}5", "f5"]]);
  });

  it.each(Object.entries(SAMPLES))("%s: a renumbering, which the errata still make", async (machine, lines) => {
    const found = await compare(machine, lines, renumber(lines), { writeErrata: true });
    expect(found.differences).toEqual([]);
    expect(found.renumbered).toMatchObject([{ a: { first: 10 }, b: { first: 1030 }, lines: lines.length }]);
    const made = await tokenize(lines.join("\n"), { machine, errata: found.errata });
    expect(made.bytes).toEqual((await tokenize(renumber(lines).join("\n"), { machine })).bytes);
  });
});

describe("what is marked", () => {
  it("a number, a word of a string, and a space in one", async () => {
    const found = await compare("atari800", ['10 X=12:? "RED WINS";"A B"'], ['10 X=13:? "BLUE WINS";"A  B"']);
    expect(marks(found)).toEqual([
      ["12", "13"],
      ["RED", "BLUE"],
      ["", " "],
    ]);
  });

  it("a lost quote, and not all that follows it", async () => {
    const line = '10 PRINT "ONE";a;"TWO": LET b=a+1: PRINT "THREE"';
    expect(marks(await compare("spectrum48", [line.replace('E"', "E")], [line]))).toEqual([["", '"']]);
  });

  it("an edit among renumbered lines, and a jump that was left behind", async () => {
    const lines = SAMPLES.spectrum48;
    const other = renumber(lines).map((line) => line.replace("GO SUB 1300", "GO SUB 100").replace("=3", "=5"));
    const found = await compare("spectrum48", lines, other);
    expect(marks(found)).toEqual([
      ["3", "5"],
      ["100", "100"],
    ]);
    expect(found.differences[1].changes[0].note).toBe("line 100 of A is line 1300 of B");
  });

  it("a jump between two lines, which the same digits no longer reach", async () => {
    const numbered = (step: number) => [`${step} GO TO 25`, `${2 * step} CLS`, `${3 * step} STOP`];
    const { differences } = await compare("spectrum48", numbered(10), numbered(100));
    expect(differences[0].changes[0].note).toBe("the lines have moved, so 25 leads to another place in B");
  });

  it("a solid block that stands for an inverse space, and not the codes around it", async () => {
    const [read, stored] = ['10 PRINT "█{INVERSE 1}GO{INVERSE 0}██"', '10 PRINT "{INVERSE 1} GO  {INVERSE 0}"'];
    const found = await compare("spectrum48", [read], [stored]);
    expect(marks(found)).toEqual([
      ["█", " "],
      ["██", "  "],
    ]);
    expect(found.differences[0].changes[1].note).toBe("a space in inverse prints as a solid block");
  });

  it("one mistyped line number", async () => {
    const lines = SAMPLES.zx81;
    expect(marks(await compare("zx81", lines, lines.with(2, "38 LET S=0")))).toEqual([["30", "38"]]);
  });

  it.each([
    ["spectrum48", "10 LET a=3", "10 LET a=3{=99}", "the digits say 3, but BASIC uses 99"],
    ["zx81", "10 LET A=3", "10 LET A=3{=99}", "the digits say 3, but BASIC uses 99"],
    ["spectrum48", '10 PRINT "A"', '10 PRINT "{INK 2}A"', "a colour code"],
    ["cpc6128", "10 CLS", "10 CLS{NUL}END", "LIST stops"],
    ["spectrum48", "10 PRINT RND", "10 PRINT {'RND'}", "the letters of RND, and not the keyword"],
    ["spectrum48", "10 STOP", "10 {UNCHECKED}{'STOP'}", "the letters of STOP"],
    ["zx81", "10 PRINT PI", "10 PRINT {'PI'}", "the letters of PI"],
    ["cpc6128", "10 PRINT PI", "10 PRINT {name pi}", "the letters of PI"],
    // The sign is the one that assigns a string.
    ["atari800", "10 A=A", "# variables: A\n10 {tokens:0936802E8016}", "B has tokens that typing"],
  ])("%s: what print cannot show in %s", async (machine, printed, stored, note) => {
    const { differences } = await diff(printed, await build(stored, { machine }));
    expect(differences).toMatchObject([{ changes: [{ note: expect.stringContaining(note) }] }]);
  });
});

describe("what only looks alike", () => {
  it.each(["spectrum48", "cpc6128"])("%s: two braces and a space", async (machine) => {
    expect(marks(await compare(machine, ['10 PRINT "a b"'], ['10 PRINT "a{}b"']))).toEqual([[" ", "{}"]]);
  });

  it("an Atari's odd tokens, in whatever order the variables are", async () => {
    const odd = (names: string, tokens: string) => [`# variables: ${names}`, `10 {tokens:0936${tokens}16}`];
    expect(marks(await compare("atari800", odd("A B", "802E81"), odd("B A", "812E80")))).toEqual([]);
    const found = await compare("atari800", odd("A B", "802E81"), odd("B A", "812280"), { writeErrata: true });
    expect(marks(found)).toEqual([["A=B", "A=B"]]);
    const made = await tokenize(odd("A B", "802E81").join("\n"), { machine: "atari800", errata: found.errata });
    expect(made.bytes).toEqual((await tokenize(odd("B A", "812280").join("\n"), { machine: "atari800" })).bytes);
  });

  it("lines out of order, and a renumbering", async () => {
    const stored = ["# order: as-written", "300 PRINT 1", "200 PRINT 2", "400 STOP"];
    expect(marks(await compare("spectrum48", stored, ["10 PRINT 1", "20 PRINT 2", "30 STOP"]))).toEqual([
      ["200", "20"],
    ]);
  });

  it("two jumps past the end, where each is an error", async () => {
    const [a, b] = [
      ["10 GOTO 900", "20 CLS", "30 END"],
      ["1 GOTO 800", "2 CLS", "3 END"],
    ];
    expect(marks(await compare("cpc6128", a, b))).toEqual([["900", "800"]]);
  });

  it.each([
    ["spectrum48", "RESTORE 20+x", true],
    ["spectrum48", "RESTORE : RUN", false],
    ["atari800", "TRAP X", true],
    ["atari800", "TRAP 40000", false],
    ["cpc6128", "IF ERL=20 THEN END", true],
    ["cpc6128", 'RUN "next"', false],
  ])("%s: whether a renumbering may have broken %s", async (machine, statement, isNoted) => {
    const lines = [`10 ${statement}`, "20 PRINT", "30 STOP"];
    const { differences, notes } = await compare(machine, lines, renumber(lines));
    expect([differences, notes.some((note) => note.includes("works out a line number"))]).toEqual([[], isNoted]);
  });

  it.each(['SAVE "a" LINE', "LIST", "LLIST"])("but %s follows a renumbering", async (statement) => {
    const numbered = (step: number) => [`${step} CLS`, `${2 * step} STOP`, `${3 * step} ${statement} ${2 * step}`];
    expect(marks(await compare("spectrum48", numbered(10), numbered(100)))).toEqual([]);
  });
});

it("says that an article's other listing was not compared", async () => {
  const article = ["10 CLS", "20 STOP", "", "And here is another program for you to try.", "", "10 PRINT 1", "20 STOP"];
  const { differences, notes } = await compare("spectrum48", article, ["10 CLS", "20 STOP"]);
  expect([differences, notes]).toEqual([[], ["A has 1 other listing, which was not compared."]]);
});

describe("long programs", () => {
  const LINES = 400;
  const statement = (at: number) => (at % 3 ? `PRINT ${(at * at) % 41}` : "RETURN");
  const numbered = (order: number[], step: number) =>
    order.map((at, place) => `${step * (place + 1)} ${statement(at)}`);
  const order = Array.from({ length: LINES }, (_, at) => (at * 7) % 1009);

  it.each([10, 20])("numbered in steps of %i show just their edits", async (step) => {
    const other = numbered(order, step).toSpliced(300, 1);
    other[100] += ":STOP";
    const { differences } = await compare("atari800", numbered(order, 10), other);
    expect(differences.map(({ kind, a }) => `${kind} ${a.number}`)).toEqual(["changed 1010", "removed 3010"]);
  });

  it("show a block that has moved as that block alone", async () => {
    const own = (at: number) => `PRINT ${at}`;
    const moved = [...order.slice(200, 210), ...order.slice(0, 200), ...order.slice(210)];
    const [a, b] = [order, moved].map((lines, side) =>
      lines.map((at, place) => `${place * (7 + side) + 1} ${own(at)}`),
    );
    const kinds = (await compare("atari800", a, b)).differences.map(({ kind }) => kind);
    expect(kinds).toEqual([...Array(10).fill("added"), ...Array(10).fill("removed")]);
  });
});

describe("errata", () => {
  it("change the notation where the listing's own cannot write the line", async () => {
    const printed = '# notation: printed\n10 PRINT "{A}"\n20 LET a=3';
    const tape = await build('10 PRINT "{$7B}A}"\n20 LET a=3{=99}', { machine: "spectrum48" });
    const { differences, errata } = await diff(printed, tape, { writeErrata: true });
    expect(differences).toHaveLength(1);
    expect((await diff(printed, tape, { errata })).differences).toEqual([]);
  });

  it("leave a row's indent alone", async () => {
    const { errata } = await compare("zx81", ["  5 PRINT J", " 10 STOP"], ["5 PRINT 1", "10 STOP"], {
      writeErrata: true,
    });
    expect(errata.match(/replace:/g)).toHaveLength(1);
  });

  it("keep to a notation that was asked for", async () => {
    const [a, b] = ["1", "2"].map((digit) => `10 PRINT "{BEL}"\n20 PRINT ${digit}`);
    const { errata } = await diff(a, b, { machine: "cpc6128", notation: "printed", writeErrata: true });
    expect((await diff(a, b, { machine: "cpc6128", notation: "printed", errata })).differences).toEqual([]);
  });

  it("are refused between two families' images", async () => {
    const [a, b] = await Promise.all(["zx81", "spectrum48"].map((machine) => build("10 CLS", { machine })));
    await expect(diff(a, b, { writeErrata: true })).rejects.toThrow("different machines");
  });
});

describeWithShared("a picture of LIST", () => {
  const screen = (name: string) => sharedBytes("samples/screens", name);

  it("differs from another version in that line alone, with no doubt", async () => {
    const found = await diff(screen("zxword-zx81.png"), screen("zxword-zx81.p"));
    expect([marks(found), found.differences[0].isDoubtful]).toEqual([[["LPRINT D$", "COPY"]], false]);
  });

  it("differs from its tape only in graphics that the reader doubted, and errata mend those", async () => {
    const [picture, tape] = [screen("hardware-hustle.png"), screen("hardware-hustle.tap")];
    const found = await diff(picture, tape, { writeErrata: true });
    expect(new Set(marks(found).map(([, stored]) => stored))).toEqual(new Set(["{UDG A}", "{UDG I}"]));
    expect(found.differences.filter(({ isDoubtful }) => !isDoubtful)).toEqual([]);
    const linesOf = async (input, options = {}) => (await list(input, options)).match(/^\d.*/gm);
    expect(await linesOf(await build(picture, { errata: found.errata }))).toEqual(await linesOf(tape));
  });
});
