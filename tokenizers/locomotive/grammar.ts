/** Checks a line's pieces against what the interpreter accepts, and gives its variables their roles. */

import { Refusal } from "../common/problems.ts";
import type { LineProblem, Piece } from "../dialect.ts";
import { syntaxFault } from "./cursor.ts";
import { ExpressionParser, typeOfName } from "./expressions.ts";
import type { Element, Form } from "./forms.ts";
import type { Version } from "./keywords.ts";

const STATEMENT_END = "a colon or the end of the line";
const JUMPS = new Set(["GOTO", "GOSUB", "RUN"]);
/** Control never passes to the statement after one of these. */
const NEVER_RETURNING = new Set(["GOTO", "RETURN", "RUN", "RESUME", "END", "NEW"]);
const LETTER_RANGES = /^[a-z]( *- *[a-z])?( *, *[a-z]( *- *[a-z])?)*( *\{(SP|SPACE|[$&]20)\})*$/i;

export function checkGrammar(text: string, pieces: readonly Piece[], version: Version): LineProblem[] {
  const parser = new Parser(text, pieces, version);
  parser.line();
  return parser.problems;
}

class Parser extends ExpressionParser {
  private openIfs = 0;

  line(): void {
    while (this.next) {
      if (this.accept(":")) continue;
      try {
        this.statement();
      } catch (thrown) {
        if (!(thrown instanceof Refusal)) throw thrown;
        this.report(thrown.problem);
        this.skipStatement();
      }
      this.parameters = [];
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
      if (JUMPS.has(name) && this.previous.kind === "lineReference") this.endJump();
      else this.endStatement();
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
    this.endJump();
    this.reachable = false;
  }

  /** BASIC 1.0 never looks at what follows the line number, even on returning. */
  private endJump(): void {
    if (this.version === "1.0" && !this.atStatementEnd) {
      this.reportUnreached(this.refusal(STATEMENT_END).problem);
      this.skipStatement();
    }
    this.endStatement();
  }

  private skipStatement(): void {
    while (!this.atStatementEnd) this.take();
  }

  private endStatement(): void {
    if (!this.atStatementEnd) throw this.refusal(STATEMENT_END);
  }

  protected form(form: Form): void {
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
      case "gap":
        return this.symbol === "," || this.expressionOf("number");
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
      throw syntaxFault(target, `"${this.textOf(target)}" is no statement, and no "=" follows it`);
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
}
