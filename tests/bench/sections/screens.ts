import { existsSync } from "node:fs";
import { openSource } from "../../../src/intake/open-source.ts";
import { loadReaderAsset } from "../../../src/node/reader-assets.ts";
import type { Dialect } from "../../../tokenizers/dialect.ts";
import { corpusScreenfuls, listScreen, SCREENS, type ScreenMachine, worn } from "../../support/list-screens.ts";
import { findProgram, sharedPath } from "../../support/requirements.ts";
import { printHeading, printSkip, printTarget, startTable } from "../report.ts";

const SCREENS_A_MACHINE = 14;
const LEAST_EXACT = 0.99;

/** What the machine stores for a line. */
function storedForm(dialect: Dialect, line: string): string | undefined {
  const { program } = dialect.tokenize([line], { notation: "typein" });
  return program && dialect.list(program).lines.at(-1);
}

async function measure(machine: ScreenMachine) {
  const counts = { screens: 0, named: 0, lines: 0, exact: 0, doubted: 0 };
  for await (const { file, lines } of corpusScreenfuls(machine)) {
    const picture = worn(await listScreen(machine, lines), 100 + counts.screens);
    const options = { file, exhibits: [], reader: { loadAsset: loadReaderAsset } };
    const source = await openSource(picture, options).catch(() => undefined);
    const read = source?.reading.lines ?? [];
    const stored = new Set(read.map(({ text }) => storedForm(source.machine.dialect, text)));
    const missed = lines.filter((line) => !source || !stored.has(storedForm(source.machine.dialect, line) ?? line));
    counts.named += Number(source?.machine.family === SCREENS[machine].corpus.split("/")[0]);
    counts.lines += lines.length;
    counts.exact += lines.length - missed.length;
    counts.doubted += read.filter(({ doubts }) => doubts.length > 0).length;
    if (++counts.screens === SCREENS_A_MACHINE) break;
  }
  return counts;
}

export async function screens(): Promise<void> {
  printHeading("Each machine's LIST, blurred, skewed and saved as JPEG");
  if (!existsSync(sharedPath("corpus")) || !findProgram("convert")) {
    printSkip("the screens", "they need the corpus (set TYPEIN_TEST_DATA) and ImageMagick");
    return;
  }
  const printRow = startTable("Machine", "Screens", "Machine named", "Lines", "Exact", "With a doubt");
  const shares = new Map<string, number>();
  for (const machine of Object.keys(SCREENS) as ScreenMachine[]) {
    const counts = await measure(machine);
    printRow(machine, ...Object.values(counts).map(String));
    shares.set(machine, counts.exact / counts.lines);
  }
  console.log();
  for (const [machine, share] of shares) {
    printTarget(`${machine}: 99% of pictured lines exact`, `${(100 * share).toFixed(1)}%`, share >= LEAST_EXACT);
  }
}
