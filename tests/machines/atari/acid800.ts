/**
 * Boots Avery Lee's Acid800 on the 800XL and reads what it prints. To run some of its tests by number or by name:
 * `npx tsx tests/machines/atari/acid800.ts 11 POKEY`.
 */
import { CONSOLE_KEY } from "../../../src/chips/gtia/gtia.ts";
import { REGISTER } from "../../../src/cpu/6502/layout.ts";
import type { Firmware } from "../../../src/firmware/firmware.ts";
import { Board } from "../../../src/machines/atari/board.ts";
import { atari800xl } from "../../../src/machines/atari/definition.ts";
import { Peripherals } from "../../../src/machines/atari/devices/peripherals.ts";
import { ATARI_800XL } from "../../../src/machines/atari/models.ts";
import { readableText } from "../../../src/machines/atari/probe/readable-text.ts";
import type { Video } from "../../../src/machines/definition.ts";
import { firmwareFor } from "../../support/machines.ts";
import { sharedBytes, sharedText } from "../../support/requirements.ts";

/** In the editor's table of routines, the address less one of the routine that prints a character. */
const EDITOR_PUT = 0xe406;
const END_OF_LINE = 0x9b;
/** The suite keeps here which of the disk's files it loads next. Five come before the first test. */
const NEXT_FILE = 0x1a00;
const FILES_BEFORE = 5;
const SECONDS_PER_TEST = 60;

export interface AcidResult {
  name: string;
  outcome: "pass" | "fail" | "skip" | "hang";
  detail: string;
}

/** In the disk's order, in which they are numbered from 1. */
export const acidNames = () =>
  [...sharedText("suites", "acid800.released.tsv").matchAll(/^\w+\t(.*)\t/gm)].map(([, name]) => name);

function resultOf(name: string, printed: string): AcidResult {
  const [, word, detail = printed] = /(Pass|FAIL\.|Skipped)\n(.*)/s.exec(printed) ?? [];
  const outcome = ({ Pass: "pass", "FAIL.": "fail", Skipped: "skip" } as const)[word] ?? "hang";
  return {
    name,
    outcome,
    detail: detail
      .replace(/Loading test.*|All tests.*/s, "")
      .replace(/\s+/g, " ")
      .trim(),
  };
}

/** Stops after a test that hangs. */
export function* runAcid800(numbers: number[], video: Video = "ntsc", drawing = false): Generator<AcidResult> {
  const board = new Board(ATARI_800XL, firmwareFor(atari800xl) as Firmware, { video, ramKb: 64 });
  const { memory, cpu, gtia } = board;
  new Peripherals(board).drive.insert(sharedBytes("suites", "acid800.atr"));
  board.drawing = drawing;
  let printed = "";
  board.traps.set(memory.peekWord(EDITOR_PUT) + 1, () => {
    const code = cpu.registers[REGISTER.a];
    printed += code === END_OF_LINE ? "\n" : readableText([code]);
    return /(Press key|Loading test|All tests)$/.test(printed.slice(-12));
  });
  const runToHeading = () => {
    printed = "";
    const limit = board.cycles + SECONDS_PER_TEST * board.cyclesPerSecond;
    while (board.run()) if (board.cycles > limit) return false;
    return true;
  };
  const names = acidNames();
  const comesNext = (number = names.length + 1) => memory.poke(NEXT_FILE, number + FILES_BEFORE);

  gtia.setConsoleKeys(CONSOLE_KEY.option);
  runToHeading();
  gtia.setConsoleKeys(0);
  comesNext(numbers[0]);
  while (!printed.endsWith("Loading test")) if (!runToHeading()) throw new Error(`Acid800 did not start: ${printed}`);
  for (const [index, number] of numbers.entries()) {
    comesNext(numbers[index + 1]);
    const ended = runToHeading();
    yield resultOf(names[number - 1], printed);
    if (!ended) return;
  }
}

if (process.argv[1] === import.meta.filename) {
  const wanted = process.argv.slice(2).filter((word) => word !== "--pal");
  const names = acidNames();
  const isWanted = (name: string, number: number) =>
    wanted.length === 0 || wanted.some((word) => (/^\d+$/.test(word) ? +word === number : name.includes(word)));
  const numbers = names.flatMap((name, index) => (isWanted(name, index + 1) ? [index + 1] : []));
  for (const { name, outcome, detail } of runAcid800(numbers, process.argv.includes("--pal") ? "pal" : "ntsc")) {
    console.log([names.indexOf(name) + 1, outcome, name, detail].join("\t"));
  }
}
