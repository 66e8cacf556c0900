/** Changes to an exhibit's files. They keep the comments and the order of whatever was written by hand. */
import { zipSync } from "fflate";
import { Document, isMap, isSeq, parseDocument, type YAMLSeq } from "yaml";
import { TypeinError } from "../errors.ts";
import { EXHIBIT_FILES, type Verdict } from "../exhibits/exhibit.ts";
import type { Pace } from "../machines/definition.ts";

const VERSION = 1;

/** By path. */
export type Folder = ReadonlyMap<string, Uint8Array>;

/** A claim as `claims.yaml` has it. */
export interface ClaimEntry {
  says: string;
  verdict: Verdict;
  found: string;
  seed?: number;
  pace?: Pace;
  setup?: string;
  test?: string;
  instead?: string;
}

/** Values by their keys in `exhibit.yaml`, with a dot for a key inside another. An empty one takes its key away. */
export type Description = Readonly<Record<string, string | number | boolean | string[] | undefined>>;

export function withText(folder: Folder, path: string, text: string): Folder {
  return new Map([...folder, [path, new TextEncoder().encode(text)]]);
}

function edited(folder: Folder, path: string, edit: (yaml: Document) => void): Folder {
  const bytes = folder.get(path);
  const yaml: Document = bytes ? parseDocument(new TextDecoder().decode(bytes)) : new Document({ version: VERSION });
  edit(yaml);
  return withText(folder, path, yaml.toString({ lineWidth: 0 }));
}

export function described(folder: Folder, description: Description): Folder {
  return edited(folder, EXHIBIT_FILES.description, (yaml) => {
    for (const [key, value] of Object.entries(description)) {
      const path = key.split(".");
      if (value !== undefined && value !== "") yaml.setIn(path, Array.isArray(value) ? yaml.createNode(value) : value);
      else if (yaml.hasIn(path)) yaml.deleteIn(path);
    }
  });
}

function claimsIn(yaml: Document): YAMLSeq {
  if (!isSeq(yaml.get("claims"))) yaml.set("claims", yaml.createNode([]));
  return Object.assign(yaml.get("claims") as YAMLSeq, { flow: false });
}

export function withClaim(folder: Folder, entry: ClaimEntry): Folder {
  return edited(folder, EXHIBIT_FILES.claims, (yaml) => {
    const claims = claimsIn(yaml);
    claims.add(Object.assign(yaml.createNode(entry), { spaceBefore: claims.items.length > 0 }));
  });
}

/** `says` guards against the claims having moved since they were shown. */
export function withoutClaim(folder: Folder, index: number, says: string): Folder {
  return edited(folder, EXHIBIT_FILES.claims, (yaml) => {
    const { items } = claimsIn(yaml);
    const claims: ClaimEntry[] = yaml.toJS().claims;
    if (claims[index]?.says.trim() !== says)
      throw new TypeinError("usage", "The claims have changed meanwhile, so nothing is removed.");
    items.splice(index, 1);
    try {
      yaml.toJS();
    } catch {
      // The others share a script with it, and each now needs its own copy.
      yaml.set("claims", yaml.createNode(claims.toSpliced(index, 1)));
    }
    if (isMap(items[0])) items[0].spaceBefore = false;
  });
}

export function zipOf(name: string, folder: Folder): Uint8Array {
  return zipSync(Object.fromEntries([...folder].map(([path, bytes]) => [`${name}/${path}`, bytes])));
}
