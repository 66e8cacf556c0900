/** Where each model's ROMs keep their variables and routines. All were read from the ROMs' own code. */

/** In RAM. */
const VARIABLES_OF_464 = {
  /** Two bytes each, pointing to the line number of the current line, or 0 in direct mode; and to the parts of RAM. */
  currentLine: 0xae36,
  programEnd: 0xae83,
  variablesStart: 0xae85,
  arraysStart: 0xae87,
  arraysEnd: 0xae89,
  /** The value size, from A to Z, of a variable without a suffix. */
  defaultTypes: 0xae0c,
  errorNumber: 0xadaa,
  randomState: 0xb8e4,
  time: 0xb187,
  /** Counts the six interrupts between two scans of the keyboard. */
  scanDivider: 0xb192,
  keysDown: 0xb4eb,
  keysBuffered: 0xb540,
  screenMode: 0xb1c8,
  screenOffset: 0xb1c9,
  screenBase: 0xb1cb,
  flashPhase: 0xb1fb,
  flashCountdown: 0xb1fd,
  /** Row, then column, from 0. */
  cursor: 0xb285,
  /** The first user-defined character, a flag that there are any, and the address of their table. */
  userCharacters: 0xb294,
};

export type SystemVariables = typeof VARIABLES_OF_464;

/** In the BASIC ROM. */
const BASIC_OF_464 = {
  /** HL points to the line's number. */
  enterLine: 0xdd99,
  directCommand: 0xc0c2,
  ready: 0xc064,
  /** Where the line editor returns to at the prompt. */
  afterPromptEditor: 0xc0b3,
  endStatement: 0xcb65,
  endOfProgram: 0xcb76,
  reportBreak: 0xcb33,
  /** Reached only by errors that ON ERROR does not take. */
  reportError: 0xcacb,
};

/** In the operating system's ROM. */
const SYSTEM_OF_464 = {
  /** The jumps that close the loops of KM WAIT CHAR and KM WAIT KEY; carry is set if a key came. */
  waitCharacterLoop: 0x1a3f,
  waitKeyLoop: 0x1b59,
  testKey: 0x1cbd,
  getJoystick: 0x1c5c,
  startProgram: 0x060e,
  /** The call that waits after "Press PLAY then any key" or its twin for REC. */
  cassettePrompt: 0x2771,
  cassetteOpenInput: 0x2392,
  cassetteRead: 0x2836,
  cassetteWrite: 0x283f,
};

/** In AMSDOS: the jump by which it prints each character of its messages. */
export const DISK_MESSAGE_OUTPUT = 0xcb83;

/** The first bytes of all those routines. The interpreter looks for traps in these instructions alone. */
export const TRAP_OPCODES: readonly number[] = [0x11, 0x22, 0x30, 0x31, 0x36, 0x3a, 0xc0, 0xc3, 0xcd, 0xdd, 0xf3, 0xf5];

/** In the table of stops, this lets the processor pass a trap unless its carry flag is set. */
export const ONLY_WITH_CARRY = 0x80;

export interface Model {
  name: "cpc464" | "cpc6128";
  title: string;
  ramKb: number;
  hasDisk: boolean;
  /** As a snapshot names the model. */
  snapshotName: "464" | "6128";
  /** How many errors its BASIC has words for. */
  errorMessages: number;
  /** FRE(0) at power-on, and the two bytes of an empty program. */
  programRoom: number;
  variables: SystemVariables;
  basic: typeof BASIC_OF_464;
  system: typeof SYSTEM_OF_464;
}

export const CPC_464: Model = {
  name: "cpc464",
  title: "Amstrad CPC 464",
  ramKb: 64,
  hasDisk: false,
  snapshotName: "464",
  errorMessages: 31,
  programRoom: 43535,
  variables: VARIABLES_OF_464,
  basic: BASIC_OF_464,
  system: SYSTEM_OF_464,
};

export const CPC_6128: Model = {
  name: "cpc6128",
  title: "Amstrad CPC 6128",
  ramKb: 128,
  hasDisk: true,
  snapshotName: "6128",
  errorMessages: 33,
  programRoom: 42251,
  variables: {
    currentLine: 0xae1d,
    programEnd: 0xae66,
    variablesStart: 0xae68,
    arraysStart: 0xae6a,
    arraysEnd: 0xae6c,
    defaultTypes: 0xadf3,
    errorNumber: 0xad90,
    randomState: 0xb100,
    time: 0xb8b4,
    scanDivider: 0xb8bf,
    keysDown: 0xb635,
    keysBuffered: 0xb68a,
    screenMode: 0xb7c3,
    screenOffset: 0xb7c4,
    screenBase: 0xb7c6,
    flashPhase: 0xb7f6,
    flashCountdown: 0xb7f8,
    cursor: 0xb726,
    userCharacters: 0xb734,
  },
  basic: {
    enterLine: 0xde7d,
    directCommand: 0xc0cd,
    ready: 0xc058,
    afterPromptEditor: 0xc0b2,
    endStatement: 0xcc31,
    endOfProgram: 0xcc49,
    reportBreak: 0xcc01,
    reportError: 0xcb8b,
  },
  system: {
    waitCharacterLoop: 0x1bc2,
    waitKeyLoop: 0x1cde,
    testKey: 0x1e45,
    getJoystick: 0x1de5,
    startProgram: 0x061f,
    cassettePrompt: 0x28e1,
    cassetteOpenInput: 0x24e5,
    cassetteRead: 0x29a6,
    cassetteWrite: 0x29af,
  },
};

export function otherModel(model: Model): Model {
  return model === CPC_464 ? CPC_6128 : CPC_464;
}

export function whyTooBig({ title, programRoom }: Model, size: number): string | null {
  return size > programRoom ? `the program takes ${size} bytes, and the ${title} has room for ${programRoom}` : null;
}
