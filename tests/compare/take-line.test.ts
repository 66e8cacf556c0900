import { expect, it } from "vitest";
import { compare, take } from "../../web/player/worker/comparer.ts";
import { utf8 } from "../intake/samples.ts";

const listing = (machine: string, text: string, notation?: string) => ({
  input: { file: "listing", bytes: utf8(text), machine, notation, isEditorText: true },
  doubts: new Map(),
});

/** Takes B's side of each difference in turn, as a user would. */
async function takeAll(machine: string, a: string, b: string, notation?: string) {
  let [own, other] = [listing(machine, a, notation), listing(machine, b)];
  let taken = { text: a, notation };
  for (let turns = 0; turns < 10; turns++) {
    const at = (await compare(own, other)).rows.findIndex(({ difference }) => difference);
    if (at < 0) return taken;
    taken = await take(own, other, at, "a");
    own = listing(machine, taken.text, taken.notation);
  }
  throw new Error(`they still differ:\n${taken.text}`);
}

it("changes, adds and removes lines, and leaves the other rows as they were typed", async () => {
  const a = "# mine\n\n10 GR.0\n20 X=1\n\n30 STOP\n40 ?  X\n";
  const b = "5 REM FIRST\n10 GRAPHICS 0\n20 SCORE=2\n40 ? X\n50 END\n";
  expect((await takeAll("atari800", a, b)).text).toBe(
    "# mine\n\n5 REM FIRST\n10 GR.0\n20 SCORE=2\n\n40 ?  X\n50 END\n",
  );
});

it("gives a line the listing's own numbering, in its jumps too", async () => {
  const a = "10 CLS\n20 LET n=1\n30 PRINT n\n40 IF n<5 THEN GO TO 30\n50 STOP\n";
  const b = "100 CLS\n110 LET n=1\n115 GO SUB 140\n120 PRINT n\n130 IF n<9 THEN GO TO 120\n140 STOP\n";
  expect((await takeAll("spectrum48", a, b)).text).toBe(
    "10 CLS\n20 LET n=1\n25 GO SUB 50\n30 PRINT n\n40 IF n<9 THEN GO TO 30\n50 STOP\n",
  );
});

it("keeps a line's own jump to a line that the other program has rewritten", async () => {
  const a = listing("spectrum48", "10 CLS\n20 LET n=1: GO SUB 50\n30 PRINT n\n40 STOP\n50 BORDER 1\n60 RETURN\n");
  const b = "100 CLS\n200 LET n=2: GO SUB 500\n300 PRINT n\n400 STOP\n500 BEEP n,n: PAUSE 9\n600 RETURN\n";
  expect((await take(a, listing("spectrum48", b), 1, "a")).text).toContain("20 LET n=2: GO SUB 50\n");
});

it("refuses a line for which no number is free", async () => {
  const [a, b] = ["1 CLS\n2 PRINT 1\n3 STOP\n", "10 CLS\n15 BEEP 1,2\n20 PRINT 1\n30 STOP\n"];
  await expect(takeAll("spectrum48", a, b)).rejects.toThrow("no number free for it between lines 1 and 2");
});

it("changes the notation only where it cannot write the line", async () => {
  const a = '10 PRINT "{BEL}"\n20 PRINT "A"\n';
  const b = (text: string) => `10 PRINT "{&7B}BEL}"\n20 PRINT "${text}"\n`;
  expect(await takeAll("cpc6128", a, b("B"), "printed")).toMatchObject({ notation: "printed" });
  expect(await takeAll("cpc6128", a, b("{BEL}"), "printed")).toMatchObject({ notation: "typein", isRelisted: true });
});

it("fills an empty listing, and mends or passes on a line with an error", async () => {
  expect((await takeAll("zx81", "", "10 CLS\n20 STOP\n")).text).toBe("10 CLS\n20 STOP\n");
  expect((await takeAll("zx81", "10 PRNT 1\n20 STOP\n", "10 PRINT 1\n20 STOP\n")).text).toBe("10 PRINT 1\n20 STOP\n");
  expect((await takeAll("zx81", "10 PRINT 1\n20 STOP\n", "10 PRNT 1\n20 STOP\n")).text).toBe("10 PRNT 1\n20 STOP\n");
});
