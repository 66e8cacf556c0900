import { bitsPerSymbol, type PulsedData, type TapeBlock, type TapeSymbol, TICKS_PER_SECOND } from "./blocks.ts";

/** The one shape to which every block's signal reduces: `count` symbols, chosen by `data` if there are several. */
export interface SymbolRun {
  alphabet: readonly TapeSymbol[];
  count: number;
  data?: Uint8Array;
}

const TICKS_PER_MS = TICKS_PER_SECOND / 1000;
const ROM_TIMING = { pilotPulse: 2168, firstSyncPulse: 667, secondSyncPulse: 735, zeroPulse: 855, onePulse: 1710 };
const HEADER_PILOT_COUNT = 8063;
const DATA_PILOT_COUNT = 3223;

export function runsOf(block: TapeBlock): SymbolRun[] {
  switch (block.kind) {
    case "standard": {
      const pilotCount = block.data[0] < 0x80 ? HEADER_PILOT_COUNT : DATA_PILOT_COUNT;
      return runsOf({ ...block, ...ROM_TIMING, kind: "turbo", pilotCount, usedBits: 8 });
    }
    case "turbo":
      return [
        repeated([block.pilotPulse], block.pilotCount),
        repeated([block.firstSyncPulse, block.secondSyncPulse]),
        ...dataRuns(block),
      ];
    case "tone":
      return [repeated([block.pulse], block.count)];
    case "pulses":
      return [repeated(block.pulses)];
    case "pureData":
      return dataRuns(block);
    case "direct": {
      const alphabet = (["low", "high"] as const).map((start) => ({ start, pulses: [block.ticksPerSample] }));
      return [{ alphabet, count: bitCount(block), data: block.data }, ...pauseRuns(block.pauseMs)];
    }
    case "generalized":
      return [
        ...block.pilot.map(({ symbol, count }) => ({ alphabet: block.pilotSymbols.slice(symbol, symbol + 1), count })),
        { alphabet: block.dataSymbols, count: block.symbolCount, data: block.data },
        ...pauseRuns(block.pauseMs),
      ];
    case "pause":
      return pauseRuns(block.pauseMs);
    case "level":
      return [repeated([0], 1, block.high ? "high" : "low")];
    default:
      return [];
  }
}

/** `undefined` where the data names a symbol that the alphabet lacks. */
export function symbolAt({ alphabet, data }: SymbolRun, index: number): TapeSymbol | undefined {
  if (!data) return alphabet[0];
  const width = bitsPerSymbol(alphabet.length);
  let code = 0;
  for (let bit = index * width; bit < (index + 1) * width; bit++) {
    code = (code << 1) | ((data[bit >>> 3] >> (7 - (bit & 7))) & 1);
  }
  return alphabet[code];
}

function repeated(pulses: readonly number[], count = 1, start: TapeSymbol["start"] = "edge"): SymbolRun {
  return { alphabet: [{ start, pulses }], count };
}

function dataRuns(block: PulsedData): SymbolRun[] {
  const alphabet = [block.zeroPulse, block.onePulse].map(
    (pulse): TapeSymbol => ({ start: "edge", pulses: [pulse, pulse] }),
  );
  return [{ alphabet, count: bitCount(block), data: block.data }, ...pauseRuns(block.pauseMs)];
}

function bitCount({ data, usedBits }: { data: Uint8Array; usedBits: number }): number {
  return data.length === 0 ? 0 : 8 * (data.length - 1) + Math.min(8, usedBits);
}

/** A pause ends the last pulse with an edge, and falls low a millisecond later. */
function pauseRuns(pauseMs: number): SymbolRun[] {
  return pauseMs > 0 ? [repeated([TICKS_PER_MS]), repeated([(pauseMs - 1) * TICKS_PER_MS], 1, "low")] : [];
}
