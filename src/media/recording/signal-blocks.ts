/** Tape images that hold a signal and not its bytes. This much is cheap to load; `pulse-tapes.ts` does the work. */

import { TypeinError } from "../../errors.ts";
import { type CassetteBlock, hasCassetteSignature, readCassette } from "../atari/cassette.ts";
import type { TapeBlock } from "../tape/blocks.ts";
import { CSW_BLOCK, isCsw } from "../tape/csw.ts";
import { isPzx } from "../tape/pzx.ts";
import { isTzx, isZx81Data, readTzx } from "../tape/tzx-reader.ts";

/** Fewer edges than this are a lead-in, or a trick against copying, and no data. */
const LEAST_PULSES = 64;

/** How much of a signal a block spells out; `undefined` for one that ends a stretch of signal. */
function pulsesIn(block: TapeBlock | CassetteBlock): number | undefined {
  if (block.kind === "signal") return block.lengths.length;
  if (block.kind === "pulses") return block.pulses.length;
  if (block.kind === "direct") return LEAST_PULSES;
  if (block.kind === "other") return block.id === CSW_BLOCK ? LEAST_PULSES : undefined;
  if (block.kind === "generalized") return isZx81Data(block) ? undefined : block.symbolCount + block.pilot.length;
  return block.kind === "tone" ? 1 : block.kind === "pause" || block.kind === "level" ? 0 : undefined;
}

/** The starts and ends of the stretches of blocks whose signal may hold data. */
export function signalRuns(blocks: readonly (TapeBlock | CassetteBlock)[]): [number, number][] {
  const runs: [number, number][] = [];
  let [start, end, total] = [0, 0, 0];
  for (let index = 0; index <= blocks.length; index++) {
    const pulses = blocks[index] && pulsesIn(blocks[index]);
    if (pulses !== undefined) {
      total += pulses;
      end = index + 1;
      continue;
    }
    // Pure data keeps its own lead-in.
    while (blocks[index]?.kind === "pureData" && end > start && ["tone", "pulses"].includes(blocks[end - 1].kind)) {
      total -= pulsesIn(blocks[--end]) ?? 0;
    }
    if (total >= LEAST_PULSES) runs.push([start, end]);
    [start, total] = [index + 1, 0];
  }
  return runs;
}

export function holdsSignal(bytes: Uint8Array): boolean {
  if (isPzx(bytes) || isCsw(bytes)) return true;
  try {
    if (isTzx(bytes)) return signalRuns(readTzx(bytes).blocks).length > 0;
    return hasCassetteSignature(bytes) && signalRuns(readCassette(bytes).blocks).length > 0;
  } catch (error) {
    if (error instanceof TypeinError) return false;
    throw error;
  }
}
