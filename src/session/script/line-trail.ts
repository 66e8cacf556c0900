/** The lines that ran while a script was pressing keys, which the `wait line` steps after that must not miss. */
export class LineTrail {
  private readonly visits = new Map<number, { first: number; last: number }>();
  private count = 0;

  add(line: number): void {
    this.count++;
    this.visits.set(line, { first: this.visits.get(line)?.first ?? this.count, last: this.count });
  }

  /** Whether the line ran. Only the other lines that ran after it are kept, for the next wait. */
  take(line: number): boolean {
    const reached = this.visits.get(line)?.first ?? Number.POSITIVE_INFINITY;
    for (const [other, { last }] of this.visits) if (last < reached) this.visits.delete(other);
    return this.visits.delete(line);
  }

  clear(): void {
    this.visits.clear();
  }
}
