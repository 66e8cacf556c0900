import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { fromUint8Array, toUint8Array } from "js-base64";
import * as z from "zod/mini";
import { TypeinError } from "../../../src/errors.ts";
import { machineNamed } from "../../../src/machines/registry.ts";
import type { PackedMedium } from "../../player/protocol.ts";
import type { StoredListing } from "./records.ts";
import { bytes, mediumOf } from "./schemas.ts";

const VERSION = 2;
/** Several times the longest listing that fits in any of the machines. */
const MOST_BYTES = 2 << 20;
/** Characters. Every browser takes an address of this length. */
const LONGEST_WITH_FILES = 64_000;

export interface SharedListing extends Pick<StoredListing, "name" | "machine" | "text" | "notation"> {
  medium?: PackedMedium;
  /** With a medium: whether the text takes the place of its program. */
  isEdited?: boolean;
}

const shared = z.object({
  name: z.string(),
  machine: z.string(),
  text: z.string(),
  notation: z.optional(z.string()),
  medium: z.optional(mediumOf(bytes)),
  isEdited: z.optional(z.boolean()),
});

function jsonOf({ name, machine, text, notation, medium, isEdited }: SharedListing): Uint8Array {
  const listing = { name, machine, text, notation, ...(medium && { medium, isEdited }) };
  return strToU8(
    JSON.stringify(listing, (_, value) => (value instanceof Uint8Array ? fromUint8Array(value, true) : value)),
  );
}

/** `#/share/VERSION/DATA`. A fragment is never sent to a server. One with no files opens in the first release too. */
export function shareFragment(listing: SharedListing): string {
  return `#/share/${listing.medium ? VERSION : 1}/${fromUint8Array(deflateSync(jsonOf(listing), { level: 9 }), true)}`;
}

export function fitsInLink(listing: SharedListing): boolean {
  return jsonOf(listing).length <= MOST_BYTES && shareFragment(listing).length <= LONGEST_WITH_FILES;
}

function unpack(data: string): unknown {
  try {
    return JSON.parse(strFromU8(inflateSync(toUint8Array(data), { out: new Uint8Array(MOST_BYTES) })));
  } catch {
    return undefined;
  }
}

export function readShareLink(version: string, data: string): SharedListing {
  if (Number(version) > VERSION)
    throw new TypeinError("input", "This link was made by a later typein than this site has.");
  const { data: listing } = shared.safeParse(unpack(data));
  if (!listing)
    throw new TypeinError("input", "This link is damaged or cut short. Ask for it to be sent again, whole.");
  return { ...listing, machine: machineNamed(listing.machine).name };
}
