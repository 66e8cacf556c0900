import type { TapeDeckState } from "../../chips/tape-deck.ts";
import { FLAG } from "../../cpu/z80/state.ts";
import { latin1Text } from "../../media/byte-reader.ts";
import { startsFileNamed } from "../../media/cpc/tape-files.ts";
import {
  type FoundRecord,
  HEADER_SYNC,
  recordsOfTape,
  type TapeRecord,
  tapeOfRecords,
} from "../../media/cpc/tape-records.ts";
import type { TapeBlock } from "../../media/tape/blocks.ts";
import { nextPlayed, positionAfter, positionAt } from "../../media/tape/play-order.ts";
import { startOfBlock, type TapePosition } from "../../media/tape/pulse-reader.ts";
import { type Board, CYCLES_PER_SECOND } from "./board.ts";

/** What CAS READ returns in A. */
const READ_ERROR = { overrun: 1, crc: 2 };
/** In C, under the prompt's return address: 1 asks for PLAY, and 2 for REC and PLAY. */
const PROMPT_FOR_PLAY = 1;
const CALL_LENGTH = 3;
/** The firmware lets the motor run for two seconds before it listens, and would miss a short leader. */
const RUN_UP_MS = 2000;
const TAPE_LOUDNESS = 0.15;

export interface CassetteState {
  deck: TapeDeckState;
  realSpeed: boolean;
  next: TapePosition;
  mayRewind: boolean;
  recorded: readonly TapeRecord[];
}

/**
 * Works the tape deck for the firmware: presses PLAY, rewinds once to look for a file, and records at the tape's end.
 * Unless it is to go at real speed, it also does the work of CAS READ and CAS WRITE at once.
 */
export class Cassette {
  /** What has been saved. Replaced as it grows, so that saved states can share it. */
  recorded: readonly TapeRecord[] = [];
  private readonly board: Board;
  private records: readonly FoundRecord[] = [];
  private realSpeed = false;
  /** The block after the last one read at once. The deck itself runs on, for loaders that listen for themselves. */
  private next = startOfBlock(0);
  private mayRewind = false;

  constructor(board: Board) {
    this.board = board;
    board.deck.onEdge = (cycle, high) => board.sound.mixIn(cycle, high && this.realSpeed ? TAPE_LOUDNESS : 0);
  }

  insert(blocks: readonly TapeBlock[], start: number | TapePosition, realSpeed: boolean): void {
    this.board.deck.insert(blocks);
    this.records = recordsOfTape(blocks);
    this.realSpeed = realSpeed;
    this.wind(typeof start === "number" ? positionAt(blocks, start) : start, RUN_UP_MS);
  }

  /** At the firmware's wait for a key after its prompt. */
  answerPrompt(): void {
    const { cpu, memory } = this.board;
    if (this.records.length === 0 || memory.peek(cpu.sp + 2) !== PROMPT_FOR_PLAY) return;
    cpu.a = " ".charCodeAt(0);
    cpu.pc += CALL_LENGTH;
  }

  /** At CAS IN OPEN, with a name of B characters at HL. Winding straight to it spares the screen a list of the rest. */
  openInput(): void {
    const { cpu, memory } = this.board;
    const name = latin1Text(memory.peekBytes(cpu.hl, cpu.bc >> 8)).toUpperCase();
    const headers = this.records.filter(({ sync, data }) => sync === HEADER_SYNC && startsFileNamed(data, name));
    this.mayRewind = true;
    if (headers.length === 0 || name === "" || this.realSpeed) return;
    const { blocks } = this.board.deck;
    const ahead = nextPlayed(blocks, this.position, (_, index) => headers.some(({ block }) => block === index));
    this.wind(ahead ?? positionAt(blocks, headers[0].block), 0);
  }

  /** At CAS READ, with the sync byte in A, the address in HL and the length in DE. */
  read(): void {
    const { cpu, memory } = this.board;
    if (this.mayRewind && !this.nextRecord(cpu.a)) {
      this.mayRewind = false;
      this.wind(startOfBlock(0), 0);
    }
    const found = this.nextRecord(cpu.a);
    if (!found || this.realSpeed) return;

    const length = cpu.de || 0x10000;
    const { record, position } = found;
    const { blocks } = this.board.deck;
    const block = blocks[record.block];
    memory.pokeBytes(cpu.hl, record.data.subarray(0, length));
    cpu.ix = (cpu.hl + length) & 0xffff;
    this.wind(positionAfter(blocks, position), "pauseMs" in block ? block.pauseMs : 0);
    if (length <= record.soundLength) this.returnToCaller(0);
    else this.returnToCaller(record.soundLength < record.data.length ? READ_ERROR.crc : READ_ERROR.overrun);
  }

  /** At CAS WRITE, whose registers are those of CAS READ. */
  write(): void {
    const { cpu, memory, deck } = this.board;
    const record = { sync: cpu.a, data: memory.peekBytes(cpu.hl, cpu.de || 0x10000) };
    this.recorded = [...this.recorded, record];
    this.insert([...deck.blocks, ...tapeOfRecords([record])], this.position, this.realSpeed);
    if (!this.realSpeed) this.returnToCaller(0);
  }

  saveState(): CassetteState {
    const { realSpeed, next, mayRewind, recorded } = this;
    return { deck: this.board.deck.saveState(), realSpeed, next, mayRewind, recorded };
  }

  restoreState({ deck, ...rest }: CassetteState): void {
    if (deck.blocks !== this.board.deck.blocks) this.records = recordsOfTape(deck.blocks);
    this.board.deck.restoreState(deck);
    Object.assign(this, rest);
  }

  private get position(): TapePosition {
    const { deck, cycles } = this.board;
    deck.levelAt(cycles);
    return this.realSpeed ? { ...deck.saveState().position, run: 0, symbol: 0, pulse: 0 } : this.next;
  }

  /** A block without the firmware's CRC that has already played was a custom loader's. */
  private nextRecord(sync: number): { record: FoundRecord; position: TapePosition } | undefined {
    const from = this.position;
    const { blocks, blockIndex: played } = this.board.deck;
    const fitting = this.records.filter((it) => it.sync === sync && (it.soundLength > 0 || it.block >= played));
    const byBlock = new Map(fitting.map((record) => [record.block, record]));
    const position = nextPlayed(blocks, from, (_, index) => byBlock.has(index));
    const record = position && byBlock.get(position.block);
    return position && record ? { record, position } : undefined;
  }

  private wind(position: TapePosition, silenceMs: number): void {
    const { deck, cycles, tapeMotor } = this.board;
    this.next = position;
    deck.seek(position);
    deck.play(cycles + (silenceMs * CYCLES_PER_SECOND) / 1000);
    if (!tapeMotor) deck.stop(cycles);
  }

  private returnToCaller(error: number): void {
    const { cpu, memory } = this.board;
    cpu.a = error;
    cpu.f = error === 0 ? FLAG.carry | FLAG.zero : 0;
    cpu.iff1 = cpu.iff2 = true;
    cpu.pc = memory.peekWord(cpu.sp);
    cpu.sp = (cpu.sp + 2) & 0xffff;
  }
}
