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
const [MAGENTA, CYAN, BRIGHT] = [3, 5, 64];
const MESSAGE_ROW = 21;
/** A square is ten times its row plus its column. */
const SQUARES = Array.from({ length: 64 }, (_, index) => 11 + 10 * (index >> 3) + (index & 7));

type Board = number[];

function boardOf(session: Session): Board {
  return [...(session.observe().variables.b$ as string)].map((cell) => Number(cell) || 0);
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
const answers = (squares: string) => squares.split(/\s+/).map(Number).map(answer).join("\n");

const DRAWN_GAME = `56 64 53 46 34 42 66 57 48 23 24 33 52 65 36 51 63 67 68 14 12 47 32 74 25 27 58 26 16 77
  73 83 18 37 43 35 62 75 38 72 82 17 85 61 28 31 81 13 87 88 84 15 41 86 76 78 71 21 22 11`;
const BLOCKED_GAME = `34 35 26 33 32 64 74 22 65 24 11 84 83 56 53 66 14 82 47 25 75 27 28 38 77 13 12 31 48 16
  46 88 73 15 42 67 23 17 18 36 63 43 78 41 76 85 62 51 37 58 87 68 57 52 71 21 72 86 61`;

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
    expect(session.observe().screen[MESSAGE_ROW]).toContain(`Red wins, ${red} to ${blue}`);
  });

  it("declares the winner of the shortest game, between two people", async () => {
    const { screen } = play(await newGame(2), `${answers("65 46 35 66 57 64 75 56 53")}; wait stop`);
    expect(screen[MESSAGE_ROW]).toContain("Blue wins, 13 to 0");
  });

  it("passes for a side with no move, and plays on", async () => {
    const session = await newGame(2);
    play(session, `${answers("34 33 32 22 65 31 11 13")}; wait input`);
    const before = boardOf(session);
    expect(legalMoves(before, BLUE)).toEqual([]);
    const { screen, variables } = play(session, `${answer(0)}; wait input`);
    expect(screen.join("\n")).toContain("Blue has to pass");
    expect(variables.p).toBe(RED);
    expect(boardOf(session)).toEqual(before);
  });

  it("declares a draw", async () => {
    const { screen } = play(await newGame(2), `${answers(DRAWN_GAME)}; wait stop`);
    expect(screen[MESSAGE_ROW]).toContain("A draw, 32 to 32");
  });

  it("ends with a square empty when neither side can move", async () => {
    const { screen } = play(await newGame(2), `${answers(BLOCKED_GAME)}; wait input; ${answer(0)}; wait stop`);
    expect(screen[MESSAGE_ROW]).toContain("Blue wins, 41 to 22");
  });

  it("moves for a player who types 0 and 0, and shows the turn and the newest disk by colour", async () => {
    const session = await newGame(2);
    /** BORDCR holds the border's colour in bits 3 to 5; a square's attribute holds its ink in bits 0 to 2. */
    const expectColours = (border: number, square: number, ink: number) => {
      const attribute = 22528 + 32 * (2 * Math.floor(square / 10) + 2) + 2 * (square % 10) + 1;
      play(session, `expect peek 23624 = ${8 * border + 7}`);
      play(session, `if peek ${attribute} <> ${ink} { expect peek ${attribute} = ${BRIGHT + ink} }`);
    };
    for (const [side, ink] of [
      [BLUE, CYAN],
      [RED, MAGENTA],
    ]) {
      const moves = legalMoves(boardOf(session), side);
      play(session, `${answer(0)}; wait input`);
      const board = boardOf(session);
      const played = moves.filter(({ square }) => board[square] === side);
      expect(played.map(({ after }) => after)).toEqual([board]);
      expectColours(3 - side, played[0].square, ink);
    }
  });

  it.each([
    ["9\\n1", "Type 1 to 8"],
    ["10\\n1", "Type 1 to 8"],
    ["x\\n", "Type 1 to 8"],
    ["0\\n3", "Type 1 to 8"],
    ["4\\n4", "That square is taken"],
    ["1\\n1", "A move must capture a disk"],
  ])('asks again after "%s"', async (typed, message) => {
    const { screen, variables } = play(await newGame(2), `type "${typed}\\n"; wait input`);
    expect(screen[MESSAGE_ROW]).toContain(message);
    expect(variables).toMatchObject({ p: BLUE, "t()": [2, 2] });
  });

  it("needs its POKE to capture a line of more than one disk", async () => {
    const steps = `${answers("43 33 23 35 46")}; wait input`;
    const unpoked = altered(reconstructionOf(othello), "POKE 23620", "POKE 23728");
    expect(play(await newGame(2), steps).variables["t()"]).toEqual([7, 2]);
    expect(play(await newGame(2, unpoked), steps).screen[MESSAGE_ROW]).toContain("A move must capture a disk");
  });
});
