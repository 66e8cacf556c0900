/** Where Turbo-BASIC XL begins a statement and waits for a command, found in its own file. */
import { segmentAt } from "../../media/atari/xex.ts";
import { STATEMENT_START } from "./locations.ts";

export interface InterpreterPlaces {
  statementStart: number;
  promptReturn: number;
}

/** The JSR that follows tells it from the search for the end of a loop. */
const STATEMENT = new RegExp(`${STATEMENT_START.source}.\x20`, "s");
/** LDA #']'; STA PROMPT; JSR to read a line. The JSR leaves the address of its last byte on the stack. */
const PROMPT = /(?<=\xa9\x5d\x85\xc2\x20.)./s;
/** Only there can a trap be set. */
const UNDER_SYSTEM = 0xc000;

function addressOf(file: Uint8Array, pattern: RegExp): number | undefined {
  for (let segment = segmentAt(file, 0); segment; segment = segmentAt(file, segment.end)) {
    const offset = String.fromCharCode(...segment.bytes).search(pattern);
    if (offset >= 0 && segment.address >= UNDER_SYSTEM) return segment.address + offset;
  }
  return undefined;
}

/** There are none in a version that keeps out of the XL's upper memory. */
export function placesIn(interpreter: Uint8Array): InterpreterPlaces | undefined {
  const [statementStart, promptReturn] = [STATEMENT, PROMPT].map((pattern) => addressOf(interpreter, pattern));
  return statementStart && promptReturn ? { statementStart, promptReturn } : undefined;
}
