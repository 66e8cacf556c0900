import type { BasicState, BasicValue, Rectangle } from "../../machines/machine.ts";

export interface Duration {
  amount: number;
  unit: "seconds" | "frames";
}

/** Something that a script can read and compare. */
export type Quantity =
  | { kind: "literal"; value: BasicValue }
  | { kind: "var"; name: string; subscripts: number[] }
  | { kind: "peek"; address: number }
  | { kind: "hardware"; label: string }
  | { kind: "pixel"; x: number; y: number }
  | { kind: "colours"; area?: Rectangle }
  | { kind: "seconds" }
  | { kind: "remembered"; name: string };

export type Comparison = "=" | "<>" | "<" | "<=" | ">" | ">=";

export type Condition =
  | { kind: "state"; states: readonly BasicState[] }
  | { kind: "line"; line: number }
  | { kind: "text"; text: string; row?: number; column?: number }
  | { kind: "report" | "printer"; text: string }
  | { kind: "compare"; left: Quantity; comparison: Comparison; right: Quantity }
  | { kind: "no"; condition: Condition };

/** A step of the script's own. Its body reads each parameter as `remembered NAME`. */
export interface Definition {
  name: string;
  parameters: string[];
  body: Step[];
}

export type Action =
  | { kind: "pause"; duration: Duration }
  | { kind: "wait"; condition: Condition }
  | { kind: "expect"; condition: Condition }
  | { kind: "type"; parts: Quantity[] }
  /** Presses for a time, or holds (`true`) or releases (`false`) until a later step. */
  | { kind: "key"; keys: string[]; hold: Duration | boolean }
  | { kind: "joy"; port: number; held: number; duration?: Duration }
  | { kind: "paddle"; index: number; position: number }
  | { kind: "break" }
  | { kind: "poke"; address: number; value: number }
  | { kind: "screenshot"; file: string }
  | { kind: "remember"; name: string; quantity: Quantity }
  | { kind: "repeat"; count: number; body: Step[] }
  | { kind: "repeatUntil"; condition: Condition; body: Step[] }
  | { kind: "if"; condition: Condition; body: Step[] }
  | ({ kind: "define" } & Definition)
  | { kind: "call"; definition: Definition; values: Quantity[] };

export type Step = Action & {
  /** `FILE:LINE:COLUMN`. */
  place: string;
  /** Without a block's body. */
  written: string;
  within?: Duration;
};

/** Every step, those inside blocks too. */
export function allSteps(steps: readonly Step[]): Step[] {
  return steps.flatMap((step) => ("body" in step ? [step, ...allSteps(step.body)] : [step]));
}

/** Whether the step itself asks for a line or a variable. */
export function needsBasic(step: Step): boolean {
  const asks = (part: Condition | Quantity): boolean => {
    if (part.kind === "no") return asks(part.condition);
    return part.kind === "compare" ? asks(part.left) || asks(part.right) : part.kind === "line" || part.kind === "var";
  };
  if ("condition" in step) return asks(step.condition);
  return step.kind === "remember" ? asks(step.quantity) : step.kind === "call" && step.values.some(asks);
}
