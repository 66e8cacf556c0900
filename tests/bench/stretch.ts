/** Totals at one moment of an emulator's run, or what passed between two such moments. */
export interface Stretch {
  cpuSeconds: number;
  emulatedSeconds: number;
  /** As the BASIC program counts them. */
  rounds: number;
}

/** Whatever came before the first reading, such as start-up and loading, drops out. */
export function between(first: Stretch, last: Stretch): Stretch {
  return {
    cpuSeconds: last.cpuSeconds - first.cpuSeconds,
    emulatedSeconds: last.emulatedSeconds - first.emulatedSeconds,
    rounds: (last.rounds - first.rounds) & 0xffff,
  };
}
