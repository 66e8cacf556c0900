import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument } from "yaml";
import type { ZodType } from "zod";
import { TypeinError } from "../errors.ts";

const MOST_MISTAKES_SHOWN = 10;

/**
 * Reads one of our stored YAML formats. The file's `version` is checked first, so that a newer file is refused as
 * newer and not for the fields it has gained; `schema` sees that key too. Each mistake is given as FILE:LINE:COLUMN.
 */
export function parseYamlFile<T>(text: string, file: string, schema: ZodType<T>, newestVersion: number): T {
  const lineCounter = new LineCounter();
  const yaml = parseDocument(text, { lineCounter, prettyErrors: false });
  const refusal = (mistakes: { offset: number; message: string }[]): TypeinError => {
    const lines = mistakes.slice(0, MOST_MISTAKES_SHOWN).map(({ offset, message }) => {
      const { line, col } = lineCounter.linePos(offset);
      return `${file}:${Math.max(line, 1)}:${Math.max(col, 1)}: ${message}`;
    });
    return new TypeinError("input", lines.join("\n"));
  };
  if (yaml.errors.length > 0) throw refusal(yaml.errors.map(({ pos, message }) => ({ offset: pos[0], message })));

  const version = isMap(yaml.contents) ? yaml.get("version") : undefined;
  if (typeof version !== "number" || version > newestVersion) {
    const message =
      typeof version === "number"
        ? `this file is version ${version}, and this release reads up to version ${newestVersion}: update typein`
        : `the file must have a line "version: ${newestVersion}"`;
    throw refusal([{ offset: offsetOf(yaml, ["version"]), message }]);
  }

  let value: unknown;
  try {
    value = yaml.toJS();
  } catch (error) {
    // An alias with no anchor, or aliases that expand without bound.
    throw refusal([{ offset: 0, message: error instanceof Error ? error.message : String(error) }]);
  }
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw refusal(
    result.error.issues.map((issue) => {
      const field = issue.path.findLast((key) => typeof key === "string");
      // A list of one may be written as its only item.
      const path = issue.path.filter((key, at) => key !== 0 || !isMap(yaml.getIn(issue.path.slice(0, at), true)));
      if (issue.code === "unrecognized_keys") {
        return { offset: offsetOf(yaml, [...path, issue.keys[0]]), message: `unknown key "${issue.keys[0]}"` };
      }
      const problem = yaml.hasIn(path) || path.at(-1) === 0 ? issue.message : "this key is missing";
      return { offset: offsetOf(yaml, path), message: field ? `${field}: ${problem}` : problem };
    }),
  );
}

/** Where the key or item at `path` starts, or the nearest one that encloses it. */
function offsetOf(yaml: Document, path: readonly PropertyKey[]): number {
  for (let length = path.length; length > 0; length--) {
    const parent = yaml.getIn(path.slice(0, length - 1), true);
    const node = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && key.value === path[length - 1])?.key
      : yaml.getIn(path.slice(0, length), true);
    if (isNode(node) && node.range) return node.range[0];
  }
  return 0;
}
