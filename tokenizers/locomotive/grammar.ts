/** Checks a line's pieces against what the interpreter accepts, and gives its variables their roles. */

import type { LineProblem, Piece, VariableRole } from "../dialect.ts";
import { Cursor, Refusal } from "./cursor.ts";
import { type Element, type Form, type Grammar, grammarOf } from "./forms.ts";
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
/** Control never passes to the statement after one of these. */
const NEVER_RETURNING = new Set(["GOTO", "RETURN", "RUN", "RESUME", "END", "NEW"]);
const LETTER_RANGES = /^[a-z]( *- *[a-z])?( *, *[a-z]( *- *[a-z])?)*( *\{SP\})?$/i;
const MAX_NAME_LENGTH = 40;

function typeOfName(name = ""): ValueType {
  return name.includes("$") ? "string" : /[%!]/.test(name) ? "number" : "either";
}

export function checkGrammar(text: string, pieces: readonly Piece[], version: Version): LineProblem[] {
  const parser = new Parser(text, pieces, version);
  parser.line();
  return parser.problems;
}

class Parser extends Cursor {
  private readonly version: Version;
  private readonly grammar: Grammar;
  private openIfs = 0;
  /** False after a jump, until an ELSE: authors leave bare comments there, and the ROM never sees them. */
  private reachable = true;
  /** Of the function being defined. */
  private parameters: (string | undefined)[] = [];

  constructor(text: string, pieces: readonly Piece[], version: Version) {
    super(text, pieces);
    this.version = version;
    this.grammar = grammarOf(version);
  }

  line(): void {
    while (this.next) {
      if (this.accept(":")) continue;
      try {
        this.statement();
      } catch (thrown) {
        if (!(thrown instanceof Refusal)) throw thrown;
        this.report(thrown.problem);
        while (!this.atStatementEnd) this.take();
      }
      this.parameters = [];
    }
  }

  private report(problem: LineProblem): void {
    if (this.reachable) {
      this.problems.push(problem);
    } else {
      const message = `${problem.message}; BASIC never gets this far along the line`;
      this.problems.push({ ...problem, severity: "note", code: "unreachable-text", message });
    }
  }

  private statement(): void {
    const name = this.symbol;
    if (this.accept("IF")) {
      this.openIfs++;
      this.expressionOf("number");
      if (this.symbol === "GOTO") return;
      this.expect("THEN");
      this.branch();
    } else if (this.accept("ELSE")) {
      // An ELSE with no IF acts as a remark.
      this.reachable = this.openIfs > 0;
      if (this.reachable) this.openIfs--;
      this.branch();
    } else {
      this.simpleStatement(name);
      // BASIC 1.0 jumps without looking at what follows the line number.
      if (name === "GOTO" && this.version === "1.0") this.reachable = false;
      this.endStatement();
      if (NEVER_RETURNING.has(name)) this.reachable = false;
    }
  }

  private simpleStatement(name: string): void {
    if (this.next?.kind === "variable") {
      this.assignment();
      return;
    }
    const form = this.grammar.statements.get(name.length > 1 && name[0] === "|" ? "|" : name);
    if (!form || name === "|") throw this.refusal("a statement");
    this.take();
    this.form(form);
  }

  private branch(): void {
    if (this.next?.kind !== "lineReference") return;
    this.take();
    if (this.version === "1.1") this.endStatement();
    this.reachable = false;
  }

  private endStatement(): void {
    if (!this.atStatementEnd) throw this.refusal("a colon or the end of the line");
  }

  private form(form: Form): void {
    for (const element of form) {
      if (element.kind === "symbol") {
        this.expect(element.name);
      } else if (element.kind === "part") {
        this.part(element.name);
      } else if (element.kind === "choice") {
        const { options } = element;
        const fallback = options.find(([first]) => first.kind === "part");
        const option = options.find(([first]) => this.starts(first)) ?? fallback;
        if (!option) throw this.refusal(options.map(([first]) => `"${"name" in first && first.name}"`).join(" or "));
        this.form(option);
      } else if (element.kind === "optional") {
        if (this.starts(element.body[0])) this.form(element.body);
      } else {
        while (this.starts(element.body[0])) this.form(element.body);
      }
    }
  }

  private starts(element: Element): boolean {
    if (element.kind === "symbol") return this.symbol === element.name;
    if (element.kind === "choice") return element.options.some(([first]) => this.starts(first));
    if (element.kind !== "part") return this.starts(element.body[0]);
    const kind = this.next?.kind;
    switch (element.name) {
      case "line":
      case "anyLine":
        return kind === "lineReference";
      case "text":
        return kind === "data" || kind === "remark";
      case "prompt":
        return kind === "string";
      default:
        return !this.atStatementEnd && this.symbol !== ",";
    }
  }

  private part(name: string): unknown {
    switch (name) {
      case "n":
        return this.expressionOf("number");
      case "s":
        return this.expressionOf("string");
      case "x":
        return this.expression(0);
      case "argument":
        // BASIC 1.0 passes a string only by its address, as @a$.
        return this.expressionOf(this.version === "1.0" ? "number" : "either");
      case "line":
        return this.expectKind("lineReference", "a line number from 1 to 65535");
      case "anyLine":
        return Object.assign(this.expectKind("lineReference", "a line number from 1 to 65535"), { kind: "number" });
      case "text":
      case "prompt":
        return this.take();
      case "stream":
        return this.accept("#") && this.stream();
      case "target":
        return this.variable("assign");
      case "stringTarget":
        return this.checkType(this.next, this.variable("assign"), "string");
      case "counter":
        return this.checkType(this.next, typeOfName(this.name("loop").name), "number");
      case "nextCounter":
        return this.name("next");
      case "arrayName":
        return this.markArray(this.name("read"));
      case "newArray":
        return this.subscripts(this.name("dimension"));
      case "assignment":
        return this.assignment();
      case "definition":
        return this.definition();
      case "list":
        return this.usingList();
      case "letters":
        return this.letterRanges();
      default:
        return this.fileKind();
    }
  }

  private stream(): void {
    this.expressionOf("number");
    if (!this.atStatementEnd) this.expect(",");
  }

  private usingList(): void {
    do this.expression(0);
    while ((this.accept(",") || this.accept(";")) && !this.atStatementEnd);
    this.endStatement();
  }

  private letterRanges(): void {
    if (!this.next || !LETTER_RANGES.test(this.textOf(this.next))) throw this.refusal("letters, as in a-f,x");
    this.take();
  }

  /** The letter after SAVE's name is stored as a variable, but is none. */
  private fileKind(): void {
    if (!/^[ABP]$/.test(this.next?.name ?? "")) throw this.refusal("A, B or P");
    const letter = this.take();
    letter.kind = "keyword";
    delete letter.role;
    for (let count = 0; letter.name === "B" && (count < 2 || (count === 2 && this.symbol === ",")); count++) {
      this.expect(",");
      this.expressionOf("number");
    }
  }

  private assignment(): void {
    const type = this.variable("assign");
    const target = this.previous;
    if (!this.accept("=")) {
      if (target.kind !== "variable") throw this.refusal('"="');
      target.role = "read";
      throw new Refusal(target, `"${this.textOf(target)}" is no statement, and no "=" follows it`);
    }
    this.expressionOf(type);
  }

  private definition(): void {
    const type = typeOfName(this.functionName("assign").name);
    if (this.accept("(")) {
      do this.parameters.push(this.name("parameter").name);
      while (this.accept(","));
      this.expect(")");
    }
    this.expect("=");
    this.expressionOf(type);
  }

  private name(role: VariableRole): Piece {
    const piece = this.expectKind("variable", "a variable");
    piece.role = role;
    if (piece.name && piece.name.length > MAX_NAME_LENGTH && piece.name.search(/[%$!]|$/) > MAX_NAME_LENGTH) {
      throw new Refusal(piece, `a name can have at most ${MAX_NAME_LENGTH} characters`);
    }
    return piece;
  }

  /** No variable's name can start with FN, so the prefix keeps functions apart. */
  private functionName(role: VariableRole): Piece {
    const piece = this.name(role);
    piece.name = `FN${piece.name}`;
    return piece;
  }

  private variable(role: VariableRole): ValueType {
    const piece = this.name(role);
    if (this.symbol === "(" || this.symbol === "[") this.subscripts(piece);
    else if (this.parameters.includes(piece.name)) piece.role = "parameter";
    return typeOfName(piece.name);
  }

  private markArray(piece: Piece): void {
    piece.name += "()";
  }

  /** Round and square brackets are alike here, and need not match. */
  private subscripts(array: Piece): void {
    this.markArray(array);
    if (!this.accept("[")) this.expect("(");
    do this.expressionOf("number");
    while (this.accept(","));
    if (!this.accept("]")) this.expect(")");
  }

  private checkType(first: Piece | undefined, found: ValueType, wanted: ValueType): void {
    if (!first || found === wanted || found === "either" || wanted === "either") return;
    const message = `expected a ${wanted}, but this is a ${found}`;
    this.report({ start: first.start, end: this.previous.end, severity: "warning", code: "type-mismatch", message });
  }

  private expressionOf(wanted: ValueType, floor = 0): ValueType {
    const first = this.next;
    const type = this.expression(floor);
    this.checkType(first, type, wanted);
    return type;
  }

  /** Reads on while operators bind tighter than `floor`. */
  private expression(floor: number): ValueType {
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
