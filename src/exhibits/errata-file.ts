import { stringify } from "yaml";
import * as z from "zod";
import type { Erratum } from "./erratum.ts";
import { parseYamlFile } from "./yaml-file.ts";

const VERSION = 1;
const KEY_ORDER = ["line", "occurrence", "replace", "with", "match", "insert", "delete", "join", "kind", "reason"];

const fragment = z.string("expected text: put it in quotes").regex(/^[^\r\n]*$/, "must be on one line");
const position = z.int().min(1);

const erratum = z
  .strictObject({
    line: z.union([z.int().min(0), z.string().min(1)], "expected a line number as printed"),
    occurrence: position.optional(),
    replace: fragment.min(1, "must not be empty").optional(),
    with: fragment.optional(),
    match: z.union([position, z.literal("all")], 'expected a number from 1, or "all"').optional(),
    insert: fragment.optional(),
    delete: z.literal(true).optional(),
    join: fragment.optional(),
    kind: z.enum(["scan", "conjecture", "author"]),
    reason: z.string().min(1, "must not be empty"),
  })
  .refine(
    (entry) => [entry.replace, entry.insert, entry.delete, entry.join].filter((it) => it !== undefined).length === 1,
    "an erratum needs exactly one of replace, insert, delete and join",
  )
  .refine((entry) => (entry.replace === undefined) === (entry.with === undefined), '"replace" and "with" go together')
  .refine((entry) => entry.match === undefined || entry.replace !== undefined, '"match" goes only with "replace"')
  .transform((entry) => entry as Erratum);

const errataFile = z.strictObject({ version: z.literal(VERSION), errata: z.array(erratum).nullable() });

export function parseErrata(text: string, file: string): Erratum[] {
  return parseYamlFile(text, file, errataFile, VERSION).errata ?? [];
}

export function formatErrata(errata: readonly Erratum[]): string {
  const ordered = errata.map((entry) =>
    Object.fromEntries(Object.entries(entry).sort(([a], [b]) => KEY_ORDER.indexOf(a) - KEY_ORDER.indexOf(b))),
  );
  return stringify({ version: VERSION, errata: ordered }, { lineWidth: 0 });
}
