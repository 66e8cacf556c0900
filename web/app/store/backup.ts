import { fromUint8Array } from "js-base64";
import * as z from "zod/mini";
import { TypeinError } from "../../../src/errors.ts";
import { exportableRoms } from "../../../src/firmware/manifest.ts";
import { MACHINES } from "../../../src/machines/registry.ts";
import type { Proof } from "../proof/proof.ts";
import { hashOf } from "./hash.ts";
import { migrateListing } from "./migrate.ts";
import { type FileContents, hashesIn, LIBRARY_VERSION, type LibraryContents } from "./records.ts";
import { bytes, mediumOf } from "./schemas.ts";

const FORMAT = "typein-library";

const envelope = z.object({ format: z.literal(FORMAT), version: z.int() });
const fileRef = z.object({ file: z.string(), sha256: z.string() });
const choice = z.optional(z.string());
const plainListing = z.object({
  id: z.string(),
  name: z.string(),
  machine: z.enum(MACHINES.map(({ name }) => name)),
  text: z.string(),
  notation: z.optional(z.string()),
  isEdited: z.boolean(),
  changedAt: z.number(),
});
const version1 = z.object({
  listings: z.array(z.extend(plainListing, { original: z.optional(z.object({ file: z.string(), bytes, choice })) })),
  articles: z.array(z.object({ exhibit: z.string(), file: z.string(), bytes })),
  roms: z.array(z.object({ name: z.string(), bytes })),
});
const version2 = z.extend(version1, {
  listings: z.array(
    z.extend(plainListing, {
      original: z.optional(
        z.extend(fileRef, { choice, salvage: z.optional(z.boolean()), encoding: z.optional(z.string()) }),
      ),
      medium: z.optional(mediumOf(z.string())),
      pages: z.optional(z.array(fileRef)),
      proof: z.optional(z.custom<Proof>((value) => typeof value === "object")),
    }),
  ),
  exhibits: z.array(
    z.object({
      name: z.string(),
      files: z.record(z.string(), z.string()),
      attachments: z.optional(z.array(fileRef)),
      changedAt: z.number(),
    }),
  ),
  files: z.record(z.string(), z.nullable(bytes)),
});

/** ROMs that may not be handed on, as Atari's own, are named in `leftOut` and stay behind. */
export function writeBackup(library: LibraryContents): { text: string; leftOut: string[] } {
  const { listings, articles, exhibits } = library;
  const mayLeave = ({ name }: { name: string }): boolean => exportableRoms().some((rom) => rom.name === name);
  const hashes = [...listings, ...exhibits].flatMap(hashesIn);
  // A file that the browser has lost must not cost the listing's text too.
  const files = Object.fromEntries(hashes.map((hash) => [hash, library.files.get(hash) ?? null]));
  const roms = library.roms.filter(mayLeave);
  const backup = { format: FORMAT, version: LIBRARY_VERSION, listings, articles, exhibits, roms, files };
  return {
    text: JSON.stringify(backup, (_, value) => (value instanceof Uint8Array ? fromUint8Array(value, true) : value), 1),
    leftOut: library.roms.filter((rom) => !mayLeave(rom)).map(({ name }) => name),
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
  const read = <Schema extends z.ZodMiniType>(schema: Schema): z.output<Schema> => {
    const parsed = schema.safeParse(value);
    if (!parsed.success) throw refusal(`is damaged at ${parsed.error.issues[0].path.join(".")}`);
    return parsed.data;
  };
  const header = envelope.safeParse(value);
  if (!header.success) throw refusal("is not an exported library");
  const { version } = header.data;
  if (version > LIBRARY_VERSION) throw refusal(`has format version ${version}, from a later typein`);

  const files: FileContents = new Map();
  if (version === 1) {
    const old = read(version1);
    return { ...old, listings: old.listings.map((listing) => migrateListing(listing, files)), exhibits: [], files };
  }
  const library = read(version2);
  for (const hash of new Set([...library.listings, ...library.exhibits].flatMap(hashesIn))) {
    const content = library.files[hash];
    if (content === null) continue;
    if (!(content instanceof Uint8Array) || hashOf(content) !== hash) throw refusal(`is damaged at files.${hash}`);
    files.set(hash, content);
  }
  return { ...library, files };
}
