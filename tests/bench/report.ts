/** Prints the benchmark's figures as Markdown, and keeps count of its targets. */

const missed: string[] = [];
const skipped: string[] = [];
let metCount = 0;

export function printHeading(title: string): void {
  console.log(`\n## ${title}\n`);
}

/** Returns the function that prints a row, so that each appears as soon as it is measured. */
export function startTable(...headings: string[]): (...cells: string[]) => void {
  const widths = headings.map((heading, column) => Math.max(heading.length, column < 2 ? 10 : 0));
  const printRow = (...cells: string[]): void =>
    console.log(`| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`);
  printRow(...headings);
  printRow(...widths.map((width) => "-".repeat(width)));
  return printRow;
}

export function printTarget(target: string, figure: string, isMet: boolean): void {
  console.log(`- ${isMet ? "met" : "MISSED"}: ${target} (${figure})`);
  if (isMet) metCount++;
  else missed.push(target);
}

export function printSkip(what: string, reason: string): void {
  console.log(`\n*** SKIPPED ${what}: ${reason} ***\n`);
  skipped.push(what);
}

export function printSummary(): void {
  printHeading(`Targets: ${metCount} met, ${missed.length} missed`);
  for (const target of missed) console.log(`- MISSED: ${target}`);
  for (const what of skipped) console.log(`- SKIPPED: ${what}`);
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}
