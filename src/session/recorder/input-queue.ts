import { joystickParts } from "../../machines/machine.ts";
import type { Controls } from "../live-input.ts";
import type { Session } from "../session.ts";

/** Something that the player has done. Keys and joysticks are given whole, and not as changes. */
export type Input = { frame: number } & (
  | { kind: "text"; text: string }
  | { kind: "keys"; keys: readonly string[] }
  | { kind: "joystick"; port: number; held: number }
  | { kind: "break" }
);

export function writtenJoystick(port: number, held: number): string {
  return `joy ${port + 1} ${joystickParts(held) || "none"}`;
}

/** Stands between the player and the machine, and holds each input until a step of the script delivers it. */
export class InputQueue implements Controls {
  readonly waiting: Input[] = [];
  /** Frames that the player has seen. Unlike the machine's clock, this never goes back. */
  frame = 0;
  private readonly session: Session;
  private keys: readonly string[] = [];
  private readonly joysticks: number[] = [];

  constructor(session: Session) {
    this.session = session;
  }

  get typing(): boolean {
    return this.session.machine.typing || this.waiting.some(({ kind }) => kind === "text");
  }

  type(text: string): void {
    const { machine } = this.session;
    // Only the machine knows what it cannot type, and the player must hear of that now.
    const before = machine.saveState();
    machine.type(text);
    machine.restoreState(before);
    for (const line of text.match(/[^\n]*\n|[^\n]+/g) ?? []) {
      const last = this.waiting.at(-1);
      if (last?.kind === "text" && !last.text.endsWith("\n")) last.text += line;
      else this.waiting.push({ kind: "text", text: line, frame: this.frame });
    }
  }

  cancelTyping(): void {
    this.waiting.splice(0, this.waiting.length, ...this.waiting.filter(({ kind }) => kind !== "text"));
  }

  setKey(name: string, down: boolean): void {
    if (down === this.keys.includes(name)) return;
    this.keys = down ? [...this.keys, name] : this.keys.filter((key) => key !== name);
    const last = this.waiting.at(-1);
    // The keys of a chord come one by one.
    if (last?.kind === "keys" && last.frame === this.frame) last.keys = this.keys;
    else this.waiting.push({ kind: "keys", keys: this.keys, frame: this.frame });
  }

  setJoystick(port: number, held: number): void {
    if (held === (this.joysticks[port] ?? 0)) return;
    // Letters and the space bar are joysticks too, which at a prompt the player does not mean.
    if (held && this.session.machine.probe.status().state !== "running") return;
    this.joysticks[port] = held;
    this.waiting.push({ kind: "joystick", port, held, frame: this.frame });
  }

  pressBreak(): void {
    this.cancelTyping();
    this.waiting.push({ kind: "break", frame: this.frame });
  }
}
