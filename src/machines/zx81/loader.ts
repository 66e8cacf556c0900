/** Starts programs as a user would, through the keyboard and the ROM's own commands. */
import { NO_TRAP } from "../../cpu/z80/state.ts";
import { TypeinError } from "../../errors.ts";
import { PROGRAM_START, SYSTEM } from "../../media/zx81/system-variables.ts";
import type { Typist } from "../common/typist.ts";
import { type Attempt, waitUntil } from "../common/waiting.ts";
import type { LoadRequest } from "../machine.ts";
import type { BasicWatch } from "./basic-watch.ts";
import type { Board } from "./board.ts";
import type { Cassette } from "./cassette.ts";
import { planLoad } from "./load-plan.ts";
import { PICTURE_ROUTINE, TRAPS } from "./models.ts";

/** Ample for the ROM to take a command and act on it. */
const PATIENCE_FRAMES = 500;

interface Zx81 {
  board: Board;
  watch: BasicWatch;
  keys: Typist;
  cassette: Cassette;
}

export function* load({ board, watch, keys, cassette }: Zx81, { media, realTape }: LoadRequest): Attempt {
  const { files, first, command } = planLoad(media, board.ramSize / 1024);
  const isAtFirstLine = (): boolean => board.cpu.trappedAt === TRAPS.line;
  const enter = (text: string): Attempt => {
    keys.type(text);
    const isOver = (): boolean => isAtFirstLine() || (watch.atPrompt && !keys.typing);
    return waitUntil(board, PATIENCE_FRAMES / board.framesPerSecond, isOver);
  };
  cassette.mount(files, first, realTape);
  const isOver = yield* enter('LOAD ""\n');
  if (!cassette.state.loaded) throw new TypeinError("input", "the ZX81's ROM did not load the tape");
  if (isOver && !isAtFirstLine()) yield* enter(command);
  return isAtFirstLine();
}

export function sow(board: Board, seed: number): void {
  const { cpu, ula } = board;
  board.startFrameAt(cpu.t);
  ula.restartField();
  // The display routine is put at the top of the top margin, whose lines A' counts up to zero.
  if (ula.state.nmiOn) cpu.ix = PICTURE_ROUTINE;
  cpu.af2 = ((1 - board.peek(SYSTEM.MARGIN)) & 0xff) << 8;
  cpu.r = cpu.r7 = 0;
  cpu.trappedAt = NO_TRAP;
  // A first line that lies among the system variables means that they hold code.
  if (cpu.de < PROGRAM_START) return;
  board.pokeWord(SYSTEM.SEED, seed & 0xffff);
  // FRAMES counts down, and keeps bit 15 set except in PAUSE.
  board.pokeWord(SYSTEM.FRAMES, 0xffff - (seed & 0x7fff));
}
