import fc from "fast-check";
import { expect, it } from "vitest";
import { Crtc6845 } from "../../../src/chips/crtc-6845.ts";
import { rgbOf } from "../../../src/chips/gate-array/colours.ts";
import { GateArray } from "../../../src/chips/gate-array/gate-array.ts";
import { penOf } from "../../../src/chips/gate-array/pixels.ts";

const FIRMWARE = [63, 40, 46, 0x8e, 38, 0, 25, 30, 0, 7, 0, 0, 0x30, 0];

function wired(registers = FIRMWARE) {
  const ram = new Uint8Array(0x10000);
  const gateArray = new GateArray(ram);
  const crtc = new Crtc6845(gateArray);
  crtc.state.registers.set(registers);
  gateArray.restartFrame(crtc);
  return { ram, gateArray, crtc };
}

/** The lines on which interrupts come, each taken `delay` lines late. */
function interruptLines({ gateArray, crtc }, lines: number, delay = 0) {
  const found: number[] = [];
  for (let line = 1; line <= lines; line++) {
    const pending = gateArray.state.interruptRequested;
    crtc.run(64);
    if (gateArray.state.interruptRequested && !pending) found.push(line);
    if (found.at(-1) + delay === line) gateArray.acknowledgeInterrupt();
  }
  return found;
}

it("interrupts every 52 lines", () => {
  expect(interruptLines(wired(), 364)).toEqual([52, 104, 156, 208, 260, 312, 364]);
});

it("puts off the next interrupt when one is taken 32 lines late", () => {
  expect(interruptLines(wired(), 140, 33)).toEqual([52, 136]);
});

it("interrupts at vertical sync only if 32 lines have passed", () => {
  expect(interruptLines(wired(FIRMWARE.with(4, 35)), 340).slice(4)).toEqual([260, 340]);
  expect(interruptLines(wired(FIRMWARE.with(4, 36)), 348).slice(4)).toEqual([260, 296, 348]);
});

it("changes mode at the next horizontal sync", () => {
  const { gateArray, crtc } = wired();
  gateArray.state.nextMode = 2;
  crtc.run(49);
  expect(gateArray.state.mode).toBe(0);
  crtc.run(1);
  expect(gateArray.state.mode).toBe(2);
});

it("has 27 colours", () => {
  expect(new Set(Array.from({ length: 32 }, (_, colour) => rgbOf(colour))).size).toBe(27);
  expect([20, 11, 4, 14, 0].map(rgbOf)).toEqual([0x000000, 0xffffff, 0x000080, 0xff8000, 0x808080]);
});

it("takes pens from a byte in the hardware's order", () => {
  expect([0x80, 0x08, 0x20, 0x02].map((byte) => penOf(0, byte, 0))).toEqual([1, 2, 4, 8]);
  expect([0x40, 0x04, 0x10, 0x01].map((byte) => penOf(0, byte, 1))).toEqual([1, 2, 4, 8]);
  expect([0, 1, 2, 3].map((pixel) => penOf(1, 0x53, pixel))).toEqual([0, 1, 2, 3]);
  expect([penOf(2, 0x01, 7), penOf(3, 0xff, 0)]).toEqual([1, 3]);
});

it("redraws what changed, after any number of changes of ink", () => {
  const { ram, gateArray, crtc } = wired();
  const corner = () => {
    crtc.run(312 * 64);
    return gateArray.screen.pixels[36 * 768 + 64];
  };
  gateArray.drawing = true;
  gateArray.setInks([4, 10]);
  expect(corner()).toBe(4);
  ram[0xc000] = 0x80;
  expect(corner()).toBe(10);
  gateArray.selectPen(1);
  for (let change = 0; change < 0x3fff; change++) gateArray.setInk(change & 1);
  expect(corner()).toBe(0);
});

it("comes to the same state by whole lines as by drawing them", () => {
  const registers = fc.tuple(
    fc.nat(90),
    fc.nat(70),
    fc.nat(70),
    fc.nat(255),
    fc.nat(40),
    fc.nat(5),
    fc.nat(40),
    fc.nat(40),
  );
  const property = fc.property(registers, fc.nat(60_000), (values, characters) => {
    const [quick, drawn] = [false, true].map((drawing) => {
      const { gateArray, crtc } = wired([...values, 0, 7]);
      gateArray.drawing = drawing;
      crtc.run(characters);
      return [gateArray.state, crtc.state];
    });
    expect(quick).toEqual(drawn);
  });
  fc.assert(property, { seed: 40010, numRuns: 200, examples: [[[63, 40, 46, 0x8e, 38, 0, 25, 30], 50_000]] });
});
