import { fromUint8Array, toUint8Array } from "js-base64";
import * as z from "zod/mini";
import { TypeinError } from "../../../src/errors.ts";
import { exportableRoms } from "../../../src/firmware/manifest.ts";
import { MACHINES } from "../../../src/machines/registry.ts";
import { LIBRARY_VERSION, type LibraryContents } from "./records.ts";

const FORMAT = "typein-library";

// Zod would otherwise try `new Function`, which a strict content security policy reports.
z.config({ jitless: true });

const bytes = z.pipe(z.base64url(), z.transform(toUint8Array));
const envelope = z.object({ format: z.literal(FORMAT), version: z.int() });
const contents = z.object({
  listings: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      machine: z.enum(MACHINES.map(({ name }) => name)),
      text: z.string(),
      notation: z.optional(z.string()),
      original: z.optional(z.object({ file: z.string(), bytes, choice: z.optional(z.string()) })),
      isEdited: z.boolean(),
      changedAt: z.number(),
    }),
  ),
  articles: z.array(z.object({ exhibit: z.string(), file: z.string(), bytes })),
  roms: z.array(z.object({ name: z.string(), bytes })),
});

/** ROMs that may not be handed on, as Atari's own, are named in `leftOut` and stay behind. */
export function writeBackup({ listings, articles, roms }: LibraryContents): { text: string; leftOut: string[] } {
  const mayLeave = ({ name }: { name: string }): boolean => exportableRoms().some((rom) => rom.name === name);
  const backup = { format: FORMAT, version: LIBRARY_VERSION, listings, articles, roms: roms.filter(mayLeave) };
  return {
    text: JSON.stringify(backup, (_, value) => (value instanceof Uint8Array ? fromUint8Array(value, true) : value), 1),
    leftOut: roms.filter((rom) => !mayLeave(rom)).map(({ name }) => name),
  };
}

export function readBackup(text: string, file: string): LibraryContents {
  const refusal = (cause: string): TypeinError => new TypeinError("input", `${file}: ${cause}. Nothing was imported.`);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw refusal(`is not an exported library, or is cut short (${(error as Error).message})`);
  }
  const header = envelope.safeParse(value);
  if (!header.success) throw refusal("is not an exported library");
  if (header.data.version > LIBRARY_VERSION)
    throw refusal(`has format version ${header.data.version}, from a later typein`);
  const parsed = contents.safeParse(value);
  if (!parsed.success) throw refusal(`is damaged at ${parsed.error.issues[0].path.join(".")}`);
  return parsed.data;
}
