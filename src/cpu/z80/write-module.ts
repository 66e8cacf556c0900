/** Wraps an interpreter's functions as a module, which runs them as WebAssembly where it can and else as they stand. */
import { compileToWasm, type HostFunction } from "../wasm/compile.ts";
import type { ArrayPlace } from "../wasm/expressions.ts";
import type { Z80Bus } from "./bus.ts";
import { newZ80 } from "./state.ts";

/** The words before the arrays, which hold the CPU's fields and the prologue's constants. */
const VARIABLE_WORDS = 64;
/** What a bus's callbacks may read and change. */
const LIVE_FIELDS = ["cpu.limit", "cpu.interrupt", "cpu.nmi"];
const HEADER = '// Generated from src/cpu/z80 by "npm run generate". Do not edit.';
/** Every machine's generated file lies in `src/machines/NAME`. */
const RUNTIME = 'import { instantiate, newSharedBuffer } from "../../cpu/wasm/runtime.ts";';

const isField = (variable: string): boolean => variable.startsWith("cpu.");
/** The CPU's fields are copied in and out at each run, and the prologue's constants only once. */
const isShared = (variable: string, isAssigned: boolean): boolean =>
  isField(variable) || !(isAssigned || variable.includes("."));
const isFlag = (variable: string): boolean =>
  Object.entries(newZ80()).some(([field, value]) => variable === `cpu.${field}` && typeof value === "boolean");

function layOut(arrays: Z80Bus["arrays"]): { places: Map<string, ArrayPlace>; allocator: string } {
  const places = new Map<string, ArrayPlace>();
  let address = VARIABLE_WORDS * 4;
  const views = Object.entries(arrays).map(([name, [type, length]]) => {
    const elementSize = type === "Int32Array" ? 4 : 1;
    const view = `${name}: new ${type}(buffer, ${address}, ${length})`;
    places.set(name, { address, elementSize });
    address += (length * elementSize + 63) & ~63;
    return view;
  });
  const types = Object.entries(arrays).map(([name, [type]]) => `${name}: ${type}`);
  const allocator = `export function newZ80Arrays(): { ${types.join("; ")} } {
  const buffer = newSharedBuffer(${address});
  return { ${views.join(", ")} };
}`;
  return { places, allocator };
}

/** The body of a `createZ80` that returns `null` if WebAssembly is refused. */
function compiled(functions: string, places: Map<string, ArrayPlace>): string {
  const { bytes, hostFunctions, variables } = compileToWasm(functions, places, isShared);
  const word = (variable: string): string => `words[${variables.indexOf(variable)}]`;
  const copyIn = (names: string[]): string => names.map((name) => `${word(name)} = +${name};`).join(" ");
  const copyOut = (names: string[]): string =>
    names.map((name) => `${name} = ${word(name)}${isFlag(name) ? " !== 0" : ""};`).join(" ");
  const hostFunction = ({ name, argumentTexts }: HostFunction): string => {
    const parameters = argumentTexts.map((_, index) => `p${index}: number`);
    const values = argumentTexts.map((text, index) => `p${index}${isFlag(text) ? " !== 0" : ""}`);
    return `"${name}": (${parameters.join(", ")}) => {
      ${copyOut(LIVE_FIELDS)} const result = ${name}(${values.join(", ")}); ${copyIn(LIVE_FIELDS)} return result;
    }`;
  };
  const fields = variables.filter(isField);
  const [[firstArray]] = places;
  return `const { buffer } = ${firstArray};
  const code = "${Buffer.from(bytes).toString("base64")}";
  const run = instantiate(code, "runZ80", buffer, { ${hostFunctions.map(hostFunction).join(",\n")} });
  if (!run) return null;
  const words = new Int32Array(buffer, 0, ${VARIABLE_WORDS});
  ${copyIn(variables.filter((variable) => !isField(variable)))}
  return () => { ${copyIn(fields)} const trapped = run(); ${copyOut(fields)} return trapped !== 0; };`;
}

export function writeModule(bus: Z80Bus, functions: string): string {
  const factory = (name: string, type: string, body: string): string =>
    `function ${name}(cpu: Z80, bus: ${bus.type}): ${type} {\n${body}\n}`;
  const plain = `${bus.prologue}\n${functions}\nreturn runZ80;`;
  const { places, allocator } = layOut(bus.arrays);
  return [
    HEADER,
    bus.imports,
    RUNTIME,
    allocator,
    `export ${factory("createZ80", "() => boolean", "return compiledZ80(cpu, bus) ?? plainZ80(cpu, bus);")}`,
    factory("compiledZ80", "(() => boolean) | null", `${bus.prologue}\n${compiled(functions, places)}`),
    `${factory("plainZ80", "() => boolean", plain)}\n`,
  ].join("\n");
}
