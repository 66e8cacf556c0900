/** Reading rows is half of a dense page's time, and no row depends on another, so a second thread takes some. */
import type { Grey } from "../page.ts";
import type { Spacing } from "./cell-edges.ts";
import type { StripRow } from "./cells.ts";
import type { Recogniser } from "./recogniser.ts";

export interface RowToRead {
  picture: Grey;
  spacing: Spacing;
}

/** `readBatch` on another thread. */
export type Helper = (batch: readonly RowToRead[]) => Promise<StripRow[]>;

/** Few enough that neither thread waits long for the other at the end. */
const ROWS_IN_BATCH = 2;
/** The helper has several at a time, since this thread hears from it only between its own. */
export const BATCHES_LENT = 4;

export function readBatch(recogniser: Recogniser, batch: readonly RowToRead[]): StripRow[] {
  return batch.map(({ picture, spacing }) => recogniser.readRow(picture, spacing));
}

/** The result is the same whether the helper comes early, late or never, or fails. */
export class SharedReading {
  private readonly recogniser: Recogniser;
  private readonly mayBeHelped: boolean;
  private helper?: Helper;
  private waiting: RowToRead[] = [];
  private readonly lent = new Set<Promise<void>>();
  private readonly done = new Map<RowToRead, StripRow>();

  constructor(recogniser: Recogniser, starting?: Promise<Helper | undefined>) {
    this.recogniser = recogniser;
    this.mayBeHelped = starting !== undefined;
    void starting?.then((helper) => {
      this.helper = helper;
    });
  }

  /** Sets the helper to rows that will probably be wanted, in place of any others. */
  offer(rows: readonly RowToRead[]): Promise<void> {
    this.waiting = [...rows];
    return this.lend();
  }

  /** Of the rows on offer, those that are wanted. */
  async read(rows: readonly RowToRead[], report: (share: number) => void): Promise<StripRow[]> {
    const wanted = new Set(rows);
    this.waiting = this.waiting.filter((row) => wanted.has(row));
    while (this.waiting.length > 0) {
      report(1 - this.waiting.length / rows.length);
      const batch = this.waiting.splice(0, ROWS_IN_BATCH);
      await this.lend();
      this.keep(batch, readBatch(this.recogniser, batch));
    }
    await Promise.all(this.lent);
    return rows.map((row) => this.done.get(row) ?? this.recogniser.readRow(row.picture, row.spacing));
  }

  private async lend(): Promise<void> {
    // biome-ignore lint/style/noRestrictedGlobals: it only lets the helper be heard, and changes no result
    if (this.mayBeHelped) await new Promise((resolve) => setTimeout(resolve));
    while (this.helper && this.lent.size < BATCHES_LENT && this.waiting.length > 0) {
      const batch = this.waiting.splice(0, ROWS_IN_BATCH);
      const loan: Promise<void> = this.helper(batch.map(({ picture, spacing }) => ({ picture, spacing })))
        .then(
          (read) => this.keep(batch, read),
          () => {
            this.helper = undefined;
          },
        )
        .finally(() => this.lent.delete(loan));
      this.lent.add(loan);
    }
  }

  private keep(batch: readonly RowToRead[], read: readonly StripRow[]): void {
    for (const [at, row] of batch.entries()) this.done.set(row, read[at]);
  }
}
