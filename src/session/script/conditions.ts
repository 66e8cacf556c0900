import type { BasicValue, Picture, Rectangle } from "../../machines/machine.ts";
import type { Session } from "../session.ts";
import type { Comparison, Condition, Quantity } from "./steps.ts";

/** The machines keep about nine digits, so their 0.1 is not the host's. */
const RELATIVE_TOLERANCE = 5e-9;

export interface Finding {
  holds: boolean;
  /** What was there, in words. */
  found: string;
}

function areEqual(left: BasicValue, right: BasicValue): boolean {
  if (Array.isArray(left) && Array.isArray(right)) {
    return left.length === right.length && left.every((item, index) => areEqual(item, right[index]));
  }
  if (typeof left !== "number" || typeof right !== "number") return left === right;
  if (Number.isInteger(left) && Number.isInteger(right)) return left === right;
  return Math.abs(left - right) <= RELATIVE_TOLERANCE * Math.abs(right);
}

export function compare(left: BasicValue, comparison: Comparison, right: BasicValue): boolean {
  if (areEqual(left, right)) return comparison.includes("=");
  if (comparison === "<>") return true;
  if (typeof left !== typeof right || Array.isArray(left)) return false;
  return comparison.startsWith(left < right ? "<" : ">");
}

function coloursIn(
  { pixels, palette, width, height }: Picture,
  area: Rectangle = { x: 0, y: 0, width, height },
): number[] {
  const colours = new Set<number>();
  for (let y = area.y; y < Math.min(area.y + area.height, height); y++) {
    for (let x = area.x; x < Math.min(area.x + area.width, width); x++) colours.add(palette[pixels[y * width + x]]);
  }
  return [...colours];
}

function screenShows(rows: readonly string[], { text, row, column }: Condition & { kind: "text" }): boolean {
  const candidates = row === undefined ? rows : rows.slice(row, row + 1);
  const padding = " ".repeat(text.length + (column ?? 0));
  if (column !== undefined) {
    return candidates.some((line) => [...(line + padding)].slice(column).join("").startsWith(text));
  }
  if (candidates.some((line) => (line + padding).includes(text))) return true;
  return text.includes("\n") && candidates.join("\n").includes(text);
}

export function describeStatus(session: Session): string {
  const { state, line, report, explanation, hang } = session.machine.probe.status();
  const doing = { running: "is running", input: "waits for input", stopped: "has stopped", error: "has failed" }[state];
  const closing = report === null ? "" : ` with "${report}"${explanation ? ` (${explanation})` : ""}`;
  return `the program ${doing}${line === null ? "" : ` at line ${line}`}${closing}${hang ? `, but ${hang.message}` : ""}`;
}

/** Judges a script's conditions against a session, and holds what the script has remembered. */
export class Observer {
  private readonly session: Session;
  private readonly memory = new Map<string, BasicValue>();

  constructor(session: Session) {
    this.session = session;
  }

  /** Reads them all before it stores any. Returns false if one does not exist. */
  remember(names: readonly string[], quantities: readonly Quantity[]): boolean {
    const values = quantities.map((quantity) => this.read(quantity));
    if (!values.every((value) => value !== undefined)) return false;
    for (const [index, name] of names.entries()) this.memory.set(name, values[index]);
    return true;
  }

  judge(condition: Condition): Finding {
    const { probe } = this.session.machine;
    switch (condition.kind) {
      case "no": {
        const { holds, found } = this.judge(condition.condition);
        return { holds: !holds, found };
      }
      case "state":
        return { holds: condition.states.includes(probe.status().state), found: describeStatus(this.session) };
      case "line":
        return { holds: probe.status().line === condition.line, found: describeStatus(this.session) };
      case "report":
        return { holds: probe.status().report?.includes(condition.text) ?? false, found: describeStatus(this.session) };
      case "printer": {
        const printed = probe.printerText();
        return { holds: printed.includes(condition.text), found: `the printer has ${JSON.stringify(printed)}` };
      }
      case "text": {
        const holds = screenShows(probe.screenText(), condition);
        return { holds, found: `the screen ${holds ? "shows" : "does not show"} ${JSON.stringify(condition.text)}` };
      }
      case "compare":
        return this.judgeComparison(condition);
    }
  }

  private judgeComparison({ left, comparison, right }: Condition & { kind: "compare" }): Finding {
    const [leftValue, rightValue] = [this.read(left), this.read(right)];
    const describe = (quantity: Quantity, value: BasicValue | undefined): string[] => {
      if (quantity.kind === "literal") return [];
      return [`${nameOf(quantity)} ${value === undefined ? "does not exist" : `is ${JSON.stringify(value)}`}`];
    };
    return {
      holds: leftValue !== undefined && rightValue !== undefined && compare(leftValue, comparison, rightValue),
      found: [...describe(left, leftValue), ...describe(right, rightValue)].join(" and "),
    };
  }

  read(quantity: Quantity): BasicValue | undefined {
    const { session } = this;
    switch (quantity.kind) {
      case "literal":
        return quantity.value;
      case "var":
        return this.variable(quantity.name, quantity.subscripts);
      case "peek":
        return session.machine.peek(quantity.address);
      case "hardware": {
        const rows = session.machine.probe.hardware().flatMap((table) => table.rows);
        return rows.find((row) => row.label === quantity.label)?.value;
      }
      case "pixel":
        return coloursIn(session.picture(), { ...quantity, width: 1, height: 1 })[0];
      case "colours":
        return coloursIn(session.picture(), quantity.area).length;
      case "seconds":
        return session.seconds;
      case "remembered":
        return this.memory.get(quantity.name);
    }
  }

  /** No dialect here tells names apart by case or by spaces. */
  private variable(name: string, subscripts: readonly number[]): BasicValue | undefined {
    const variables = Object.entries(this.session.machine.probe.variables());
    const first = this.session.source.machine.dialect.firstSubscript ?? 0;
    const wanted = name.toLowerCase().replaceAll(" ", "");
    let value = variables.find(([candidate]) => candidate.toLowerCase() === wanted)?.[1];
    for (const subscript of subscripts) value = typeof value === "number" ? undefined : value?.[subscript - first];
    return value;
  }
}

export function nameOf(quantity: Quantity): string {
  switch (quantity.kind) {
    case "literal":
      return JSON.stringify(quantity.value);
    case "var":
      return quantity.name.replace("()", `(${quantity.subscripts.join(",")})`);
    case "peek":
      return `PEEK ${quantity.address}`;
    case "hardware":
      return quantity.label;
    case "pixel":
      return `the pixel at ${quantity.x},${quantity.y}`;
    case "colours":
      return "the number of colours";
    case "seconds":
      return "the time in seconds";
    case "remembered":
      return `the remembered ${quantity.name}`;
  }
}
