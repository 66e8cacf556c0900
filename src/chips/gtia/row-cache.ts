/** Remembers how each row was last worked out, so that one whose inputs are the same need not be done again. */
import { GTIA } from "./registers.ts";
import { type PlayfieldSource, ROWS } from "./signal.ts";

export const COLLISION_REGISTERS = 16;
const HIT_WORDS = COLLISION_REGISTERS / 4;
/** The registers up to PRIOR. Without objects, only the words from GRAFP0's on matter. */
const REGISTER_WORDS = (GTIA.prior + 1) / 4;
const FIRST_SHAPE_WORD = GTIA.grafp0 >> 2;

/** How much of a row's result is kept. */
const KEPT = { nothing: 0, collisions: 1, picture: 2 };

export class RowCache {
  /** Where the collisions of a row that is being worked out are to be gathered. */
  readonly rowHits = new Uint8Array(COLLISION_REGISTERS);
  private readonly rowHitWords = new Int32Array(this.rowHits.buffer);
  private readonly kept = new Uint8Array(ROWS);
  private readonly keptRegisters = new Int32Array(ROWS * REGISTER_WORDS);
  private readonly keptHits = new Int32Array(ROWS * HIT_WORDS);
  private readonly registerWords: Int32Array;
  private readonly hitWords: Int32Array;
  private readonly playfield: PlayfieldSource;

  constructor(registers: Uint8Array, hits: Uint8Array, playfield: PlayfieldSource) {
    this.registerWords = new Int32Array(registers.buffer);
    this.hitWords = new Int32Array(hits.buffer);
    this.playfield = playfield;
  }

  /** Notes the row's inputs. If they are as before, it repeats the row's collisions and returns true. */
  repeat(row: number, hasObjects: boolean, drawing: boolean): boolean {
    const { keptRegisters, registerWords } = this;
    let difference = this.playfield.isUnchanged(row) ? 0 : 1;
    for (let word = hasObjects ? 0 : FIRST_SHAPE_WORD; word < REGISTER_WORDS; word++) {
      difference |= keptRegisters[row * REGISTER_WORDS + word] ^ registerWords[word];
      keptRegisters[row * REGISTER_WORDS + word] = registerWords[word];
    }
    if (difference !== 0 || this.kept[row] < (drawing ? KEPT.picture : KEPT.collisions)) return false;
    if (hasObjects) this.addHits(row);
    return true;
  }

  /** Takes the result of a row that `repeat` could not give. */
  keep(row: number, drawn: boolean): void {
    this.kept[row] = drawn ? KEPT.picture : KEPT.collisions;
    for (let word = 0; word < HIT_WORDS; word++) {
      this.keptHits[row * HIT_WORDS + word] = this.rowHitWords[word];
      this.rowHitWords[word] = 0;
    }
    this.addHits(row);
  }

  forget(row: number): void {
    this.kept[row] = KEPT.nothing;
  }

  private addHits(row: number): void {
    for (let word = 0; word < HIT_WORDS; word++) this.hitWords[word] |= this.keptHits[row * HIT_WORDS + word];
  }
}
