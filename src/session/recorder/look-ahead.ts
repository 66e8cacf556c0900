import type { Session } from "../session.ts";

const FRAMES_AHEAD = 100;

function sightOf(session: Session): { screen: string[][]; colours: Set<number> } {
  const { pixels, palette } = session.picture();
  return {
    screen: session.machine.probe.screenText().map((row) => [...row]),
    colours: new Set([...new Set(pixels)].map((index) => palette[index])),
  };
}

/** Whether a line or a prompt comes soon, with the present text and colours still there. The machine is put back. */
export function isLandmarkNear(session: Session): boolean {
  const { machine } = session;
  const { drawing, onLine } = machine;
  const state = machine.saveState();
  const now = sightOf(session);
  let isReached = false;
  machine.drawing = false;
  machine.onLine = () => {
    isReached = true;
    return true;
  };
  for (let frames = 0; frames < FRAMES_AHEAD && !isReached; ) {
    if (machine.runFrame()) frames++;
    isReached ||= machine.probe.status().state !== "running";
  }
  const then = sightOf(session);
  machine.takeSound();
  machine.restoreState(state);
  Object.assign(machine, { drawing, onLine });
  const keepsText = now.screen.every((row, at) =>
    row.every((cell, x) => cell === " " || cell === then.screen[at]?.[x]),
  );
  return isReached && keepsText && [...now.colours].every((colour) => then.colours.has(colour));
}
