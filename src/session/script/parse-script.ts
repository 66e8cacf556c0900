import type { ScriptText } from "../../exhibits/exhibit.ts";
import type { MachineDefinition } from "../../machines/definition.ts";
import { JOYSTICK } from "../../machines/machine.ts";
import { parseAddress, parseCondition, parseMemoryName, parseQuantity, parseValue } from "./parse-condition.ts";
import { Scanner } from "./scanner.ts";
import type { Action, Definition, Duration, Quantity, Step } from "./steps.ts";

/** Long enough for every firmware's debouncing, and too short for its auto-repeat. */
const KEY_PRESS: Duration = { amount: 6, unit: "frames" };
const MAX_REPEATS = 1_000_000;
const MAX_NESTING = 32;
const PADDLES = 8;
const PADDLE_TRAVEL = 228;

/** For the machines on which these are chords, and not keys of their own. */
const HOST_KEYS = new Map([
  ["BREAK", "Escape"],
  ["UP", "ArrowUp"],
  ["DOWN", "ArrowDown"],
  ["LEFT", "ArrowLeft"],
  ["RIGHT", "ArrowRight"],
]);

const STEP_NAMES = [
  "wait",
  "type",
  "key",
  "joy",
  "paddle",
  "break",
  "poke",
  "screenshot",
  "expect",
  "remember",
  "repeat",
  "if",
  "define",
] as const;

class ScriptParser {
  private readonly scanner: Scanner;
  private readonly machine: MachineDefinition;
  private readonly definitions: Map<string, Definition>;

  constructor(script: ScriptText, machine: MachineDefinition, definitions: Map<string, Definition>) {
    this.scanner = new Scanner(script);
    this.machine = machine;
    this.definitions = definitions;
  }

  steps(depth: number): Step[] {
    const { scanner } = this;
    const steps: Step[] = [];
    for (;;) {
      scanner.match(/(?:[\s;]|#.*)*/y);
      if (scanner.atEnd) return depth === 0 ? steps : scanner.fail("a { is never closed");
      if (depth > 0 && scanner.match(/\}/y)) return steps;
      steps.push(this.step(depth));
    }
  }

  private step(depth: number): Step {
    const { scanner } = this;
    const start = scanner.position;
    const place = scanner.place();
    const action = this.call() ?? this.action();
    let within = scanner.word("within") && scanner.duration();
    const written = scanner.textSince(start);
    if ("body" in action) {
      if (depth === MAX_NESTING) scanner.fail(`blocks nest at most ${MAX_NESTING} deep`);
      if (!scanner.match(/\s*\{/y)) scanner.expected("{");
      action.body = this.steps(depth + 1);
      // Known only from here on, so that no step can call itself.
      if (action.kind === "define") this.definitions.set(action.name, action);
      else within ??= scanner.word("within") && scanner.duration();
    } else if (!scanner.match(/(?=[;\n#}]|$)/y)) {
      scanner.expected("a ; or a new line after the step");
    }
    return { ...action, place, written, within };
  }

  private action(): Action {
    const { scanner } = this;
    const known = [...STEP_NAMES, ...this.definitions.keys()];
    switch (scanner.word(...STEP_NAMES) ?? scanner.expected(`a step (${known.join(", ")})`)) {
      case "wait":
        return this.wait();
      case "type":
        return this.type();
      case "key":
        return this.key();
      case "joy":
        return this.joystick();
      case "paddle":
        return {
          kind: "paddle",
          index: scanner.integer("a paddle", 1, PADDLES) - 1,
          position: scanner.integer("a position", 0, PADDLE_TRAVEL),
        };
      case "break":
        return { kind: "break" };
      case "poke":
        return this.poke();
      case "screenshot":
        return {
          kind: "screenshot",
          file: scanner.optionalString() ?? scanner.match(/[^\s;}]+/y)?.[0] ?? scanner.expected("a file name"),
        };
      case "expect":
        return { kind: "expect", condition: parseCondition(scanner) };
      case "remember":
        return this.remember();
      case "repeat":
        if (scanner.word("until")) return { kind: "repeatUntil", condition: parseCondition(scanner), body: [] };
        return { kind: "repeat", count: scanner.integer("a count", 0, MAX_REPEATS), body: [] };
      case "if":
        return { kind: "if", condition: parseCondition(scanner), body: [] };
      case "define":
        return this.define();
    }
  }

  private define(): Action {
    const { scanner } = this;
    const name = scanner.match(/[a-z]+\b/iy)?.[0].toLowerCase() ?? scanner.expected("a name made of letters");
    const parameters: string[] = [];
    while (scanner.match(/(?=[a-z])/iy)) parameters.push(parseMemoryName(scanner));
    return { kind: "define", name, parameters, body: [] };
  }

  /** A defined step comes before a built-in one, so that new built-in steps break no script. */
  private call(): Action | undefined {
    const { scanner, definitions } = this;
    const definition = definitions.get(scanner.word(...definitions.keys()) ?? "");
    if (!definition) return undefined;
    const values = definition.parameters.map((name) => parseValue(scanner) ?? scanner.expected(`a value for ${name}`));
    return { kind: "call", definition, values };
  }

  private wait(): Action {
    const { scanner } = this;
    const duration = scanner.optionalDuration();
    if (duration) return { kind: "pause", duration };
    if (scanner.match(/(?=[\d.])/y)) scanner.expected("a time with its unit, such as 2s or 30f");
    return { kind: "wait", condition: parseCondition(scanner) };
  }

  private type(): Action {
    const { scanner } = this;
    const next = (): Quantity | undefined => {
      const value = scanner.optionalString();
      return value === undefined ? parseQuantity(scanner) : { kind: "literal", value };
    };
    const parts = [next() ?? scanner.expected("text in double quotes, or remembered NAME")];
    for (let part = next(); part; part = next()) parts.push(part);
    return { kind: "type", parts };
  }

  private poke(): Action {
    const address = parseAddress(this.scanner);
    this.scanner.match(/,/y);
    return { kind: "poke", address, value: this.scanner.integer("a byte", 0, 0xff) };
  }

  private remember(): Action {
    const { scanner } = this;
    const name = parseMemoryName(scanner);
    if (!scanner.match(/=/y)) scanner.expected("=");
    return { kind: "remember", name, quantity: parseQuantity(scanner) ?? scanner.expected("var, peek or the like") };
  }

  private key(): Action {
    const { scanner } = this;
    const keys: string[] = [];
    do keys.push(...this.keysNamed());
    while (scanner.match(/\+/y));
    const word = scanner.word("for", "down", "up");
    if (word === "for") return { kind: "key", keys, hold: scanner.duration() };
    return { kind: "key", keys, hold: word ? word === "down" : KEY_PRESS };
  }

  /** A key by its name, or else the chord that gives a character. */
  private keysNamed(): readonly string[] {
    const { scanner, machine } = this;
    const start = scanner.position;
    const written = scanner.optionalString() ?? scanner.match(/[\w-]+|[^\s;]/y)?.[0] ?? scanner.expected("a key");
    const name = written.toUpperCase();
    const keys = machine.keyboard.rows.flat();
    const key = keys.find((candidate) => candidate.name === name || candidate.aliases?.includes(name));
    const chord = key ? [key.name] : machine.keyboard.chordFor(HOST_KEYS.get(name) ?? written);
    const known = keys.map((candidate) => candidate.name).join(" ");
    return chord ?? scanner.fail(`${machine.name} has no key ${written}; its keys are ${known}`, start);
  }

  private joystick(): Action {
    const { scanner, machine } = this;
    const start = scanner.position;
    const port = scanner.optionalNumber() ?? scanner.expected("a joystick port, from 1");
    if (!Number.isInteger(port) || port < 1 || port > machine.joystickPorts) {
      scanner.fail(`${machine.name} has no joystick port ${port}: it has ${machine.joystickPorts || "none"}`, start);
    }
    let held = 0;
    if (!scanner.word("none")) {
      do {
        const part = scanner.word("up", "down", "left", "right", "fire");
        held |= JOYSTICK[part ?? scanner.expected("up, down, left, right, fire or none")];
      } while (scanner.match(/\+/y));
    }
    return { kind: "joy", port: port - 1, held, duration: scanner.word("for") && scanner.duration() };
  }
}

/**
 * Throws a `TypeinError` ("usage") at the first mistake, such as a key or a port that the machine lacks. Scripts that
 * are given the same `definitions` can use the steps that earlier ones defined.
 */
export function parseScript(
  script: ScriptText,
  machine: MachineDefinition,
  definitions: Map<string, Definition> = new Map(),
): Step[] {
  return new ScriptParser(script, machine, definitions).steps(0);
}
