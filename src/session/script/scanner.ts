import { TypeinError } from "../../errors.ts";
import type { ScriptText } from "../../exhibits/exhibit.ts";
import type { Duration } from "./steps.ts";

const ESCAPES: Readonly<Record<string, string>> = { n: "\n", r: "\n", t: "\t", '"': '"', "\\": "\\" };
const SECONDS_PER_UNIT: Readonly<Record<string, number>> = { ms: 0.001, s: 1, m: 60 };

/** Reads a script's words, numbers and strings, and knows where it is. */
export class Scanner {
  position = 0;
  private readonly script: ScriptText;

  constructor(script: ScriptText) {
    this.script = script;
  }

  get atEnd(): boolean {
    return this.position >= this.script.text.length;
  }

  place(): string {
    const before = this.script.text.slice(0, this.position).split("\n");
    const { file, line, indent = 0 } = this.script;
    return `${file}:${line + before.length - 1}:${indent + before[before.length - 1].length + 1}`;
  }

  textSince(start: number): string {
    return this.script.text.slice(start, this.position).trim();
  }

  fail(message: string, position = this.position): never {
    this.position = position;
    this.skipSpaces();
    throw new TypeinError("usage", `${this.place()}: ${message}`);
  }

  expected(what: string): never {
    const [found] = /^[^\s;]*/.exec(this.script.text.slice(this.position).replace(/^[ \t]+/, "")) ?? [""];
    return this.fail(`expected ${what}, but ${found ? `found ${found}` : "the step ends"}`);
  }

  /** Takes what a sticky pattern matches after any spaces. */
  match(pattern: RegExp): RegExpExecArray | null {
    this.skipSpaces();
    pattern.lastIndex = this.position;
    const match = pattern.exec(this.script.text);
    if (match) this.position = pattern.lastIndex;
    return match;
  }

  /** Takes one of these words, in any case. */
  word<Word extends string>(...words: Word[]): Word | undefined {
    const start = this.position;
    const found = this.match(/[a-z]+\b/iy)?.[0].toLowerCase();
    const word = words.find((candidate) => candidate === found);
    if (!word) this.position = start;
    return word;
  }

  /** Decimal, or hexadecimal after `&`, `$` or `0x`. */
  optionalNumber(): number | undefined {
    const hexadecimal = this.match(/(?:&h?|\$|0x)([\da-f]+)\b/iy);
    if (hexadecimal) return Number.parseInt(hexadecimal[1], 16);
    const decimal = this.match(/[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?(?![\w.])/iy);
    return decimal ? Number(decimal[0]) : undefined;
  }

  integer(what: string, lowest: number, highest: number): number {
    const start = this.position;
    const value = this.optionalNumber() ?? this.expected(what);
    if (Number.isInteger(value) && value >= lowest && value <= highest) return value;
    return this.fail(`${what} must be a whole number from ${lowest} to ${highest}`, start);
  }

  optionalDuration(): Duration | undefined {
    const match = this.match(/(\d+\.?\d*|\.\d+) ?(ms|s|m|f)\b/iy);
    if (!match) return undefined;
    const unit = match[2].toLowerCase();
    const amount = Number(match[1]);
    return unit === "f" ? { amount, unit: "frames" } : { amount: amount * SECONDS_PER_UNIT[unit], unit: "seconds" };
  }

  duration(): Duration {
    return this.optionalDuration() ?? this.expected("a time such as 2s or 30f");
  }

  optionalString(): string | undefined {
    const start = this.position;
    if (!this.match(/(?=")/y)) return undefined;
    const body = this.match(/"((?:[^"\\]|\\.)*)"/sy)?.[1] ?? this.fail("this string has no closing quote");
    return body.replace(/\\(x[\da-fA-F]{2}|.)/gs, (written, code: string) => {
      if (code.length > 1) return String.fromCharCode(Number.parseInt(code.slice(1), 16));
      return ESCAPES[code] ?? this.fail(`${written} is no escape: use \\n, \\", \\\\ or \\xNN`, start);
    });
  }

  string(): string {
    return this.optionalString() ?? this.expected("text in double quotes");
  }

  private skipSpaces(): void {
    while (/[^\S\n]/.test(this.script.text.charAt(this.position))) this.position++;
  }
}
