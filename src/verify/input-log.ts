import { wordList } from "../intake/wording.ts";
import { joystickParts } from "../machines/machine.ts";
import type { Observer } from "../session/script/conditions.ts";
import type { Step } from "../session/script/steps.ts";
import { quoted, valueInWords } from "./findings.ts";

/** Up to this many entries or keys are all named. After that they are counted. */
const MOST_NAMED = 3;

/** How far a script has played, in words that follow "after". */
export class InputLog {
  latest?: string;
  /** Of the steps that have worked the controls. */
  count = 0;
  private readonly observer: Observer;
  private readonly counts = new Map<string, number>();
  /** The first entries and key presses in their order, and one more if there are more. */
  private readonly keyed: { item: string; done: string }[] = [];
  private outermostCall?: string;

  constructor(observer: Observer) {
    this.observer = observer;
  }

  /** Whatever is done inside a step of the script's own goes by that step's name, as in "move 60". */
  note(step: Step, isInCall: boolean): void {
    if (step.kind === "call" && !isInCall) this.outermostCall = this.callInWords(step);
    const input = this.inputInWords(step);
    if (input === undefined) return;
    this.latest = isInCall ? this.outermostCall : input;
    this.count++;
  }

  private add(kind: string, more = 1): number {
    const count = (this.counts.get(kind) ?? 0) + more;
    this.counts.set(kind, count);
    return count;
  }

  private series(noun: string, items: readonly string[], done: string): string {
    const count = this.add(noun, items.length);
    this.keyed.push(...items.slice(0, MOST_NAMED + 1 - this.keyed.length).map((item) => ({ item, done })));
    if (this.keyed.length > MOST_NAMED) return `${noun} ${count} (${items.at(-1)})`;
    // A key between two entries may have changed them, as Backspace does.
    const isMixed = this.keyed.some((other) => other.done !== done);
    const named = this.keyed.map((it) => (isMixed ? `${it.item} was ${it.done}` : it.item));
    return wordList(named, "and") + (isMixed ? "" : ` ${count > 1 ? "were" : "was"} ${done}`);
  }

  private callInWords({ definition: { name }, values }: Step & { kind: "call" }): string {
    const given = values.map((value) => valueInWords(this.observer.read(value) ?? "").replaceAll('"', "")).join(" ");
    const count = this.add(`call ${name}`);
    return count > 1 ? `${name} ${count}${given && ` (${given})`}` : `the step ${quoted(`${name} ${given}`.trim())}`;
  }

  private inputInWords(step: Step): string | undefined {
    switch (step.kind) {
      case "type": {
        const values = step.parts.map((part) => this.observer.read(part) ?? "");
        const text = values.map((value) => (typeof value === "string" ? value : valueInWords(value))).join("");
        const entries = text.replace(/\n$/, "").split("\n");
        const named = entries.map((entry) => (entry ? quoted(entry) : "an empty line"));
        return this.series("entry", named, "typed");
      }
      case "key":
        return step.hold === false ? undefined : this.series("key press", [step.keys.join("+")], "pressed");
      case "joy": {
        const ways = joystickParts(step.held);
        if (ways === "") return undefined;
        const push = `${ways} on joystick ${step.port + 1}`;
        const count = this.add("joystick");
        return count > 1 ? `joystick move ${count} (${push})` : push;
      }
      case "paddle":
        return `paddle ${step.index + 1} was turned to ${step.position}`;
      case "break":
        return "Break was pressed";
      case "poke":
        return `POKE ${step.address},${step.value}`;
      default:
        return undefined;
    }
  }
}
