import { describe, expect, it } from "vitest";
import type { Session } from "../../src/session/session.ts";
import {
  altered,
  itGivesRecordedVerdicts,
  itHasASoundReconstruction,
  reconstructionOf,
  verifyAltered,
} from "../support/exhibits.ts";
import { describeWithShared } from "../support/requirements.ts";
import { exhibitNamed, play, sessionOf } from "../support/sessions.ts";

const othello = exhibitNamed("tenliner-othello");

const [BLUE, RED] = [1, 2];
/** A square is ten times its row plus its column. */
const SQUARES = Array.from({ length: 64 }, (_, index) => 11 + 10 * (index >> 3) + (index & 7));

type Board = number[];

function boardOf(session: Session): Board {
  return (session.observe().variables["b()"] as number[]).map((cell) => (cell === BLUE || cell === RED ? cell : 0));
}

/** Every legal move and the board that it leaves, by the rules and not by the program. */
function legalMoves(board: Board, side: number) {
  return SQUARES.filter((square) => board[square] === 0).flatMap((square) => {
    const trapped = [-11, -10, -9, -1, 1, 9, 10, 11].flatMap((step) => {
      const line = [];
      while (board[square + step * (line.length + 1)] === 3 - side) line.push(square + step * (line.length + 1));
      return board[square + step * (line.length + 1)] === side ? line : [];
    });
    const after = board.map((cell, index) => (index === square || trapped.includes(index) ? side : cell));
    return trapped.length > 0 ? [{ square, after }] : [];
  });
}

const answer = (square: number) => `type "${Math.floor(square / 10)}\\n${square % 10}\\n"`;

async function newGame(players: number, listing = reconstructionOf(othello)) {
  const session = await sessionOf(listing);
  play(session, `wait input; type "${players}\\n"; wait input`);
  return session;
}

describe("the claims of Tenliner Othello", () => {
  itGivesRecordedVerdicts(othello);

  it("turns the verdict on the probe's jump when the POKE's address changes", async () => {
    const result = await verifyAltered(othello, "A POKE can act", "23620", "23728");
    expect(result).toMatchObject({ verdict: "contradicted", differs: true });
  });

  describeWithShared("with the article's listing changed", () => {
    it.each([
      ["in a straight line", "DATA 23620", "DATA 23728", "contradicted"],
      ["Blue moves first", "3,2,2 10", "3,2,1 10", "contradicted"],
      ["whose turn it is", '" RED",:bp', '" RED",:b1', "contradicted"],
      ["newest disk is lighter", "k+p*p*", "k+0*p*", "contradicted"],
      ["80 keystrokes", "Players (1-2)?", "How many of you will be playing (1-2)?", "contradicted"],
      ["Any invalid move", "+(a*9+b)*", "+(a*9+b-72*(a>8))*", "confirmed"],
      ["best possible move", '"!2j+qX', '"!Qj+qX', "confirmed"],
    ])("turns the verdict on %s when %s becomes %s", async (words, from, to, verdict) => {
      expect(await verifyAltered(othello, words, from, to)).toMatchObject({ verdict, differs: true });
    });
  });
});

describe("the reconstruction of Tenliner Othello", () => {
  itHasASoundReconstruction(othello);

  it("plays only legal moves, and beats a player who takes the first legal square", async () => {
    const session = await newGame(1);
    while (!session.hasEnded) {
      const before = boardOf(session);
      const [first] = legalMoves(before, BLUE);
      const after = first?.after ?? before;
      play(session, `${answer(first?.square ?? 0)}; wait no running`);
      const replies = legalMoves(after, RED).map((move) => move.after);
      expect(replies.length > 0 ? replies : [after]).toContainEqual(boardOf(session));
    }
    const board = boardOf(session);
    const [blue, red] = [BLUE, RED].map((side) => board.filter((cell) => cell === side).length);
    expect([...legalMoves(board, BLUE), ...legalMoves(board, RED)]).toEqual([]);
    expect(session.observe().screen[20]).toContain(`Red wins, ${red} to ${blue}`);
  });

  it("declares the winner of the shortest game, between two people", async () => {
    const steps = [65, 46, 35, 66, 57, 64, 75, 56, 53].map(answer);
    const { screen } = play(await newGame(2), `${steps.join("\n")}; wait stop`);
    expect(screen[20]).toContain("Blue wins, 13 to 0");
  });

  it("passes for a side with no move, and ends after two passes", async () => {
    const apart = altered(reconstructionOf(othello), "45,2,46,1,55,1,56,2", "12,2,19,1,82,1,89,2");
    const { screen } = play(await newGame(1, apart), `${answer(0)}; wait stop`);
    expect(screen.join("\n")).toMatch(/Blue passes.*Red {2}passes.*A draw, 2 each/s);
  });

  it.each([
    ["9\\n1", "Type 1 to 8"],
    ["10\\n1", "Type 1 to 8"],
    ["x\\n", "Type 1 to 8"],
    ["0\\n3", "Type 1 to 8"],
    ["4\\n4", "That square is taken"],
    ["1\\n1", "A move must trap a disk"],
  ])('asks again after "%s"', async (typed, message) => {
    const { screen, variables } = play(await newGame(2), `type "${typed}\\n"; wait input`);
    expect(screen[20]).toContain(message);
    expect(variables).toMatchObject({ me: BLUE, "s()": [2, 2] });
  });

  it("needs its POKE to capture a line of more than one disk", async () => {
    const steps = `${[43, 33, 23, 35, 46].map(answer).join("\n")}; wait input`;
    const unpoked = altered(reconstructionOf(othello), "POKE 23620", "POKE 23728");
    expect(play(await newGame(2), steps).variables["s()"]).toEqual([7, 2]);
    expect(play(await newGame(2, unpoked), steps).screen[20]).toContain("A move must trap a disk");
  });
});
