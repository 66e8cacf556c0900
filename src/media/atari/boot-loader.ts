/**
 * Boot sectors that stand in for DOS, which is not ours to give away. They add a `D:` device that reads one file at a
 * time, and type a RUN command for the user.
 */

import { END_OF_LINE } from "../../../tokenizers/atari/atascii.ts";
import { wordBytes } from "../../../tokenizers/bytes.ts";
import { ByteWriter } from "../byte-writer.ts";
import type { AtrDisk } from "./disk.ts";
import { LAST_DIRECTORY_SECTOR, MAP_SECTOR } from "./sector-map.ts";

const ORIGIN = 0x0700;
const SECTORS = 3;
const SECTOR_SIZE = 128;
const BUFFER = ORIGIN + SECTORS * SECTOR_SIZE;
const FIRST_FREE_ADDRESS = BUFFER + 0x100;

const WARMST = 0x08;
const ICBALZ = 0x24;
const ICAX1Z = 0x2a;
const MEMLO = 0x02e7;
const DDEVIC = 0x0300;
const HATABS = 0x031a;
/** The address in the third entry of HATABS, which is `E:`. */
const EDITOR_ENTRY = HATABS + 7;
const EDITRV = 0xe400;
const SIOV = 0xe459;

const STATUS = { success: 1, endOfFile: 136, notImplemented: 146, notFound: 170 };

/** By instruction and addressing mode. */
// biome-ignore format: a table
const OP = {
  andImmediate: 0x29, bcc: 0x90, bcs: 0xb0, beq: 0xf0, bmi: 0x30, bne: 0xd0, bpl: 0x10, clc: 0x18,
  cmpImmediate: 0xc9, cmpAbsoluteY: 0xd9, cpxImmediate: 0xe0, cpxAbsolute: 0xec, cpyImmediate: 0xc0, dex: 0xca,
  inc: 0xee, inx: 0xe8, iny: 0xc8, jmp: 0x4c, jsr: 0x20, lda: 0xad, ldaImmediate: 0xa9, ldaAbsoluteX: 0xbd,
  ldaIndirectY: 0xb1, ldaZeroPage: 0xa5, ldx: 0xae, ldxImmediate: 0xa2, ldyImmediate: 0xa0, ora: 0x0d,
  oraImmediate: 0x09, rts: 0x60, sta: 0x8d, staAbsoluteX: 0x9d, tax: 0xaa, txa: 0x8a,
};

const codes = (text: string): number[] => Array.from(text, (character) => character.charCodeAt(0));

/** One pass of assembly. It reads `labels` for the addresses ahead of it, and sets them as it goes. */
function assemble(fileName: string, sectorSize: number, labels: Map<string, number>): Uint8Array {
  const code = new ByteWriter();
  const link = BUFFER + sectorSize - 3;
  const at = (name: string): number => labels.get(name) ?? ORIGIN;
  const label = (name: string): void => void labels.set(name, ORIGIN + code.length);
  const emit = (...bytes: number[]): void => void code.bytes(Uint8Array.from(bytes));
  const absolute = (opcode: number, address: number): void => emit(opcode, ...wordBytes(address));
  const branch = (opcode: number, name: string): void => emit(opcode, at(name) - (ORIGIN + code.length + 2));
  const finish = (status: number): void => emit(OP.ldyImmediate, status, OP.rts);
  const storeWord = (address: number, value: number, opcode = OP.sta): void => {
    emit(OP.ldaImmediate, value & 0xff, opcode, ...wordBytes(address));
    emit(OP.ldaImmediate, value >> 8, opcode, ...wordBytes(address + 1));
  };
  const copy = (name: string, from: number, to: number, length: number): void => {
    emit(OP.ldxImmediate, length - 1);
    label(name);
    emit(OP.ldaAbsoluteX, ...wordBytes(from), OP.staAbsoluteX, ...wordBytes(to), OP.dex);
    branch(OP.bpl, name);
  };

  const install = (): void => {
    label("install");
    storeWord(MEMLO, FIRST_FREE_ADDRESS);
    emit(OP.ldxImmediate, -3);
    label("nextDevice");
    emit(OP.inx, OP.inx, OP.inx, OP.ldaAbsoluteX, ...wordBytes(HATABS));
    branch(OP.bne, "nextDevice");
    emit(OP.ldaImmediate, ...codes("D"), OP.staAbsoluteX, ...wordBytes(HATABS));
    storeWord(HATABS + 1, at("diskHandler"), OP.staAbsoluteX);
    emit(OP.ldaZeroPage, WARMST);
    branch(OP.bne, "installed");
    // The editor's stand-in table can live in the buffer, since no file is opened until the command has been read.
    copy("copyEditor", EDITRV, BUFFER, 16);
    storeWord(BUFFER + 4, at("typeCommand") - 1);
    storeWord(EDITOR_ENTRY, BUFFER);
    label("installed");
    emit(OP.rts);
  };

  const typeCommand = (): void => {
    label("typeCommand");
    emit(
      OP.ldx,
      ...wordBytes(at("index")),
      OP.inc,
      ...wordBytes(at("index")),
      OP.ldaAbsoluteX,
      ...wordBytes(at("command")),
    );
    branch(OP.bpl, "succeed");
    storeWord(EDITOR_ENTRY, EDITRV);
    emit(OP.ldaImmediate, END_OF_LINE);
    label("succeed");
    finish(STATUS.success);
  };

  /** Spreads the name after the device's colon over the directory's eleven columns. */
  const readName = (): void => {
    emit(OP.ldxImmediate, 10, OP.ldaImmediate, ...codes(" "));
    label("blankName");
    emit(OP.staAbsoluteX, ...wordBytes(at("name")), OP.dex);
    branch(OP.bpl, "blankName");
    emit(OP.ldyImmediate, 0);
    label("findColon");
    emit(OP.iny);
    branch(OP.bmi, "notFound");
    emit(OP.ldaIndirectY, ICBALZ, OP.cmpImmediate, ...codes(":"));
    branch(OP.bne, "findColon");
    label("nextLetter");
    emit(OP.inx, OP.iny, OP.ldaIndirectY, ICBALZ, OP.cmpImmediate, ...codes("."));
    branch(OP.bne, "letter");
    emit(OP.ldxImmediate, 7);
    branch(OP.bne, "nextLetter");
    label("letter");
    emit(OP.cmpImmediate, ...codes("0"));
    branch(OP.bmi, "named");
    emit(OP.cmpImmediate, END_OF_LINE);
    branch(OP.beq, "named");
    emit(OP.staAbsoluteX, ...wordBytes(at("name")), OP.cpxImmediate, 10);
    branch(OP.bcc, "nextLetter");
    label("named");
  };

  const open = (): void => {
    label("open");
    emit(OP.ldaZeroPage, ICAX1Z, OP.cmpImmediate, 4);
    branch(OP.beq, "openToRead");
    label("refuse");
    finish(STATUS.notImplemented);
    label("openToRead");
    readName();
    storeWord(at("sector"), MAP_SECTOR + 1);
    label("searchSector");
    absolute(OP.jsr, at("readSector"));
    branch(OP.bmi, "return");
    emit(OP.ldxImmediate, 0);
    label("searchEntry");
    emit(OP.ldyImmediate, 0, OP.ldaAbsoluteX, ...wordBytes(BUFFER));
    branch(OP.bmi, "nextEntry");
    label("compare");
    emit(OP.ldaAbsoluteX, ...wordBytes(BUFFER + 5), OP.cmpAbsoluteY, ...wordBytes(at("name")));
    branch(OP.bne, "nextEntry");
    emit(OP.inx, OP.iny, OP.cpyImmediate, 11);
    branch(OP.bne, "compare");
    // X is now 11 bytes into the entry, whose bytes 3 and 4 give the first sector.
    emit(OP.ldaAbsoluteX, ...wordBytes(BUFFER + 3 - 11), OP.sta, ...wordBytes(at("sector")));
    emit(OP.ldaAbsoluteX, ...wordBytes(BUFFER + 4 - 11), OP.sta, ...wordBytes(at("sector") + 1));
    emit(OP.ldaImmediate, 0, OP.sta, ...wordBytes(at("index")), OP.sta, ...wordBytes(link + 2));
    finish(STATUS.success);
    label("nextEntry");
    emit(OP.txa, OP.oraImmediate, 15, OP.tax, OP.inx);
    branch(OP.bpl, "searchEntry");
    emit(OP.inc, ...wordBytes(at("sector")), OP.lda, ...wordBytes(at("sector")));
    emit(OP.cmpImmediate, (LAST_DIRECTORY_SECTOR + 1) & 0xff);
    branch(OP.bne, "searchSector");
    label("notFound");
    emit(OP.ldyImmediate, STATUS.notFound);
    label("return");
    emit(OP.rts);
  };

  const getByte = (): void => {
    label("getByte");
    emit(OP.ldx, ...wordBytes(at("index")), OP.cpxAbsolute, ...wordBytes(link + 2));
    branch(OP.bcs, "nextSector");
    emit(OP.inc, ...wordBytes(at("index")), OP.ldaAbsoluteX, ...wordBytes(BUFFER));
    finish(STATUS.success);
    label("nextSector");
    emit(OP.ldyImmediate, STATUS.endOfFile, OP.lda, ...wordBytes(at("sector")), OP.ora, ...wordBytes(at("sector") + 1));
    branch(OP.beq, "return");
    absolute(OP.jsr, at("readSector"));
    branch(OP.bmi, "return");
    emit(OP.lda, ...wordBytes(link), OP.andImmediate, 3, OP.sta, ...wordBytes(at("sector") + 1));
    emit(OP.lda, ...wordBytes(link + 1), OP.sta, ...wordBytes(at("sector")));
    emit(OP.ldaImmediate, 0, OP.sta, ...wordBytes(at("index")));
    branch(OP.beq, "getByte");
    label("readSector");
    copy("copyRequest", at("request"), DDEVIC, 12);
    absolute(OP.jmp, SIOV);
  };

  const data = (): void => {
    label("diskHandler");
    // Open, close, get, put, status and special.
    emit(...["open", "succeed", "getByte", "refuse", "refuse", "refuse"].flatMap((name) => wordBytes(at(name) - 1)));
    label("request");
    // Drive 1, read, into the buffer, waiting up to 15 seconds.
    emit(0x31, 1, ...codes("R"), 0x40, ...wordBytes(BUFFER), 15, 0, ...wordBytes(sectorSize));
    label("sector");
    emit(0, 0);
    label("index");
    emit(0);
    // The command has been read by the time that a name needs the room.
    label("command");
    label("name");
    emit(...codes(`RUN "D:${fileName}"`), END_OF_LINE);
  };

  emit(0, SECTORS, ...wordBytes(ORIGIN), ...wordBytes(at("install")), OP.clc, OP.rts);
  for (const part of [install, typeCommand, open, getByte, data]) part();
  return code.finish();
}

export function writeBootLoader(disk: AtrDisk, fileName: string): void {
  const labels = new Map<string, number>();
  assemble(fileName, disk.sectorSize, labels);
  const code = assemble(fileName, disk.sectorSize, labels);
  for (let index = 0; index < SECTORS; index++) {
    disk.sector(index + 1).set(code.subarray(index * SECTOR_SIZE, (index + 1) * SECTOR_SIZE));
  }
}
