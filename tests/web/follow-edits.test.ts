import { expect, it } from "vitest";
import { followEdits, twinsOf } from "../../web/app/proof/follow-edits.ts";

const box = { x: 0, y: 0, width: 1, height: 1 };

/** Every O is in doubt, and each character's code stands for its shape. */
function proofOf(...texts) {
  const lines = texts.map((text) => {
    const cells = [...text].map((it, start) => ({ start, end: start + 1, page: 1, box, glyph: it.charCodeAt(0) }));
    const doubts = cells.filter(({ start }) => text[start] === "O").map((it) => ({ ...it, alternatives: ["0"] }));
    return { text, rows: [], cells, doubts };
  });
  return { version: 1, pages: [], lines, notes: [], confirmed: [] };
}

const proof = proofOf("10 LET A=1O", "2O LET B=2", "30 STOP");
const doubtsIn = (text, from = proof) =>
  followEdits(from, text).doubts.map(({ id, from, to }) => `${id} ${text.slice(from - 1, to)}`);

it("keeps each doubt on its character when text is added around it", () => {
  expect(doubtsIn("# name: A\n5 CLS\n10 LET AB=1O+2\n2O LET B=2\n25 CLS\n30 STOP\n")).toEqual([
    "0:0 1O",
    "1:0 2O",
    "2:0 TO",
  ]);
});

it("settles a doubt that is typed over, deleted with its line, or confirmed", () => {
  expect(doubtsIn("10 LET A=10\n2O LET B=2\n")).toEqual(["1:0 2O"]);
  expect(doubtsIn("10 LET A=1O\n2O LET B=2\n30 STOP", { ...proof, confirmed: ["0:0", "2:0"] })).toEqual(["1:0 2O"]);
});

it("keeps a line under its strip when its number is corrected", () => {
  const { lines } = followEdits(proof, "10 LET A=1O\n20 LET B=2\n30 STOP\n");
  expect(lines.map(({ line, from }) => [line.text, from])).toEqual([
    ["10 LET A=1O", 0],
    ["2O LET B=2", 12],
    ["30 STOP", 23],
  ]);
});

it("finds the same shape where it has not been corrected yet", () => {
  const { cells } = followEdits(proof, "10 LET A=1O");
  const after = followEdits(proof, "10 LET A=10\n20 LET B=2\n30 STOP");
  expect(twinsOf(cells.at(-1), after).map(({ from }) => from)).toEqual([28]);
});
