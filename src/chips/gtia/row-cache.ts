/** Remembers how each row was last painted, so that only the cells which may differ need be painted again. */
import { GTIA, GTIA_MODE, PRIOR } from "./registers.ts";
import { ALL_CELLS, ROWS } from "./signal.ts";

/** The words that are kept for a row. `cells` are those that held an object, or all if the row is not known. */
const KEPT = { cells: 0, playfields: 1, background: 2, players: 3 };
const ROW_WORDS = 4;

export class RowCache {
  private readonly kept = new Int32Array(ROWS * ROW_WORDS).fill(ALL_CELLS);
  /** The colours of a row without objects. */
  private readonly colours = new Int32Array(ROW_WORDS);
  private readonly registers: DataView;

  constructor(registers: Uint8Array) {
    this.registers = new DataView(registers.buffer);
  }

  coloursChanged(): void {
    const { colours, registers } = this;
    const showsPlayerColours = (registers.getUint8(GTIA.prior) & PRIOR.mode) === GTIA_MODE.nineColours;
    colours[KEPT.playfields] = registers.getInt32(GTIA.colpf0);
    colours[KEPT.background] = registers.getUint16(GTIA.colbk);
    colours[KEPT.players] = showsPlayerColours ? registers.getInt32(GTIA.colpm0) : 0;
  }

  /** The cells that old objects or old colours have spoilt. Notes the present colours and objects in their place. */
  renew(row: number, objectCells: number): number {
    const { kept, colours } = this;
    const at = row * ROW_WORDS;
    let stale = kept[at + KEPT.cells];
    kept[at + KEPT.cells] = objectCells;
    for (let word = KEPT.playfields; word < ROW_WORDS; word++) {
      if (kept[at + word] === colours[word]) continue;
      kept[at + word] = colours[word];
      stale = ALL_CELLS;
    }
    return stale;
  }

  forget(row: number): void {
    this.kept[row * ROW_WORDS + KEPT.cells] = ALL_CELLS;
  }
}
