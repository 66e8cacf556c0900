/**
 * Compiles one function to a WebAssembly module. Its language is the integer subset of JavaScript in which the
 * instructions are written, with two additions:
 * - `load8(OFFSET, address)`, `store8(OFFSET, address, value)` and the like, where OFFSET is a constant;
 * - `dispatch (condition, selector) { case N: {…} … }`, which repeats while the condition holds, and ends at a `break`
 *   or at a selector that has no case.
 */

const OP = {
  block: 0x02,
  loop: 0x03,
  if: 0x04,
  else: 0x05,
  end: 0x0b,
  branch: 0x0c,
  branchIf: 0x0d,
  branchTable: 0x0e,
  return: 0x0f,
  get: 0x20,
  set: 0x21,
  constant: 0x41,
  isZero: 0x45,
};
const VOID = 0x40;
const I32 = 0x7f;

const MEMORY_ACCESSES = new Map([
  ["load8", 0x2d],
  ["load16", 0x2f],
  ["load32", 0x28],
  ["store8", 0x3a],
  ["store32", 0x36],
]);

/** From the loosest binding to the tightest, as in JavaScript. */
const BINARY_OPERATORS: readonly Readonly<Record<string, number>>[] = [
  { "|": 0x72 },
  { "^": 0x73 },
  { "&": 0x71 },
  { "===": 0x46 },
  { "<": 0x48, ">": 0x4a },
  { "<<": 0x74, ">>": 0x75 },
  { "+": 0x6a, "-": 0x6b },
];

/** LEB128 of a number that is not negative. Its top bit is left clear, so that it serves as signed or unsigned. */
function leb(value: number): number[] {
  return value < 0x40 ? [value] : [(value & 0x7f) | 0x80, ...leb(value >> 7)];
}

const sized = (bytes: number[]): number[] => [...leb(bytes.length), ...bytes];
const named = (name: string): number[] => sized([...name].map((letter) => letter.charCodeAt(0)));

class Compiler {
  private readonly tokens: string[];
  private readonly variables: readonly string[];
  private position = 0;

  constructor(source: string, variables: readonly string[]) {
    this.tokens = source.match(/\w+|===|<<|>>|\S/g) ?? [];
    this.variables = variables;
  }

  body(): number[] {
    const statements: number[][] = [];
    while (this.position < this.tokens.length) statements.push(this.statement(0));
    return statements.flat();
  }

  /** `exitDepth` counts the blocks between here and the one that `break` leaves. */
  private statement(exitDepth: number): number[] {
    if (this.accept("dispatch")) return this.dispatch();
    if (this.accept("if")) {
      const code = [...this.primary(), OP.if, VOID, ...this.block(exitDepth + 1)];
      return [...code, ...(this.accept("else") ? [OP.else, ...this.block(exitDepth + 1)] : []), OP.end];
    }
    const code = this.simpleStatement(exitDepth);
    this.expect(";");
    return code;
  }

  private simpleStatement(exitDepth: number): number[] {
    if (this.accept("break")) return [OP.branch, ...leb(exitDepth)];
    if (this.accept("return")) return [...this.expression(), OP.return];
    if (MEMORY_ACCESSES.has(this.tokens[this.position])) return this.primary();
    const variable = this.variable(this.next());
    this.expect("=");
    return [...this.expression(), OP.set, variable];
  }

  private block(exitDepth: number): number[] {
    const code: number[] = [];
    this.expect("{");
    while (!this.accept("}")) code.push(...this.statement(exitDepth));
    return code;
  }

  /** The cases are nested blocks, the first innermost, inside a loop inside the block that ends it all. */
  private dispatch(): number[] {
    this.expect("(");
    const [condition, selector] = this.argumentList();
    this.expect("{");
    const count = this.tokens.filter((token) => token === "case").length;
    const targets: number[] = [];
    const cases: number[] = [];
    for (let index = 0; index < count; index++) {
      this.expect("case");
      targets[Number(this.next())] = index;
      this.expect(":");
      const loopDepth = count - 1 - index;
      cases.push(OP.end, ...this.block(loopDepth + 1), OP.branch, ...leb(loopDepth));
    }
    this.expect("}");
    const exit = count + 1;
    return [
      ...[OP.block, VOID, OP.loop, VOID, ...condition, OP.isZero, OP.branchIf, 1],
      ...Array.from({ length: count }, () => [OP.block, VOID]).flat(),
      ...[...selector, OP.branchTable, ...leb(targets.length)],
      ...Array.from(targets, (target) => leb(target ?? exit)).flat(),
      ...[...leb(exit), ...cases, OP.end, OP.end],
    ];
  }

  private expression(): number[] {
    const condition = this.binary(0);
    if (!this.accept("?")) return condition;
    const whenTrue = this.expression();
    this.expect(":");
    return [...condition, OP.if, I32, ...whenTrue, OP.else, ...this.expression(), OP.end];
  }

  private binary(level: number): number[] {
    if (level === BINARY_OPERATORS.length) return this.primary();
    const code = this.binary(level + 1);
    while (Object.hasOwn(BINARY_OPERATORS[level], this.tokens[this.position])) {
      const operator = BINARY_OPERATORS[level][this.next()];
      code.push(...this.binary(level + 1), operator);
    }
    return code;
  }

  private primary(): number[] {
    const token = this.next();
    if (/^\d/.test(token)) return [OP.constant, ...leb(Number(token))];
    if (token === "(") return this.argumentList().flat();
    const access = MEMORY_ACCESSES.get(token);
    if (access === undefined) return [OP.get, this.variable(token)];
    this.expect("(");
    const offset = Number(this.next());
    this.expect(",");
    const alignment = 0;
    return [...this.argumentList().flat(), access, alignment, ...leb(offset)];
  }

  /** Up to and including the closing bracket. */
  private argumentList(): number[][] {
    const list = [this.expression()];
    while (this.accept(",")) list.push(this.expression());
    this.expect(")");
    return list;
  }

  private variable(name: string): number {
    const index = this.variables.indexOf(name);
    if (index < 0) this.fail(`"${name}" is no variable`);
    return index;
  }

  private next(): string {
    return this.tokens[this.position++];
  }

  private accept(token: string): boolean {
    if (this.tokens[this.position] !== token) return false;
    this.position++;
    return true;
  }

  private expect(token: string): void {
    if (!this.accept(token)) this.fail(`expected "${token}"`);
  }

  private fail(problem: string): never {
    throw new Error(`${problem} after: ${this.tokens.slice(Math.max(0, this.position - 12), this.position).join(" ")}`);
  }
}

/** The module imports `host.memory` and exports the function as `run`. */
export function compileModule(parameter: string, locals: readonly string[], source: string): number[] {
  const body = new Compiler(source, [parameter, ...locals]).body();
  const section = (id: number, onlyEntry: number[]): number[] => [id, ...sized([1, ...onlyEntry])];
  const header = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
  const types = section(1, [0x60, 1, I32, 1, I32]);
  const imports = section(2, [...named("host"), ...named("memory"), 0x02, 0, 1]);
  const functions = section(3, [0]);
  const exports = section(7, [...named("run"), 0x00, 0]);
  const code = section(10, sized([1, locals.length, I32, ...body, OP.end]));
  return [header, types, imports, functions, exports, code].flat();
}
