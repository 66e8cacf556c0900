import { describe, expect, it } from "vitest";
import type { Session } from "../../src/session/session.ts";
import {
  altered,
  itGivesRecordedVerdicts,
  itHasASoundReconstruction,
  reconstructionOf,
  verifyAltered,
} from "../support/exhibits.ts";
import { exhibitNamed, play, sessionOf } from "../support/sessions.ts";

const sabotage = exhibitNamed("sabotage");
const game = reconstructionOf(sabotage);

const ROUND_READY = "wait line 160; wait line 190";
const GAME_OVER = "wait line 1140";
const AMMUNITION = 1;

/** Lays the charge where the saboteur starts, and runs along his wall towards its farther end. */
const LAY_AND_RUN = `
  define run name { remember way = remembered name }
  run "down"
  if var t > 12 { run "up" }
  if var s > 2 { if var s < 31 { run "right"; if var s > 16 { run "left" } } }
  key SPACE
  if remembered way = "up" { key UP for 2s }
  if remembered way = "down" { key DOWN for 2s }
  if remembered way = "left" { key LEFT for 2s }
  if remembered way = "right" { key RIGHT for 2s }`;

function drumsIn(session: Session) {
  const map = session.observe().variables["b()"] as number[][];
  return map.flat().filter((square) => square === AMMUNITION).length;
}

describe("the claims of Sabotage", () => {
  itGivesRecordedVerdicts(sabotage);

  it.each([
    ["control code for INK is", "CHR$(18)", 'CHR$(28)+"1"', "confirmed"],
    ["does what BORDER", "CHR$(29)", "CHR$(28)", "contradicted"],
    ["does what SYMBOL", "MODE 2", "SYMBOL AFTER 32:MODE 2", "contradicted"],
    ["With CHR$(8)", "CHR$(8)", "CHR$(0)", "contradicted"],
    ["without clearing", "CALL &BD1C,1", "MODE 1", "contradicted"],
    ["does not matter", "&BD1C,98", "&BD1C,98,98", "contradicted"],
    ["tile in four colours", ":CALL &BD1C,1", "", "contradicted"],
    ["cannot give ordinary text", "MODE 2:CALL &BD1C,1", "MODE 1", "contradicted"],
    ["POKE &B7C3,1 makes", "&B7C3", "&B1C8", "contradicted"],
    ["POKE &B1C8,1 does", "&B1C8", "&B7C3", "contradicted"],
    ["version of its own", "&B7C3", "&B1C8", "contradicted"],
    ["464 prints in pen 1", "20 POKE", "20 FOR i=0 TO 3:POKE &B1CF+i,&88/2^i:NEXT:POKE", "contradicted"],
    ["a little faster", "a$=CHR$(143)", "a$=STRING$(3,143)", "contradicted"],
    ["spreads from any ammunition", "IF e<50", "IF e<1", "untested"],
  ])("turns the verdict on %s when %s becomes %s", async (words, from, to, verdict) => {
    expect(await verifyAltered(sabotage, words, from, to)).toMatchObject({ verdict, differs: true });
  });
});

describe("the reconstruction of Sabotage", () => {
  itHasASoundReconstruction(sabotage);

  describe.each(["cpc464", "cpc6128"])("on the %s", (machine) => {
    it("is won by laying all ten charges", async () => {
      const session = await sessionOf(game, { machine });
      const { screen, variables } = play(session, `repeat 10 { ${ROUND_READY}; ${LAY_AND_RUN} }; ${GAME_OVER}`);
      expect(variables.o).toBe(0);
      expect(variables.a).toBeGreaterThan(0);
      expect(screen).toContain(`MISSION COMPLETE. FINAL SCORE ${variables.a}`);
    });

    it("is lost to the guard by standing still", async () => {
      const { screen } = play(await sessionOf(game, { machine, seed: 1 }), `${ROUND_READY}; key A; ${GAME_OVER}`);
      expect(screen).toContain("SHOT BY THE GUARD. FINAL SCORE 0");
    });

    it("is lost by staying on the charge, and starts afresh on ENTER", async () => {
      const session = await sessionOf(game, { machine });
      expect(play(session, `${ROUND_READY}; key SPACE; ${GAME_OVER}`).screen[23]).toMatch(/^CAUGHT IN THE BLAST/);
      expect(play(session, `key ENTER; ${ROUND_READY}`).variables).toMatchObject({ o: 10, a: 0 });
    });
  });

  it("draws the same picture, in four colours, on both models", async () => {
    const pictureOn = async (machine: string) => {
      const session = await sessionOf(game, { machine });
      play(session, `${ROUND_READY}; key A; wait line 520; expect colours = 4; expect hardware "Displayed mode" = "1"`);
      return Buffer.from(session.picture().pixels);
    };
    expect((await pictureOn("cpc464")).equals(await pictureOn("cpc6128"))).toBe(true);
  });

  it.each([
    ["key", "key LEFT for 3f; wait 6f"],
    ["joystick", "joy 1 left for 3f; wait 6f"],
  ])("takes one step for each three-frame tap of a %s", async (_, tap) => {
    const session = await sessionOf(game);
    const start = play(session, ROUND_READY).variables.s as number;
    expect(play(session, `repeat 7 { ${tap} }; wait 20f`).variables.s).toBe(start - 7);
  });

  it("stops a chain at 50 blasts, and scores 10 for each drum destroyed", async () => {
    const session = await sessionOf(altered(game, "n=165", "n=900"));
    play(session, ROUND_READY);
    const before = drumsIn(session);
    const { variables } = play(session, "key SPACE; wait line 870");
    expect(variables.e).toBe(50);
    expect(variables.a).toBe(10 * (before - drumsIn(session)));
    expect(drumsIn(session)).toBeGreaterThan(0);
  });

  it("scores 200 for a guard in the blast, and goes on with a new one", async () => {
    const session = await sessionOf(altered(game, "m=o+2:f=f+2:g=16:h=12", "m=99:f=f+2:g=11:h=22"));
    const { screen, variables } = play(session, `${ROUND_READY}; key SPACE; key LEFT for 1s; wait line 890`);
    expect(variables.a).toBe(200);
    expect(screen[23]).toMatch(/^The guard is down/);
    expect(play(session, ROUND_READY).variables).toMatchObject({ o: 9, d: 0 });
  });

  it("leaves a readable screen after ESC is pressed twice", async () => {
    const steps = `${ROUND_READY}; key ESC; wait 10f; key ESC; wait stop; wait text "Ready"`;
    const session = await sessionOf(game);
    expect(() => play(session, `${steps}; expect hardware "Firmware mode" = "1"`)).not.toThrow();
  });
});
