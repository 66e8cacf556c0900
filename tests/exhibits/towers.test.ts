import { describe, expect, it } from "vitest";
import {
  itGivesRecordedVerdicts,
  itHasASoundReconstruction,
  reconstructionOf,
  verifyAltered,
} from "../support/exhibits.ts";
import { exhibitNamed, play, sessionOf } from "../support/sessions.ts";

const towers = exhibitNamed("towers");

const EMPTY = [1, 1, 1, 1, 1, 1, 1];
const FULL = [1, 2, 3, 4, 5, 6, 7];

const move = (from: number | string, to: number | string) => `type "${from}\\n${to}\\n"`;

function bestMoves(discs: number, from: number, to: number): string[] {
  if (discs === 0) return [];
  const spare = 6 - from - to;
  return [...bestMoves(discs - 1, from, spare), move(from, to), ...bestMoves(discs - 1, spare, to)];
}

describe("the claims of Towers", () => {
  itGivesRecordedVerdicts(towers);

  it.each([
    ["has seven discs", "A(2,Z)=Z", "A(2,Z)=Z+1", "confirmed"],
    ["true only when the whole tower", "A(3,2)=2", "A(3,3)=3", "contradicted"],
    ["Line 395", "395 DIM A$(7,8)", "395 REM", "confirmed"],
    ["comes before the SAVE", "2050 STOP", "2050 GOTO 3000", "contradicted"],
    ["runs 31 times", "U=0", "U=1", "contradicted"],
    ["pad the discs", '"% "', '" "', "confirmed"],
    ["may not go on a smaller", "A(K,D)<Q", "A(K,D)<0", "untested"],
  ])("turns the verdict on %s when %s becomes %s", async (words, from, to, verdict) => {
    expect(await verifyAltered(towers, words, from, to)).toMatchObject({ verdict, differs: true });
  });
});

describe("the reconstruction of Towers", () => {
  itHasASoundReconstruction(towers);

  it("is won on peg 1 in 63 moves, and starts afresh on Y", async () => {
    const session = await sessionOf(reconstructionOf(towers));
    const { screen, variables } = play(session, [...bestMoves(6, 2, 1), "wait line 2030; wait input"].join("\n"));
    expect(variables["A()"]).toEqual([FULL, EMPTY, EMPTY]);
    expect(screen.join("\n")).toMatch(/CONGRATULATIONS: 63 MOVES\s+NOBODY CAN DO BETTER/);
    expect(play(session, 'type "Y\\n"; wait input').variables).toMatchObject({ C: 1, "A()": [EMPTY, FULL, EMPTY] });
  });

  it("counts wasted moves, and stops at line 2050 on N", async () => {
    const steps = [move(2, 1), move(1, 2), ...bestMoves(6, 2, 3), 'type "N\\n"; wait stop'];
    const { screen, report } = play(await sessionOf(reconstructionOf(towers)), steps.join("\n"));
    expect(screen.join("\n")).toMatch(/CONGRATULATIONS: 65 MOVES\s+IT CAN BE DONE IN 63/);
    expect(report).toBe("9/2050");
  });

  it.each(["", "0", "4", "X", "22", "2\\n2", "2\\n", "2\\n13"])('refuses the answer "%s"', async (answer) => {
    const steps = `type "${answer}\\n"; wait line 1000 within 5s; wait input`;
    const { line, variables } = play(await sessionOf(reconstructionOf(towers)), steps);
    expect(line).toBe(215);
    expect(variables).toMatchObject({ C: 1, "A()": [EMPTY, FULL, EMPTY] });
  });
});
