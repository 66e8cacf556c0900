import type { TapeBlock } from "../../../src/media/tape/blocks.ts";

const bits = { zeroPulse: 30, onePulse: 60, usedBits: 3, pauseMs: 0, data: Uint8Array.of(0xa0) };

export const EVERY_KIND: TapeBlock[] = [
  { kind: "archiveInfo", fields: [{ id: 0, text: "Title" }] },
  { kind: "groupStart", name: "Group" },
  { kind: "turbo", pilotPulse: 100, pilotCount: 2, firstSyncPulse: 10, secondSyncPulse: 20, ...bits },
  { kind: "loopStart", count: 3 },
  { kind: "tone", pulse: 50, count: 2 },
  { kind: "loopEnd" },
  { kind: "pulses", pulses: [70, 80] },
  { kind: "pureData", ...bits },
  { kind: "groupEnd" },
  { kind: "direct", ticksPerSample: 79, usedBits: 4, pauseMs: 0, data: Uint8Array.of(0xd0) },
  {
    kind: "generalized",
    pauseMs: 2,
    pilotSymbols: [{ start: "edge", pulses: [90] }],
    pilot: [{ symbol: 0, count: 2 }],
    dataSymbols: [
      { start: "low", pulses: [11] },
      { start: "high", pulses: [12, 13] },
      { start: "same", pulses: [14] },
    ],
    symbolCount: 3,
    data: Uint8Array.of(0b01_10_00_00),
  },
  { kind: "text", text: "Text" },
  { kind: "level", high: true },
  { kind: "jump", distance: 1 },
  { kind: "pause", pauseMs: 5 },
  { kind: "stop" },
  { kind: "stopOn48K" },
  { kind: "other", id: 0x33, body: Uint8Array.of(1, 0, 1, 0) },
  { kind: "standard", pauseMs: 1000, data: Uint8Array.of(0xff, 1, 0xfe) },
];
