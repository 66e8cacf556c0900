import { TypeinError } from "../../errors.ts";
import { cpcKeyboard, KEY_NUMBERS } from "./keyboard.ts";

/** The decoder has sixteen outputs, of which the keyboard uses ten. */
const LINES = 16;
/** The second joystick shares its line with keys. */
const JOYSTICK_LINES = [9, 6];

const ALIASES = new Map(
  cpcKeyboard.rows.flat().flatMap(({ name, aliases = [] }) => aliases.map((alias) => [alias, name])),
);

/** A bit a key, set while it is down. Each hand has its own lines, so that none releases what another holds. */
export interface KeyMatrixState {
  held: Uint8Array;
  typed: Uint8Array;
  joysticks: Uint8Array;
  /** A bit for each line that has been scanned since the typist last looked. */
  scanned: number;
}

export function keyNumber(name: string): number {
  const key = KEY_NUMBERS.indexOf(ALIASES.get(name) ?? name);
  if (key < 0) throw new TypeinError("usage", `the CPC has no key "${name}"`);
  return key;
}

export class KeyMatrix {
  readonly state: KeyMatrixState = {
    held: new Uint8Array(LINES),
    typed: new Uint8Array(LINES),
    joysticks: new Uint8Array(LINES),
    scanned: 0,
  };

  /** A key that is down reads as 0. */
  scan(line: number): number {
    const { state } = this;
    state.scanned |= 1 << line;
    return ~(state.held[line] | state.typed[line] | state.joysticks[line]) & 0xff;
  }

  setKey(key: number, down: boolean): void {
    if (down) this.state.held[key >> 3] |= 1 << (key & 7);
    else this.state.held[key >> 3] &= ~(1 << (key & 7));
  }

  setTyped(chord: readonly number[]): void {
    this.state.typed.fill(0);
    for (const key of chord) this.state.typed[key >> 3] |= 1 << (key & 7);
  }

  /** The bits of `JOYSTICK` are in the order of the line's own. */
  setJoystick(port: number, held: number): void {
    const line = JOYSTICK_LINES[port];
    if (line === undefined) throw new TypeinError("usage", `the CPC has no joystick ${port + 1}`);
    this.state.joysticks[line] = held;
  }
}
