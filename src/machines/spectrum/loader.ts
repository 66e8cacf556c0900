/** Starts programs as a user would, through the keyboard and the ROM's own commands. */
import type { Program } from "../../../tokenizers/dialect.ts";
import { ATTRIBUTES, BITMAP } from "../../chips/spectrum-ula.ts";
import { registersOf, setRegisters } from "../../cpu/z80/state.ts";
import { TypeinError } from "../../errors.ts";
import type { ImageEntry } from "../../media/format.ts";
import { filesFromChosen, storableOf } from "../../media/medium.ts";
import { snapshotOfImage } from "../../media/spectrum/snapshot.ts";
import { tapeOfFiles, tapeOfImage } from "../../media/spectrum/tape.ts";
import type { TapeBlock } from "../../media/tape/blocks.ts";
import { spreadSeed } from "../common/seeding.ts";
import { type Attempt, waitUntil } from "../common/waiting.ts";
import type { LoadRequest, Procedure } from "../machine.ts";
import { CURSOR_DOWN } from "../sinclair/keyboard.ts";
import { TV_FLAG } from "./addresses.ts";
import type { BasicWatch } from "./basic-watch.ts";
import type { Board } from "./board.ts";
import type { KeyListener } from "./key-listener.ts";
import { whyTooBig } from "./load-plan.ts";
import { ROM_SIZE } from "./models.ts";
import { resumeSnapshot } from "./snapshot.ts";

/** How long the ROM may take to finish a command while no tape plays. The 128's editor first lists the program. */
const PATIENCE_SECONDS = 30;
const SNAPSHOT_FORMATS = ["sna", "z80", "szx"];
const CODE_FILE = 3;
const EMPTY_EDIT_LINE = [0x0d, 0x80];
const DEAD_STACK_BYTES = 64;

interface Spectrum {
  board: Board;
  watch: BasicWatch;
  keys: KeyListener;
}

export function* load(spectrum: Spectrum, { media, realTape }: LoadRequest): Attempt {
  const { board, watch } = spectrum;
  if (!media.image) {
    const files = filesFromChosen(media);
    yield* loadTape(spectrum, tapeOfFiles(files.map(storableOf)), 0, files[0], realTape);
  } else if (media.image.needs) {
    throw new TypeinError("input", `this image needs ${media.image.needs}`);
  } else if (SNAPSHOT_FORMATS.includes(media.image.format)) {
    resumeSnapshot(board, snapshotOfImage(media.image));
    watch.resumeSnapshot();
    const { program } = media.files[0];
    if (watch.isEditing && program) return yield* runFromPrompt(spectrum, program);
    // Only `build` without a seed leaves a machine about to enter a line with its clocks at 0.
    return board.traps.nameAt(board.cpu.pc) === "line" && board.system.get("FRAMES") === 0 && board.cpu.r === 0;
  } else {
    const { blocks, entryBlocks } = tapeOfImage(media.image);
    const entry = media.files[media.chosen];
    if (!entry) throw new TypeinError("input", "the tape holds no file that LOAD can read");
    yield* loadTape(spectrum, blocks, entryBlocks[media.chosen], entry, realTape);
  }
  return true;
}

/** From the 128's opening menu to "128 BASIC". */
export function* leaveMenu({ board, watch, keys }: Spectrum): Procedure {
  keys.press([CURSOR_DOWN, ["ENTER"]]);
  yield* waitUntil(board, PATIENCE_SECONDS, () => !keys.typing && watch.atPrompt);
}

export function sow(board: Board, seed: number): void {
  const spread = spreadSeed(seed ^ (seed >>> 16), 0x10000);
  board.system.set("SEED", spread);
  board.system.set("FRAMES", spread);
  // Where a seed folds to 0, R still tells its snapshot from one that was built without a seed.
  setRegisters(board.cpu, { ...registersOf(board.cpu), r: spread === 0 && seed !== 0 ? 1 : spread & 0x7f });
  board.latches.flashCounter = 0;
  if (board.model.editor) board.pokeWord(board.model.editor.keypadTimer, 0);
  board.moveBeamTo(board.model.timing.interruptCycles);
}

function* loadTape(
  spectrum: Spectrum,
  blocks: readonly TapeBlock[],
  firstBlock: number,
  { name, program }: Pick<ImageEntry, "name" | "program">,
  realTape: boolean,
): Procedure {
  const { board, watch } = spectrum;
  const header = blocks.slice(firstBlock).find((block) => "data" in block);
  const isCode = header?.data[0] === 0 && header.data[1] === CODE_FILE;
  const subject = name ? `"${name}"` : "the file";
  if (!program && !isCode) throw new TypeinError("input", `${subject} is neither a whole BASIC program nor code`);
  const excess = program && whyTooBig(board.model, program, (board.ramEnd - ROM_SIZE) / 1024);
  if (excess) throw new TypeinError("listing", excess);

  board.cassette.insert(blocks, firstBlock, realTape);
  yield* command(spectrum, program ? 'LOAD ""' : 'LOAD "" CODE', subject);
  const { report } = watch.state;
  if (report && !report.startsWith("0 ")) throw new TypeinError("input", `${subject} did not load: ${report}`);
  // Unlike RUN, this keeps the variables that were saved with the program.
  if (watch.isEditing && program?.autoStart === null) yield* command(spectrum, "GO TO 0", subject);
  board.deck.stop(board.cycles);
  if (program && isAtFirstLine(spectrum)) wipeTracesOfLoading(board);
}

/** Whatever was half typed is rubbed out. RUN would lose the variables, so where there are some it is done by hand. */
function* runFromPrompt(spectrum: Spectrum, { variables }: Program): Attempt {
  const { board } = spectrum;
  if (board.isInWorkspace) yield* restartEditor(spectrum);
  else emptyEditLine(board);
  yield* command(spectrum, variables ? "CLS : RESTORE : GO TO 0" : "RUN", "the snapshot's program");
  return isAtFirstLine(spectrum);
}

/** The 128's editor may be in a menu, in its calculator or in the middle of a line. Its opening menu forgets them all. */
function* restartEditor(spectrum: Spectrum): Procedure {
  const { board } = spectrum;
  const { cpu, system, model } = board;
  if (!model.editor) return;
  if (board.pagedHardware) board.pagedHardware = { ...board.pagedHardware, pages: 0 };
  board.poke(model.editor.pagingCopy, 0);
  system.forgetKeys();
  setRegisters(cpu, { ...registersOf(cpu), pc: model.editor.menu, sp: system.get("RAMTOP"), iff1: true, iff2: true });
  yield* leaveMenu(spectrum);
}

function emptyEditLine({ system, memory }: Board): void {
  const editLine = system.get("E_LINE");
  memory.set(EMPTY_EDIT_LINE, editLine);
  system.set("K_CUR", editLine);
  system.set("MODE", 0);
  for (const pointer of ["WORKSP", "STKBOT", "STKEND"] as const) system.set(pointer, editLine + EMPTY_EDIT_LINE.length);
  // The editor works out the cursor's mode only as it draws the line.
  system.set("TV_FLAG", system.get("TV_FLAG") | TV_FLAG.redrawEditLine);
  system.forgetKeys();
}

/** Keys a command, and waits until it has ended or handed over to a program or to machine code. */
function* command(spectrum: Spectrum, text: string, subject: string): Procedure {
  const { board, watch, keys } = spectrum;
  const isOver = (): boolean => isAtFirstLine(spectrum) || board.isInMachineCode || (!keys.typing && watch.atPrompt);
  keys.type(`${text}\n`);
  if (!(yield* waitUntil(board, PATIENCE_SECONDS, isOver))) {
    throw new TypeinError("input", `the tape ended before ${subject} had loaded`);
  }
  keys.cancel();
}

function isAtFirstLine({ board, watch }: Spectrum): boolean {
  return board.traps.nameAt(board.cpu.trappedAt) === "line" && watch.state.line !== null;
}

/** The "Program:" message, and what the loader left in the registers and under the stack, differ by route. */
function wipeTracesOfLoading({ cpu, memory, system }: Board): void {
  memory.fill(0, BITMAP, ATTRIBUTES).fill(0, cpu.sp - DEAD_STACK_BYTES, cpu.sp);
  system.set("DF_CC", BITMAP);
  system.set("S_POSN", (24 << 8) | 33);
  system.set("SCR_CT", 1);
  system.forgetKeys();
  setRegisters(cpu, { ...registersOf(cpu), bc: 0, af2: 0, bc2: 0, de2: 0, ix: 0 });
}
