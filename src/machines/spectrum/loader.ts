import { ATTRIBUTES, BITMAP, INTERRUPT_CYCLES } from "../../chips/spectrum-ula.ts";
import { registersOf, setRegisters } from "../../cpu/z80/state.ts";
import { TypeinError } from "../../errors.ts";
import type { Image, ImageEntry } from "../../media/format.ts";
import { snapshotOfImage } from "../../media/spectrum/snapshot.ts";
import { tapeOfImage, tapeOfPrograms } from "../../media/spectrum/tape.ts";
import type { TapeBlock } from "../../media/tape/blocks.ts";
import type { LoadRequest, Procedure } from "../machine.ts";
import type { BasicMonitor } from "./basic-watch.ts";
import type { Board } from "./board.ts";
import type { KeyDriver } from "./key-listener.ts";
import { tooBig } from "./load-plan.ts";
import { ROM_SIZE, TRAP } from "./models.ts";
import { resumeSnapshot } from "./snapshot.ts";

/** How long the ROM may take to boot, or to finish a command while no tape plays. */
const PATIENCE_FRAMES = 500;
/** The longest that any cassette plays: a tape that loops for ever must not hold the loader for ever. */
const MAX_LOADING_FRAMES = 50 * 3600;
const SNAPSHOT_FORMATS = ["sna", "z80"];
const CODE_FILE = 3;
/** 65536 over the golden ratio. It spreads small seeds apart, which RND alone does not, and leaves 0 as 0. */
const SEED_SPREAD = 40503;
const DEAD_STACK_BYTES = 64;

/** Boots the machine and starts programs on it as a user would, through the keyboard and the ROM's own commands. */
export class Starter {
  /** While this is set, the machine pauses at the first program line and tells nobody. */
  starting = false;
  private readonly board: Board;
  private readonly basic: BasicMonitor;
  private readonly keys: KeyDriver;

  constructor(board: Board, basic: BasicMonitor, keys: KeyDriver) {
    this.board = board;
    this.basic = basic;
    this.keys = keys;
  }

  *boot(): Procedure {
    for (let frames = 0; !(this.basic.isEditing && this.basic.isWaitingForKey()); frames++) {
      if (frames > PATIENCE_FRAMES) throw new TypeinError("firmware", "the Spectrum's ROM did not reach its editor");
      yield;
    }
  }

  *start({ media, realTape, seed }: LoadRequest): Procedure {
    if ("programs" in media) {
      const [program] = media.programs;
      yield* this.load(tapeOfPrograms(media.programs), 0, { name: program.name, program }, realTape, seed);
    } else if (media.image.needs) {
      throw new TypeinError("input", `this image needs ${media.image.needs}`);
    } else if (SNAPSHOT_FORMATS.includes(media.image.format)) {
      this.resume(media.image, seed);
    } else {
      const { blocks, entryBlocks } = tapeOfImage(media.image);
      const entry = media.image.entries[media.entry];
      if (!entry) throw new TypeinError("input", "the tape holds no file that LOAD can read");
      yield* this.load(blocks, entryBlocks[media.entry], entry, realTape, seed);
    }
  }

  private resume(image: Image, seed: number): void {
    const { board } = this;
    resumeSnapshot(board, snapshotOfImage(image));
    this.basic.resumeSnapshot();
    const builtToStart = board.cpu.pc === TRAP.line && board.system.get("FRAMES") === 0;
    if (builtToStart) this.applySeed(seed);
  }

  private *load(
    blocks: readonly TapeBlock[],
    firstBlock: number,
    { name, program }: Pick<ImageEntry, "name" | "program">,
    realTape: boolean,
    seed: number,
  ): Procedure {
    const { board, basic } = this;
    const header = blocks[firstBlock];
    const isCode = "data" in header && header.data[0] === 0 && header.data[1] === CODE_FILE;
    const subject = name ? `"${name}"` : "the file";
    if (!program && !isCode) throw new TypeinError("input", `${subject} is neither a whole BASIC program nor code`);
    const excess = program && tooBig(program, { ramKb: (board.ramEnd - ROM_SIZE) / 1024 });
    if (excess) throw new TypeinError("listing", excess);

    board.cassette.insert(blocks, firstBlock, realTape);
    this.starting = true;
    try {
      yield* this.command(program ? 'LOAD ""' : 'LOAD "" CODE', subject);
      const { report } = basic.progress;
      if (report && !report.startsWith("0 ")) throw new TypeinError("input", `${subject} did not load: ${report}`);
      // Unlike RUN, this keeps the variables that were saved with the program.
      if (basic.isEditing && program?.autoStart === null) yield* this.command("GO TO 0", subject);
    } finally {
      this.starting = false;
    }
    board.cassette.deck.stop(board.cycles);
    if (program && this.isAtFirstLine()) this.wipeTracesOfLoading();
    this.applySeed(seed);
  }

  /** Keys a command, and waits until it has ended or handed over to a program or to machine code. */
  private *command(text: string, subject: string): Procedure {
    const { board, basic, keys } = this;
    keys.type(`${text}\n`);
    for (let frames = 0, idleFrames = 0; !this.isAtFirstLine() && board.cpu.pc < ROM_SIZE; frames++) {
      if (!keys.typing && basic.isEditing && basic.isWaitingForKey()) break;
      idleFrames = board.cassette.deck.playing ? 0 : idleFrames + 1;
      if (idleFrames > PATIENCE_FRAMES || frames > MAX_LOADING_FRAMES) {
        throw new TypeinError("input", `the tape ended before ${subject} had loaded`);
      }
      yield;
    }
    keys.cancelTyping();
  }

  private isAtFirstLine(): boolean {
    return this.board.cpu.trappedAt === TRAP.line && this.basic.progress.line !== null;
  }

  /** The "Program:" message, and what the loader left in the registers and under the stack, differ by route. */
  private wipeTracesOfLoading(): void {
    const { cpu, memory, system } = this.board;
    memory.fill(0, BITMAP, ATTRIBUTES).fill(0, cpu.sp - DEAD_STACK_BYTES, cpu.sp);
    system.set("DF_CC", BITMAP);
    system.set("S_POSN", (24 << 8) | 33);
    system.set("SCR_CT", 1);
    system.forgetKeys();
    setRegisters(cpu, { ...registersOf(cpu), bc: 0, af2: 0, bc2: 0, de2: 0, ix: 0 });
  }

  private applySeed(seed: number): void {
    const { board } = this;
    const spread = Math.imul(seed ^ (seed >>> 16), SEED_SPREAD) & 0xffff;
    board.system.set("SEED", spread);
    board.system.set("FRAMES", spread);
    // This also lets the line's trap spring again, for whoever watches lines.
    setRegisters(board.cpu, { ...registersOf(board.cpu), r: spread & 0x7f });
    board.latches.flashCounter = 0;
    board.moveBeamTo(INTERRUPT_CYCLES);
  }
}
