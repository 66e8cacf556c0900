/** Keys wired in lines, of which the machine reads one or several at a time. */
export class KeyMatrix {
  /** For each line, a bit for each key that is down. */
  readonly down: Uint8Array;
  private readonly lines: readonly (readonly string[])[];

  /** `lines` names the keys of each, from bit 0. */
  constructor(lines: readonly (readonly string[])[]) {
    this.lines = lines;
    this.down = new Uint8Array(lines.length);
  }

  /** Lets go of every other key. */
  hold(names: readonly string[]): void {
    for (const [line, keys] of this.lines.entries()) {
      this.down[line] = keys.reduce((bits, key, bit) => (names.includes(key) ? bits | (1 << bit) : bits), 0);
    }
  }

  /** The keys that are down in the lines whose bits are set in `selected`. */
  read(selected: number): number {
    let bits = 0;
    for (let line = 0; line < this.down.length; line++) if (selected & (1 << line)) bits |= this.down[line];
    return bits;
  }
}
