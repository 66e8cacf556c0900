import { INVERSE } from "../../../tokenizers/zx81/characters.ts";
import { excessOver } from "../../media/zx81/memory-image.ts";
import { SYSTEM } from "../../media/zx81/system-variables.ts";
import { blocksOfFile, nameLength, nameOfFile, type TapeFile } from "../../media/zx81/tape.ts";
import type { SavedFile } from "../machine.ts";
import type { Board } from "./board.ts";
import { AFTER_TAPE } from "./models.ts";

const NO_NAME = 0x8000;
const NAME_BUFFER = 128;

/** The tape recorder, and the hands that work it: it starts when the ROM listens, and rewinds when it must. */
export class Cassette {
  readonly state = {
    mounted: [] as readonly TapeFile[],
    /** Recorded after the mounted files. */
    saved: [] as readonly TapeFile[],
    /** The file that the tape has reached. */
    position: 0,
    realSpeed: false,
    /** Whether a LOAD has run to its end since the tape was mounted. */
    loaded: false,
  };
  private readonly board: Board;

  constructor(board: Board) {
    this.board = board;
  }

  mount(files: readonly TapeFile[], position: number, realSpeed: boolean): void {
    Object.assign(this.state, { mounted: files, position, realSpeed, loaded: false });
  }

  savedFiles(): SavedFile[] {
    return this.state.saved.map((file) => ({
      name: `${nameOfFile(file).replace(/[^A-Z0-9-]+/g, "_")}.p`,
      bytes: file.image.slice(),
    }));
  }

  /** The ROM is about to send a file. One of the same name is recorded over. */
  save(): void {
    const { board, state } = this;
    const size = board.peekWord(SYSTEM.E_LINE) - SYSTEM.VERSN;
    const file = { name: this.nameAt(board.cpu.hl), image: board.peekBytes(SYSTEM.VERSN, Math.max(0, size)) };
    state.saved = [...state.saved.filter((other) => nameOfFile(other) !== nameOfFile(file)), file];
    if (!state.realSpeed) board.cpu.pc = AFTER_TAPE;
  }

  /** The ROM is about to listen for a file. If the tape has none of that name, it listens until BREAK. */
  load(): void {
    const { board, state } = this;
    if (board.deck.playing) return;
    const wanted = board.cpu.de & NO_NAME ? null : this.nameAt(board.cpu.de).join();
    const tape = [...state.mounted, ...state.saved];
    const ahead = [...tape.slice(state.position), ...tape.slice(0, state.position)];
    const found = ahead.findIndex(({ name }) => wanted === null || name.join() === wanted);
    if (found < 0) return;
    state.position = ((state.position + found) % tape.length) + 1;

    const { image } = ahead[found];
    // A file that is too long overwrites the loader's stack, and only the ROM knows what comes of that.
    if (state.realSpeed || excessOver(board.ramSize / 1024, image) > 0) {
      board.deck.insert(ahead.slice(0, found + 1).flatMap(blocksOfFile));
      board.deck.play(board.cycles);
    } else {
      board.pokeBytes(SYSTEM.VERSN, image);
      board.cpu.pc = AFTER_TAPE;
      state.loaded = true;
    }
  }

  /** The ROM has stopped listening: at the end of a file, or for BREAK or a fault. */
  stop(atEndOfFile: boolean): void {
    if (this.board.deck.blocks.length === 0) return;
    this.board.deck.insert([]);
    this.state.loaded ||= atEndOfFile;
  }

  private nameAt(address: number): number[] {
    const codes = this.board.peekBytes(address, NAME_BUFFER);
    return Array.from(codes.subarray(0, nameLength(codes) || NAME_BUFFER - 1), (code) => code & ~INVERSE);
  }
}
