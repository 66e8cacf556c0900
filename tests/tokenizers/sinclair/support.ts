import { expect } from "vitest";
import type { Dialect } from "../../../tokenizers/dialect.ts";

export const hex = (bytes: Uint8Array) => Buffer.from(bytes).toString("hex");

export function built(dialect: Dialect, listing: string | string[], notation?: string) {
  const { program, problems } = dialect.tokenize([listing].flat(), { notation });
  expect(problems.filter(({ severity }) => severity === "error")).toEqual([]);
  return program.bytes;
}

/** A line's stored bytes, without its number, length and last byte. */
export const bodyOf = (dialect: Dialect, line: string, notation?: string) =>
  hex(built(dialect, line, notation).subarray(4, -1));

export function firstError(dialect: Dialect, line: string) {
  const error = dialect.parseLine(line).problems.find(({ severity }) => severity === "error");
  return error && { at: line.slice(error.start, error.end), message: error.message };
}
