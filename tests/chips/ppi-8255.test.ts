import { expect, it } from "vitest";
import { PPI_PORT, Ppi8255 } from "../../src/chips/ppi-8255.ts";

it("reads the latch of an output, and the outside at an input", () => {
  const ppi = new Ppi8255();
  ppi.write(PPI_PORT.control, 0x83);
  for (const port of [PPI_PORT.a, PPI_PORT.b, PPI_PORT.c]) ppi.write(port, 0x55);
  expect([PPI_PORT.a, PPI_PORT.b, PPI_PORT.c].map((port) => ppi.read(port, 0xaa))).toEqual([0x55, 0xaa, 0x5a]);
});

it("sets and clears single bits of port C, and clears every latch with a new mode", () => {
  const ppi = new Ppi8255();
  for (const value of [0x82, 0x09, 0x01, 0x00]) ppi.write(PPI_PORT.control, value);
  expect(ppi.read(PPI_PORT.c, 0)).toBe(0x10);
  ppi.write(PPI_PORT.control, 0x82);
  expect(ppi.read(PPI_PORT.c, 0)).toBe(0);
});
