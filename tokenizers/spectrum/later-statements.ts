/** What the 128's BASIC and the 2068's add to the 48K's statements, or read differently. */
import { repeated } from "../common/rules.ts";
import { accept, acceptKeyword, expect, refuseNext } from "../sinclair/expectations.ts";
import { numberPair, numeric } from "../sinclair/expressions.ts";
import type { Scanner, StatementRule } from "../sinclair/scanner.ts";
import { lineTarget, nothing, sameRule, stringValue } from "../sinclair/statements.ts";
import { readUnchecked } from "../sinclair/unchecked.ts";
import { commaSeparated, SPECTRUM_STATEMENTS, TAPE_COMMANDS, tape } from "./statements.ts";

/** Three for the sound chip, and the rest for MIDI. */
const PLAY_CHANNELS = 8;

function acceptRamDisk(scanner: Scanner): boolean {
  if (scanner.next !== "!") return false;
  scanner.take("punctuation").name = "!";
  return true;
}

function onRamDisk(rule: StatementRule): StatementRule {
  return (scanner) => {
    if (!acceptRamDisk(scanner)) refuseNext(scanner, '"!", for the RAM disk,');
    rule(scanner);
  };
}

function tapeOrRamDisk(command: string): [string, StatementRule] {
  const rule = (scanner: Scanner): void => {
    acceptRamDisk(scanner);
    tape(command)(scanner);
  };
  return [command, rule];
}

function play(scanner: Scanner): void {
  stringValue(scanner);
  for (let channels = 1; accept(scanner, ","); channels++) {
    if (channels === PLAY_CHANNELS) scanner.refuse(`PLAY takes at most ${PLAY_CHANNELS} strings`);
    stringValue(scanner);
  }
}

function baudRate(scanner: Scanner): void {
  stringValue(scanner);
  expect(scanner, ";");
  numeric(scanner);
}

export const STATEMENTS_OF_128: ReadonlyMap<string, StatementRule> = new Map([
  ...SPECTRUM_STATEMENTS,
  ...TAPE_COMMANDS.map(tapeOrRamDisk),
  ["CAT", onRamDisk(nothing)],
  ["ERASE", onRamDisk(stringValue)],
  ["FORMAT", baudRate],
  ["PLAY", play],
  ["SPECTRUM", nothing],
]);

function onError(scanner: Scanner): void {
  if (acceptKeyword(scanner, "GO TO")) lineTarget(scanner);
  else if (!acceptKeyword(scanner, "CONTINUE") && !acceptKeyword(scanner, "RESET")) {
    refuseNext(scanner, "GO TO, CONTINUE or RESET");
  }
}

/** Either end of the range may be left out. */
function deletion(scanner: Scanner): void {
  if (scanner.next !== ",") numeric(scanner);
  expect(scanner, ",");
  if (!scanner.atStatementEnd()) numeric(scanner);
}

function reset(scanner: Scanner): void {
  if (accept(scanner, "#")) numeric(scanner);
  else accept(scanner, "*");
}

/** The ROM leaves all that follows the comma to a device's own firmware, and so hides no numbers there. */
function forDevice(scanner: Scanner): void {
  expect(scanner, ",");
  const { hidesNumbers } = scanner;
  scanner.hidesNumbers = false;
  readUnchecked(scanner, "statement");
  scanner.hidesNumbers = hidesNumbers;
}

function deviceCommand(scanner: Scanner): void {
  stringValue(scanner);
  forDevice(scanner);
}

function tapeOrDevice(command: string): [string, StatementRule] {
  return [command, (scanner) => (accept(scanner, "*") ? deviceCommand : tape(command))(scanner)];
}

function open(scanner: Scanner): void {
  commaSeparated(numeric, stringValue)(scanner);
  if (scanner.next === ",") forDevice(scanner);
}

export const STATEMENTS_OF_2068: ReadonlyMap<string, StatementRule> = new Map([
  ...SPECTRUM_STATEMENTS,
  ...TAPE_COMMANDS.map(tapeOrDevice),
  ...sameRule("CAT,ERASE,FORMAT,MOVE", deviceCommand),
  ["OPEN #", open],
  ["ON ERR", onError],
  ["SOUND", repeated((scanner) => accept(scanner, ";"), numberPair)],
  ["DELETE", deletion],
  ["RESET", reset],
]);
