import { TypeinError } from "../../errors.ts";

/** Keys that are held together, by name. */
export type Chord = readonly string[];

export interface TypistState {
  /** The keys that the user holds, in the order in which they were pressed. */
  byHand: readonly string[];
  waiting: readonly Chord[];
  /** The typed chord that is down. */
  held: Chord | null;
  /** From the first key queued until the firmware has acted on the last. */
  busy: boolean;
}

/** How far the firmware, or whoever else reads the keyboard, has got. */
export interface KeyReader {
  /** Whether it has registered the chord that is held, which may then be let go. */
  hasTaken(chord: Chord): boolean;
  /** Whether it has acted on every key so far, and would see `next` (`null` after the last) as a new press. */
  isReadyFor(next: Chord | null): boolean;
}

export const idleTypist = (): TypistState => ({ byHand: [], waiting: [], held: null, busy: false });

export function cannotType(machine: string, text: string): never {
  throw new TypeinError("usage", `the ${machine}'s keyboard has no ${JSON.stringify(text)}`);
}

/** Holds the user's keys and queues typed ones. Each machine's `KeyListener` adds how to tell that a key is wanted. */
export abstract class Typist<Board = unknown, Watch = unknown> {
  abstract readonly state: TypistState;
  protected readonly board: Board;
  protected readonly watch: Watch;

  constructor(board: Board, watch: Watch) {
    this.board = board;
    this.watch = watch;
  }

  abstract type(text: string): void;
  abstract pressBreak(): void;
  abstract endFrame(): void;
  /** Holds these keys on the board, and no others. */
  protected abstract holdKeys(names: readonly string[]): void;

  get typing(): boolean {
    return this.state.busy;
  }

  setKey(name: string, down: boolean): void {
    const { state } = this;
    if (down === state.byHand.includes(name)) return;
    state.byHand = down ? [...state.byHand, name] : state.byHand.filter((other) => other !== name);
    this.pressKeys();
  }

  cancel(): void {
    Object.assign(this.state, { waiting: [], held: null, busy: false });
    this.pressKeys();
  }

  protected queue(chords: readonly Chord[]): void {
    this.state.waiting = [...this.state.waiting, ...chords];
    this.state.busy ||= chords.length > 0;
  }

  /** Call it once for each scan of the keyboard. Returns whether a chord went down or came up. */
  protected advance(reader: KeyReader): boolean {
    const { state } = this;
    if (!state.busy) return false;
    if (state.held) {
      if (!reader.hasTaken(state.held)) return false;
      state.held = null;
    } else {
      if (!reader.isReadyFor(state.waiting[0] ?? null)) return false;
      state.held = state.waiting[0] ?? null;
      state.waiting = state.waiting.slice(1);
      state.busy = state.held !== null;
    }
    this.pressKeys();
    return state.busy;
  }

  protected pressKeys(): void {
    this.holdKeys([...this.state.byHand, ...(this.state.held ?? [])]);
  }
}
