/** Disks in forms that typein only reads. */

import { AtrDisk } from "../../../src/media/atari/disk.ts";
import { Dos2, formattedDisk } from "../../../src/media/atari/dos2.ts";

type Files = Record<string, Uint8Array>;

const word = (value: number) => [value & 0xff, value >> 8];
const field = (name: string) => [...Buffer.from(name.split(".")[0].padEnd(8) + (name.split(".")[1] ?? "").padEnd(3))];

/** `games` go in the subdirectory GAMES. */
export function myDosDisk(main: Files, games: Files) {
  const dos = formattedDisk();
  dos.write("GAMES", new Uint8Array(8 * 125));
  for (const [name, bytes] of Object.entries(main)) dos.write(name, bytes);
  for (let sector = 4; sector < 12; sector++) dos.disk.sector(sector).fill(0);
  dos.disk.sector(361)[0] = 0x10;
  for (const [name, bytes] of Object.entries(games)) new Dos2(dos.disk, 4).write(name, bytes);
  return dos.disk.bytes;
}

export function spartaDisk(main: Files, games: Files) {
  const disk = AtrDisk.blank("single");
  let free = 5;
  const store = (bytes: ArrayLike<number>) => {
    const sectors = Array.from({ length: Math.ceil(bytes.length / 128) }, (_, index) => {
      disk.sector(free).set(Array.from(bytes).slice(index * 128, (index + 1) * 128));
      return free++;
    });
    const first = free;
    for (let at = 0; at < sectors.length; at += 62, free++) {
      const links = [at + 62 < sectors.length ? free + 1 : 0, at > 0 ? free - 1 : 0];
      disk.sector(free).set([...links, ...sectors.slice(at, at + 62)].flatMap(word));
    }
    return first;
  };
  const entry = (flags: number, map: number, size: number, name: string) => [
    flags,
    ...word(map),
    ...word(size),
    0,
    ...field(name),
    0,
    0,
    0,
    0,
    0,
    0,
  ];
  const directory = (name: string, files: Files, more: number[][] = []) => {
    const entries = Object.entries(files).map(([file, bytes]) => entry(0x08, store(bytes), bytes.length, file));
    const all = [entry(0x10, 0, 0, "ERASED"), ...entries, ...more];
    return store([entry(0x28, 0, 23 * (all.length + 1), name), ...all].flat());
  };
  const root = directory("MAIN", main, [entry(0x28, directory("GAMES", games), 23, "GAMES")]);
  disk.sector(1).set([0x4c, 0x80, 0x30, ...word(root), ...word(720)], 6);
  disk.sector(1).set([0x80, 0x20], 31);
  return disk.bytes;
}

/** Uses each of Disk Communicator's codings where it applies, in two passes, and leaves out blank sectors. */
export function dcmOf(atr: Uint8Array) {
  const disk = new AtrDisk(atr);
  const size = disk.sectorSize;
  const used = Array.from({ length: disk.sectorCount }, (_, at) => at + 1).filter((it) =>
    disk.sector(it).some(Boolean),
  );
  const density = size === 256 ? 0x20 : disk.sectorCount > 720 ? 0x40 : 0;
  const codings = new Set<number>();
  const bytes = [used.slice(0, 5), used.slice(5)].flatMap((numbers, pass) => {
    let before = new Array(size).fill(0);
    const coded = numbers.flatMap((number, at) => {
      const sector = Object.assign(new Array(size).fill(0), [...disk.sector(number)]);
      const differs = (byte: number, index: number) => byte !== before[index];
      const [first, last, end] = [
        sector.findIndex(differs),
        sector.findLastIndex(differs),
        sector.findLastIndex(Boolean) + 1,
      ];
      const [coding, ...data] = (() => {
        if (first < 0) return [0x46];
        if (size === 128 && new Set(sector.slice(0, 124)).size === 1) return [0x42, ...sector.slice(123)];
        if (first > 8) return [0x44, first, ...sector.slice(first)];
        if (last < size - 8 && number % 2) return [0x41, last, ...sector.slice(0, last + 1).reverse()];
        return end < size ? [0x43, end, ...sector.slice(0, end), size & 0xff, 0] : [0x47, ...sector];
      })();
      codings.add(coding);
      before = sector;
      const next = numbers[at + 1] ?? number + 1;
      return next === number + 1 ? [coding | 0x80, ...data] : [coding, ...data, ...word(next)];
    });
    return [0xfa, density | (pass + 1) | (pass << 7), ...word(numbers[0]), ...coded, 0x45];
  });
  return { bytes: Uint8Array.from(bytes), codings };
}
