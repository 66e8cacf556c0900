/** Lays the four players and four missiles along a line, and finds what they touch. */
import { GTIA, GTIA_MODE, PRIOR } from "./registers.ts";
import { LINE_CLOCKS, nineColourPlayfield, SIGNAL, widePixel } from "./signal.ts";

/** Offsets among the collision registers. */
const HITS = { missileField: 0, playerField: 4, missilePlayer: 8, playerPlayer: 12 };
/** Colour clocks a bit, by the size register. */
const WIDTHS = [1, 2, 1, 4];

export class ObjectLayer {
  /** For each colour clock: the players in the low four bits, and the missiles above them. */
  readonly coverage = new Uint8Array(LINE_CLOCKS);
  /** The clocks that are covered, of which there are `count`. */
  readonly clocks = new Uint8Array(LINE_CLOCKS);
  count = 0;
  /** They all lie from `left` to before `right`. */
  left = 0;
  right = 0;

  clear(): void {
    for (let at = 0; at < this.count; at++) this.coverage[this.clocks[at]] = 0;
    this.count = 0;
    this.left = LINE_CLOCKS;
    this.right = 0;
  }

  lay(registers: Uint8Array, from: number, to: number): void {
    for (let index = 0; index < 4; index++) {
      const player = registers[GTIA.grafp0 + index];
      const missile = (registers[GTIA.grafm] >> (2 * index)) & 3;
      if (player !== 0) {
        const width = WIDTHS[registers[GTIA.sizep0 + index] & 3];
        this.layShape(1 << index, player, registers[GTIA.hposp0 + index], width, from, to);
      }
      if (missile !== 0) {
        const width = WIDTHS[(registers[GTIA.sizem] >> (2 * index)) & 3];
        this.layShape(0x10 << index, missile << 6, registers[GTIA.hposm0 + index], width, from, to);
      }
    }
  }

  collide(signals: Uint8Array, prior: number, hits: Uint8Array): void {
    let lastContact = 0;
    for (let at = 0; at < this.count; at++) {
      const objects = this.coverage[this.clocks[at]];
      const fields = touchableFields(signals, this.clocks[at], prior & PRIOR.mode);
      const contact = (objects << 4) | fields;
      if (contact === lastContact) continue;
      lastContact = contact;
      for (let index = 0; index < 4; index++) {
        if (objects & (1 << index)) {
          hits[HITS.playerField + index] |= fields;
          hits[HITS.playerPlayer + index] |= objects & 15 & ~(1 << index);
        }
        if (objects & (0x10 << index)) {
          hits[HITS.missileField + index] |= fields;
          hits[HITS.missilePlayer + index] |= objects & 15;
        }
      }
    }
  }

  private layShape(bit: number, shape: number, position: number, width: number, from: number, to: number): void {
    const { coverage } = this;
    if (position >= to || position + 8 * width <= from) return;
    this.left = Math.min(this.left, position);
    this.right = Math.max(this.right, position + 8 * width);
    for (let rest = shape, left = position; rest !== 0; rest = (rest << 1) & 0xff, left += width) {
      if (rest < 0x80) continue;
      const end = Math.min(left + width, to);
      for (let clock = Math.max(left, from); clock < end; clock++) {
        if (coverage[clock] === 0) this.clocks[this.count++] = clock;
        coverage[clock] |= bit;
      }
    }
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
