/** SNA snapshots, versions 1 to 3, as plain data. */

import { ByteReader, hasSignature } from "../byte-reader.ts";
import { ByteWriter, setWordAt } from "../byte-writer.ts";

/** Offsets in the header, by the size of the field. Fields that a version lacks read as zero. */
const WORD_FIELDS = {
  af: 0x11,
  bc: 0x13,
  de: 0x15,
  hl: 0x17,
  ix: 0x1d,
  iy: 0x1f,
  sp: 0x21,
  pc: 0x23,
  af2: 0x26,
  bc2: 0x28,
  de2: 0x2a,
  hl2: 0x2c,
  /** Bit 0: in vertical sync; bit 1: in horizontal sync; bit 7: in the vertical adjustment. */
  crtcFlags: 0xb0,
};
const BYTE_FIELDS = {
  r: 0x19,
  i: 0x1a,
  iff1: 0x1b,
  iff2: 0x1c,
  im: 0x25,
  selectedPen: 0x2e,
  /** The gate array's mode and ROM enables. */
  gateArrayConfig: 0x40,
  ramConfig: 0x41,
  selectedCrtcRegister: 0x42,
  upperRom: 0x55,
  ppiA: 0x56,
  ppiB: 0x57,
  ppiC: 0x58,
  ppiControl: 0x59,
  selectedSoundRegister: 0x5a,
  diskMotor: 0x9c,
  diskCylinder: 0x9d,
  crtcType: 0xa4,
  crtcColumn: 0xa9,
  crtcRow: 0xab,
  crtcRaster: 0xac,
  crtcAdjustCount: 0xad,
  crtcHsyncCount: 0xae,
  crtcVsyncCount: 0xaf,
  vsyncDelay: 0xb2,
  /** The gate array's count of lines since the last interrupt. */
  interruptCounter: 0xb3,
  interruptPending: 0xb4,
};
const ARRAY_FIELDS = {
  /** Hardware colours of the sixteen pens and the border. */
  palette: { offset: 0x2f, size: 17 },
  crtcRegisters: { offset: 0x43, size: 18 },
  soundRegisters: { offset: 0x5b, size: 16 },
};

/** In the order of their codes. */
const MODELS = ["464", "664", "6128", "unknown", "6128 Plus", "464 Plus", "GX4000"] as const;

export type CpcSnapshot = Record<keyof typeof WORD_FIELDS | keyof typeof BYTE_FIELDS, number> &
  Record<keyof typeof ARRAY_FIELDS, Uint8Array> & {
    version: 1 | 2 | 3;
    model: (typeof MODELS)[number];
    /** Whole banks of 64K, the base memory first. */
    ram: Uint8Array;
  };

const SIGNATURE = "MV - SNA";
const HEADER_SIZE = 0x100;
const VERSION_OFFSET = 0x10;
const RAM_SIZE_OFFSET = 0x6b;
const MODEL_OFFSET = 0x6d;
/** Where the fields of each version end. */
const FIELDS_END = { 1: MODEL_OFFSET, 2: 0x75, 3: HEADER_SIZE };
const KILOBYTE = 1024;
const BANK_SIZE = 64 * KILOBYTE;
const CHUNK_HEADER_SIZE = 8;
const RUN_MARK = 0xe5;

export function isSna(bytes: Uint8Array): boolean {
  return hasSignature(bytes, SIGNATURE);
}

function mapFields<Name extends string, Field, Value>(
  fields: Record<Name, Field>,
  convert: (field: Field, name: Name) => Value,
): Record<Name, Value> {
  const entries = (Object.keys(fields) as Name[]).map((name) => [name, convert(fields[name], name)]);
  return Object.fromEntries(entries);
}

export function readSna(bytes: Uint8Array): CpcSnapshot {
  const reader = new ByteReader(bytes, "SNA snapshot");
  const header = new Uint8Array(reader.bytes(HEADER_SIZE));
  if (!isSna(header)) throw reader.damage("this is not a CPC snapshot", 0);
  const version = header[VERSION_OFFSET];
  if (version !== 1 && version !== 2 && version !== 3) {
    throw reader.damage(`version ${version} is unknown; versions 1 to 3 can be read`, VERSION_OFFSET);
  }
  header.fill(0, FIELDS_END[version]);
  const word = (offset: number): number => new ByteReader(header, reader.subject, offset).word();
  return {
    version,
    model: version === 1 ? "unknown" : (MODELS[header[MODEL_OFFSET]] ?? "unknown"),
    ...mapFields(WORD_FIELDS, word),
    ...mapFields(BYTE_FIELDS, (offset) => header[offset]),
    ...mapFields(ARRAY_FIELDS, ({ offset, size }) => header.slice(offset, offset + size)),
    ram: readRam(reader, word(RAM_SIZE_OFFSET) * KILOBYTE, version === 3),
  };
}

function readRam(reader: ByteReader, dumpSize: number, hasChunks: boolean): Uint8Array {
  if (dumpSize % BANK_SIZE) throw reader.damage(`no CPC has ${dumpSize / KILOBYTE}K of memory`, RAM_SIZE_OFFSET);
  const banks: (Uint8Array | undefined)[] = [];
  while (banks.length * BANK_SIZE < dumpSize) banks.push(reader.bytes(BANK_SIZE));
  while (hasChunks && reader.remaining >= CHUNK_HEADER_SIZE) {
    const bank = /^MEM([0-8])$/.exec(reader.text(4))?.[1];
    const chunk = reader.section(reader.unsigned(4));
    if (bank) banks[Number(bank)] = chunk.remaining === BANK_SIZE ? chunk.rest() : unpackBank(chunk);
  }
  if (!banks[0]) throw reader.damage("it holds no memory", RAM_SIZE_OFFSET);
  const ram = new Uint8Array(banks.length * BANK_SIZE);
  for (const [index, bank] of banks.entries()) ram.set(bank ?? [], index * BANK_SIZE);
  return ram;
}

function unpackBank(chunk: ByteReader): Uint8Array {
  const bank = new ByteWriter();
  while (chunk.remaining > 0 && bank.length < BANK_SIZE) {
    const byte = chunk.byte();
    const count = byte === RUN_MARK ? chunk.byte() : 0;
    if (count > 0) bank.repeat(chunk.byte(), count);
    else bank.byte(byte);
  }
  if (bank.length !== BANK_SIZE) throw chunk.damage(`a bank of memory unpacks to ${bank.length} bytes, not 64K`);
  return bank.finish();
}

/** Memory is written unpacked, which every emulator reads. */
export function writeSna(snapshot: CpcSnapshot): Uint8Array {
  const header = new Uint8Array(HEADER_SIZE);
  header.set(new ByteWriter().text(SIGNATURE).finish());
  header[VERSION_OFFSET] = snapshot.version;
  header[MODEL_OFFSET] = MODELS.indexOf(snapshot.model);
  setWordAt(header, RAM_SIZE_OFFSET, snapshot.ram.length / KILOBYTE);
  mapFields(WORD_FIELDS, (offset, name) => setWordAt(header, offset, snapshot[name]));
  mapFields(BYTE_FIELDS, (offset, name) => header.set([snapshot[name]], offset));
  mapFields(ARRAY_FIELDS, ({ offset, size }, name) => header.set(snapshot[name].subarray(0, size), offset));
  return new ByteWriter().bytes(header.fill(0, FIELDS_END[snapshot.version])).bytes(snapshot.ram).finish();
}
