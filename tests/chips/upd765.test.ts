import { expect, it } from "vitest";
import { Upd765 } from "../../src/chips/upd765.ts";
import { diskOfFiles } from "../../src/media/cpc/amsdos-disk.ts";

const EXECUTING = 0x20;
const TO_PROCESSOR = 0x40;

function controller(disk = diskOfFiles([])) {
  const chip = new Upd765(disk);
  chip.state.motor = true;
  return chip;
}

/** Polls as AMSDOS does. */
function command(chip: Upd765, bytes: number[], toWrite: (index: number) => number = () => 0) {
  const [data, result]: number[][] = [[], []];
  for (const byte of bytes) chip.writeData(byte);
  for (let index = 0; chip.readStatus() & EXECUTING; index++) {
    if (chip.readStatus() & TO_PROCESSOR) data.push(chip.readData());
    else chip.writeData(toWrite(index));
  }
  while (chip.readStatus() & TO_PROCESSOR) result.push(chip.readData());
  return { data, result };
}

const sectors = (operation: number, first: number, last = first) => [operation, 0, 0, 0, first, 2, last, 0x2a, 0xff];

it("seeks, reports it once, and reads an ID there", () => {
  const chip = controller();
  command(chip, [0x0f, 0, 7]);
  expect([command(chip, [8]).result, command(chip, [8]).result]).toEqual([[0x20, 7], [0x80]]);
  expect(command(chip, [0x4a, 0]).result.slice(0, 5)).toEqual([0, 0, 0, 7, 0]);
  command(chip, [7, 0]);
  expect(command(chip, [4, 0]).result).toEqual([0x30]);
});

it("writes and reads a run of sectors, leaving the disk that it was given alone", () => {
  const disk = diskOfFiles([]);
  const chip = controller(disk);
  command(chip, sectors(0x45, 0xc2, 0xc3), (index) => index >> 8);
  const { data, result } = command(chip, sectors(0x46, 0xc1, 0xc3));
  expect([data.length, data[0], data[512], data[1535]]).toEqual([1536, 0xe5, 0, 3]);
  expect(result.slice(0, 3)).toEqual([0x40, 0x80, 0]);
  expect(disk.tracks[0].sectors.every(({ data }) => data[0] === 0xe5)).toBe(true);
});

it("fails on a missing sector, an unformatted track, a still motor and an unknown command", () => {
  const chip = controller();
  expect(command(chip, sectors(0x46, 0x41)).result.slice(0, 3)).toEqual([0x40, 0x04, 0]);
  command(chip, [0x0f, 0, 41]);
  expect(command(chip, [0x4a, 0]).result.slice(0, 3)).toEqual([0x40, 0x01, 0]);
  chip.state.motor = false;
  expect(command(chip, sectors(0x46, 0xc1)).result[0]).toBe(0x48);
  expect(command(chip, [0x1f]).result).toEqual([0x80]);
});

it("stops at deleted data or skips it, and passes on a recorded CRC error", () => {
  const disk = diskOfFiles([]);
  Object.assign(disk.tracks[0].sectors[4], { id: 0xc3, status1: 0x20, status2: 0x20 });
  const chip = controller(disk);
  command(chip, sectors(0x49, 0xc1));
  expect(command(chip, sectors(0x46, 0xc1, 0xc2)).result[2]).toBe(0x40);
  expect(command(chip, sectors(0x66, 0xc1, 0xc2)).data).toEqual(new Array(512).fill(0xe5));
  expect(command(chip, sectors(0x4c, 0xc1)).result[2]).toBe(0);
  expect(command(chip, sectors(0x46, 0xc3)).result.slice(0, 3)).toEqual([0x40, 0x20, 0x20]);
});

it("formats a track beyond the image's last, and reads it whole", () => {
  const chip = controller();
  command(chip, [0x0f, 0, 41]);
  command(chip, [0x4d, 0, 1, 3, 0x20, 0x77], (index) => [41, 0, 1 + (index >> 2), 1][index & 3]);
  expect(command(chip, [0x42, 0, 41, 0, 1, 1, 3, 0x2a, 0xff]).data).toEqual(new Array(768).fill(0x77));
});
