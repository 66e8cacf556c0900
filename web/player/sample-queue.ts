/** Enough to ride out a late timer, and too little to hear as a lag. */
const TARGET_SECONDS = 0.08;
const LONGEST_SECONDS = 0.4;
/** The machine's clock and the sound card's drift apart; playing this much faster or slower is inaudible. */
const MOST_CORRECTION = 0.003;
const FILL_SMOOTHING = 0.01;
const FADE = 0.995;

/** Takes sound a frame at a time, and gives it out evenly. */
export class SampleQueue {
  private readonly ring: Float32Array;
  private readonly target: number;
  private written = 0;
  private position = 0;
  private meanFill: number;
  private isPlaying = false;
  private last = 0;

  constructor(sampleRate: number) {
    this.ring = new Float32Array(Math.ceil(sampleRate * LONGEST_SECONDS));
    this.target = sampleRate * TARGET_SECONDS;
    this.meanFill = this.target;
  }

  push(samples: Float32Array): void {
    for (const sample of samples) this.ring[this.written++ % this.ring.length] = sample;
    if (this.written - this.position > this.ring.length) this.position = this.written - this.target;
  }

  /** When it runs dry it fades out, and waits until it has filled again. */
  fill(output: Float32Array): void {
    const { ring, target } = this;
    const queued = this.written - this.position;
    this.isPlaying ||= queued >= target;
    if (this.isPlaying) this.meanFill += (queued - this.meanFill) * FILL_SMOOTHING;
    const step = 1 + MOST_CORRECTION * Math.max(-1, Math.min(1, (4 * (this.meanFill - target)) / target));
    for (let index = 0; index < output.length; index++) {
      this.isPlaying &&= this.position + 1 < this.written;
      if (this.isPlaying) {
        const whole = Math.floor(this.position);
        const before = ring[whole % ring.length];
        this.last = before + (ring[(whole + 1) % ring.length] - before) * (this.position - whole);
        this.position += step;
      } else {
        this.last *= FADE;
      }
      output[index] = this.last;
    }
  }
}
