import { describe, expect, it } from "vitest";
import type { Session } from "../../src/session/session.ts";
import {
  itGivesRecordedVerdicts,
  itHasASoundReconstruction,
  reconstructionOf,
  verifyAltered,
} from "../support/exhibits.ts";
import { exhibitNamed, play, sessionOf } from "../support/sessions.ts";

const fallout = exhibitNamed("fallout");

type Rows = number[][];

const isToken = (cell: number) => cell > 100;
const tokensIn = (rows: Rows) => rows.flat().filter(isToken).length;

function rowsOf(session: Session): Rows {
  const columns = session.observe().variables["h()"] as number[][];
  return columns[0].map((_, row) => columns.map((column) => column[row]));
}

/** The grid as the screen shows it, read from the lower half of each cell. */
function rowsShown(session: Session): Rows {
  const { screen } = session.observe();
  const cellOf = (character: string) => (character === " " ? 0 : /\d/.test(character) ? 100 + Number(character) : 1);
  return Array.from({ length: 9 }, (_, row) => [...screen[2 * row + 2].padEnd(20)].slice(3, 20).map(cellOf));
}

/** The article's rules for one step: turn a bar, then drop the tokens, the lowest first. */
function afterStep(before: Rows, bar: number, direction: string): Rows {
  const rows = before.map((row) => [...row]);
  const cut = direction === "l" ? 1 : -1;
  rows[bar] = [...rows[bar].slice(cut), ...rows[bar].slice(0, cut)];
  for (let row = 8; row >= 0; row--) {
    rows[row].forEach((cell, column) => {
      if (!isToken(cell)) return;
      let rest = row;
      while (rows[rest + 1]?.[column] === 0) rest++;
      rows[row][column] = 0;
      if (rest < 8) rows[rest][column] = cell;
    });
  }
  return rows;
}

/** The move of up to nine steps that brings the tokens furthest down for each step. */
function bestMove(start: Rows) {
  const height = (rows: Rows) => rows.reduce((sum, row, index) => sum + row.filter(isToken).length * (8 - index), 0);
  const moves = [];
  for (let bar = 1; bar <= 8; bar++) {
    for (const direction of "lr") {
      let rows = start;
      for (let steps = 1; steps <= 9; steps++) {
        rows = afterStep(rows, bar, direction);
        moves.push({ text: `${bar}${direction}${steps}`, steps, rows, gain: (height(start) - height(rows)) / steps });
      }
    }
  }
  return moves.reduce((best, move) => (move.gain > best.gain ? move : best));
}

async function newGame(seed = 0) {
  const session = await sessionOf(reconstructionOf(fallout), { seed });
  play(session, "wait input");
  return session;
}

describe("the claims of Fallout", () => {
  itGivesRecordedVerdicts(fallout);

  it.each([
    ["shows the values 101", "z-52", "z-53", "contradicted"],
    ["never 17", "RND*16", "RND*17", "contradicted"],
    ["always solid", "RND*16", "RND*17", "contradicted"],
    ["four holes", "INT (RND*16+1)", "INT (RND*4)*4+i", "confirmed"],
    ["type-safe", "500 INPUT z$", '500 INPUT z$: IF z$(3)<"1" THEN GO TO 500', "confirmed"],
    ["filled block", "PAPER 0", "INK 0", "contradicted"],
    ["skips the test", "GO TO 570", "GO TO 630", "confirmed"],
    ["several empty cells", ": GO TO 2040", ": GO TO 2130", "untested"],
  ])("turns the verdict on %s when %s becomes %s", async (words, from, to, verdict) => {
    expect(await verifyAltered(fallout, words, from, to)).toMatchObject({ verdict, differs: true });
  });
});

describe("the reconstruction of Fallout", () => {
  itHasASoundReconstruction(fallout);

  it.each([0, 1984])("follows the rules until all eight tokens have dropped, with seed %i", async (seed) => {
    const session = await newGame(seed);
    let turns = 0;
    while (tokensIn(rowsOf(session)) > 0) {
      const { text, steps, rows, gain } = bestMove(rowsOf(session));
      expect(gain).toBeGreaterThan(0);
      const { variables } = play(session, `type "${text}\\n"; wait ${tokensIn(rows) > 0 ? "input" : "stop"}`);
      turns += steps;
      expect(rowsOf(session)).toEqual(rows);
      expect(rowsShown(session)).toEqual(rows);
      expect(variables).toMatchObject({ sc: 8 - tokensIn(rows), br: turns });
    }
    const { screen, report } = session.observe();
    expect(screen[19].trim()).toBe("1 2 3 4 5 6 7 8");
    expect(screen[21]).toContain(`All eight out in ${turns} turns!`);
    expect(report).toContain("9 STOP statement, 620");
  });

  it("refuses short answers, takes capitals, and cuts a long answer as DIM does", async () => {
    const session = await newGame();
    const before = rowsOf(session);
    expect(play(session, 'type "\\n3\\n3r\\n"; wait input').variables.br).toBe(0);
    expect(play(session, 'type "3R12\\n"; wait input').variables.br).toBe(1);
    expect(rowsOf(session)).toEqual(afterStep(before, 3, "r"));
  });
});
