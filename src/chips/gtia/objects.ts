/** Lays the four players and four missiles along a line, and finds what they touch. */
import { GTIA, GTIA_MODE } from "./registers.ts";
import {
  CELL_SHIFT,
  cellsOf,
  END_CLOCK,
  FIRST_CLOCK,
  LINE_CLOCKS,
  nineColourPlayfield,
  type PlayfieldSource,
  SIGNAL,
  widePixel,
} from "./signal.ts";

const OBJECTS = 8;
const PLAYERS = 4;
/** For each set of objects, a word in which the lowest of each one's four bits is set. */
const NIBBLES = Int32Array.from({ length: 256 }, (_, objects) => Number.parseInt(objects.toString(2), 16));
/** Colour clocks a bit, by the size register. */
const WIDTHS = [1, 2, 1, 4];
/** No player touches itself. */
const OWN_BITS = 0x8421;
const HITS = { playfields: 0, players: 1 };

export interface ObjectState {
  shifters: Int32Array;
  hits: Int32Array;
}

export class ObjectLayer {
  /** For each colour clock: the players in the low four bits, and the missiles above them. */
  readonly coverage = new Uint8Array(LINE_CLOCKS);
  /** The cells that `lay` has covered. */
  cells = 0;
  /** Whether the beam has stopped inside an object. */
  isShifting = false;
  /** Each object's shift register, and above it the two bits that count off a pixel's width. */
  private readonly shifters = new Int32Array(OBJECTS);
  /** Four bits for each object, indexed by `HITS`. */
  private readonly hits = new Int32Array(2);
  private readonly registers: Uint8Array;

  constructor(registers: Uint8Array) {
    this.registers = registers;
  }

  /** Runs the shift registers over some clocks. `collide` must then be given every cell that is covered. */
  lay(from: number, to: number): void {
    const { registers, isShifting } = this;
    this.cells = 0;
    this.isShifting = false;
    const count = registers[GTIA.grafm] === 0 && !isShifting ? PLAYERS : OBJECTS;
    for (let object = 0; object < count; object++) {
      const shape = this.shapeOf(object);
      if (shape !== 0 || isShifting) this.shift(object, shape, from, to);
    }
  }

  /** A quick test, which is false only if objects that have yet to begin would touch nothing on this line. */
  mayTouch(playfield: PlayfieldSource): boolean {
    const { registers } = this;
    let taken = 0;
    for (let object = 0, count = registers[GTIA.grafm] === 0 ? PLAYERS : OBJECTS; object < count; object++) {
      const from = registers[GTIA.hposp0 + object];
      if (this.shapeOf(object) === 0 || from >= END_CLOCK) continue;
      const to = Math.min(END_CLOCK, from + (object < PLAYERS ? 8 : 2) * WIDTHS[this.sizeOf(object)]);
      const cells = cellsOf(from, to);
      if (taken & cells || !playfield.isBlank(from, to)) return true;
      taken |= cells;
    }
    return false;
  }

  endLine(): void {
    this.shifters.fill(0);
    this.isShifting = false;
  }

  /** Notes the collisions in some clocks, and wipes the objects from them. */
  collide(signals: Uint8Array, mode: number, from: number, to: number): void {
    const { coverage, hits } = this;
    let playfields = 0;
    let players = 0;
    for (let clock = from; clock < to; clock++) {
      const objects = coverage[clock];
      if (objects === 0) continue;
      coverage[clock] = 0;
      playfields |= Math.imul(NIBBLES[objects], touchableFields(signals, clock, mode));
      players |= Math.imul(NIBBLES[objects], objects & 15);
    }
    hits[HITS.playfields] |= playfields;
    hits[HITS.players] |= players & ~OWN_BITS;
  }

  /** The registers are the missiles' and then the players', first with playfields and then with players. */
  collisions(register: number): number {
    const object = (register & 7) ^ PLAYERS;
    return (this.hits[register >> 3] >> (4 * object)) & 15;
  }

  clearCollisions(): void {
    this.hits.fill(0);
  }

  saveState(): ObjectState {
    return { shifters: this.shifters.slice(), hits: this.hits.slice() };
  }

  restoreState({ shifters, hits }: ObjectState): void {
    this.shifters.set(shifters);
    this.hits.set(hits);
    this.isShifting = shifters.some((shifter) => shifter !== 0);
  }

  /** A missile's two bits are at the top of the byte. */
  private shapeOf(object: number): number {
    const { registers } = this;
    return object < PLAYERS
      ? registers[GTIA.grafp0 + object]
      : ((registers[GTIA.grafm] >> (2 * (object - PLAYERS))) & 3) << 6;
  }

  private sizeOf(object: number): number {
    const { registers } = this;
    return (object < PLAYERS ? registers[GTIA.sizep0 + object] : registers[GTIA.sizem] >> (2 * (object - PLAYERS))) & 3;
  }

  /** The shape is ORed in where the beam meets the position, and a bit leaves whenever the count returns to 0. */
  private shift(object: number, shape: number, from: number, to: number): void {
    const { coverage } = this;
    const size = this.sizeOf(object);
    const position = this.registers[GTIA.hposp0 + object];
    let bits = this.shifters[object] & 0xff;
    let count = this.shifters[object] >> 8;
    let cells = 0;
    for (let clock = from; clock < to; clock++) {
      if (bits === 0) {
        if (position < clock || position >= to || shape === 0) break;
        clock = position;
      }
      if (clock === position) {
        bits = ((count === 0 ? bits : bits << 1) & 0xff) | shape;
        count = 0;
      }
      if (bits >= 0x80 && clock >= FIRST_CLOCK) {
        coverage[clock] |= 1 << object;
        cells |= 1 << (clock >> CELL_SHIFT);
      }
      count = (count + 1) & size;
      if (count === 0) bits = (bits << 1) & 0xff;
    }
    this.cells |= cells;
    this.shifters[object] = bits === 0 ? 0 : bits | (count << 8);
    if (bits !== 0) this.isShifting = true;
  }
}

/** In high resolution only lit pixels collide, as PF2; of GTIA's own modes, only the nine-colour one has playfields. */
function touchableFields(signals: Uint8Array, clock: number, mode: number): number {
  if (mode === GTIA_MODE.nineColours) return nineColourPlayfield(widePixel(signals, clock - 1));
  if (mode !== GTIA_MODE.normal) return 0;
  const signal = signals[clock];
  if (signal & SIGNAL.hires) return signal & (SIGNAL.leftLit | SIGNAL.rightLit) ? SIGNAL.pf2 : 0;
  return signal;
}
