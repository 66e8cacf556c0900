/** After a longer stall, as in a hidden tab, the lost time is not made up. */
const MOST_SECONDS_BEHIND = 0.25;

/** Says how many frames are due at each of the host's ticks, whatever their rate. The host supplies the time. */
export class Pacer {
  private readonly framesPerSecond: number;
  private last?: number;
  private owed = 0;

  constructor(framesPerSecond: number) {
    this.framesPerSecond = framesPerSecond;
  }

  framesDue(milliseconds: number): number {
    this.owed +=
      Math.min((milliseconds - (this.last ?? milliseconds)) / 1000, MOST_SECONDS_BEHIND) * this.framesPerSecond;
    this.last = milliseconds;
    const frames = Math.floor(this.owed);
    this.owed -= frames;
    return frames;
  }

  /** After a pause, which is not to be made up either. */
  restart(): void {
    this.last = undefined;
  }
}
