import type { MachineState } from "../machines/machine.ts";
import type { BasicDebugger, Tally } from "./debugger.ts";
import type { Session } from "./session.ts";

const SECONDS_APART = 0.5;
const SECONDS_KEPT = 60;

/** Keeps the last minute of a run as saved states, each with the debugger's times until then. */
export class Rewinder {
  private readonly session: Session;
  private readonly debugger?: BasicDebugger;
  private moments: { seconds: number; state: MachineState; tally?: Tally }[] = [];

  constructor(session: Session, basicDebugger?: BasicDebugger) {
    this.session = session;
    this.debugger = basicDebugger;
  }

  /** The times that can be gone to. After a rewind the later ones stay, until the machine runs again. */
  get range(): { from: number; to: number } {
    return {
      from: this.moments[0]?.seconds ?? 0,
      to: Math.max(this.moments.at(-1)?.seconds ?? 0, this.session.seconds),
    };
  }

  afterFrame(): void {
    const { seconds, loading, machine } = this.session;
    if (loading) return;
    while ((this.moments.at(-1)?.seconds ?? 0) > seconds) this.moments.pop();
    const latest = this.moments.at(-1);
    if (latest && seconds - latest.seconds < SECONDS_APART) return;
    this.moments.push({ seconds, state: machine.saveState(), tally: this.debugger?.tally() });
    if (this.moments.length > SECONDS_KEPT / SECONDS_APART + 1) this.moments.shift();
  }

  /** To the last moment kept at or before `seconds`, or else the earliest. */
  goTo(seconds: number): void {
    const moment = this.moments.findLast((candidate) => candidate.seconds <= seconds) ?? this.moments[0];
    if (moment) this.session.machine.restoreState(moment.state);
    if (moment?.tally) this.debugger?.returnTo(moment.tally);
  }
}
