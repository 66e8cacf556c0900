/**
 * Compiles the plain integer TypeScript of a generated interpreter to WebAssembly, at build time. A JavaScript engine
 * throws a huge function's optimized code away each time a new opcode turns up, and that costs seconds; WebAssembly is
 * fast from the first instruction.
 *
 * Whatever would not do as JavaScript does is refused. Two things show only at run time, where a check would cost
 * speed, and so are left to the source: an index stays inside its array, and a sum or product that is not masked stays
 * inside 32 bits.
 */
import { type ESTree, parseAst } from "vite";
import { encodeModule, type FunctionCode, OP, type Signature } from "./encoding.ts";
import type { ArrayPlace, Surroundings } from "./expressions.ts";
import { Scope } from "./scope.ts";
import { Statements } from "./statements.ts";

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

/** Whether the host keeps a variable's word in step with it. */
type IsShared = (variable: string, isAssigned: boolean) => boolean;

function signatureOf(node: ESTree.Function): Signature {
  const returns = node.returnType?.typeAnnotation.type !== "TSVoidKeyword";
  return { name: node.id?.name ?? "", parameters: node.params.length, returns };
}

function compileFunction(node: ESTree.Function, outside: Surroundings): FunctionCode {
  const scope = new Scope();
  for (const parameter of node.params) {
    if (parameter.type !== "Identifier") outside.refuse(parameter);
    scope.assigned.add(scope.declare(parameter.name, false));
  }
  const signature = signatureOf(node);
  const code = node.body ? new Statements(outside, scope, signature.returns).compile(node.body) : [];
  const body = [code, signature.returns ? OP.unreachable : []];
  return { ...signature, locals: scope.count - node.params.length, body };
}

function refusal(source: string, { start, end }: ESTree.Span, reason: string): Error {
  const rows = source.slice(0, start).split("\n");
  const name = [...source.slice(0, start).matchAll(/function (\w+)/g)].at(-1)?.[1];
  const place = `line ${rows.length}, column ${rows[rows.length - 1].length + 1}${name ? `, in ${name}` : ""}`;
  return new Error(
    `${place}: "${source.slice(start, end).slice(0, 200)}" cannot be compiled to WebAssembly: ${reason}`,
  );
}

/** `source` is function declarations, each with its return type. */
export function compileToWasm(
  source: string,
  arrays: ReadonlyMap<string, ArrayPlace>,
  isShared: IsShared = () => true,
): Compiled {
  const textOf = ({ start, end }: ESTree.Span): string => source.slice(start, end);
  function refuse(node: ESTree.Span, reason = "it is outside the subset"): never {
    throw refusal(source, node, reason);
  }
  const declarations = parseAst(source, { lang: "ts" }).body.map((node) =>
    node.type === "FunctionDeclaration" && !node.async && !node.generator ? node : refuse(node),
  );
  const signatures = declarations.map(signatureOf);
  const hostFunctions: HostFunction[] = [];
  const variables: string[] = [];
  const firstArray = Math.min(...Array.from(arrays.values(), ({ address }) => address));
  const outside: Surroundings = {
    arrays,
    textOf,
    refuse,
    addressOf(node, isAssigned) {
      const variable = textOf(node);
      if (!isShared(variable, isAssigned)) refuse(node, "the host would not see the same value");
      if (!variables.includes(variable)) variables.push(variable);
      if (4 * variables.length > firstArray) refuse(node, "there is no room for this variable before the arrays");
      return 4 * variables.indexOf(variable);
    },
    callee(call, isResultUsed) {
      const name = textOf(call.callee);
      const isCalled = (signature: Signature): boolean => signature.name === name;
      if (![...hostFunctions, ...signatures].some(isCalled)) {
        const argumentTexts = call.arguments.map(textOf);
        hostFunctions.push({ name, parameters: argumentTexts.length, returns: false, argumentTexts });
      }
      const hostFunction = hostFunctions.find(isCalled);
      if (hostFunction) hostFunction.returns ||= isResultUsed;
      const all = [...hostFunctions, ...signatures];
      const number = all.findIndex(isCalled);
      return { ...all[number], number };
    },
  };
  const compileAll = (): FunctionCode[] => declarations.map((node) => compileFunction(node, outside));
  // Functions are numbered after the imports, so a first pass must find all of those.
  compileAll();
  const bytes = encodeModule(hostFunctions, compileAll());
  if (!WebAssembly.validate(bytes.slice())) throw new Error("the compiled module is not valid WebAssembly");
  return { bytes, hostFunctions, variables };
}
