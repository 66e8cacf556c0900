import type { ESTree } from "vite";
import { BINARY, type Code, constant, OP, type Signature, TYPE, unsigned } from "./encoding.ts";
import type { Local, Scope } from "./scope.ts";

export interface ArrayPlace {
  address: number;
  elementSize: 1 | 4;
}

/** What lies outside a function. */
export interface Surroundings {
  arrays: ReadonlyMap<string, ArrayPlace>;
  textOf(node: ESTree.Span): string;
  refuse(node: ESTree.Span, reason?: string): never;
  /** The address of the word that holds a variable which is not local, such as `cpu.a`. */
  addressOf(variable: ESTree.Span, isAssigned: boolean): number;
  callee(call: ESTree.CallExpression, isResultUsed: boolean): Signature & { number: number };
}

/** How much of a value matters: all of it, its low 32 bits, or only whether it is zero. */
type Use = "whole" | "bits" | "truth";

const BITWISE = new Set(["&", "|", "^", "<<", ">>", ">>>"]);
const COMPARISONS = new Set(["===", "!==", "<", ">", "<=", ">="]);
/** With a larger factor, JavaScript rounds the product's low bits away. */
const LARGEST_FACTOR = 2 ** 21;

const literalOf = (node: ESTree.Node): number => (node.type === "Literal" ? Number(node.value) : Number.NaN);

/** Compiles one function's expressions. Every value is a signed 32-bit integer, and `true` is 1. */
export class Expressions {
  private readonly outside: Surroundings;
  private readonly scope: Scope;

  constructor(outside: Surroundings, scope: Scope) {
    this.outside = outside;
    this.scope = scope;
  }

  /** Leaves nothing on the stack. */
  effect(node: ESTree.Expression): Code {
    if (node.type === "AssignmentExpression") return this.assignment(node, false);
    if (node.type === "CallExpression") return this.call(node, false);
    return this.outside.refuse(node);
  }

  value(node: ESTree.Node, use: Use = "whole"): Code {
    switch (node.type) {
      case "Literal":
        return this.literal(node, use);
      case "ParenthesizedExpression":
        return this.value(node.expression, use);
      case "BinaryExpression":
        return this.binary(node, node.operator, use, (operands) => this.value(node.left, operands));
      case "UnaryExpression":
        if (node.operator === "!") return [this.value(node.argument, "truth"), OP.isZero];
        if (node.operator === "-") return [constant(0), this.value(node.argument, use), BINARY["-"]];
        if (node.operator === "~") return [this.value(node.argument, "bits"), constant(-1), BINARY["^"]];
        return this.outside.refuse(node);
      case "LogicalExpression":
        return this.logical(node, use);
      case "ConditionalExpression":
        return this.choice(
          this.value(node.test, "truth"),
          () => this.value(node.consequent, use),
          () => this.value(node.alternate, use),
        );
      case "AssignmentExpression":
        return this.assignment(node, true);
      case "CallExpression":
        return this.call(node, true);
      default: {
        if (this.localOf(node)) return this.readLocal(node);
        const { offset, load } = this.inMemory(node, false);
        return [offset, load];
      }
    }
  }

  /** For `===` and `switch`, which tell `true` from 1. */
  number(node: ESTree.Node): Code {
    const code = this.value(node);
    return this.mayBeBoolean(node) ? this.outside.refuse(node, "a boolean is never equal to a number") : code;
  }

  /** Notes that `local` gets the value of `source`. */
  give(local: Local, source: ESTree.Node): void {
    this.scope.assigned.add(local);
    local.isBoolean ||= this.mayBeBoolean(source);
  }

  private mayBeBoolean(node: ESTree.Node): boolean {
    if (node.type === "Literal") return typeof node.value === "boolean";
    if (node.type === "Identifier") return this.scope.find(node.name)?.isBoolean ?? false;
    if (node.type === "ParenthesizedExpression") return this.mayBeBoolean(node.expression);
    if (node.type === "AssignmentExpression") return node.operator === "=" && this.mayBeBoolean(node.right);
    if (node.type === "LogicalExpression") return this.mayBeBoolean(node.left) || this.mayBeBoolean(node.right);
    if (node.type === "ConditionalExpression") {
      return this.mayBeBoolean(node.consequent) || this.mayBeBoolean(node.alternate);
    }
    return "operator" in node && (node.operator === "!" || COMPARISONS.has(node.operator));
  }

  private literal(node: ESTree.Span & { value: unknown }, use: Use): Code {
    const value = Number(node.value);
    const isNumber = typeof node.value === "boolean" || Number.isInteger(node.value);
    const fits = value < 2 ** 31 || (value < 2 ** 32 && use !== "whole");
    return isNumber && fits ? constant(value | 0) : this.outside.refuse(node, "it is no signed 32-bit integer");
  }

  private binary(
    node: ESTree.Span & { left: ESTree.Node; right: ESTree.Node },
    operator: string,
    use: Use,
    left: (use: Use) => Code,
  ): Code {
    if (!Object.hasOwn(BINARY, operator)) this.outside.refuse(node);
    if (operator === "===" || operator === "!==") {
      return [this.number(node.left), this.number(node.right), BINARY[operator]];
    }
    if (operator === ">>>" && use === "whole" && !(literalOf(node.right) & 31)) {
      this.outside.refuse(node, "the result may not fit a signed integer; mask it");
    }
    if (operator === "*" && ![node.left, node.right].some((factor) => literalOf(factor) <= LARGEST_FACTOR)) {
      this.outside.refuse(node, `one factor must be a literal, up to ${LARGEST_FACTOR}`);
    }
    const operands = BITWISE.has(operator) || (use === "bits" && "+-".includes(operator)) ? "bits" : "whole";
    return [left(operands), this.value(node.right, operands), BINARY[operator]];
  }

  private logical(node: ESTree.LogicalExpression, use: Use): Code {
    const right = (): Code => this.value(node.right, use);
    if (node.operator === "&&") return this.choice(this.value(node.left, "truth"), right, () => constant(0));
    if (node.operator !== "||") this.outside.refuse(node);
    if (use === "truth" || this.isComparison(node.left)) {
      return this.choice(this.value(node.left, "truth"), () => constant(1), right);
    }
    const left = this.scope.spare();
    return this.choice([this.value(node.left), OP.localTee, left], () => [OP.localGet, left], right);
  }

  private isComparison(node: ESTree.Node): boolean {
    return node.type === "BinaryExpression" && COMPARISONS.has(node.operator);
  }

  private choice(test: Code, whenTrue: () => Code, whenFalse: () => Code): Code {
    const [first, second] = this.scope.oneOf(whenTrue, whenFalse);
    return [test, OP.if, TYPE.integer, first, OP.else, second, OP.end];
  }

  private assignment(node: ESTree.AssignmentExpression, isResultUsed: boolean): Code {
    const result = (use: Use, old: () => Code): Code =>
      node.operator === "=" ? this.value(node.right, use) : this.binary(node, node.operator.slice(0, -1), use, old);
    const local = this.localOf(node.left);
    if (local) {
      if (local.isConstant) this.outside.refuse(node, "it assigns to a constant");
      const value = result("whole", () => this.readLocal(node.left));
      this.give(local, node);
      return [value, isResultUsed ? OP.localTee : OP.localSet, local.index];
    }
    const { offset, load, store, isElement } = this.inMemory(node.left, true);
    const spare = this.scope.spare();
    const old = (): Code => [isElement ? [OP.localTee, spare, OP.localGet, spare] : offset, load];
    const value = result(isElement && !isResultUsed ? "bits" : "whole", old);
    return [offset, value, isResultUsed ? [OP.localTee, spare, store, OP.localGet, spare] : store];
  }

  private call(node: ESTree.CallExpression, isResultUsed: boolean): Code {
    const name = this.outerName(node.callee);
    const values = node.arguments.map((argument) => this.value(argument));
    if (name === "Math.min" && values.length === 2 && isResultUsed) {
      const [first, second] = [this.scope.spare(0), this.scope.spare(1)];
      const both = [OP.localGet, first, OP.localGet, second];
      return [values, OP.localSet, second, OP.localSet, first, both, both, BINARY["<"], OP.select];
    }
    const { number, parameters, returns } = this.outside.callee(node, isResultUsed);
    if (values.length !== parameters) this.outside.refuse(node, `${name} takes ${parameters} arguments`);
    if (isResultUsed && !returns) this.outside.refuse(node, `${name} returns nothing`);
    return [values, OP.call, unsigned(number), returns && !isResultUsed ? OP.drop : []];
  }

  private localOf(node: ESTree.Node): Local | undefined {
    const local = node.type === "Identifier" ? this.scope.find(node.name) : undefined;
    return local === null ? this.outside.refuse(node, "it is used before its declaration") : local;
  }

  private readLocal(node: ESTree.Node): Code {
    const local = this.localOf(node);
    if (!local || !this.scope.assigned.has(local)) this.outside.refuse(node, "it may have no value yet");
    return [OP.localGet, local.index];
  }

  /** Such as `cpu.a`: one that means the same thing wherever it is written. */
  private outerName(node: ESTree.Node): string {
    const name = this.outside.textOf(node);
    const isPlain = /^[\w$]+(\.[\w$]+)*$/.test(name) && !/^(undefined|NaN|Infinity|this)\b/.test(name);
    return isPlain && this.scope.find(name.split(".")[0]) === undefined ? name : this.outside.refuse(node);
  }

  private inMemory(
    node: ESTree.Node,
    isAssigned: boolean,
  ): { offset: Code; load: Code; store: Code; isElement: boolean } {
    if (node.type !== "MemberExpression" || !node.computed) {
      if (this.outside.arrays.has(this.outerName(node))) this.outside.refuse(node, "an array is no number");
      const address = this.outside.addressOf(node, isAssigned);
      return { ...accessTo({ address, elementSize: 4 }), offset: constant(0), isElement: false };
    }
    const array = this.outside.arrays.get(this.outerName(node.object)) ?? this.outside.refuse(node);
    const scale = array.elementSize === 4 ? [constant(2), BINARY["<<"]] : [];
    return { ...accessTo(array), offset: [this.number(node.property), scale], isElement: true };
  }
}

function accessTo({ address, elementSize }: ArrayPlace): { load: Code; store: Code } {
  const [load, store] = elementSize === 4 ? [OP.load32, OP.store32] : [OP.load8, OP.store8];
  const alignmentAndBase = [Math.log2(elementSize), unsigned(address)];
  return { load: [load, alignmentAndBase], store: [store, alignmentAndBase] };
}
