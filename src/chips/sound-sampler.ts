/** The pole of the high-pass filter that stands for the output's coupling capacitor: about 14 Hz at 44.1 kHz. */
const DC_BLOCK_POLE = 0.998;

/** Turns a level that steps at clock cycles into samples, each the mean level over its period. */
export class SoundSampler {
  private readonly cyclesPerSample: number;
  private samples = new Float32Array(4096);
  private count = 0;
  private level = 0;
  private time: number;
  private sampleEnd: number;
  private area = 0;
  private lastMean = 0;
  private lastOutput = 0;

  constructor(cyclesPerSecond: number, sampleRate: number, startCycle: number) {
    this.cyclesPerSample = cyclesPerSecond / sampleRate;
    this.time = startCycle;
    this.sampleEnd = startCycle + this.cyclesPerSample;
  }

  /** From `cycle` on, the output stands at `level`, between 0 and 1. */
  setLevel(cycle: number, level: number): void {
    this.advance(cycle);
    this.level = level;
  }

  /** The samples completed by `cycle` that have not been taken yet. */
  take(cycle: number): Float32Array {
    this.advance(cycle);
    const taken = this.samples.slice(0, this.count);
    this.count = 0;
    return taken;
  }

  /** Goes on from `cycle` with no samples for the gap, as after a rewind. */
  jumpTo(cycle: number): void {
    this.sampleEnd += cycle - this.time;
    this.time = cycle;
  }

  private advance(cycle: number): void {
    if (cycle <= this.time) return;
    while (this.sampleEnd <= cycle) {
      this.emit((this.area + this.level * (this.sampleEnd - this.time)) / this.cyclesPerSample);
      this.area = 0;
      this.time = this.sampleEnd;
      this.sampleEnd += this.cyclesPerSample;
    }
    this.area += this.level * (cycle - this.time);
    this.time = cycle;
  }

  private emit(mean: number): void {
    if (this.count === this.samples.length) {
      const larger = new Float32Array(this.count * 2);
      larger.set(this.samples);
      this.samples = larger;
    }
    const output = mean - this.lastMean + DC_BLOCK_POLE * this.lastOutput;
    // Denormal numbers, which silence would decay into, are slow.
    this.lastOutput = Math.abs(output) < 1e-9 ? 0 : output;
    this.lastMean = mean;
    this.samples[this.count++] = this.lastOutput;
  }
}
