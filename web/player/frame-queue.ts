/** Frames come from a timer and leave at the display's rate, so a few may wait; more means that the display stalled. */
const LONGEST_QUEUE = 3;

/** Shows every frame in turn while the display keeps up, and skips ahead after it has not. */
export class FrameQueue<Frame> {
  private frames: Frame[] = [];

  push(frame: Frame): void {
    this.frames.push(frame);
    if (this.frames.length > LONGEST_QUEUE) this.frames.shift();
  }

  next(): Frame | undefined {
    return this.frames.shift();
  }

  clear(): void {
    this.frames = [];
  }
}
