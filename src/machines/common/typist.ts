/** Keys that are held together, by name. */
export type Chord = readonly string[];

/** The queue behind `Machine.type`, as plain data. */
export interface Typist {
  waiting: Chord[];
  /** What the typist holds down now. The machine adds it to the keys that the user holds. */
  held: Chord | null;
  /** From the first key queued until the firmware has acted on the last. */
  busy: boolean;
}

/** How far the firmware has got, read from its variables. */
export interface KeyListener {
  /** Whether it has registered the chord that is held, which may then be let go. */
  hasTaken(chord: Chord): boolean;
  /** Whether it has acted on every key so far, and would see `next` (`null` after the last) as a new press. */
  isReadyFor(next: Chord | null): boolean;
}

export const newTypist = (): Typist => ({ waiting: [], held: null, busy: false });

export function queueChords(typist: Typist, chords: readonly Chord[]): void {
  typist.waiting = [...typist.waiting, ...chords];
  typist.busy ||= chords.length > 0;
}

/** Call it once for each scan of the keyboard. Returns whether `held` changed. */
export function advanceTypist(typist: Typist, firmware: KeyListener): boolean {
  if (!typist.busy) return false;
  if (typist.held) {
    if (!firmware.hasTaken(typist.held)) return false;
    typist.held = null;
    return true;
  }
  if (!firmware.isReadyFor(typist.waiting[0] ?? null)) return false;
  typist.held = typist.waiting.shift() ?? null;
  typist.busy = typist.held !== null;
  return typist.busy;
}
