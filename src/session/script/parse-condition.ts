import type { BasicValue } from "../../machines/machine.ts";
import type { Scanner } from "./scanner.ts";
import type { Comparison, Condition, Quantity } from "./steps.ts";

const LARGEST_WORD = 0xffff;

function parseLiteral(scanner: Scanner): BasicValue | undefined {
  if (!scanner.match(/\[/y)) return scanner.optionalString() ?? scanner.optionalNumber();
  const items: BasicValue[] = [];
  do items.push(parseLiteral(scanner) ?? scanner.expected("a value"));
  while (scanner.match(/,/y));
  return scanner.match(/\]/y) ? items : scanner.expected("]");
}

function parseVariable(scanner: Scanner): Quantity {
  const name = scanner.optionalString() ?? scanner.match(/[a-z][\w.]*[$%!]?/iy)?.[0] ?? scanner.expected("a variable");
  const subscripts = scanner.match(/\(\s*(\d+(?:\s*,\s*\d+)*)?\s*\)/y);
  if (!subscripts) return { kind: "var", name, subscripts: [] };
  return { kind: "var", name: `${name}()`, subscripts: subscripts[1]?.split(",").map(Number) ?? [] };
}

export function parseAddress(scanner: Scanner): number {
  return scanner.integer("an address", 0, LARGEST_WORD);
}

export function parseMemoryName(scanner: Scanner): string {
  return scanner.match(/[a-z][\w-]*/iy)?.[0] ?? scanner.expected("a name");
}

export function parseQuantity(scanner: Scanner): Quantity | undefined {
  const coordinate = (): number => scanner.integer("a number of pixels", 0, LARGEST_WORD);
  switch (scanner.word("var", "peek", "hardware", "pixel", "colours", "seconds", "remembered")) {
    case "var":
      return parseVariable(scanner);
    case "peek":
      return { kind: "peek", address: parseAddress(scanner) };
    case "hardware":
      return { kind: "hardware", label: scanner.string() };
    case "pixel":
      return { kind: "pixel", x: coordinate(), y: coordinate() };
    case "colours":
      if (!scanner.word("in")) return { kind: "colours" };
      return { kind: "colours", area: { x: coordinate(), y: coordinate(), width: coordinate(), height: coordinate() } };
    case "seconds":
      return { kind: "seconds" };
    case "remembered":
      return { kind: "remembered", name: parseMemoryName(scanner) };
    default:
      return undefined;
  }
}

/** A number, a string, a list, or something to read. */
export function parseValue(scanner: Scanner): Quantity | undefined {
  const value = parseLiteral(scanner);
  return value === undefined ? parseQuantity(scanner) : { kind: "literal", value };
}

function parseComparison(scanner: Scanner): Condition {
  const left =
    parseQuantity(scanner) ?? scanner.expected('a condition such as input, stop, line 10, text "…" or var A = 1');
  const sign = scanner.match(/<>|!=|<=|>=|==?|<|>/y)?.[0] ?? scanner.expected("=, <>, <, <=, > or >=");
  const comparison = sign.replace("!=", "<>").replace("==", "=") as Comparison;
  const right = parseValue(scanner);
  return { kind: "compare", left, comparison, right: right ?? scanner.expected("a number or text in double quotes") };
}

function parseText(scanner: Scanner): Condition {
  const text = scanner.string();
  const row = scanner.word("row") && scanner.integer("a row", 0, LARGEST_WORD);
  const column = scanner.word("column") && scanner.integer("a column", 0, LARGEST_WORD);
  return { kind: "text", text, row, column };
}

export function parseCondition(scanner: Scanner): Condition {
  const word = scanner.word("no", "input", "running", "error", "stop", "line", "text", "report", "printer");
  switch (word) {
    case "no":
      return { kind: "no", condition: parseCondition(scanner) };
    case "input":
    case "running":
    case "error":
      return { kind: "state", states: [word] };
    case "stop":
      return { kind: "state", states: ["stopped", "error"] };
    case "line":
      return { kind: "line", line: scanner.integer("a line number", 0, LARGEST_WORD) };
    case "text":
      return parseText(scanner);
    case "report":
    case "printer":
      return { kind: word, text: scanner.string() };
    default:
      return parseComparison(scanner);
  }
}
