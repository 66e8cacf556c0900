import type { ESTree } from "vite";
import { type Code, OP, TYPE, unsigned, vector } from "./encoding.ts";
import { Expressions, type Surroundings } from "./expressions.ts";
import type { Scope } from "./scope.ts";

const BREAK = "break";
const CONTINUE = "continue";
/** The cases make a jump table. */
const LARGEST_CASE = 0xfff;

/** Compiles one function's statements. */
export class Statements {
  private readonly outside: Surroundings;
  private readonly scope: Scope;
  private readonly returns: boolean;
  private readonly expressions: Expressions;
  /** For each open block, from the outermost, the jumps that go to it: "break", "continue run". */
  private readonly blocks: string[][] = [];

  constructor(outside: Surroundings, scope: Scope, returns: boolean) {
    this.outside = outside;
    this.scope = scope;
    this.returns = returns;
    this.expressions = new Expressions(outside, scope);
  }

  compile(node: ESTree.Node, label = ""): Code {
    const { expressions, scope } = this;
    switch (node.type) {
      case "EmptyStatement":
        return [];
      case "BlockStatement":
        return scope.block(node.body, () => node.body.map((statement) => this.compile(statement)));
      case "ExpressionStatement":
        return expressions.effect(node.expression);
      case "VariableDeclaration":
        return node.declarations.map((declarator) => this.declaration(node, declarator));
      case "ReturnStatement":
        if (this.returns !== Boolean(node.argument)) this.outside.refuse(node, "it does not fit the function's type");
        return [node.argument ? expressions.value(node.argument) : [], OP.return];
      case "IfStatement": {
        const branches = (): Code =>
          scope.oneOf(
            () => this.compile(node.consequent),
            () => (node.alternate ? [OP.else, this.compile(node.alternate)] : []),
          );
        return [expressions.value(node.test, "truth"), this.block(OP.if, [], branches)];
      }
      case "LabeledStatement":
        return this.compile(node.body, node.label.name);
      case "BreakStatement":
        return this.jump(node, BREAK);
      case "ContinueStatement":
        return this.jump(node, CONTINUE);
      case "WhileStatement":
      case "DoWhileStatement":
        return this.loop(node, label);
      case "SwitchStatement":
        return this.switch(node);
      default:
        return this.outside.refuse(node);
    }
  }

  private declaration(node: ESTree.VariableDeclaration, { id, init }: ESTree.VariableDeclarator): Code {
    if (id.type !== "Identifier" || (node.kind !== "let" && node.kind !== "const")) this.outside.refuse(node);
    const value = init ? this.expressions.value(init) : [];
    const local = this.scope.declare(id.name, node.kind === "const");
    if (!init) return [];
    this.expressions.give(local, init);
    return [value, OP.localSet, local.index];
  }

  private block(kind: number, jumps: string[], body: () => Code): Code {
    this.blocks.push(jumps);
    const code = [kind, TYPE.none, body(), OP.end];
    this.blocks.pop();
    return code;
  }

  private jump(node: ESTree.BreakStatement | ESTree.ContinueStatement, jump: string): Code {
    const wanted = node.label ? `${jump} ${node.label.name}` : jump;
    const index = this.blocks.findLastIndex((jumps) => jumps.includes(wanted));
    if (index < 0) this.outside.refuse(node, "only a loop's own label can be named");
    return [OP.br, unsigned(this.blocks.length - 1 - index)];
  }

  private loop(node: ESTree.WhileStatement | ESTree.DoWhileStatement, label: string): Code {
    const body = (): Code =>
      this.scope.perhaps(() => this.block(OP.block, [CONTINUE, `${CONTINUE} ${label}`], () => this.compile(node.body)));
    const test = (): Code => this.expressions.value(node.test, "truth");
    const pass = (): Code =>
      node.type === "WhileStatement"
        ? [test(), OP.isZero, OP.brIf, 1, body(), OP.br, 0]
        : [body(), this.scope.perhaps(test), OP.brIf, 0];
    return this.block(OP.block, [BREAK, `${BREAK} ${label}`], () => this.block(OP.loop, [], pass));
  }

  /** A jump table inside one block for each case; a case's code follows the end of its block. */
  private switch({ cases, discriminant }: ESTree.SwitchStatement): Code {
    const targets: number[] = [];
    for (const [index, clause] of cases.entries()) {
      const value = clause.test?.type === "Literal" ? clause.test.value : undefined;
      if (typeof value !== "number" || !Number.isInteger(value) || value > LARGEST_CASE) {
        this.outside.refuse(clause, `a case must be a literal from 0 to ${LARGEST_CASE}`);
      }
      targets[value] ??= index;
    }
    const table = Array.from(targets, (target) => unsigned(target ?? cases.length));
    const dispatch = [this.expressions.number(discriminant), OP.brTable, vector(table), unsigned(cases.length)];
    const upTo = (count: number): Code =>
      count === 0
        ? dispatch
        : [
            this.block(OP.block, [], () => upTo(count - 1)),
            this.scope.perhaps(() => cases[count - 1].consequent.map((statement) => this.compile(statement))),
          ];
    const statements = cases.flatMap(({ consequent }) => consequent);
    return this.scope.block(statements, () => this.block(OP.block, [BREAK], () => upTo(cases.length)));
  }
}
