/** Works the keys, and types text as fast as it is taken. */

import { codeOfCharacter, END_OF_LINE, INVERSE } from "../../../tokenizers/atari/atascii.ts";
import { CONSOLE_KEY } from "../../chips/gtia/gtia.ts";
import { KEY_MODIFIER } from "../../chips/pokey/pokey.ts";
import { type Chord, cannotType, idleTypist, type KeyReader, Typist } from "../common/typist.ts";
import type { Board } from "./board.ts";
import type { KeyWatch } from "./key-watch.ts";
import { chordForCode, isLowerCase, keyNamed } from "./keyboard.ts";
import { NO_KEY, OS } from "./locations.ts";

/** A typed chord may also name a shift state of the system, which is set until the key has been acted on. */
const LOCKS = new Map([
  ["lower case", { address: OS.shflok, value: 0x00 }],
  ["upper case", { address: OS.shflok, value: 0x40 }],
  ["inverse video", { address: OS.invflg, value: 0x80 }],
]);

const SCAN_CODE = 0x3f;
const HOLD_FRAMES = 2;
/** The system clicks for about a frame between taking a key and returning it. */
const CLICK_FRAMES = 3;
/** A program that has seen a key in CH and left it there this long is not going to take it. */
const PATIENCE_FRAMES = 30;

export class KeyListener extends Typist<Board, KeyWatch> implements KeyReader {
  readonly state = {
    ...idleTypist(),
    /** Of the typed key that has yet to be acted on: frames since it was pressed, first seen, and taken from CH. */
    pending: null as { age: number; seen: number; taken: number } | null,
    locks: [] as { address: number; value: number; before: number }[],
  };

  override setKey(name: string, down: boolean): void {
    const isNewPress = down && !this.state.byHand.includes(name);
    if (isNewPress && name === "BREAK") this.pressBreak();
    if (isNewPress && name === "RESET") this.board.pressReset();
    super.setKey(name, down);
  }

  pressBreak(): void {
    this.board.pokey.pressBreak();
  }

  type(text: string): void {
    this.queue([...text].map(typedChord));
  }

  override cancel(): void {
    this.finishKey();
    super.cancel();
  }

  /** Call it as a frame ends, while the watch still knows who asked for a key in it. */
  endFrame(): void {
    const { state } = this;
    const { pending } = state;
    if (pending) {
      pending.age++;
      if (pending.seen > 0 || this.watch.state.asked) pending.seen++;
      pending.taken = this.board.memory.peek(OS.ch) === NO_KEY ? pending.taken + 1 : 0;
    }
    if (this.advance(this) && state.held) this.beginKey(state.held);
  }

  hasTaken(): boolean {
    return (this.state.pending?.age ?? HOLD_FRAMES) >= HOLD_FRAMES;
  }

  /** A key is pressed only for someone who is looking, since programs often empty CH before they look. */
  isReadyFor(next: Chord | null): boolean {
    const { pending } = this.state;
    const { asked, blocked } = this.watch.state;
    if (pending && !blocked && pending.taken < CLICK_FRAMES && pending.seen < PATIENCE_FRAMES) return false;
    this.finishKey();
    if (next === null) return true;
    const { memory } = this.board;
    const wouldBounce = memory.peek(OS.keydel) !== 0 && scanOf(next) === memory.peek(OS.ch1) % 64;
    return asked && !wouldBounce;
  }

  private beginKey(chord: Chord): void {
    const { memory } = this.board;
    this.state.pending = { age: 0, seen: 0, taken: 0 };
    for (const lock of chord.flatMap((name) => LOCKS.get(name) ?? [])) {
      this.state.locks.push({ ...lock, before: memory.peek(lock.address) });
      memory.poke(lock.address, lock.value);
    }
  }

  private finishKey(): void {
    const { memory } = this.board;
    this.state.pending = null;
    for (const { address, value, before } of this.state.locks.splice(0)) {
      if (memory.peek(address) === value) memory.poke(address, before);
    }
  }

  protected holdKeys(held: readonly string[]): void {
    const bit = (name: string, value: number): number => (held.includes(name) ? value : 0);
    const scan = scanOf(held);
    const modifiers = bit("SHIFT", KEY_MODIFIER.shift) | bit("CONTROL", KEY_MODIFIER.control);
    this.board.pokey.setKeyboard(scan === null ? null : scan & SCAN_CODE, modifiers | ((scan ?? 0) & ~SCAN_CODE));
    this.board.gtia.setConsoleKeys(
      bit("START", CONSOLE_KEY.start) | bit("SELECT", CONSOLE_KEY.select) | bit("OPTION", CONSOLE_KEY.option),
    );
  }
}

/** POKEY reports one key; of several, this takes the latest. */
function scanOf(names: readonly string[]): number | null {
  return names.map((name) => keyNamed(name)?.scan).findLast((scan) => scan !== undefined) ?? null;
}

function typedChord(character: string): Chord {
  const code = character === "\n" ? END_OF_LINE : character === "\t" ? 0x7f : codeOfCharacter(character);
  const chord = code === undefined ? null : (chordForCode(code) ?? chordForCode(code & ~INVERSE));
  if (code === undefined || chord === null) cannotType("Atari", character);
  const plain = code & ~INVERSE;
  const locks = chordForCode(code) ? [] : ["inverse video"];
  if (isLowerCase(plain)) locks.push("lower case");
  else if (isLowerCase(plain + 0x20)) locks.push("upper case");
  return [...locks, ...chord];
}
