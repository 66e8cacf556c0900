import type { Procedure } from "../machines/machine.ts";
import type { Session } from "./session.ts";

export const SECONDS_WITHOUT_STEPS = 60;
export const SECONDS_WITH_STEPS = 3600;

/** Until the program stops or waits for input, or `seconds` have passed. */
export function* untilIdle(session: Session, seconds: number): Procedure {
  const end = session.seconds + seconds;
  while (session.seconds < end && session.machine.probe.status().state === "running") yield;
}

/** Runs a procedure to its end as fast as the host can. */
export function drive(session: Session, procedure: Procedure, afterEachFrame?: () => void): void {
  for (const _ of procedure) {
    session.advance();
    afterEachFrame?.();
  }
}
