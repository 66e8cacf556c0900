import { expect, it } from "vitest";
import { openSource } from "../../src/intake/open-source.ts";
import { repairSource } from "../../src/intake/repair/repair-source.ts";
import { loadReaderAsset } from "../../src/node/reader-assets.ts";
import { scoreOf, TRANSCRIBED_PAGES, totalOf, transcribedLines } from "../support/book-pages.ts";
import { describeWithShared, sharedBytes } from "../support/requirements.ts";
import { play, sessionOf } from "../support/sessions.ts";

/** Each page is read once for all the tests. */
const cache = new Map();

function openPages(names: string[], machine: string) {
  const [{ file, bytes }, ...morePages] = names.map((file) => ({ file, bytes: sharedBytes("samples", "pages", file) }));
  const reader = { loadAsset: loadReaderAsset, cache, pages: [[1, names.length]] };
  return openSource(bytes, { file, machine, morePages, reader });
}

/** The game as `typein repair` leaves it, since the books print characters that the ZX81 lacks. */
async function zx81Game(...names: string[]) {
  const source = await openPages(names, "zx81");
  const { listing } = repairSource(source);
  const session = await sessionOf(listing, { machine: "zx81" });
  return { lines: source.reading.lines.length, session };
}

const screenOf = ({ screen }) => screen.join("\n");

describeWithShared("the books' pages", () => {
  it("are read whole, with their wrong lines in doubt and few of the right ones", async () => {
    const scores = [];
    for (const { file, transcription, machine } of TRANSCRIBED_PAGES) {
      scores.push(scoreOf((await openPages([file], machine)).reading.lines, transcribedLines(transcription)));
    }
    const { printed, exact, wrong, wrongInDoubt, rightInDoubt } = totalOf(scores);
    expect(exact / printed).toBeGreaterThanOrEqual(0.95);
    expect(wrongInDoubt).toBeGreaterThanOrEqual(wrong * 0.9);
    expect(rightInDoubt / exact).toBeLessThanOrEqual(0.15);
  });

  it("give a Gravedigger in which a move is made and a hole is dug", async () => {
    const { lines, session } = await zx81Game("creepy-10.jpg", "creepy-11.jpg");
    expect(lines).toBe(131);
    expect(screenOf(play(session, 'wait input; type "N\\n"; wait input'))).toMatch(/THAT WAY.?S BLOCKED/);
    const screen = screenOf(play(session, 'type "S\\n"; wait input; type "Y\\n"; wait input'));
    expect(screen).toMatch(/^:O.*\n:\*/m);
    expect(screen).toContain("ENTER MOVE 2");
  });

  it("give a Pirate Dogfight that is lost by flying on", async () => {
    const { lines, session } = await zx81Game("battle-20.jpg", "battle-21.jpg");
    expect(lines).toBe(33);
    const end = play(session, 'wait text "YOU ARE GOING"; key A down; wait stop');
    expect(screenOf(end)).toContain("YOU LOST SIGHT OF HIM");
    expect(end.line).toBe(330);
  });

  it("give an Iceberg that is played to its end", async () => {
    const { lines, session } = await zx81Game("battle-24.jpg", "battle-25.jpg");
    expect(lines).toBe(48);
    const end = play(session, 'repeat until stop { wait input; type "N\\n" }');
    expect(screenOf(end)).toMatch(/BEEN CAUGHT|HIT AN ICEBERG|HIT ONE/);
    expect(end.line).toBe(800);
  });

  it("give a Missile that runs on the Spectrum", async () => {
    const { listing } = await openPages(["battle-32.jpg"], "spectrum48");
    const end = play(await sessionOf(listing.corrected.join("\n"), { machine: "spectrum48" }), "wait stop");
    expect(screenOf(end)).toContain("Missed");
    expect(end.line).toBe(270);
  });
});
