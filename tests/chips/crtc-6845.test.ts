import fc from "fast-check";
import { expect, it } from "vitest";
import { Crtc6845 } from "../../src/chips/crtc-6845.ts";

const FIRMWARE = [63, 40, 46, 0x8e, 38, 0, 25, 30, 0, 7, 0, 0, 0x30, 0];
const FRAME = 312 * 64;

/** Notes the character at which each thing happens. */
function recorded(registers: number[]) {
  const log = { time: 0, lines: [], syncEnds: [], verticalSyncs: [] };
  const crtc = new Crtc6845({
    display(address, raster, count) {
      log.lines.push({ time: log.time, address, raster, count });
      log.time += count;
    },
    border: (count) => (log.time += count),
    startHorizontalSync() {},
    endHorizontalSync: () => log.syncEnds.push(log.time),
    startVerticalSync: () => log.verticalSyncs.push(log.time),
    passLine: () => false,
  });
  for (const [register, value] of registers.entries()) {
    crtc.select(register);
    crtc.write(value);
  }
  return { crtc, log };
}

it("makes 312 lines of 64 characters from the firmware's values, 200 of them displayed", () => {
  const { crtc, log } = recorded(FIRMWARE);
  crtc.run(2 * FRAME);
  expect(log.verticalSyncs).toEqual([240 * 64, FRAME + 240 * 64]);
  expect(log.syncEnds.slice(0, 2)).toEqual([60, 124]);
  expect(log.lines).toHaveLength(200);
  expect(log.lines[9]).toEqual({ time: FRAME + 9 * 64, address: 0x3000 + 40, raster: 1, count: 40 });
});

it("adds register 5's lines to a frame", () => {
  const { crtc, log } = recorded(FIRMWARE.with(5, 3));
  crtc.run(2 * FRAME);
  expect(log.verticalSyncs[1] - log.verticalSyncs[0]).toBe(315 * 64);
});

it("takes a new start address only at the next frame", () => {
  const { crtc, log } = recorded(FIRMWARE);
  crtc.run(FRAME + 100);
  crtc.select(13);
  crtc.write(5);
  crtc.run(FRAME);
  expect([log.lines[3].address, log.lines.at(-1).address]).toEqual([0x3000, 0x3005]);
});

it("runs to 255 when the line's length drops below the column", () => {
  const { crtc } = recorded(FIRMWARE);
  crtc.run(50);
  crtc.select(0);
  crtc.write(20);
  crtc.run(206 + 21);
  expect(crtc.state).toMatchObject({ column: 0, raster: 1 });
});

it("lets only the registers from 12 up be read", () => {
  const { crtc } = recorded(FIRMWARE);
  const read = (register: number) => {
    crtc.select(register);
    return crtc.read();
  };
  expect([read(0), read(12), read(31)]).toEqual([0, 0x30, 0]);
});

it("never promises more quiet than there is, whatever the registers hold", () => {
  const small = fc.array(fc.nat(20), { minLength: 10, maxLength: 10 });
  const property = fc.property(small, small, fc.nat(3000), fc.integer({ min: 1, max: 9 }), (first, next, time, nth) => {
    const { crtc, log } = recorded(first);
    crtc.run(time);
    crtc.state.registers.set(next);
    const [syncs, verticalSyncs] = [log.syncEnds.length, log.verticalSyncs.length];
    const [characters, lines] = [crtc.charactersToHorizontalSyncEnd(nth), crtc.linesToVerticalSync()];
    crtc.run(20_000);
    expect((log.syncEnds[syncs + nth - 1] ?? Infinity) - time).toBeGreaterThanOrEqual(characters);
    expect((log.verticalSyncs[verticalSyncs] ?? Infinity) - time).toBeGreaterThanOrEqual(lines * (next[0] + 1));
  });
  fc.assert(property, { seed: 6845, numRuns: 300 });
});
