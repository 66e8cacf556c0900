/** The addresses that listings PEEK, POKE and CALL. */
import { hexOf } from "../../../tokenizers/bytes.ts";
import type { KnownAddress } from "../definition.ts";
import { CPC_464, CPC_6128, type Model, type SystemVariables } from "./models.ts";

type Entry = readonly [address: number, name: string, meaning: string];

const COMMON: readonly Entry[] = [
  [0x0170, "Program", "the first byte of the BASIC program"],
  [0xbb00, "KM INITIALISE", "resets the keyboard, with its key definitions"],
  [0xbb03, "KM RESET", "empties the keyboard buffer"],
  [0xbb06, "KM WAIT CHAR", "waits for a character"],
  [0xbb09, "KM READ CHAR", "takes a character if one is waiting"],
  [0xbb18, "KM WAIT KEY", "waits for a key"],
  [0xbb1b, "KM READ KEY", "takes a key if one is waiting"],
  [0xbb1e, "KM TEST KEY", "tests whether a key is down"],
  [0xbb24, "KM GET JOYSTICK", "reads the joysticks"],
  [0xbb45, "KM ARM BREAK", "lets ESC interrupt"],
  [0xbb48, "KM DISARM BREAK", "stops ESC from interrupting"],
  [0xbb4e, "TXT INITIALISE", "resets the windows, pens and characters"],
  [0xbb54, "TXT VDU ENABLE", "lets text be printed"],
  [0xbb57, "TXT VDU DISABLE", "stops text from being printed"],
  [0xbb5a, "TXT OUTPUT", "prints a character or obeys a control code"],
  [0xbb5d, "TXT WR CHAR", "prints a character, even a control code"],
  [0xbb60, "TXT RD CHAR", "reads the character under the cursor"],
  [0xbb6c, "TXT CLEAR WINDOW", "clears the text window"],
  [0xbb75, "TXT SET CURSOR", "moves the cursor"],
  [0xbb81, "TXT CUR ON", "shows the cursor"],
  [0xbb84, "TXT CUR OFF", "hides the cursor"],
  [0xbb8a, "TXT PLACE CURSOR", "draws a cursor"],
  [0xbb8d, "TXT REMOVE CURSOR", "rubs out a cursor"],
  [0xbb90, "TXT SET PEN", "sets the pen; from BASIC, to the number of parameters"],
  [0xbb96, "TXT SET PAPER", "sets the paper; from BASIC, to the number of parameters"],
  [0xbb9c, "TXT INVERSE", "swaps the pen and the paper"],
  [0xbbba, "GRA INITIALISE", "resets the graphics origin, window and pens"],
  [0xbbdb, "GRA CLEAR WINDOW", "clears the graphics window"],
  [0xbbde, "GRA SET PEN", "sets the graphics pen; from BASIC, to the number of parameters"],
  [0xbbe4, "GRA SET PAPER", "sets the graphics paper; from BASIC, to the number of parameters"],
  [0xbbea, "GRA PLOT ABSOLUTE", "plots a point"],
  [0xbbf6, "GRA LINE ABSOLUTE", "draws a line"],
  [0xbbff, "SCR INITIALISE", "resets the mode, the inks and the screen"],
  [0xbc02, "SCR RESET", "resets the inks"],
  [0xbc05, "SCR SET OFFSET", "scrolls the screen by hardware"],
  [0xbc08, "SCR SET BASE", "moves the screen to another 16K"],
  [0xbc0e, "SCR SET MODE", "sets the mode and clears the screen"],
  [0xbc14, "SCR CLEAR", "clears the screen to ink 0"],
  [0xbc32, "SCR SET INK", "sets an ink's colours"],
  [0xbc38, "SCR SET BORDER", "sets the border's colours"],
  [0xbc4d, "SCR HW ROLL", "scrolls the whole screen by one row"],
  [0xbc65, "CAS INITIALISE", "resets the cassette manager"],
  [0xbc6e, "CAS START MOTOR", "starts the tape"],
  [0xbc71, "CAS STOP MOTOR", "stops the tape"],
  [0xbc77, "CAS IN OPEN", "opens a file for reading"],
  [0xbc9e, "CAS WRITE", "writes a record with no header to tape"],
  [0xbca1, "CAS READ", "reads a record with no header from tape"],
  [0xbca7, "SOUND RESET", "silences the sound and empties its queues"],
  [0xbcb6, "SOUND HOLD", "pauses the sound"],
  [0xbcb9, "SOUND CONTINUE", "resumes the sound"],
  [0xbcd1, "KL LOG EXT", "adds bar commands"],
  [0xbd0d, "KL TIME PLEASE", "reads the clock"],
  [0xbd10, "KL TIME SET", "sets the clock"],
  [0xbd19, "MC WAIT FLYBACK", "waits for the next frame"],
  [0xbd1c, "MC SET MODE", "sets the displayed mode alone; from BASIC, to the number of parameters"],
  [0xbd2b, "MC PRINT CHAR", "sends a character to the printer"],
  [0xbd34, "MC SOUND REGISTER", "writes to the sound chip"],
  [0xbd37, "JUMP RESTORE", "resets the jumpblock"],
  [0xbdee, "KM TEST BREAK", "checks for ESC and the reset keys; &C9 here turns both off"],
  [0xc000, "Screen", "the screen's 16K of memory"],
];

/** On the 464 these addresses lead into the line editor and the arithmetic. */
export const CALLS_OF_6128: readonly KnownAddress[] = entriesOf([
  [0xbd3a, "KM SET LOCKS", "sets the caps and shift locks"],
  [0xbd3d, "KM FLUSH", "empties the keyboard buffer"],
  [0xbd43, "GRA DEFAULT", "resets the graphics modes"],
  [0xbd52, "GRA FILL", "fills an area"],
  [0xbd55, "SCR SET POSITION", "draws on another screen without showing it"],
  [0xbd5b, "KL BANK SWITCH", "selects a RAM configuration"],
]);

/** A system variable that the models keep in different places. The 6128 lacks those with one address. */
type MovedVariable = readonly [name: string, meaning: string, size: number, on464: number, on6128?: number];

const places = (name: keyof SystemVariables): [number, number] => [CPC_464.variables[name], CPC_6128.variables[name]];

const MOVED: readonly MovedVariable[] = [
  ["Screen mode", "the mode in which the firmware prints and draws", 1, ...places("screenMode")],
  ["Screen offset", "how far the screen has scrolled", 2, ...places("screenOffset")],
  ["Screen base", "the high byte of the address at which the firmware draws", 1, ...places("screenBase")],
  ["Pixel masks", "the bits of each pixel of a byte in the current mode", 8, 0xb1cf],
  ["Cursor", "the row and the column of the text cursor", 2, ...places("cursor")],
  ["Pen", "the text pen, as a byte of screen memory", 1, 0xb28f, 0xb72f],
  ["Paper", "the text paper, as a byte of screen memory", 1, 0xb290, 0xb730],
  ["Character table", "the address of the user-defined characters", 2, 0xb296, 0xb736],
  ["Shift lock", "255 while shift lock is on", 1, 0xb4e7, 0xb631],
  ["Caps lock", "255 while caps lock is on", 1, 0xb4e8, 0xb632],
  ["Keys down", "a bit for each key", 10, ...places("keysDown")],
  ["Clock", "TIME, in 300ths of a second", 4, ...places("time")],
  ["Cassette messages", "not zero while they are turned off", 1, 0xb800, 0xb118],
  ["Protection", "not zero while the program is protected", 1, 0xae45, 0xae2c],
  ["HIMEM", "the last address that BASIC may use", 2, 0xae7b, 0xae5e],
  ["Program start", "the address before the program's first byte", 2, 0xae81, 0xae64],
  ["Program end", "the address after the program's last byte", 2, ...places("programEnd")],
  ["Variables start", "the address of the first variable", 2, ...places("variablesStart")],
];

export interface SystemAddress extends KnownAddress {
  size: number;
}

export function systemAddresses(model: Model): SystemAddress[] {
  return MOVED.flatMap(([name, meaning, size, on464, on6128]) => {
    const address = model === CPC_464 ? on464 : on6128;
    return address === undefined ? [] : [{ address, name, meaning, size }];
  });
}

export function knownAddresses(model: Model): KnownAddress[] {
  return [...entriesOf(COMMON), ...(model === CPC_6128 ? CALLS_OF_6128 : []), ...systemAddresses(model)];
}

export function hexAddress(address: number): string {
  return `&${hexOf([address >> 8, address & 0xff])}`;
}

function entriesOf(entries: readonly Entry[]): KnownAddress[] {
  return entries.map(([address, name, meaning]) => ({ address, name, meaning }));
}
