/** An action that returns true pauses the machine there. */
type Action = () => unknown;

interface Trap {
  name: string | null;
  rom: string | null;
  action: Action;
}

/** The places in the ROMs at which the processor stops, and what is done at each. */
export class Traps {
  onLine: ((line: number) => boolean) | null = null;
  /** While a program is being started, the machine pauses at its first line and tells nobody. */
  starting = false;
  private readonly byAddress = new Map<number, Trap[]>();
  private readonly stops: Uint8Array | ((address: number) => void);
  private readonly romAt: (address: number) => string | null;

  /**
   * `stops` is the table that marks where the processor stops, or a function that makes it stop at an address.
   * `romAt` names the ROM at an address, where several can be paged in.
   */
  constructor(stops: Traps["stops"], romAt: (address: number) => string | null = () => null) {
    this.stops = stops;
    this.romAt = romAt;
  }

  set(address: number, action: Action, rom: string | null = null, name: string | null = null): void {
    this.byAddress.set(address, [{ name, rom, action }, ...(this.byAddress.get(address) ?? [])]);
    if (typeof this.stops === "function") this.stops(address);
    else this.stops[address] = 1;
  }

  /** Sets each action at the place of the same name, if the ROM has one. */
  setEach<Name extends string>(
    rom: string | null,
    places: Partial<Record<Name, number>>,
    actions: Partial<Record<NoInfer<Name>, Action>>,
  ): void {
    for (const name of Object.keys(actions) as Name[]) {
      const [address, action] = [places[name], actions[name]];
      if (address !== undefined && action) this.set(address, action, rom, name);
    }
  }

  nameAt(address: number): string | null {
    return this.trapAt(address)?.name ?? null;
  }

  /** Returns whether to pause. Code in RAM or another ROM can stop at a trap's address, and is left alone. */
  fire(address: number): boolean {
    return this.trapAt(address)?.action() === true;
  }

  /** Returns whether to pause before a program line runs. */
  enterLine(line: number): boolean {
    return this.starting || (this.onLine?.(line) ?? false);
  }

  private trapAt(address: number): Trap | undefined {
    return this.byAddress.get(address)?.find(({ rom }) => rom === this.romAt(address));
  }
}
