import { dequal } from "dequal";

/** One record as a tab last read it, as that tab has it now, and as it is stored. Each is absent where it is deleted. */
export interface Versions<Item> {
  base?: Item;
  mine?: Item;
  theirs?: Item;
}

export interface Merged<Item> {
  item?: Item;
  /** "both": `theirs` must be kept beside `item`. "kept": a deletion has given way to a change. */
  conflict?: "both" | "kept";
}

/** Takes each field from the side that changed it. Where both changed one, nothing is merged and both are kept. */
export function merge<Item extends object>({ base, mine, theirs }: Versions<Item>): Merged<Item> {
  if (dequal(theirs, base) || dequal(theirs, mine)) return { item: mine };
  if (dequal(mine, base)) return { item: theirs };
  if (!mine || !theirs) return { item: mine ?? theirs, conflict: "kept" };
  const fields = Object.keys({ ...base, ...mine }) as (keyof Item)[];
  const changed = fields.filter((field) => !dequal(mine[field], base?.[field]));
  const isContested = (field: keyof Item): boolean =>
    field !== "changedAt" && !dequal(theirs[field], base?.[field]) && !dequal(theirs[field], mine[field]);
  if (changed.some(isContested)) return { item: mine, conflict: "both" };
  return { item: { ...theirs, ...Object.fromEntries(changed.map((field) => [field, mine[field]])) } };
}
