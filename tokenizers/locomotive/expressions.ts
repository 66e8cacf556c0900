/** Reads expressions and variables, and works out their types. */

import type { LineProblem, Piece, VariableRole } from "../dialect.ts";
import { Cursor, syntaxFault } from "./cursor.ts";
import { type Form, type Grammar, grammarOf } from "./forms.ts";
import type { Version } from "./keywords.ts";

/** A name without a suffix is `either`, since DEFSTR on another line could make it a string. */
type ValueType = "number" | "string" | "either";

const COMPARISON = 5;
const NOT = 4;
const NEGATION = 10;
const PRECEDENCE = new Map(
  ["XOR", "OR", "AND", "", "= < > <= >= <>", "+ -", "MOD", "\\", "* /", "", "^"].flatMap((operators, index) =>
    operators ? operators.split(" ").map((operator) => [operator, index + 1] as const) : [],
  ),
);
const OPERAND_SIGNS = new Set(["(", "+", "-", "NOT", "@", "FN"]);
const MAX_NAME_LENGTH = 40;

export function typeOfName(name = ""): ValueType {
  return name.includes("$") ? "string" : /[%!]/.test(name) ? "number" : "either";
}

export abstract class ExpressionParser extends Cursor {
  protected readonly version: Version;
  protected readonly grammar: Grammar;
  /** False after a jump, until an ELSE: authors leave bare comments there, and the ROM never sees them. */
  protected reachable = true;
  /** Of the function being defined. */
  protected parameters: (string | undefined)[] = [];

  constructor(text: string, pieces: readonly Piece[], version: Version) {
    super(text, pieces);
    this.version = version;
    this.grammar = grammarOf(version);
  }

  /** Reads what the form describes, such as a function's arguments. */
  protected abstract form(form: Form): void;

  protected report(problem: LineProblem): void {
    if (this.reachable) this.problems.push(problem);
    else this.reportUnreached(problem);
  }

  protected reportUnreached(problem: LineProblem): void {
    const message = `${problem.message}; BASIC never reads this text`;
    this.problems.push({ ...problem, severity: "note", code: "unreachable-text", message });
  }

  protected name(role: VariableRole): Piece {
    const piece = this.expectKind("variable", "a variable");
    piece.role = role;
    if (piece.name && piece.name.length > MAX_NAME_LENGTH && piece.name.search(/[%$!]|$/) > MAX_NAME_LENGTH) {
      throw syntaxFault(piece, `a name can have at most ${MAX_NAME_LENGTH} characters`);
    }
    return piece;
  }

  /** No variable's name can start with FN, so the prefix keeps functions apart. */
  protected functionName(role: VariableRole): Piece {
    const piece = this.name(role);
    piece.name = `FN${piece.name}`;
    return piece;
  }

  protected variable(role: VariableRole): ValueType {
    const piece = this.name(role);
    if (this.symbol === "(" || this.symbol === "[") this.subscripts(piece);
    else if (this.parameters.includes(piece.name)) piece.role = "parameter";
    return typeOfName(piece.name);
  }

  protected markArray(piece: Piece): void {
    piece.name += "()";
  }

  /** Round and square brackets are alike here, and need not match. */
  protected subscripts(array: Piece): void {
    this.markArray(array);
    if (!this.accept("[")) this.expect("(");
    do this.expressionOf("number");
    while (this.accept(","));
    if (!this.accept("]")) this.expect(")");
  }

  protected checkType(first: Piece | undefined, found: ValueType, wanted: ValueType): void {
    if (!first || found === wanted || found === "either" || wanted === "either") return;
    const message = `expected a ${wanted}, but this is a ${found}`;
    this.report({ start: first.start, end: this.previous.end, severity: "warning", code: "type-mismatch", message });
  }

  protected expressionOf(wanted: ValueType, floor = 0): ValueType {
    const first = this.next;
    const type = this.expression(floor);
    this.checkType(first, type, wanted);
    return type;
  }

  /** Reads on while operators bind tighter than `floor`. */
  protected expression(floor: number): ValueType {
    const first = this.next;
    let type = this.operand();
    for (;;) {
      const operator = this.symbol;
      const precedence = PRECEDENCE.get(operator) ?? 0;
      if (precedence <= floor) return type;
      const takesStrings = operator === "+" || precedence === COMPARISON;
      if (!takesStrings) this.checkType(first, type, "number");
      this.take();
      const right = this.expressionOf(takesStrings ? type : "number", precedence);
      type = operator !== "+" ? "number" : type === "either" ? right : type;
    }
  }

  private operand(): ValueType {
    const kind = this.next?.kind;
    if (kind === "variable") return this.variable("read");
    if (kind === "number" || kind === "lineReference" || kind === "string") {
      // After ERL or THEN the ROM stores any number as a line's.
      this.take().kind = kind === "string" ? kind : "number";
      return kind === "string" ? kind : "number";
    }
    const name = this.symbol;
    const form = this.grammar.functions.get(name);
    if (!form && !OPERAND_SIGNS.has(name)) throw this.refusal("a value");
    this.take();
    if (!form) return this.operandAfter(name);
    this.form(form);
    return name.endsWith("$") ? "string" : "number";
  }

  private operandAfter(sign: string): ValueType {
    if (sign === "FN") return this.call();
    if (sign === "+") return this.operand();
    if (sign === "(") {
      const type = this.expression(0);
      this.expect(")");
      return type;
    }
    // Machine code that is given a variable's address may well set it.
    if (sign === "@") this.variable("assign");
    else this.expressionOf("number", sign === "NOT" ? NOT : NEGATION);
    return "number";
  }

  private call(): ValueType {
    const { name } = this.functionName("read");
    if (this.accept("(")) {
      do this.expression(0);
      while (this.accept(","));
      this.expect(")");
    }
    return typeOfName(name);
  }
}
