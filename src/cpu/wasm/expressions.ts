import type { ESTree } from "vite";
import { BINARY, type Code, constant, OP, TYPE, unsigned } from "./encoding.ts";

export interface ArrayPlace {
  address: number;
  elementSize: 1 | 4;
}

/** What lies outside a function. */
export interface Surroundings {
  source: string;
  arrays: ReadonlyMap<string, ArrayPlace>;
  /** The address of the word that holds a variable which is not local, given as it is written: `cpu.a`. */
  addressOf(variable: string): number;
  /** The number of a function, and whether it leaves a result. */
  callee(name: string, argumentTexts: string[], isResultUsed: boolean): { number: number; returns: boolean };
}

/** Somewhere that can be assigned: the code before a value, the code that stores it, and the code that loads it. */
interface Place {
  before: Code;
  store: Code;
  load: Code;
}

/** Compiles one function's expressions. Every value is a 32-bit integer, and `true` is 1. */
export class Expressions {
  private readonly surroundings: Surroundings;
  private readonly locals = new Map<string, number>();

  constructor(surroundings: Surroundings) {
    this.surroundings = surroundings;
  }

  get localCount(): number {
    return this.locals.size;
  }

  /** Blocks make no scopes: one name is one variable throughout a function. */
  declare(name: string): Code {
    const index = this.locals.get(name) ?? this.locals.size;
    this.locals.set(name, index);
    return unsigned(index);
  }

  textOf({ start, end }: ESTree.Span): string {
    return this.surroundings.source.slice(start, end);
  }

  unsupported(node: ESTree.Span): Error {
    return new Error(`this cannot be compiled to WebAssembly: ${this.textOf(node).slice(0, 200)}`);
  }

  /** Leaves nothing on the stack. */
  effect(node: ESTree.Expression): Code {
    if (node.type === "AssignmentExpression") return this.assignment(node, false);
    if (node.type === "CallExpression") return this.call(node, false);
    throw this.unsupported(node);
  }

  value(node: ESTree.Node): Code {
    switch (node.type) {
      case "Literal":
        if (typeof node.value !== "boolean" && !Number.isInteger(node.value)) throw this.unsupported(node);
        return constant(Number(node.value));
      case "ParenthesizedExpression":
        return this.value(node.expression);
      case "BinaryExpression":
        return [this.value(node.left), this.value(node.right), this.operator(node.operator, node)];
      case "UnaryExpression":
        if (node.operator === "!") return [this.value(node.argument), OP.isZero];
        if (node.operator === "-") return [constant(0), this.value(node.argument), BINARY["-"]];
        if (node.operator === "~") return [this.value(node.argument), constant(-1), BINARY["^"]];
        throw this.unsupported(node);
      case "LogicalExpression":
        if (node.operator === "&&") return this.choice(node.left, this.value(node.right), constant(0));
        if (node.operator === "||") return this.choice(node.left, constant(1), this.value(node.right));
        throw this.unsupported(node);
      case "ConditionalExpression":
        return this.choice(node.test, this.value(node.consequent), this.value(node.alternate));
      case "AssignmentExpression":
        return this.assignment(node, true);
      case "CallExpression":
        return this.call(node, true);
      default:
        return this.place(node).load;
    }
  }

  private operator(operator: string, node: ESTree.Span): Code {
    if (!Object.hasOwn(BINARY, operator)) throw this.unsupported(node);
    return BINARY[operator];
  }

  private choice(test: ESTree.Node, whenTrue: Code, whenFalse: Code): Code {
    return [this.value(test), OP.if, TYPE.integer, whenTrue, OP.else, whenFalse, OP.end];
  }

  private assignment(node: ESTree.AssignmentExpression, isResultUsed: boolean): Code {
    const { before, store, load } = this.place(node.left);
    const right = this.value(node.right);
    const value = node.operator === "=" ? right : [load, right, this.operator(node.operator.slice(0, -1), node)];
    if (!isResultUsed) return [before, value, store];
    const copy = this.declare("(assigned)");
    return [before, value, OP.localTee, copy, store, OP.localGet, copy];
  }

  private call(node: ESTree.CallExpression, isResultUsed: boolean): Code {
    const name = this.textOf(node.callee);
    const values = node.arguments.map((argument) => this.value(argument));
    if (name === "Math.min" && values.length === 2) return [values, values, BINARY["<"], OP.select];
    const texts = node.arguments.map((argument) => this.textOf(argument));
    const { number, returns } = this.surroundings.callee(name, texts, isResultUsed);
    return [values, OP.call, unsigned(number), returns && !isResultUsed ? OP.drop : []];
  }

  private place(node: ESTree.Node): Place {
    if (node.type === "Identifier" && this.locals.has(node.name)) {
      const index = this.declare(node.name);
      return { before: [], store: [OP.localSet, index], load: [OP.localGet, index] };
    }
    if (node.type === "MemberExpression" && node.computed) {
      const array = this.surroundings.arrays.get(this.textOf(node.object));
      if (!array) throw this.unsupported(node);
      const scale = array.elementSize === 4 ? [constant(2), BINARY["<<"]] : [];
      return inMemory([this.value(node.property), scale], array);
    }
    if (node.type !== "Identifier" && node.type !== "MemberExpression") throw this.unsupported(node);
    return inMemory(constant(0), { address: this.surroundings.addressOf(this.textOf(node)), elementSize: 4 });
  }
}

function inMemory(offset: Code, { address, elementSize }: ArrayPlace): Place {
  const [load, store] = elementSize === 4 ? [OP.load32, OP.store32] : [OP.load8, OP.store8];
  const alignmentAndBase = [Math.log2(elementSize), unsigned(address)];
  return { before: offset, store: [store, alignmentAndBase], load: [offset, load, alignmentAndBase] };
}
