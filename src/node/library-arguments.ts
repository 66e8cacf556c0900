/** JavaScript callers have no compiler, so the library checks the types of what it is given. */
import { TypeinError } from "../errors.ts";

const KINDS = {
  "a string": (value: unknown) => typeof value === "string",
  "a number": (value: unknown) => typeof value === "number",
  "a function": (value: unknown) => typeof value === "function",
  "a Uint8Array": (value: unknown) => ArrayBuffer.isView(value) && "length" in value,
  "an array": Array.isArray,
  "an object": (value: unknown) => typeof value === "object",
  true: (value: unknown) => value === true,
  false: (value: unknown) => value === false,
};

type Kind = keyof typeof KINDS;

/** What each option may be. One that is only ever tested for truth has `null`. */
export type OptionKinds<Options> = Record<keyof Options, readonly Kind[] | null>;

export function requireKind(what: string, value: unknown, kinds: readonly Kind[]): void {
  if (!kinds.some((kind) => KINDS[kind](value)))
    throw new TypeinError("usage", `${what} must be ${kinds.join(" or ")}`);
}

/** The options without those that are `null` or `undefined`. */
export function checkedOptions<Options extends object>(options: Options, kinds: OptionKinds<Options>): Options {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw new TypeinError("usage", "the options must be an object");
  }
  const given = (Object.keys(kinds) as (keyof Options & string)[]).filter((name) => (options[name] ?? null) !== null);
  for (const name of given) {
    const allowed = kinds[name];
    if (allowed) requireKind(`the option ${name}`, options[name], allowed);
  }
  return Object.fromEntries(given.map((name) => [name, options[name]])) as Options;
}
