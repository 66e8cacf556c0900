import { TypeinError } from "../errors.ts";
import { plainly } from "../intake/rows/typography.ts";
import type { Keyboard } from "../machines/definition.ts";
import type { Machine } from "../machines/machine.ts";
import type { Session } from "./session.ts";

/** Every firmware here has seen a key after this many frames. */
const SHORTEST_PRESS = 3;
/** From one chord of a sequence to the next: time to see the first, and to forget it. */
const CHORD_PERIOD = 12;
/** The firmware counts as running while it deals with a key, so a prompt is taken to last this much longer. */
const PROMPT_LINGERS = 25;
/** The ZX81 takes no key until it has seen the keyboard empty. */
const PAUSE_AFTER_TYPING = 8;
/** Steering is a run of short pushes, and the game must not race away between them. */
const STEERING_LINGERS = 50;
const SEQUENCE_ID = "sequence";
const KEYWORD_KINDS = ["keyword", "function", "operator"];

/** What a player works: the machine itself, or a recorder that stands before it. */
export type Controls = Pick<Machine, "type" | "typing" | "cancelTyping" | "setKey" | "setJoystick" | "pressBreak">;

interface Press {
  id: string;
  keys: readonly string[];
  framesHeld: number;
  isReleased: boolean;
}

export function modifiersOf({ rows }: Keyboard): string[] {
  return rows.flat().flatMap(({ name, modifier }) => (modifier ? name : []));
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
  readonly controls: Controls;
  private readonly session: Session;
  private readonly modifiers: string[];
  private readonly presses = new Map<string, Press>();
  /** Presses and characters that came too soon after another key, in order. */
  private waiting: (Press | string)[] = [];
  /** A character for a running program. It goes down as the frame ends, unless it proves to be the start of a burst. */
  private fresh?: Press & { text: string };
  private promptFramesLeft = 0;
  private framesSinceTyping = PAUSE_AFTER_TYPING;
  private framesToNextChord = 0;
  private steeringFramesLeft = 0;
  private readonly joysticks: { wanted: number; held: number; framesHeld: number }[];

  constructor(session: Session, controls: Controls = session.machine) {
    this.controls = controls;
    this.session = session;
    this.modifiers = modifiersOf(session.source.machine.keyboard);
    this.joysticks = Array.from({ length: session.source.machine.joystickPorts }, () => ({
      wanted: 0,
      held: 0,
      framesHeld: 0,
    }));
  }

  /** A host that is running fast should slow down meanwhile, or the firmware would repeat a key, and a joystick overshoot. */
  get isInUse(): boolean {
    return this.steeringFramesLeft > 0 || [...this.presses.values()].some(({ isReleased }) => !isReleased);
  }

  /** `id` tells this host key from others that are down; `hostKey` is a character or a `KeyboardEvent.key` name. */
  pressCharacter(id: string, hostKey: string): void {
    const { source, loading } = this.session;
    if (loading) return;
    const { keyboard } = source.machine;
    const chord = keyboard.chordFor(hostKey);
    const character = /^[a-z]$/.test(hostKey) && hasOneCase(keyboard) ? hostKey.toUpperCase() : hostKey;
    const text = hostKey === "Enter" ? "\n" : character;
    const isText = [...text].length === 1;
    if (isText) this.typeBurst();
    const isTyped = isText && (this.controls.typing || this.isBusy || this.isAtPrompt || !chord);
    if (isTyped && this.isBusy) this.waiting.push(text);
    else if ((isTyped && this.typeIfPossible(text)) || !chord) return;
    else if (isText && !this.fresh) this.fresh = { id, keys: chord, text, framesHeld: 0, isReleased: false };
    else this.pressKeys(id, chord);
  }

  pressKeys(id: string, keys: readonly string[]): void {
    if (this.session.loading) return;
    const press = { id, keys, framesHeld: 0, isReleased: false };
    if (!this.isAtPrompt || (keys.length === 1 && this.modifiers.includes(keys[0]))) {
      this.hold(press);
    } else if (this.isBusy || this.isTypistAtWork) {
      // The shift may be up again by the time its turn comes.
      const shifts = [...this.presses.values()].flatMap((held) => (held.isReleased ? [] : held.keys));
      this.waiting.push({ ...press, keys: [...shifts.filter((key) => this.modifiers.includes(key)), ...keys] });
    } else {
      this.holdAndPause(press);
    }
  }

  pressInTurn(chords: readonly (readonly string[])[]): void {
    this.waiting.push(...chords.map((keys) => ({ id: SEQUENCE_ID, keys, framesHeld: 0, isReleased: true })));
  }

  release(id: string): void {
    for (const press of this.allPresses()) if (press.id === id) press.isReleased = true;
  }

  releaseAll(): void {
    for (const press of this.allPresses()) press.isReleased = true;
  }

  /**
   * Pasted or written text, in which a phone may have curled the quotes. At a Sinclair prompt, where a keyword is one
   * key, spelled-out keywords are keyed as such.
   */
  typeText(text: string): void {
    const { source, hasEnded } = this.session;
    const lines = plainly(text).split(/\r\n?|\n/);
    this.controls.type(
      (hasEnded && source.machine.keyboard.hasKeywordKeys ? lines.map((line) => this.keyed(line)) : lines).join("\n"),
    );
  }

  /** A tap shorter than a frame still counts. */
  setJoystick(port: number, held: number): void {
    const joystick = this.joysticks[port];
    if (!joystick) return;
    joystick.wanted = held;
    if (held) this.steeringFramesLeft = STEERING_LINGERS;
    if (held & ~joystick.held) joystick.framesHeld = 0;
    joystick.held = joystick.framesHeld < SHORTEST_PRESS ? joystick.held | held : held;
    this.controls.setJoystick(port, joystick.held);
  }

  afterFrame(): void {
    for (const [id, press] of this.presses) {
      if (++press.framesHeld < SHORTEST_PRESS || !press.isReleased) continue;
      this.presses.delete(id);
      this.apply(press.keys);
    }
    if (this.fresh) this.hold(this.fresh);
    this.fresh = undefined;
    for (const [port, joystick] of this.joysticks.entries()) {
      if (++joystick.framesHeld >= SHORTEST_PRESS && joystick.held !== joystick.wanted)
        this.setJoystick(port, joystick.wanted);
    }
    if (this.steeringFramesLeft > 0 && this.joysticks.every(({ held }) => !held)) this.steeringFramesLeft--;
    this.passOnWaitingKeys();
  }

  /** A saved state holds the keys that were down then, which nobody is holding now. */
  afterRewind(): void {
    const { source } = this.session;
    this.presses.clear();
    this.waiting = [];
    this.fresh = undefined;
    this.controls.cancelTyping();
    this.apply(source.machine.keyboard.rows.flat().map(({ name }) => name));
    for (const [port, { held }] of this.joysticks.entries()) this.controls.setJoystick(port, held);
  }

  private get isAtPrompt(): boolean {
    return this.promptFramesLeft > 0 || this.isWaitingForKey;
  }

  private get isWaitingForKey(): boolean {
    return this.session.machine.probe.status().state !== "running";
  }

  private get isTypistAtWork(): boolean {
    return this.controls.typing || this.framesSinceTyping < PAUSE_AFTER_TYPING;
  }

  private get isBusy(): boolean {
    return this.waiting.length > 0 || this.framesToNextChord > 0;
  }

  private allPresses(): Press[] {
    return [...this.presses.values(), ...this.waiting, this.fresh].filter((press) => typeof press === "object");
  }

  /** No finger lets go of a key and presses another within one frame: that is pasted text, meant for the next prompt. */
  private typeBurst(): void {
    if (this.fresh?.isReleased && this.typeIfPossible(this.fresh.text)) this.fresh = undefined;
  }

  private hold(press: Press): void {
    const earlier = this.presses.get(press.id);
    this.presses.set(press.id, press);
    this.apply([...(earlier?.keys ?? []), ...press.keys]);
  }

  private holdAndPause(press: Press): void {
    this.hold(press);
    this.framesToNextChord = CHORD_PERIOD;
  }

  private passOnWaitingKeys(): void {
    this.promptFramesLeft = Math.max(this.promptFramesLeft - 1, this.isWaitingForKey ? PROMPT_LINGERS : 0);
    this.framesSinceTyping = this.controls.typing ? 0 : this.framesSinceTyping + 1;
    this.framesToNextChord--;
    for (let [next] = this.waiting; next !== undefined && this.framesToNextChord <= 0; [next] = this.waiting) {
      if (typeof next === "string") this.typeIfPossible(next);
      else if (this.isTypistAtWork && this.isAtPrompt) return;
      else this.holdAndPause(next);
      this.waiting.shift();
    }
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
    if (this.isWaitingForKey || (this.isAtPrompt && this.controls.typing))
      this.promptFramesLeft = Math.max(this.promptFramesLeft, PROMPT_LINGERS) + CHORD_PERIOD;
    try {
      this.controls.type(text);
      return true;
    } catch (error) {
      if (error instanceof TypeinError) return false;
      throw error;
    }
  }

  /** Two presses may share a key, as shifted characters do. */
  private apply(keys: readonly string[]): void {
    const held = [...this.presses.values()].flatMap((press) => press.keys);
    for (const key of keys) this.controls.setKey(key, held.includes(key));
  }
}
