import { TypeinError } from "../errors.ts";
import type { Keyboard } from "../machines/definition.ts";
import type { Session } from "./session.ts";

/** Every firmware here has seen a key after this many frames. */
const SHORTEST_PRESS = 3;
/** From one chord of a sequence to the next: time to see the first, and to forget it. */
const CHORD_PERIOD = 12;
const SEQUENCE_ID = "sequence";
const KEYWORD_KINDS = ["keyword", "function", "operator"];

interface Press {
  keys: readonly string[];
  framesHeld: number;
  isReleased: boolean;
}

/** Whether a letter's key gives a capital with or without SHIFT, as the Atari's and the ZX81's do. */
export function hasOneCase(keyboard: Keyboard): boolean {
  return keyboard.chordFor("a")?.join() === keyboard.chordFor("A")?.join();
}

/**
 * A person's keyboard and joysticks. While the firmware waits for a key, characters go through the machine's typist,
 * so that none is lost however fast they come; while a program runs, keys are held for as long as the person holds them.
 */
export class LiveInput {
  private readonly session: Session;
  private readonly presses = new Map<string, Press>();
  private sequence: (readonly string[])[] = [];
  private framesToNextChord = 0;
  private readonly joysticks: { wanted: number; held: number; framesHeld: number }[];

  constructor(session: Session) {
    this.session = session;
    this.joysticks = Array.from({ length: session.source.machine.joystickPorts }, () => ({
      wanted: 0,
      held: 0,
      framesHeld: 0,
    }));
  }

  /** `id` tells this host key from others that are down; `hostKey` is a character or a `KeyboardEvent.key` name. */
  pressCharacter(id: string, hostKey: string): void {
    const { machine, source, loading } = this.session;
    if (loading) return;
    const { keyboard } = source.machine;
    const chord = keyboard.chordFor(hostKey);
    const character = /^[a-z]$/.test(hostKey) && hasOneCase(keyboard) ? hostKey.toUpperCase() : hostKey;
    const text = hostKey === "Enter" ? "\n" : character;
    const isTyping = machine.typing || machine.probe.status().state !== "running";
    if ([...text].length === 1 && (isTyping || !chord) && this.typeIfPossible(text)) return;
    if (chord) this.pressKeys(id, chord);
  }

  pressKeys(id: string, keys: readonly string[]): void {
    if (this.session.loading) return;
    const earlier = this.presses.get(id);
    this.presses.set(id, { keys, framesHeld: 0, isReleased: false });
    this.apply([...(earlier?.keys ?? []), ...keys]);
  }

  pressInTurn(chords: readonly (readonly string[])[]): void {
    this.sequence.push(...chords);
  }

  release(id: string): void {
    const press = this.presses.get(id);
    if (press) press.isReleased = true;
  }

  releaseAll(): void {
    for (const press of this.presses.values()) press.isReleased = true;
  }

  /** Pasted or written text. At a Sinclair prompt, where a keyword is one key, spelled-out keywords are keyed as such. */
  typeText(text: string): void {
    const { machine, source, hasEnded } = this.session;
    const lines = text.split(/\r\n?|\n/);
    machine.type(
      (hasEnded && source.machine.keyboard.hasKeywordKeys ? lines.map((line) => this.keyed(line)) : lines).join("\n"),
    );
  }

  /** A tap shorter than a frame still counts. */
  setJoystick(port: number, held: number): void {
    const joystick = this.joysticks[port];
    if (!joystick) return;
    joystick.wanted = held;
    if (held & ~joystick.held) joystick.framesHeld = 0;
    joystick.held = joystick.framesHeld < SHORTEST_PRESS ? joystick.held | held : held;
    this.session.machine.setJoystick(port, joystick.held);
  }

  afterFrame(): void {
    for (const [id, press] of this.presses) {
      if (++press.framesHeld < SHORTEST_PRESS || !press.isReleased) continue;
      this.presses.delete(id);
      this.apply(press.keys);
    }
    for (const [port, joystick] of this.joysticks.entries()) {
      if (++joystick.framesHeld >= SHORTEST_PRESS && joystick.held !== joystick.wanted)
        this.setJoystick(port, joystick.wanted);
    }
    const chord = --this.framesToNextChord <= 0 ? this.sequence.shift() : undefined;
    if (!chord) return;
    this.pressKeys(SEQUENCE_ID, chord);
    this.release(SEQUENCE_ID);
    this.framesToNextChord = CHORD_PERIOD;
  }

  /** A saved state holds the keys that were down then, which nobody is holding now. */
  afterRewind(): void {
    const { machine, source } = this.session;
    this.presses.clear();
    this.sequence = [];
    machine.cancelTyping();
    this.apply(source.machine.keyboard.rows.flat().map(({ name }) => name));
    for (const [port, { held }] of this.joysticks.entries()) machine.setJoystick(port, held);
  }

  private keyed(line: string): string {
    const prefix = /^\s*\d/.test(line) ? "" : "1 ";
    const text = prefix + line;
    const { pieces } = this.session.source.machine.dialect.parseLine(text);
    const keys = pieces.map(({ kind, name = "", start, end }) =>
      KEYWORD_KINDS.includes(kind) && name.length > 1 ? `{${name}}` : text.slice(start, end),
    );
    return keys.slice(prefix ? 1 : 0).join("");
  }

  private typeIfPossible(text: string): boolean {
    try {
      this.session.machine.type(text);
      return true;
    } catch (error) {
      if (error instanceof TypeinError) return false;
      throw error;
    }
  }

  /** Two presses may share a key, as shifted characters do. */
  private apply(keys: readonly string[]): void {
    const held = [...this.presses.values()].flatMap((press) => press.keys);
    for (const key of keys) this.session.machine.setKey(key, held.includes(key));
  }
}
