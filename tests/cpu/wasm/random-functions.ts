import fc from "fast-check";

/** `z` is also a variable outside the function, so that a name can be shadowed, or used after its block. */
const name = fc.constantFrom("x", "y", "z");
const literal = fc.constantFrom("0", "1", "2", "7", "31", "32", "300", "-1", "-65", "0x7fffffff");
const rarely = (usual, ...odd) => fc.oneof({ weight: 12, arbitrary: usual }, ...odd);
const text = (strings, ...parts) => fc.tuple(...parts).map((values) => String.raw(strings, ...values));
const anyOf = (words) => fc.constantFrom(...words.split(" "));

/** Sums are masked, and indexes stay inside their arrays: the two things that the compiler leaves to the source. */
const { block } = fc.letrec((tie) => {
  const [value, statement, block] = [tie("value"), tie("statement"), tie("block")];
  const element = text`${anyOf("bytes words")}[${value} & 3]`;
  const assignment = fc.oneof(
    text`${fc.oneof(name, element, anyOf("cpu.a"))} ${rarely(anyOf("= = ^= |= <<= >>="), anyOf(">>>= ||="))} ${value}`,
    text`bytes[${value} & 3] ${anyOf("+= -=")} ${value} & 255`,
  );
  const label = rarely(anyOf("0 1 2 3"), anyOf("true 1.5"));
  return {
    value: fc.oneof(
      { maxDepth: 3, depthIdentifier: "value" },
      rarely(fc.oneof(name, name, literal), anyOf("cpu.a cpu.a true 0x80000000")),
      text`(${value} ${rarely(anyOf("& | ^ << >> < >= && ||"), anyOf("=== !=="), anyOf(">>>"))} ${value})`,
      text`(${value} ${rarely(anyOf("+ -"), anyOf("*"))} ${value} | 0)`,
      text`(${anyOf("! ~")}${value})`,
      text`(${value} ? ${value} : ${value})`,
      text`(${value} || ${value})`,
      text`(${assignment})`,
      text`Math.min(${value}, ${value})`,
      text`note(${value})`,
      element,
    ),
    statement: fc.oneof(
      { maxDepth: 2, depthIdentifier: "statement" },
      text`${assignment};`,
      text`note(${value});`,
      text`{ ${rarely(anyOf("let"), anyOf("const var"))} ${name} = ${rarely(literal, value)}; ${block} }`,
      text`if (${value}) { ${block} } else { ${block} }`,
      text`switch (${value} & 3) { case ${label}: ${statement} case ${label}: ${statement} break; case 2: ${statement} }`,
      text`{ let n = 0; while ((n += 1) < 4) { ${statement} if (${value}) ${anyOf("break continue")}; ${statement} } }`,
      text`{ let n = 0; do { let w; ${rarely(anyOf("{"), anyOf("if(n===0){"))} w = ${value}; } note(w); } while ((n += 1) < 2); }`,
    ),
    block: fc.array(statement, { minLength: 1, maxLength: 2 }).map((statements) => statements.join(" ")),
  };
});

export const randomBody = text`${block} note(x); note(y); note(z); return cpu.a;`;
