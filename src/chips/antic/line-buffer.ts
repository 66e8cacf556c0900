/** The 48 bytes in which ANTIC keeps a mode line's names or map, from its first scan line for the rest. */
import { type DmaPattern, FETCH, PULSE } from "./dma.ts";
import { CYCLES_PER_LINE, screenAddressAfter } from "./modes.ts";
import type { AnticState } from "./state.ts";

export const BUFFER_BYTES = 48;
/** The buffer's counter has 63 states, of which the last 15 select nothing. It is held at 0 before this place. */
const COUNTER_STATES = 63;
const COUNTER_RELEASED = 8;
const NOTHING = 0xff;
const UNHEARD = -1;

export interface LineBufferState {
  bytes: Uint8Array;
  replaced: Uint8Array;
  bus: Int16Array;
}

export class LineBuffer {
  readonly bytes = new Uint8Array(BUFFER_BYTES);
  readonly words = new Int32Array(this.bytes.buffer);
  /** What was on the data bus at each place, where that has been listened to. */
  readonly bus = new Int16Array(CYCLES_PER_LINE);
  /** The pulses of a traced line. */
  pulses: DmaPattern["pulses"] = new Uint8Array(CYCLES_PER_LINE);
  /** What `load` overwrote. */
  private readonly replaced = new Uint8Array(BUFFER_BYTES);
  private readonly replacedWords = new Int32Array(this.replaced.buffer);
  private readonly traced = new Uint8Array(COUNTER_STATES);
  private readonly state: AnticState;
  private readonly memory: Uint8Array;
  private readonly memoryWords: DataView;

  constructor(state: AnticState, memory: Uint8Array) {
    this.state = state;
    this.memory = memory;
    this.memoryWords = new DataView(memory.buffer, memory.byteOffset, memory.length);
  }

  /** Makes all of a line's fetches at its start, on the assumption that nothing will disturb them. */
  load(length: number): void {
    const { state, words, replacedWords, memoryWords } = this;
    const address = state.screenAddress;
    state.rowAddress = address;
    state.screenAddress = screenAddressAfter(address, length);
    const wholeWords = state.screenAddress < address ? 0 : length >> 2;
    for (let word = 0; word < wholeWords; word++) {
      replacedWords[word] = words[word];
      words[word] = memoryWords.getInt32(address + 4 * word, true);
    }
    for (let at = 4 * wholeWords; at < length; at++) {
      this.replaced[at] = this.bytes[at];
      this.bytes[at] = this.memory[screenAddressAfter(address, at)];
    }
  }

  /** Takes back the line's `load`, so that its fetches can be made one by one. */
  beginTrace(): void {
    const { state } = this;
    this.bus.fill(UNHEARD);
    if (!(state.dmaKey & FETCH.firstRow)) return;
    this.bytes.set(this.replaced.subarray(0, (state.screenAddress - state.rowAddress) & 0xfff));
    state.screenAddress = state.rowAddress;
  }

  endTrace(): void {
    const { state } = this;
    state.screenAddress = screenAddressAfter(state.screenAddress, this.trace());
    this.bytes.set(this.traced.subarray(0, BUFFER_BYTES));
  }

  /** Goes through a traced line's names or map, changing nothing, and returns how far the screen's counter moves. */
  trace(show?: (byte: number, place: number) => void): number {
    const { state, pulses, traced } = this;
    traced.fill(NOTHING).set(this.bytes);
    let fetches = 0;
    for (let place = 0, counter = 0; place < CYCLES_PER_LINE; place++) {
      if (!(pulses[place] & (PULSE.name | PULSE.map))) continue;
      if (state.dmaKey & FETCH.firstRow) {
        const byte = this.fetch(screenAddressAfter(state.screenAddress, fetches++), place);
        if (counter < BUFFER_BYTES) traced[counter] = byte;
      }
      show?.(traced[counter], place);
      if (place >= COUNTER_RELEASED) counter = (counter + 1) % COUNTER_STATES;
    }
    return fetches;
  }

  /** What a traced line gets when it wants `address` at `place`. */
  fetch(address: number, place: number): number {
    const overhears = place < CYCLES_PER_LINE && !(this.pulses[place] & PULSE.addressed) && this.bus[place] !== UNHEARD;
    return overhears ? this.bus[place] : this.memory[address];
  }

  saveState(): LineBufferState {
    return { bytes: this.bytes.slice(), replaced: this.replaced.slice(), bus: this.bus.slice() };
  }

  restoreState({ bytes, replaced, bus }: LineBufferState): void {
    this.bytes.set(bytes);
    this.replaced.set(replaced);
    this.bus.set(bus);
  }
}
