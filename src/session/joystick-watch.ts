import type { Session } from "./session.ts";

/** More than a loop over four ports makes. */
const VISITS_OF_A_LOOP = 5;
/** A program can load another. */
const FRAMES_BETWEEN_LISTINGS = 100;

/**
 * Tells when a program is being steered: it goes round and round reading a joystick, and does not look at the keys.
 * Host keys that stand for a joystick should then type nothing, or its next prompt would find them waiting.
 */
export class JoystickWatch {
  isSteering = false;
  private readonly session: Session;
  private readonly reads = new Map<number, "joystick" | "keys">();
  private readonly visits = new Map<number, number>();
  private listedSize?: number;
  private frames = 0;

  constructor(session: Session) {
    this.session = session;
    if (session.source.machine.inputPatterns) session.watchLines((line) => this.enter(line));
  }

  afterFrame(): void {
    if (this.listedSize === undefined) return;
    if (++this.frames % FRAMES_BETWEEN_LISTINGS === 0) this.readListing();
    if (this.visits.size > 0 && this.session.machine.probe.status().state !== "running") this.forget();
  }

  forget(): void {
    this.visits.clear();
    this.isSteering = false;
  }

  private enter(line: number): false {
    if (this.listedSize === undefined) this.readListing();
    const reads = this.reads.get(line);
    if (reads === "keys") this.forget();
    if (reads === "joystick") {
      const visits = (this.visits.get(line) ?? 0) + 1;
      this.visits.set(line, visits);
      this.isSteering ||= visits >= VISITS_OF_A_LOOP;
    }
    return false;
  }

  private readListing(): void {
    const { machine, source } = this.session;
    const program = machine.probe.program();
    if (program.bytes.length === this.listedSize) return;
    this.listedSize = program.bytes.length;
    this.reads.clear();
    this.forget();
    const { dialect, inputPatterns } = source.machine;
    for (const text of dialect.list(program).lines) {
      const code = text.replace(/"[^"]*"|\bREM\b.*/g, "");
      if (inputPatterns?.keys.test(code)) this.reads.set(Number.parseInt(text, 10), "keys");
      else if (inputPatterns?.joystick.test(code)) this.reads.set(Number.parseInt(text, 10), "joystick");
    }
  }
}
