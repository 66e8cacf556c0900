import type { Key } from "node:readline";
import { JOYSTICK } from "../../machines/machine.ts";
import { LiveInput } from "../../session/live-input.ts";
import type { Session } from "../../session/session.ts";

/** A terminal reports no releases, so each key is held this many frames; its auto-repeat prolongs that. */
const HOLD_FRAMES = 8;

const HOST_KEYS: Readonly<Record<string, string>> = {
  return: "Enter",
  enter: "Enter",
  backspace: "Backspace",
  delete: "Delete",
  escape: "Escape",
  up: "ArrowUp",
  down: "ArrowDown",
  left: "ArrowLeft",
  right: "ArrowRight",
};
const CONSOLE_KEYS: Readonly<Record<string, string>> = { f2: "OPTION", f3: "SELECT", f4: "START" };
const JOYSTICK_KEYS: Readonly<Record<string, number>> = {
  ...JOYSTICK,
  tab: JOYSTICK.fire,
  home: JOYSTICK.up | JOYSTICK.left,
  pageup: JOYSTICK.up | JOYSTICK.right,
  end: JOYSTICK.down | JOYSTICK.left,
  pagedown: JOYSTICK.down | JOYSTICK.right,
};

/** Turns a terminal's key presses into the machine's keys and joysticks. */
export class TerminalKeys {
  port = 0;
  private readonly session: Session;
  private readonly input: LiveInput;
  private keyFrames = 0;
  private joystickFrames = 0;

  constructor(session: Session) {
    this.session = session;
    this.input = new LiveInput(session);
  }

  press(text: string | undefined, { name = "", ctrl }: Key): void {
    const { machine, source, loading } = this.session;
    const { joystickPorts, keyboard } = source.machine;
    if (loading) return;
    if (ctrl && name === "b") {
      machine.pressBreak();
    } else if (ctrl && name === "p") {
      this.setJoystick(0);
      this.port = (this.port + 1) % Math.max(joystickPorts, 1);
    } else {
      if (name in JOYSTICK_KEYS) this.setJoystick(JOYSTICK_KEYS[name]);
      const consoleKey = keyboard.rows.flat().find((key) => key.name === CONSOLE_KEYS[name]);
      const hostKey = HOST_KEYS[name] ?? (name === "tab" ? undefined : text);
      this.input.releaseAll();
      if (consoleKey) this.input.pressKeys(name, [consoleKey.name]);
      else if (hostKey) this.input.pressCharacter(hostKey, hostKey);
      this.keyFrames = HOLD_FRAMES;
    }
  }

  afterFrame(): void {
    if (--this.keyFrames === 0) this.input.releaseAll();
    if (--this.joystickFrames === 0) this.setJoystick(0);
    this.input.afterFrame();
  }

  private setJoystick(held: number): void {
    if (this.session.source.machine.joystickPorts > 0) this.session.machine.setJoystick(this.port, held);
    this.joystickFrames = held ? HOLD_FRAMES : 0;
  }
}
