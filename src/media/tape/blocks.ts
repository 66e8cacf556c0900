/** A tape as the blocks of TZX 1.20, which the CPC's CDT shares. All of it is plain data. */

/** Pulse lengths are in ticks of this clock, whatever the machine. */
export const TICKS_PER_SECOND = 3_500_000;

/** What the level does as a symbol starts, in the order of TZX's codes. Its later pulses each start with an edge. */
export const SYMBOL_STARTS = ["edge", "same", "low", "high"] as const;

export interface TapeSymbol {
  start: (typeof SYMBOL_STARTS)[number];
  pulses: readonly number[];
}

/** Bytes sent high bit first, as two equal pulses a bit. */
export interface PulsedData {
  zeroPulse: number;
  onePulse: number;
  /** In the last byte. */
  usedBits: number;
  pauseMs: number;
  data: Uint8Array;
}

interface TurboBlock extends PulsedData {
  kind: "turbo";
  pilotPulse: number;
  pilotCount: number;
  firstSyncPulse: number;
  secondSyncPulse: number;
}

export interface GeneralizedBlock {
  kind: "generalized";
  pauseMs: number;
  pilotSymbols: readonly TapeSymbol[];
  pilot: readonly { symbol: number; count: number }[];
  dataSymbols: readonly TapeSymbol[];
  symbolCount: number;
  data: Uint8Array;
}

export type TapeBlock =
  /** With the timing of the Spectrum's ROM. */
  | { kind: "standard"; pauseMs: number; data: Uint8Array }
  | TurboBlock
  | { kind: "tone"; pulse: number; count: number }
  | { kind: "pulses"; pulses: readonly number[] }
  | ({ kind: "pureData" } & PulsedData)
  /** One bit a sample. */
  | { kind: "direct"; ticksPerSample: number; usedBits: number; pauseMs: number; data: Uint8Array }
  | GeneralizedBlock
  | { kind: "pause"; pauseMs: number }
  | { kind: "stop" }
  | { kind: "stopOn48K" }
  | { kind: "level"; high: boolean }
  | { kind: "groupStart"; name: string }
  | { kind: "groupEnd" }
  | { kind: "loopStart"; count: number }
  | { kind: "loopEnd" }
  /** Distances are in blocks, from this one. */
  | { kind: "jump"; distance: number }
  | { kind: "call"; distances: readonly number[] }
  | { kind: "return" }
  /** A menu. With nobody to ask, the tape goes on at its first choice. */
  | { kind: "select"; choices: readonly { distance: number; text: string }[] }
  | { kind: "text"; text: string }
  /** Field 0 is the title, 1 the publisher, 2 the author, 3 the year and 255 a comment. */
  | { kind: "archiveInfo"; fields: readonly { id: number; text: string }[] }
  /** Kept whole, length fields included, and silent when played. */
  | { kind: "other"; id: number; body: Uint8Array };

export const BLOCK_IDS = {
  standard: 0x10,
  turbo: 0x11,
  tone: 0x12,
  pulses: 0x13,
  pureData: 0x14,
  direct: 0x15,
  generalized: 0x19,
  pause: 0x20,
  stop: 0x20,
  groupStart: 0x21,
  groupEnd: 0x22,
  jump: 0x23,
  loopStart: 0x24,
  loopEnd: 0x25,
  call: 0x26,
  return: 0x27,
  select: 0x28,
  stopOn48K: 0x2a,
  level: 0x2b,
  text: 0x30,
  archiveInfo: 0x32,
} as const;

export const TZX_SIGNATURE = "ZXTape!\x1a";

export function bitsPerSymbol(alphabetSize: number): number {
  return alphabetSize > 1 ? Math.ceil(Math.log2(alphabetSize)) : 0;
}
