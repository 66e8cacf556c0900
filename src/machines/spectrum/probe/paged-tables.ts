/** The hardware panel's tables for what the 128 and the 2068 have over the 48K. */
import { PAGING_OF_128 } from "../../../media/spectrum/snapshot-record.ts";
import type { HardwareRow, HardwareTable } from "../../machine.ts";
import type { Board } from "../board.ts";

const AY = { noisePeriod: 6, mixer: 7, firstVolume: 8, envelopePeriod: 11, envelopeShape: 13, useEnvelope: 0x10 };
/** The AY runs at half the CPU's rate, and takes 16 of its clocks for each unit of a tone's period. */
const CYCLES_PER_PERIOD = 32;

function screenRow({ video: { display } }: Board): HardwareRow {
  const plain = display.bitmap === 0 ? "first screen" : "second screen";
  const coloured = display.attributesByLine ? "hi-colour" : plain;
  const value = display.wideInk === undefined ? coloured : "512 pixels";
  return { label: "Display", value, notable: value !== "first screen" };
}

function rowsOf128(pages: number): HardwareRow[] {
  const bank = pages & PAGING_OF_128.bank;
  return [
    { label: "Port 32765", value: `${pages}${pages & PAGING_OF_128.locked ? ", locked as a 48K" : ""}` },
    { label: "Bank at 49152", value: `${bank}`, notable: bank !== 0 },
  ];
}

function rowsOf2068(pages: number, mode: number): HardwareRow[] {
  return [
    { label: "Port 244", value: `${pages}`, notable: pages !== 0 },
    { label: "Port 255", value: `${mode}`, notable: mode !== 0 },
  ];
}

function soundRows(registers: Uint8Array, cyclesPerSecond: number): HardwareRow[] {
  const wordAt = (register: number): number => registers[register] | (registers[register + 1] << 8);
  const channels = [..."ABC"].map((name, channel) => {
    const volume = registers[AY.firstVolume + channel];
    const sourcesOff = registers[AY.mixer] >> channel;
    const hertz = Math.round(cyclesPerSecond / CYCLES_PER_PERIOD / (wordAt(2 * channel) || 1));
    const sources = [...(sourcesOff & 1 ? [] : [`${hertz} Hz`]), ...(sourcesOff & 8 ? [] : ["noise"])];
    const loudness = volume & AY.useEnvelope ? "envelope" : `volume ${volume}`;
    return { label: `Channel ${name}`, value: `${sources.join(" and ") || "off"}, ${loudness}` };
  });
  return [
    ...channels,
    { label: "Noise", value: `period ${registers[AY.noisePeriod]}` },
    { label: "Envelope", value: `shape ${registers[AY.envelopeShape]}, period ${wordAt(AY.envelopePeriod)}` },
  ];
}

export function pagedTables(board: Board): HardwareTable[] {
  if (!board.pagedHardware) return [];
  const { pages, mode, soundRegisters } = board.pagedHardware;
  return [
    { title: "Paging", rows: [screenRow(board), ...(board.model.editor ? rowsOf128(pages) : rowsOf2068(pages, mode))] },
    { title: "Sound", rows: soundRows(soundRegisters, board.cyclesPerSecond) },
  ];
}
