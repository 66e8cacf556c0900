import { describe, expect, it } from "vitest";
import type { Session } from "../../src/session/session.ts";
import { verifyClaim } from "../../src/verify/verdicts.ts";
import {
  altered,
  articleOf,
  claimAbout,
  itGivesRecordedVerdicts,
  itHasASoundReconstruction,
  reconstructionOf,
  verifyAltered,
} from "../support/exhibits.ts";
import { describeWithShared, sharedText } from "../support/requirements.ts";
import { exhibitNamed, play, sessionOf, testRoms } from "../support/sessions.ts";

const exhibit = exhibitNamed("lines-of-action");
const game = reconstructionOf(exhibit);

/** The moves that a claim's test makes, as "D1-D3". */
function movesOf(words: string) {
  const moves = claimAbout(exhibit, words).test?.text.matchAll(/move "(\w)" (\d) "(\w)" (\d)/g) ?? [];
  return [...moves].map(([, ...parts]) => `${parts[0]}${parts[1]}-${parts[2]}${parts[3]}`);
}

const TABLE_ONE = movesOf("bugs mended");
const TURN_READY = "wait line 260 within 10s; wait line 310";

async function started(listing = game, machine = "atari800", answer = "joy 1 fire for 3f") {
  const session = await sessionOf(listing, { machine });
  play(session, `wait line 3080; ${answer}; ${TURN_READY}`);
  return session;
}

/** The game with another opening position, whose squares are numbered 10 × row + column. */
function setOut(white: number[], black: number[]) {
  const men = [white, black].flatMap((squares, side) => squares.map((q) => `Q=${q}:B(Q)=${side + 1}:GOSUB 2200`));
  const steps = [...men, `MEN(1)=${white.length}:MEN(2)=${black.length}:RETURN`];
  return altered(game, "\n2070 ", `\n${steps.map((step, index) => `${2061 + index} ${step}\n`).join("")}2070 `);
}

/** Goes to a square and fires there, all in taps of three frames on the joystick of the side to move. */
function fireOn(session: Session, square: string) {
  const { HERE: here, SIDE: side } = session.observe().variables as Record<string, number>;
  const taps = (count: number, back: string, on: string) => Array(Math.abs(count)).fill(count < 0 ? back : on);
  const across = taps(" ABCDEFGH".indexOf(square[0]) - (here % 10), "left", "right");
  const down = taps(Number(square[1]) - Math.floor(here / 10), "up", "down");
  const steps = [...across, ...down, "fire"].map((way) => `wait 2f; joy ${side} ${way} for 3f`);
  play(session, `${steps.join("; ")}; wait line 410 within 5s`);
}

function tryMove(session: Session, move: string, outcome: string) {
  fireOn(session, move.slice(0, 2));
  fireOn(session, move.slice(3));
  return play(session, outcome);
}

const playOn = (session: Session, moves: string[]) => moves.map((move) => tryMove(session, move, TURN_READY));

function winnerOf(session: Session, moves: string[]) {
  playOn(session, moves.slice(0, -1));
  return tryMove(session, moves[moves.length - 1], "wait line 830 within 10s").screen[0].trim();
}

describe("the claims of Lines of Action", () => {
  itGivesRecordedVerdicts(exhibit);
});

describeWithShared("the article's listing of Lines of Action", () => {
  it("reaches its first question once the errata are applied", async () => {
    const { state, line, screen } = play(await sessionOf(articleOf(exhibit)), "wait input");
    expect({ state, line }).toEqual({ state: "input", line: 8 });
    expect(screen[0]).toContain("DO YOU NEED INSTRUCTIONS");
  });

  it("gives Black joystick 1 in a game with one joystick, as the instructions say", async () => {
    const { setup } = claimAbout(exhibit, "The players' names");
    const blackToMove = `${setup.text}move "D" 1 "D" 3; settle; expect text "TURN FOR BOB"; expect var DPY = 37`;
    const session = await sessionOf(articleOf(exhibit));
    expect(play(session, `${blackToMove}; joy 2 down for 30f`).variables.DPY).toBe(37);
    expect(play(session, "joy 1 down for 30f").variables.DPY).toBeGreaterThan(37);
    expect(exhibit.howToPlay).toMatch(/answer 1 [^.]*both sides play with joystick 1/);
  });

  it("has a poster of its board", async () => {
    const { screen } = play(await sessionOf(articleOf(exhibit)), exhibit.originalPoster.text);
    expect(screen.join("\n")).toContain("TURN FOR WHITE");
  });

  it("is played through the whole of Table One, as corrected", () => {
    const rows = sharedText("golden/atari/table-one.tsv").trim().split("\n").slice(1);
    expect(TABLE_ONE).toEqual(rows.map((row) => row.split("\t")[2]));
  });

  it.each([
    ["Text is shown at the bottom", "POKE 54286,192", "POKE 54286,64", "contradicted"],
    ["colours cycle", "704 TO 711", "707 TO 711", "contradicted"],
    ["cannot jump over an opponent", "THEN 390", "THEN 355", "contradicted"],
    ["takes him off the board", "KN((I=C0))-C1", "KN((I=C0))-C0", "contradicted"],
    ["Answering N", '"Y" THEN CFLAG', '"N" THEN CFLAG', "confirmed"],
    ["White uses joystick 1", "IF JOY=C1", "IF JOY=C2", "contradicted"],
  ])("turns the verdict on %s when %s becomes %s", async (words, from, to, verdict) => {
    expect(await verifyAltered(exhibit, words, from, to)).toMatchObject({ verdict, differs: true });
  });

  it.each(["off the board.", "After a change of man", "joined all his men"])(
    "bears out the claim with %j once the author's bugs are mended",
    async (words) => {
      const [claim] = exhibit.claims.filter(({ says, instead }) => instead && says.includes(words));
      const article = { file: "article.txt", bytes: new TextEncoder().encode(articleOf(exhibit)) };
      const result = await verifyClaim(
        exhibit,
        { ...claim, fixBugs: true },
        { roms: testRoms, article, howToSupply: "" },
      );
      expect(result.verdict, result.evidence).toBe("confirmed");
    },
  );
});

describe("the reconstruction of Lines of Action", () => {
  itHasASoundReconstruction(exhibit);

  it.each(["atari800", "atari800xl"])("gives White Table One's game on the %s, and starts afresh", async (machine) => {
    const session = await started(game, machine);
    expect(winnerOf(session, TABLE_ONE)).toMatch(/^WHITE WINS/);
    const { screen } = play(session, `joy 2 fire for 3f; ${TURN_READY}`);
    expect(screen.join("\n")).toMatch(/WHITE to move.*White has 12 men, Black has 12/s);
  });

  it("gives the game to a side with one man left", async () => {
    expect(winnerOf(await started(), movesOf("only one man left"))).toMatch(/^WHITE WINS/);
  });

  it("gives the game to a side that is left joined by a capture", async () => {
    expect(winnerOf(await started(setOut([14, 88], [34, 41, 51])), ["D1-D3"])).toMatch(/^BLACK WINS/);
  });

  it("passes the turn of a side that cannot move", async () => {
    const { screen } = (await started(setOut([11, 88], [12, 21, 22, 77, 78, 87]))).observe();
    expect(screen.join("\n")).toMatch(/BLACK to move.*WHITE cannot move/s);
  });

  it("plays on where the original names a false winner", async () => {
    const turns = playOn(await started(), movesOf("joined all his men"));
    expect(turns[17].screen[0]).toContain("WHITE to move");
  });

  it.each([
    ["too short a move", [], "D1-D2"],
    ["too long a move", [], "D1-D4"],
    ["a move round the edge", [], "E1-A2"],
    ["a jump over an opponent", ["C1-C3"], "A3-D3"],
  ])("refuses %s", async (_, before, move) => {
    const session = await started();
    playOn(session, before);
    const { screen, variables } = tryMove(session, move, "wait line 1600; wait line 310");
    expect(screen[1]).toContain("He cannot move there");
    expect(variables.SIDE).toBe(1 + before.length);
  });

  it("moves the second man after a change of man", async () => {
    const session = await started();
    fireOn(session, "B1");
    expect(tryMove(session, "C1-C3", TURN_READY).screen[1]).toContain("WHITE played C1-C3");
  });

  it.each([
    ["key Y", "B1 to H1 B3 D3"],
    ["key N", "B1 picked"],
  ])("after %s, answers the trigger with %s", async (answer, shown) => {
    const session = await started(game, "atari800", answer);
    fireOn(session, "B1");
    expect(play(session, "wait line 1600").screen[1].trim()).toBe(shown);
  });

  it("ignores the joystick of the side that is not to move", async () => {
    const session = await started();
    expect(play(session, "joy 2 down for 30f").variables.HERE).toBe(44);
    expect(play(session, "joy 1 down for 2s").variables.HERE).toBe(84);
  });

  it("cycles registers 704 to 711 on its title", async () => {
    const session = await sessionOf(game);
    const registers = () => Array.from({ length: 8 }, (_, index) => session.machine.peek(704 + index));
    play(session, "wait line 3080");
    const before = registers();
    play(session, "wait line 3090");
    expect(new Set(before).size).toBe(8);
    expect(registers()).toEqual([before[7], ...before.slice(0, 7)]);
  });

  it("needs its DLI to keep the text out of GTIA mode 10", async () => {
    const plainText = "expect peek 623 = 128; expect colours in 16 184 304 32 = 2";
    const [whole, broken] = [
      await started(),
      await started(altered(game, "54286,192", "54286,64"), "atari800", "key Y"),
    ];
    expect(() => play(whole, plainText)).not.toThrow();
    expect(() => play(broken, plainText)).toThrow(/number of colours/);
  });
});
