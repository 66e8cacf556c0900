import atari from "../usage/atari.json" with { type: "json" };
import cpc from "../usage/cpc.json" with { type: "json" };
import spectrum from "../usage/spectrum.json" with { type: "json" };
import zx81 from "../usage/zx81.json" with { type: "json" };
import { Tally } from "./tally.ts";

/** For each context, its outcomes as `OUTCOME=COUNT`, between bars. The outcome "" is all that were too rare to keep. */
type UsageTable = Readonly<Record<string, string>>;

/** `scripts/repair/count-usage.ts` writes these. A family with none is judged by its listing alone. */
const TABLES: Readonly<Record<string, UsageTable>> = { atari, cpc, spectrum, zx81 };
const UNSEEN_WEIGHT = 4;

/** What programs for one family of machines usually say. */
export class CommonUsage {
  private readonly table: UsageTable;
  private readonly tallies = new Map<string, Tally>();

  constructor(family: string) {
    this.table = TABLES[family] ?? {};
  }

  /** `prior` is the chance in a wider context. */
  chance(context: string, outcome: string, prior: number): number {
    const tally = this.tallyOf(context);
    return (tally.count(outcome) + prior * (tally.count("") + UNSEEN_WEIGHT)) / (tally.total + UNSEEN_WEIGHT);
  }

  private tallyOf(context: string): Tally {
    let tally = this.tallies.get(context);
    if (tally) return tally;
    tally = new Tally();
    for (const entry of this.table[context]?.split("|") ?? []) {
      const split = entry.lastIndexOf("=");
      tally.add(entry.slice(0, split), Number(entry.slice(split + 1)));
    }
    this.tallies.set(context, tally);
    return tally;
  }
}
