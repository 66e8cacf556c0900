/** The keys, joysticks and paddles, and the typist that keys text as fast as it is taken. */
import { codeOfCharacter, END_OF_LINE, INVERSE } from "../../../tokenizers/atari/atascii.ts";
import { CONSOLE_KEY } from "../../chips/gtia/gtia.ts";
import { KEY_MODIFIER, POT_LIMIT } from "../../chips/pokey/pokey.ts";
import { TypeinError } from "../../errors.ts";
import { advanceTypist, type Chord, type KeyListener, newTypist, queueChords } from "../common/typist.ts";
import { JOYSTICK } from "../machine.ts";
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

function initialState() {
  return {
    /** In the order in which they were pressed. */
    held: [] as string[],
    typist: newTypist(),
    /** Of the typed key that has yet to be acted on: frames since it was pressed, first seen, and taken from CH. */
    pending: null as { age: number; seen: number; taken: number } | null,
    locks: [] as { address: number; value: number; before: number }[],
  };
}

export type ControlsState = ReturnType<typeof initialState>;

export class Controls implements KeyListener {
  state = initialState();
  private readonly board: Board;
  private readonly watch: KeyWatch;

  constructor(board: Board, watch: KeyWatch) {
    this.board = board;
    this.watch = watch;
  }

  setKey(name: string, down: boolean): void {
    const key = keyNamed(name);
    if (!key) throw new TypeinError("usage", `the Atari has no key named ${name}`);
    const { state } = this;
    if (down === state.held.includes(key.name)) return;
    state.held = down ? [...state.held, key.name] : state.held.filter((other) => other !== key.name);
    if (down && key.name === "BREAK") this.pressBreak();
    if (down && key.name === "RESET") this.board.pressReset();
    this.applyKeys();
  }

  pressBreak(): void {
    this.board.pokey.pressBreak();
  }

  setJoystick(port: number, held: number): void {
    const ports = this.board.xl ? 2 : 4;
    if (!(port >= 0 && port < ports)) throw new TypeinError("usage", `this Atari has joystick ports 1 to ${ports}`);
    const side = this.board.pia.ports[port >> 1];
    const shift = 4 * (port & 1);
    side.pulledLow = (side.pulledLow & ~(0x0f << shift)) | ((held & 0x0f) << shift);
    this.board.gtia.setTrigger(port, (held & JOYSTICK.fire) !== 0);
  }

  setPaddle(index: number, position: number): void {
    const paddles = this.board.xl ? 4 : 8;
    if (!(index >= 0 && index < paddles)) throw new TypeinError("usage", `this Atari has paddles 0 to ${paddles - 1}`);
    this.board.pokey.setPot(index, Math.min(Math.max(Math.round(position), 0), POT_LIMIT));
  }

  type(text: string): void {
    queueChords(this.state.typist, [...text].map(typedChord));
  }

  cancelTyping(): void {
    this.state.typist = newTypist();
    this.finishKey();
    this.applyKeys();
  }

  /** Call it as a frame ends, while the watch still knows who asked for a key in it. */
  endFrame(): void {
    const { state } = this;
    const { pending, typist } = state;
    if (pending) {
      pending.age++;
      if (pending.seen > 0 || this.watch.state.asked) pending.seen++;
      pending.taken = this.board.memory.read(OS.ch) === NO_KEY ? pending.taken + 1 : 0;
    }
    if (!advanceTypist(typist, this)) return;
    if (typist.held) this.beginKey(typist.held);
    this.applyKeys();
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
    const wouldBounce = memory.read(OS.keydel) !== 0 && scanOf(next) === memory.read(OS.ch1) % 64;
    return asked && !wouldBounce;
  }

  private beginKey(chord: Chord): void {
    const { memory } = this.board;
    this.state.pending = { age: 0, seen: 0, taken: 0 };
    for (const lock of chord.flatMap((name) => LOCKS.get(name) ?? [])) {
      this.state.locks.push({ ...lock, before: memory.read(lock.address) });
      memory.write(lock.address, lock.value);
    }
  }

  private finishKey(): void {
    const { memory } = this.board;
    this.state.pending = null;
    for (const { address, value, before } of this.state.locks.splice(0)) {
      if (memory.read(address) === value) memory.write(address, before);
    }
  }

  private applyKeys(): void {
    const held = [...this.state.held, ...(this.state.typist.held ?? [])];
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
  if (code === undefined || chord === null) {
    throw new TypeinError("usage", `the Atari's keyboard has no ${JSON.stringify(character)}`);
  }
  const plain = code & ~INVERSE;
  const locks = chordForCode(code) ? [] : ["inverse video"];
  if (isLowerCase(plain)) locks.push("lower case");
  else if (isLowerCase(plain + 0x20)) locks.push("upper case");
  return [...locks, ...chord];
}
