/** `tsx scripts/repair/score-scans.ts FOLDER [--show]` repairs each X.scan.txt there, and compares it with X.true.txt. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Figures, scoreScan } from "./score-scan.ts";

const [folder, show] = process.argv.slice(2);
const groups = new Map<string, Figures>();
for (const name of readdirSync(folder).filter((file) => file.endsWith(".scan.txt"))) {
  const [scan, truth] = [name, name.replace(".scan.", ".true.")].map((file) =>
    readFileSync(join(folder, file), "utf8"),
  );
  const machine = name.split("-")[0];
  const { figures, failures } = await scoreScan(scan, truth, machine);
  if (show && failures.length > 0) console.log(`## ${name}\n${failures.join("\n")}`);
  for (const group of ["all", machine, name.includes(".partial.") ? "partial" : "whole"]) {
    const sum = groups.get(group) ?? { damaged: 0, restored: 0, sound: 0, broken: 0 };
    for (const key of Object.keys(sum) as (keyof Figures)[]) sum[key] += figures[key];
    groups.set(group, sum);
  }
}
console.table(Object.fromEntries(groups));
