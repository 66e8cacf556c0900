/** Remembers how each row was last worked out, so that one whose inputs are the same need not be done again. */
import { GTIA } from "./registers.ts";
import { ROWS } from "./signal.ts";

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

  constructor(registers: Uint8Array, hits: Uint8Array) {
    this.registerWords = new Int32Array(registers.buffer);
    this.hitWords = new Int32Array(hits.buffer);
  }

  /** Notes the row's registers, and says whether what is kept of it came from the same ones and is enough. */
  isUsable(row: number, hasObjects: boolean, drawing: boolean): boolean {
    const { keptRegisters, registerWords } = this;
    let usable = this.kept[row] >= (drawing ? KEPT.picture : KEPT.collisions);
    for (let word = hasObjects ? 0 : FIRST_SHAPE_WORD; word < REGISTER_WORDS; word++) {
      if (keptRegisters[row * REGISTER_WORDS + word] === registerWords[word]) continue;
      keptRegisters[row * REGISTER_WORDS + word] = registerWords[word];
      usable = false;
    }
    return usable;
  }

  /** Takes the result of a row that has been worked out whole. */
  keep(row: number, drawn: boolean): void {
    this.kept[row] = drawn ? KEPT.picture : KEPT.collisions;
    for (let word = 0; word < HIT_WORDS; word++) {
      this.keptHits[row * HIT_WORDS + word] = this.rowHitWords[word];
      this.rowHitWords[word] = 0;
    }
  }

  forget(row: number): void {
    this.kept[row] = KEPT.nothing;
  }

  /** Adds the row's collisions to the registers. */
  addHits(row: number): void {
    for (let word = 0; word < HIT_WORDS; word++) this.hitWords[word] |= this.keptHits[row * HIT_WORDS + word];
  }
}
