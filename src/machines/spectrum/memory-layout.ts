/**
 * Where a paged model keeps its memory. The first 64K are what BASIC sees, just as on the 48K, so that the probes read
 * every model alike; whatever else can be paged in lies after them.
 */
import { BANKS_IN_ORDER, PAGE_SIZE } from "../../media/spectrum/snapshot-record.ts";

/** The 2068 pages by eighths of the address space. */
export const CHUNK_BITS = 13;
export const CHUNK_SIZE = 1 << CHUNK_BITS;
export const CHUNKS = 8;

export const placeOfBank = (bank: number): number => (1 + BANKS_IN_ORDER.indexOf(bank)) * PAGE_SIZE;
export const SECOND_ROM = (1 + BANKS_IN_ORDER.length) * PAGE_SIZE;
/** A chunk of FF, which is what an empty socket reads. */
export const NOTHING = SECOND_ROM + PAGE_SIZE;
export const PAGED_MEMORY_SIZE = NOTHING + CHUNK_SIZE;
