/** How often each outcome has been met. Weights may be taken away again. */
export class Tally {
  total = 0;
  readonly counts = new Map<string, number>();

  add(outcome: string, weight: number): void {
    this.total += weight;
    const count = this.count(outcome) + weight;
    if (count === 0) this.counts.delete(outcome);
    else this.counts.set(outcome, count);
  }

  count(outcome: string): number {
    return this.counts.get(outcome) ?? 0;
  }

  /** The outcome's probability, given a `prior` one that is worth `strength` observations. */
  chance(outcome: string, prior: number, strength: number): number {
    return (this.count(outcome) + prior * strength) / (this.total + strength);
  }
}

/** A tally for each context. */
export class Tallies {
  readonly contexts = new Map<string, Tally>();

  of(context: string): Tally {
    let tally = this.contexts.get(context);
    if (!tally) {
      tally = new Tally();
      this.contexts.set(context, tally);
    }
    return tally;
  }
}
