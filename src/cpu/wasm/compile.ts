/**
 * Compiles the plain integer TypeScript of a generated interpreter to WebAssembly, at build time. A JavaScript engine
 * throws a huge function's optimized code away each time a new opcode turns up, and that costs seconds; WebAssembly is
 * fast from the first instruction. Whatever lies outside the subset is refused.
 */
import { type ESTree, parseAst } from "vite";
import { type Code, encodeModule, type FunctionCode, OP, type Signature, TYPE, unsigned, vector } from "./encoding.ts";
import { type ArrayPlace, Expressions, type Surroundings } from "./expressions.ts";

export interface HostFunction extends Signature {
  /** As written at one of its calls. */
  argumentTexts: string[];
}

interface Compiled {
  bytes: Uint8Array;
  /** What the source calls and does not define. Each is imported under its text, such as `bus.input`. */
  hostFunctions: HostFunction[];
  /** The variables that the source uses and does not declare. They lie in this order in the first words of memory. */
  variables: string[];
}

const BREAK = "break";
const CONTINUE = "continue";

class Statements {
  private readonly expressions: Expressions;
  /** For each open block, from the outermost, the jumps that go to it: "break", "continue run". */
  private readonly blocks: string[][] = [];

  constructor(expressions: Expressions) {
    this.expressions = expressions;
  }

  compile(node: ESTree.Node, label = ""): Code {
    const { expressions } = this;
    switch (node.type) {
      case "EmptyStatement":
        return [];
      case "BlockStatement":
        return node.body.map((statement) => this.compile(statement));
      case "ExpressionStatement":
        return expressions.effect(node.expression);
      case "VariableDeclaration":
        return node.declarations.map(({ id, init }) => {
          if (id.type !== "Identifier") throw expressions.unsupported(node);
          const local = expressions.declare(id.name);
          return init ? [expressions.value(init), OP.localSet, local] : [];
        });
      case "ReturnStatement":
        return [node.argument ? expressions.value(node.argument) : [], OP.return];
      case "IfStatement": {
        const branches = (): Code => [
          this.compile(node.consequent),
          node.alternate ? [OP.else, this.compile(node.alternate)] : [],
        ];
        return [expressions.value(node.test), this.block(OP.if, [], branches)];
      }
      case "LabeledStatement":
        return this.compile(node.body, node.label.name);
      case "BreakStatement":
        return [OP.br, this.depthOf(BREAK, node.label?.name)];
      case "ContinueStatement":
        return [OP.br, this.depthOf(CONTINUE, node.label?.name)];
      case "WhileStatement":
      case "DoWhileStatement":
        return this.loop(node, label);
      case "SwitchStatement":
        return this.switch(node);
      default:
        throw expressions.unsupported(node);
    }
  }

  private block(kind: number, jumps: string[], body: () => Code): Code {
    this.blocks.push(jumps);
    const code = [kind, TYPE.none, body(), OP.end];
    this.blocks.pop();
    return code;
  }

  private depthOf(jump: string, label?: string): Code {
    const wanted = label ? `${jump} ${label}` : jump;
    const index = this.blocks.findLastIndex((jumps) => jumps.includes(wanted));
    if (index < 0) throw new Error(`"${wanted}" has nowhere to go`);
    return unsigned(this.blocks.length - 1 - index);
  }

  private loop(node: ESTree.WhileStatement | ESTree.DoWhileStatement, label: string): Code {
    const body = (): Code => this.block(OP.block, [CONTINUE, `${CONTINUE} ${label}`], () => this.compile(node.body));
    const test = this.expressions.value(node.test);
    const pass = (): Code =>
      node.type === "WhileStatement" ? [test, OP.isZero, OP.brIf, 1, body(), OP.br, 0] : [body(), test, OP.brIf, 0];
    return this.block(OP.block, [BREAK, `${BREAK} ${label}`], () => this.block(OP.loop, [], pass));
  }

  /** A jump table inside one block for each case; a case's code follows the end of its block. */
  private switch({ cases, discriminant }: ESTree.SwitchStatement): Code {
    const targets: number[] = [];
    for (const [index, clause] of cases.entries()) {
      if (clause.test?.type !== "Literal") throw this.expressions.unsupported(clause);
      targets[Number(clause.test.value)] = index;
    }
    const table = Array.from(targets, (target) => unsigned(target ?? cases.length));
    const upTo = (count: number): Code =>
      count === 0
        ? [this.expressions.value(discriminant), OP.brTable, vector(table), unsigned(cases.length)]
        : [
            this.block(OP.block, [], () => upTo(count - 1)),
            cases[count - 1].consequent.map((statement) => this.compile(statement)),
          ];
    return this.block(OP.block, [BREAK], () => upTo(cases.length));
  }
}

function signatureOf(node: ESTree.Function): Signature {
  const returns = node.returnType?.typeAnnotation.type !== "TSVoidKeyword";
  return { name: node.id?.name ?? "", parameters: node.params.length, returns };
}

function compileFunction(node: ESTree.Function, surroundings: Surroundings): FunctionCode {
  const expressions = new Expressions(surroundings);
  for (const parameter of node.params) {
    if (parameter.type !== "Identifier") throw expressions.unsupported(parameter);
    expressions.declare(parameter.name);
  }
  const signature = signatureOf(node);
  const body = [
    node.body ? new Statements(expressions).compile(node.body) : [],
    signature.returns ? OP.unreachable : [],
  ];
  return { ...signature, locals: expressions.localCount - node.params.length, body };
}

/** `source` is function declarations, each with its return type. */
export function compileToWasm(source: string, arrays: ReadonlyMap<string, ArrayPlace>): Compiled {
  const declarations = parseAst(source, { lang: "ts" }).body.map((node) => {
    if (node.type !== "FunctionDeclaration") throw new Error(`only functions can be compiled, not a ${node.type}`);
    return node;
  });
  const signatures = declarations.map(signatureOf);
  const hostFunctions: HostFunction[] = [];
  const variables: string[] = [];
  const surroundings: Surroundings = {
    source,
    arrays,
    addressOf: (variable) =>
      4 * (variables.includes(variable) ? variables.indexOf(variable) : variables.push(variable) - 1),
    callee(name, argumentTexts, isResultUsed) {
      if (![...hostFunctions, ...signatures].some((signature) => signature.name === name)) {
        hostFunctions.push({ name, parameters: argumentTexts.length, returns: false, argumentTexts });
      }
      const all = [...hostFunctions, ...signatures];
      const number = all.findIndex((signature) => signature.name === name);
      all[number].returns ||= isResultUsed;
      return { number, returns: all[number].returns };
    },
  };
  const compileAll = (): FunctionCode[] => declarations.map((node) => compileFunction(node, surroundings));
  // Functions are numbered after the imports, so a first pass must find all of those.
  compileAll();
  return { bytes: encodeModule(hostFunctions, compileAll()), hostFunctions, variables };
}
