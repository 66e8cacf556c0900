/** As much of WebAssembly's binary format as functions of 32-bit integers over one imported memory need. */

/** Bytes, nested as they were put together. */
export type Code = number | readonly Code[];

export const OP = {
  unreachable: 0x00,
  block: 0x02,
  loop: 0x03,
  if: 0x04,
  else: 0x05,
  end: 0x0b,
  br: 0x0c,
  brIf: 0x0d,
  brTable: 0x0e,
  return: 0x0f,
  call: 0x10,
  drop: 0x1a,
  select: 0x1b,
  localGet: 0x20,
  localSet: 0x21,
  localTee: 0x22,
  load32: 0x28,
  load8: 0x2d,
  store32: 0x36,
  store8: 0x3a,
  constant: 0x41,
  isZero: 0x45,
} as const;

/** The instruction for each of JavaScript's binary operators, on signed integers. */
export const BINARY: Readonly<Record<string, number>> = {
  "===": 0x46,
  "!==": 0x47,
  "<": 0x48,
  ">": 0x4a,
  "<=": 0x4c,
  ">=": 0x4e,
  "+": 0x6a,
  "-": 0x6b,
  "*": 0x6c,
  "&": 0x71,
  "|": 0x72,
  "^": 0x73,
  "<<": 0x74,
  ">>": 0x75,
  ">>>": 0x76,
};

export const TYPE = { integer: 0x7f, function: 0x60, none: 0x40 } as const;
const SECTION = { types: 1, imports: 2, functions: 3, exports: 7, code: 10 } as const;
const KIND = { function: 0, memory: 2 } as const;
const HEADER = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];

export function unsigned(value: number): Code {
  return value < 0x80 ? value : [(value & 0x7f) | 0x80, unsigned(value >>> 7)];
}

function signed(value: number): Code {
  return value >= -0x40 && value < 0x40 ? value & 0x7f : [(value & 0x7f) | 0x80, signed(value >> 7)];
}

export const constant = (value: number): Code => [OP.constant, signed(value)];
export const vector = (items: readonly Code[]): Code => [unsigned(items.length), items];

function flatten(code: Code, bytes: number[] = []): number[] {
  if (typeof code === "number") bytes.push(code);
  else for (const part of code) flatten(part, bytes);
  return bytes;
}

const sized = (code: Code): Code => vector(flatten(code));
const name = (text: string): Code => vector([...new TextEncoder().encode(text)]);
const section = (id: number, items: readonly Code[]): Code => [id, sized(vector(items))];

export interface Signature {
  name: string;
  parameters: number;
  returns: boolean;
}

export interface FunctionCode extends Signature {
  /** Besides the parameters. */
  locals: number;
  body: Code;
}

/** Functions are numbered with the defined ones after the imported. All are exported; imports come from `host`. */
export function encodeModule(imports: readonly Signature[], functions: readonly FunctionCode[]): Uint8Array {
  const integers = (count: number): Code => vector(new Array(count).fill(TYPE.integer));
  const typeOf = ({ parameters, returns }: Signature): Code => [
    TYPE.function,
    integers(parameters),
    integers(+returns),
  ];
  const numbers = functions.map((_, index) => unsigned(imports.length + index));
  const module = [
    HEADER,
    section(SECTION.types, [...imports, ...functions].map(typeOf)),
    section(SECTION.imports, [
      [name("host"), name("memory"), KIND.memory, 0, 1],
      ...imports.map((signature, index) => [name("host"), name(signature.name), KIND.function, unsigned(index)]),
    ]),
    section(SECTION.functions, numbers),
    section(
      SECTION.exports,
      functions.map((code, index) => [name(code.name), KIND.function, numbers[index]]),
    ),
    section(
      SECTION.code,
      functions.map(({ locals, body }) => sized([vector([[unsigned(locals), TYPE.integer]]), body, OP.end])),
    ),
  ];
  return Uint8Array.from(flatten(module));
}
