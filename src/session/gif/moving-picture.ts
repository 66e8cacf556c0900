/** A session's frames as a GIF, by the machine's clock, however fast the host runs it. */
import type { Session } from "../session.ts";
import { GifWriter } from "./gif-writer.ts";

const LIMIT_MB = 32;
/** So that a result can be read before the loop starts again. */
const REST_SECONDS = 1;
/** A longer step of the clock is a rewind, and becomes a cut. */
const LONGEST_FRAME_SECONDS = 0.25;

export class MovingPicture {
  private readonly session: Session;
  private writer?: GifWriter;
  private frames = 0;
  private seconds = 0;
  private lastCycle: number;
  /** When the program last ran, and did not wait for input or stand stopped. */
  private busyUntil = 0;
  private isFull = false;

  /** Records from now on. At the limit it stops by itself, keeps what it has, and says so to `onFull`. */
  constructor(session: Session, onFull: (note: string) => void, limitMb = LIMIT_MB) {
    this.session = session;
    this.lastCycle = session.machine.cycles;
    session.machine.drawing = true;
    session.onFrame = (isSpoilt) => {
      this.takeFrame(isSpoilt);
      if ((this.writer?.size ?? 0) < limitMb * 2 ** 20) return;
      this.isFull = true;
      this.stop();
      onFull(
        `the GIF has reached its limit of ${limitMb} MB, and holds only the first ${this.seconds.toFixed(1)} seconds`,
      );
    };
  }

  stop(): void {
    this.session.onFrame = null;
    this.session.machine.drawing = false;
  }

  /** All that has been recorded so far. */
  gif(): Uint8Array {
    const { session, seconds, writer } = this;
    const rested = this.isFull || this.isBusy ? seconds : Math.max(seconds, this.busyUntil + REST_SECONDS);
    if (!writer) return new GifWriter(session.picture()).bytes(rested);
    // The beam may have passed before the last words were printed.
    return writer.bytes(rested, rested > seconds ? { picture: session.picture(), seconds } : undefined);
  }

  private get isBusy(): boolean {
    return this.session.loading || this.session.machine.probe.status().state === "running";
  }

  private takeFrame(isSpoilt: boolean): void {
    const { machine } = this.session;
    const start = this.seconds;
    const elapsed = (machine.cycles - this.lastCycle) / machine.cyclesPerSecond;
    this.lastCycle = machine.cycles;
    this.seconds += elapsed >= 0 && elapsed < LONGEST_FRAME_SECONDS ? elapsed : 1 / machine.framesPerSecond;
    if (this.isBusy) this.busyUntil = this.seconds;
    // Drawing may have begun in the middle of the first frame, so the second stands for both.
    if (++this.frames === 1 || isSpoilt) return;
    if (this.writer) this.writer.add(machine.picture(), start);
    else this.writer = new GifWriter(machine.picture());
  }
}
