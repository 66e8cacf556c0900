/** What the machine does at the traps in the ROM's tape routines. */
import { spectrumCharacters } from "../../../tokenizers/spectrum/characters.ts";
import { FLAG } from "../../cpu/z80/state.ts";
import { textOfCodes } from "../../media/sinclair-names.ts";
import { HEADER_BLOCK_SIZE } from "../../media/spectrum/file.ts";
import { parityOf, standardBlock, writeTap } from "../../media/spectrum/tap.ts";
import type { SavedFile } from "../machine.ts";
import type { Board } from "./board.ts";

const HEADER_SIZE = HEADER_BLOCK_SIZE - 2;
const ANY_NAME = 0xff;

/** Does the work of LD-BYTES in no time, if the next block allows, and leaves the registers that callers rely on. */
export function loadBlockAtOnce(board: Board): void {
  const { cpu } = board;
  const breakPressed = (cpu.f & FLAG.zero) === 0;
  const data = breakPressed ? null : board.cassette.takeBlock(board.cycles, wantsNamedFile(board));
  if (!data) return;
  const verifying = (cpu.af2 & FLAG.carry) === 0;
  // Loaders that enter LD-BYTES with the zero flag set take the block's flag as its first byte.
  let next = cpu.af2 & FLAG.zero ? 0 : 1;
  let matches = next === 0 || data[0] === cpu.af2 >> 8;
  while (matches && cpu.de > 0 && next < data.length) {
    if (verifying) matches = board.peek(cpu.ix) === data[next];
    else board.poke(cpu.ix, data[next]);
    if (!matches) break;
    cpu.ix = (cpu.ix + 1) & 0xffff;
    cpu.de--;
    next++;
  }
  const parity = parityOf(data.subarray(0, next + 1));
  const loaded = matches && next < data.length && parity === 0;
  cpu.a = parity;
  cpu.hl = (parity << 8) | (data[next] ?? 0);
  cpu.bc = 0xb000 | (cpu.bc & 0xff);
  // As CP 1 leaves them.
  cpu.f = loaded ? FLAG.sign | FLAG.half | FLAG.subtract | FLAG.carry : FLAG.subtract;
  cpu.pc = board.model.tape.loaderExit;
}

/** LOAD reads a header in just after the one that it wants, whose name starts with this if any will do. */
function wantsNamedFile({ cpu, memory }: Board): boolean {
  return cpu.de === HEADER_SIZE && cpu.af2 >> 8 === 0 && memory[(cpu.ix - HEADER_SIZE + 1) & 0xffff] !== ANY_NAME;
}

/** Copies the block that SA-BYTES is about to send. The ROM then sends it, in its own time. */
export function recordBlock(board: Board): void {
  const { cpu } = board;
  const data = board.peekBytes(cpu.ix - 1, cpu.de + 2);
  data[0] = cpu.a;
  data[cpu.de + 1] = parityOf(data.subarray(0, -1));
  board.cassette.record(data, board.cycles);
}

/** One TAP file for each header and the blocks after it. */
export function filesOfBlocks(blocks: readonly Uint8Array[]): SavedFile[] {
  const files: { name: string; blocks: Uint8Array[] }[] = [];
  for (const data of blocks) {
    const isHeader = data.length === HEADER_BLOCK_SIZE && data[0] === 0;
    const name = isHeader ? textOfCodes(data.subarray(2, 12), spectrumCharacters).trim() : "";
    if (isHeader || files.length === 0) files.push({ name: `${name || "saved"}.tap`, blocks: [] });
    files[files.length - 1].blocks.push(data);
  }
  return files.map(({ name, blocks }) => ({ name, bytes: writeTap(blocks.map(standardBlock)) }));
}
