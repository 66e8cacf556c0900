/** DSK images, standard and extended, as the tracks and sectors that a µPD765 sees. All of it is plain data. */

import { TypeinError } from "../../errors.ts";
import { ByteReader, hasSignature } from "../byte-reader.ts";
import { ByteWriter } from "../byte-writer.ts";

export interface Sector {
  /** The ID field (C, H, R, N), which need not match where the sector lies or how much it holds. */
  cylinder: number;
  head: number;
  id: number;
  sizeCode: number;
  /** The controller's status registers after reading it, which is how an image records errors and deleted data. */
  status1: number;
  status2: number;
  data: Uint8Array;
}

export interface Track {
  gap: number;
  filler: number;
  /** In the order in which they pass the head; none on an unformatted track. */
  sectors: Sector[];
}

export interface Disk {
  sides: number;
  /** Indexed by `cylinder * sides + side`. */
  tracks: Track[];
}

const STANDARD_SIGNATURE = "MV - CPCEMU Disk-File\r\nDisk-Info\r\n";
const EXTENDED_SIGNATURE = "EXTENDED CPC DSK File\r\nDisk-Info\r\n";
/** Tools vary in the rest of the signature. */
const SIGNIFICANT_LETTERS = 8;
const TRACK_SIGNATURE = "Track-Info";
const GEOMETRY_OFFSET = 0x30;
const SIZE_TABLE_OFFSET = 0x34;
const TRACK_FORMAT_OFFSET = 0x14;
const HEADER_SIZE = 0x100;
const MAX_TRACKS = HEADER_SIZE - SIZE_TABLE_OFFSET;
const SECTOR_LIST_OFFSET = 0x18;
const SECTOR_INFO_SIZE = 8;
/** As many as a header of the usual size lists. An extended image's header grows to list more. */
const MAX_SECTORS = 29;
/** A standard image keeps only as much of an 8K sector as fits on a track. */
const LARGEST_STORED_SECTOR = 0x1800;

const isExtended = (bytes: Uint8Array): boolean =>
  hasSignature(bytes, EXTENDED_SIGNATURE.slice(0, SIGNIFICANT_LETTERS));
const standardSize = (sizeCode: number): number => Math.min(0x80 << (sizeCode & 7), LARGEST_STORED_SECTOR);
const trackHeaderSize = (sectors: number): number =>
  Math.ceil((SECTOR_LIST_OFFSET + sectors * SECTOR_INFO_SIZE) / HEADER_SIZE) * HEADER_SIZE;
const unformattedTrack = (): Track => ({ gap: 0, filler: 0, sectors: [] });

export function isDsk(bytes: Uint8Array): boolean {
  if (hasSignature(bytes, STANDARD_SIGNATURE.slice(0, SIGNIFICANT_LETTERS))) return true;
  // A page of prose could start with the word EXTENDED.
  return (
    isExtended(bytes) && (hasSignature(bytes, "EXTENDED CPC DSK") || hasSignature(bytes, TRACK_SIGNATURE, HEADER_SIZE))
  );
}

/** The sectors are copies, free to be written to. A damaged track after the first is left unformatted, with a warning. */
export function readDsk(bytes: Uint8Array, warnings: string[] = []): Disk {
  const header = new ByteReader(bytes, "DSK header").section(HEADER_SIZE);
  if (!isDsk(bytes)) throw header.damage("this is not a DSK image");
  header.skip(GEOMETRY_OFFSET);
  const [cylinders, sides, commonSize] = [header.byte(), header.byte(), header.word()];
  if (cylinders === 0 || sides < 1 || sides > 2 || cylinders * sides > MAX_TRACKS) {
    throw header.damage(`no disk has ${cylinders} tracks on ${sides} sides`, GEOMETRY_OFFSET);
  }
  const extended = isExtended(bytes);
  const tracks = Array.from({ length: cylinders * sides }, unformattedTrack);
  let offset = HEADER_SIZE;
  for (const index of tracks.keys()) {
    const size = extended ? header.byte() * HEADER_SIZE : commonSize;
    if (extended && size === 0) continue;
    const subject = `DSK track ${Math.floor(index / sides)}${sides > 1 ? `, side ${index % sides}` : ""}`;
    try {
      tracks[index] = readTrack(new ByteReader(bytes, subject, offset).section(size), extended);
    } catch (error) {
      if (!(error instanceof TypeinError) || index === 0) throw error;
      warnings.push(error.message);
      if (offset + size > bytes.length) break;
    }
    offset += size;
  }
  return { sides, tracks };
}

function readTrack(reader: ByteReader, extended: boolean): Track {
  const start = reader.offset;
  if (!reader.text(TRACK_FORMAT_OFFSET).startsWith(TRACK_SIGNATURE)) {
    throw reader.damage(`"${TRACK_SIGNATURE}" is missing`, start);
  }
  const [trackSizeCode, count, gap, filler] = reader.bytes(4);
  if (count > MAX_SECTORS && !extended) {
    throw reader.damage(`a track cannot hold ${count} sectors`, start + TRACK_FORMAT_OFFSET + 1);
  }
  const header = reader.section(trackHeaderSize(count) - SECTOR_LIST_OFFSET);
  const sectors = Array.from({ length: count }, (): Sector => {
    const [cylinder, head, id, sizeCode, status1, status2] = header.bytes(6);
    const storedSize = header.word();
    const data = new Uint8Array(reader.bytes(extended ? storedSize : standardSize(trackSizeCode)));
    return { cylinder, head, id, sizeCode, status1, status2, data };
  });
  return { gap, filler, sectors };
}

/** A standard image where that can hold the disk, and otherwise an extended one. */
export function writeDsk({ sides, tracks }: Disk): Uint8Array {
  const blocks = tracks.map((track, index) => writeTrack(track, Math.floor(index / sides), index % sides));
  const standard =
    blocks.every((block) => block.length > 0 && block.length === blocks[0].length) &&
    tracks.every(({ sectors }) => sectors.length <= MAX_SECTORS) &&
    tracks.every(({ sectors }) => sectors.every(({ data }) => data.length === standardSize(sectors[0].sizeCode)));
  const file = new ByteWriter().text(standard ? STANDARD_SIGNATURE : EXTENDED_SIGNATURE).text("typein");
  file.repeat(0, GEOMETRY_OFFSET - file.length);
  file.byte(Math.ceil(tracks.length / sides)).byte(sides);
  if (standard) file.word(blocks[0].length);
  else file.word(0).bytes(blocks.map((block) => block.length / HEADER_SIZE));
  file.repeat(0, HEADER_SIZE - file.length);
  for (const block of blocks) file.bytes(block);
  return file.finish();
}

function writeTrack({ gap, filler, sectors }: Track, cylinder: number, side: number): Uint8Array {
  const block = new ByteWriter();
  if (sectors.length === 0) return block.finish();
  block.text(`${TRACK_SIGNATURE}\r\n`).repeat(0, 4).bytes([cylinder, side, 0, 0]);
  block.bytes([sectors[0].sizeCode, sectors.length, gap, filler]);
  for (const sector of sectors) {
    block.bytes([sector.cylinder, sector.head, sector.id, sector.sizeCode, sector.status1, sector.status2]);
    block.word(sector.data.length);
  }
  block.repeat(0, trackHeaderSize(sectors.length) - block.length);
  for (const { data } of sectors) block.bytes(data);
  return block.repeat(0, -block.length & (HEADER_SIZE - 1)).finish();
}
