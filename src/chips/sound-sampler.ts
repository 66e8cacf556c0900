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
    if (this.sampleEnd <= cycle) {
      const { cyclesPerSample, level } = this;
      const whole = Math.floor((cycle - this.sampleEnd) / cyclesPerSample);
      this.emit((this.area + level * (this.sampleEnd - this.time)) / cyclesPerSample, 1);
      if (whole > 0) this.emit(level, whole);
      this.area = 0;
      this.time = this.sampleEnd + whole * cyclesPerSample;
      this.sampleEnd = this.time + cyclesPerSample;
    }
    this.area += this.level * (cycle - this.time);
    this.time = cycle;
  }

  /** Adds `repeats` samples of one mean level. */
  private emit(mean: number, repeats: number): void {
    const end = this.count + repeats;
    if (end > this.samples.length) {
      const larger = new Float32Array(end * 2);
      larger.set(this.samples);
      this.samples = larger;
    }
    const { samples } = this;
    let output = this.lastOutput;
    let step = mean - this.lastMean;
    let at = this.count;
    // Denormal numbers, which silence would decay into, are slow.
    for (; at < end && (step !== 0 || Math.abs(output) > 1e-9); at++, step = 0) {
      output = step + DC_BLOCK_POLE * output;
      samples[at] = output;
    }
    if (at < end) samples.fill(0, at, end);
    this.lastOutput = at < end ? 0 : output;
    this.lastMean = mean;
    this.count = end;
  }
}
