import type { TapeBlock } from "../tape/blocks.ts";

/** The ROM's pulses, in ticks. */
const PULSES = { pilot: 2168, zero: 855, one: 1710 };
/** Well inside what its loader accepts. */
const TOLERANCE = 0.08;
/** It listens for a second and 256 waves more. */
const SHORTEST_PILOT = 2500;

const isNear = (ticks: number, usual: number): boolean => Math.abs(ticks - usual) <= TOLERANCE * usual;

/**
 * The bytes that the ROM would load from the block at `start`, and the index of the block that holds them. Tools also
 * write its signal as a turbo block, or as a tone, two pulses and pure data.
 */
export function romBlockAt(blocks: readonly TapeBlock[], start: number): { index: number; data: Uint8Array } | null {
  const [first, sync] = blocks.slice(start, start + 2);
  if (first.kind === "standard") return { index: start, data: first.data };
  const isInParts = first.kind === "tone" && sync?.kind === "pulses" && sync.pulses.length === 2;
  const index = isInParts ? start + 2 : start;
  const block = blocks.at(index);
  if (block?.kind !== (isInParts ? "pureData" : "turbo") || !("zeroPulse" in block)) return null;
  const [pilot, count] =
    first.kind === "turbo" ? [first.pilotPulse, first.pilotCount] : isInParts ? [first.pulse, first.count] : [0, 0];
  const hasPilot = isNear(pilot, PULSES.pilot) && count >= SHORTEST_PILOT;
  const hasBits = isNear(block.zeroPulse, PULSES.zero) && isNear(block.onePulse, PULSES.one) && block.usedBits === 8;
  return hasPilot && hasBits ? { index, data: block.data } : null;
}
