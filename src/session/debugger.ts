import type { Session } from "./session.ts";

export interface LineTime {
  line: number;
  seconds: number;
  visits: number;
}

/** The times as they stood at some moment. */
export interface Tally {
  times: readonly LineTime[];
  currentLine?: number;
  chargedUpTo: number;
}

/** Breakpoints, stepping by line, and the time that each line takes. */
export class BasicDebugger {
  breakpoints: ReadonlySet<number> = new Set();
  /** The line before which the machine has paused. */
  pausedAt: number | null = null;
  private readonly session: Session;
  private times = new Map<number, LineTime>();
  private current?: LineTime;
  private chargedUpTo = 0;
  private isStepping = false;

  constructor(session: Session) {
    this.session = session;
    session.watchLines((line) => this.enter(line));
  }

  /** With `stepping`, the machine pauses again at the next line. */
  resume(stepping: boolean): void {
    this.pausedAt = null;
    this.isStepping = stepping;
  }

  afterFrame(): void {
    this.charge();
    if (this.session.hasEnded) this.current = undefined;
  }

  tally(): Tally {
    const times = Array.from(this.times.values(), (time) => ({ ...time }));
    return { times, currentLine: this.current?.line, chargedUpTo: this.chargedUpTo };
  }

  /** The machine has been put back to the moment of the tally. */
  returnTo({ times, currentLine, chargedUpTo }: Tally): void {
    this.pausedAt = null;
    this.times = new Map(times.map((time) => [time.line, { ...time }]));
    this.current = currentLine === undefined ? undefined : this.times.get(currentLine);
    this.chargedUpTo = chargedUpTo;
  }

  /** The costliest line first. */
  timeByLine(): LineTime[] {
    return [...this.times.values()].sort((left, right) => right.seconds - left.seconds);
  }

  private enter(line: number): boolean {
    this.charge();
    this.current = this.times.get(line) ?? { line, seconds: 0, visits: 0 };
    this.current.visits++;
    this.times.set(line, this.current);
    if (this.isStepping || this.breakpoints.has(line)) this.pausedAt = line;
    return this.pausedAt !== null;
  }

  private charge(): void {
    const { seconds } = this.session;
    if (this.current) this.current.seconds += seconds - this.chargedUpTo;
    this.chargedUpTo = seconds;
  }
}
